// Node's paths on Windows, simulated: `node:path` is its Windows half, and `node:fs` takes only
// Windows paths, whose drives are folders here.

import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";

const { win32 } = path;
const real = { ...fs };
const drives = fs.mkdtempSync(`${tmpdir()}/diorama-`);
after(() => real.rmSync(drives, { recursive: true }));
for (const folder of ["C:/work", "D:/story", "D:/saves", "server/share"]) {
  fs.mkdirSync(`${drives}/${folder}`, { recursive: true });
}

/** Where a file of the simulation really is. */
const actual = (name) => `${drives}/${win32.resolve("C:\\work", name).replaceAll("\\", "/")}`;

function simulate(t) {
  t.mock.method(process, "cwd", () => "C:\\work");
  for (const call of ["open", "stat", "lstat", "access", "readdir", "readlink", "unlink"]) {
    const run = real[`${call}Sync`];
    t.mock.method(fs, `${call}Sync`, (name, ...rest) => run(actual(name), ...rest));
  }
  t.mock.method(fs, "renameSync", (from, to) => {
    const [start, end] = [from, to].map((name) => win32.parse(win32.resolve(name)).root);
    if (start !== end) throw Object.assign(new Error(), { code: "EXDEV" });
    real.renameSync(actual(from), actual(to));
  });
}

// The package looks at `node:path` as it loads.
const posix = { ...path };
const { sep, isAbsolute, dirname, resolve } = win32;
path.sep = sep;
const { init, World } = await import("diorama");
Object.assign(path, { isAbsolute, dirname });
await init();
Object.assign(path, posix);

function onWindows(name, body) {
  test(name, (t) => {
    simulate(t);
    t.mock.method(path, "resolve", resolve);
    body();
    t.mock.restoreAll();
  });
}

const write = (name, text) => real.writeFileSync(actual(name), Buffer.from(text));
const STORY = '{"diorama": 1, "packs": ["p.json"], "entities": []}';
const PACK = '{"diorama_pack": 1, "pack": "p", "version": "1"}';
for (const folder of ["D:\\story", "C:\\work"]) {
  write(`${folder}\\story.json`, STORY);
  write(`${folder}\\p.json`, PACK);
}
real.mkdirSync(actual("C:\\work\\linked"));
write("linked\\story.json", STORY);
real.symlinkSync("../p.json", actual("linked\\p.json"));
write("\\\\server\\share\\story.json", STORY);
real.symlinkSync("../../D:/story/p.json", actual("\\\\server\\share\\p.json"));
real.symlinkSync("D:\\saves\\target", actual("link"));

onWindows("a story's packs are found beside it", () => {
  for (const file of ["D:\\story\\story.json", "D:/story/story.json", "..\\work\\story.json"]) {
    assert.ok(World.open({ file }).packs().includes("p"), file);
  }
});

onWindows("a save goes to another drive, by its path or by a link", () => {
  const world = World.open({ file: "story.json" });
  for (const file of ["D:\\saves\\game", "D:\\saves\\game", "link"]) world.save(file);
  assert.deepEqual(real.readdirSync(actual("D:\\saves")), ["game", "target"]);
  assert.equal(World.open({ file: "D:\\saves\\target" }).hash, world.hash);
});

onWindows("a pack cannot lead out of its story's folder by a link", () => {
  for (const file of [
    "C:\\work\\linked\\story.json",
    "linked\\story.json",
    "\\\\server\\share\\story.json",
  ]) {
    assert.throws(() => World.open({ file }), { message: /leads out/ }, file);
  }
});

onWindows("readFile is given paths that Windows knows, and an archive's names as they were", () => {
  const folders = { "E:\\game\\": "E:/game/", "game/": "game/", "/game/": "/game/" };
  for (const [given, asked] of Object.entries(folders)) {
    const files = { [`${asked}story.json`]: STORY, [`${asked}p.json`]: PACK };
    const world = World.open({ file: `${given}story.json`, readFile: (file) => files[file] });
    assert.ok(world.packs().includes("p"), given);
  }
});
