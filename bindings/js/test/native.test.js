// WebAssembly has 32-bit pointers and another standard library. No result may show it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { GRID_ACTION, importTrizbort, World } from "diorama";

import { project, scratch, shared } from "./support.js";

const program = process.env.DIORAMA_PROGRAM ?? project("build/bin/diorama");
const native = (args, input) =>
  execFileSync(program, args, { input, encoding: "utf8", maxBuffer: Infinity });
const exec = (file, requests) =>
  native(["exec", file], requests.map((request) => `${JSON.stringify(request)}\n`).join(""))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => join(folder, name));

// Told without the library, which would otherwise choose its own tests.
function isWorld(file) {
  if (!file.endsWith(".json")) return false;
  const text = readFileSync(file, "utf8");
  // A source may have comments, which JSON.parse refuses.
  if (/"diorama(_save)?"\s*:\s*\d/.test(text)) return true;
  const json = JSON.parse(text);
  const isSharpeeWorld = json.entities?.[0]?.entity !== undefined;
  return isSharpeeWorld || json.engineState !== undefined;
}

/** Plays a little, and gives the same as requests of `diorama exec`. */
function play(world) {
  const requests = [["create", "Ünïcode 灯", "object"]];
  world.create("Ünïcode 灯", "object");
  const [agent] = world.packs().includes("grid") ? world.query({ with: ["agent"] }) : [];
  const actions = Object.keys(GRID_ACTION);
  for (let turn = 0; agent && turn < 40; turn++) {
    const action = actions[(turn * turn + (turn >> 1)) % actions.length];
    world.gridStep(agent, action);
    requests.push(["step", agent.id, action]);
  }
  for (const thing of world
    .entities()
    .filter((each) => each.type === "item")
    .slice(0, 5)) {
    const copy = world.clone(thing);
    copy.location = thing.location;
    requests.push(["clone", thing.id], ["move", copy.id, thing.location?.id ?? null]);
  }
  world.setVariableValue("numbers", [0.1, -1.5e-300, 2 ** 40]);
  return [...requests, ["set_state", "numbers", [0.1, -1.5e-300, 2 ** 40]]];
}

function compareWorld(t, file) {
  const world = World.open({ file });
  const folder = scratch(t);
  const forms = {
    save: "saveMemory",
    export: "exportMemory",
    save_progress: "saveProgressMemory",
  };
  const requests = [
    ...play(world),
    ...Object.keys(forms).map((form) => [form, join(folder, form)]),
    ["hash"],
  ];
  const replies = exec(file, requests);
  assert.deepEqual(
    replies.filter((reply) => reply.error),
    [],
  );
  assert.equal(world.hash, BigInt(`0x${replies.at(-1).ok}`));
  for (const [form, method] of Object.entries(forms)) {
    assert.ok(readFileSync(join(folder, form)).equals(world[method]()), form);
  }
  world.verify();
  world.dispose();
}

function compareMap(t, file) {
  const story = join(scratch(t), "story.json");
  native(["import", file, "-o", story, "--json"]);
  const { source } = importTrizbort(readFileSync(file));
  assert.equal(source, readFileSync(story, "utf8"));
  assert.deepEqual(
    JSON.parse(World.open({ source }).mapJson()),
    JSON.parse(native(["map", story, "--json"])),
  );
}

/** `expected` names a file of each kind, so that a wrong selection cannot pass. */
async function compareAll(t, files, expected) {
  const [worlds, maps] = [
    files.filter(isWorld),
    files.filter((file) => file.endsWith(".trizbort")),
  ];
  const selected = [...worlds, ...maps].map((file) => basename(file));
  assert.deepEqual(
    expected.filter((name) => !selected.includes(name)),
    [],
  );
  for (const file of worlds) await t.test(basename(file), (t) => compareWorld(t, file));
  for (const file of maps) await t.test(basename(file), (t) => compareMap(t, file));
}

test("our worlds hash and save as they do natively", (t) =>
  compareAll(t, ["fixtures", "examples/story", "examples/levels"].map(project).flatMap(filesIn), [
    "manor.world.json",
    "save-1.json",
    "g0-tide-mill.json",
    "engine.json",
    "vault.world.json",
    "lighthouse.trizbort",
  ]));

test(
  "other people's worlds and maps hash, save and import as they do natively",
  { skip: !existsSync(shared) && `there is no ${shared}` },
  (t) =>
    compareAll(t, filesIn(shared), [
      "ruins.world.json",
      "dungeo.json",
      "dungeo-engine-save.json",
      "cloak.trizbort",
    ]),
);

test("names fold, and awkward numbers are read, as they are natively", (t) => {
  // Each name is followed by a way to ask for it.
  const names = [
    ["Straße", "STRASSE"],
    ["\u212bngström", "a\u030angstro\u0308m"],
    ["ΟΔΥΣΣΕΥΣ", "οδυσσευς"],
    ["한글", "한글".normalize("NFD")],
    ["ｶﾞﾗｽ", "ガラス"],
    ["soft\u00adly", "softly"],
    ["q\u0307\u0323", "Q\u0323\u0307"],
    ["𐐀𝐀", "𐐨a"],
  ];
  const numbers = `[9223372036854775808, 2.2250738585072011e-308, 4.9e-324, 1e-400, 1e23,
    1.7976931348623157e308, 9007199254740993.00000000000000000001, -0.1234567890123456789]`;
  const entities = JSON.stringify(names.map(([name]) => ({ name })));
  const file = join(scratch(t), "story.json");
  writeFileSync(file, `{"diorama": 1, "entities": ${entities}, "state": {"n": ${numbers}}}`);
  const world = World.open({ file });
  const found = names.map(([, asked]) => world.find(asked));
  assert.deepEqual(found, world.entities());
  const requests = [...names.map(([, asked]) => ["id", asked]), ["hash"]];
  assert.deepEqual(
    exec(file, requests).map((reply) => reply.ok),
    [...found.map(({ id }) => id), world.hash.toString(16).padStart(16, "0")],
  );
});
