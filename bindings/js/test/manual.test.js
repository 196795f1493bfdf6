// The manual's samples, as one program in a project that has installed the packed package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { consumer, project } from "./support.js";

test("the samples are well typed, and print what their comments say", (t) => {
  const manual = readFileSync(project("docs/javascript.md"), "utf8");
  const program = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map((found) => found[1]).join("\n");
  const expected = [...program.matchAll(/console\.log.*; \/\/ (.*)/g)].map((found) => found[1]);
  assert.ok(expected.length > 0);

  const cwd = consumer(t);
  const run = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });
  copyFileSync(project("examples/story/fog-bell.world.json"), join(cwd, "fog-bell.world.json"));
  writeFileSync(join(cwd, "samples.mts"), program);
  const tsc = project("bindings/js/node_modules/typescript/bin/tsc");
  try {
    run(
      process.execPath,
      tsc,
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "samples.mts",
    );
  } catch (error) {
    assert.fail(error.stdout);
  }
  assert.deepEqual(run(process.execPath, "samples.mjs").trimEnd().split("\n"), expected);
});
