// What the module asks of its host: files, memory and chance. And what the package carries.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { raw, World } from "diorama";

import { failure, manor, project, scratch } from "./support.js";

const run = (script) =>
  execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    encoding: "utf8",
    cwd: project("bindings/js"),
  });

test("a save goes through a link, keeps the file's permissions, and may have a relative path", (t) => {
  const [folder, origin] = [scratch(t), process.cwd()];
  process.chdir(folder);
  t.after(() => process.chdir(origin));
  fs.mkdirSync("saves");
  fs.writeFileSync("saves/real", "old", { mode: 0o600 });
  fs.symlinkSync("saves/real", "link");
  const world = manor();
  world.save("link");
  assert.ok(fs.lstatSync("link").isSymbolicLink());
  assert.equal(fs.statSync("saves/real").mode & 0o777, 0o600);
  assert.deepEqual(fs.readdirSync("saves"), ["real"]);
  assert.equal(World.open({ file: "saves/real" }).hash, world.hash);
});

test("a save follows links to a file that is not there yet", (t) => {
  const folder = scratch(t);
  fs.symlinkSync(join(folder, "second"), join(folder, "first"));
  fs.symlinkSync("real", join(folder, "second"));
  const world = manor();
  world.save(join(folder, "first"));
  assert.equal(fs.readlinkSync(join(folder, "second")), "real");
  assert.equal(World.open({ file: join(folder, "real") }).hash, world.hash);
});

test("a save does not replace a read-only file", (t) => {
  const folder = scratch(t);
  const file = join(folder, "game");
  fs.writeFileSync(file, "old", { mode: 0o444 });
  assert.throws(() => manor().save(file), failure("io", /Permission denied/));
  assert.equal(fs.readFileSync(file, "utf8"), "old");
  assert.deepEqual(fs.readdirSync(folder), ["game"]);
});

const asRoot = { skip: process.getuid?.() !== 0 && "only root can give a file to another user" };
const [USER, GROUP] = [12345, 23456];

test("a save keeps the file's owner and group", asRoot, (t) => {
  const file = join(scratch(t), "game");
  fs.writeFileSync(file, "old", { mode: 0o640 });
  fs.chownSync(file, USER, GROUP);
  const world = manor();
  world.save(file);
  const { uid, gid, mode } = fs.statSync(file);
  assert.deepEqual([uid, gid, mode & 0o777], [USER, GROUP, 0o640]);
  assert.equal(World.open({ file }).hash, world.hash);
});

test("a save does not replace a file that only others may write", asRoot, (t) => {
  const folder = scratch(t);
  const file = join(folder, "game");
  fs.writeFileSync(file, "old");
  fs.chmodSync(file, 0o464);
  for (const path of [folder, file]) fs.chownSync(path, USER, GROUP);
  const script = `import { manor } from "./test/support.js";
    const world = manor();
    process.setuid(${USER});
    try { world.save(${JSON.stringify(file)}); } catch (error) { console.log(error.message); }`;
  assert.match(run(script), /cannot write .*Permission denied/);
  assert.equal(fs.readFileSync(file, "utf8"), "old");
});

test("a save is flushed before it replaces the old one, and fails if it cannot be", (t) => {
  const file = join(scratch(t), "game");
  fs.writeFileSync(file, "old");
  const flushed = [];
  const fsync = t.mock.method(fs, "fsyncSync", (descriptor) =>
    flushed.push([fs.fstatSync(descriptor).isFile(), fs.readFileSync(file, "utf8") === "old"]),
  );
  manor().save(file);
  const [draftWhileOld, folderOnceNew] = [
    [true, true],
    [false, false],
  ];
  assert.deepEqual(flushed, [draftWhileOld, folderOnceNew]);

  fs.writeFileSync(file, "old");
  fsync.mock.mockImplementation(() => {
    throw Object.assign(new Error(), { code: "ENOSPC" });
  });
  assert.throws(() => manor().save(file), failure("io", /No space/));
  assert.equal(fs.readFileSync(file, "utf8"), "old");
});

test("a save can be written to a pipe, and read from one", async (t) => {
  const folder = scratch(t);
  const [pipe, copy] = [join(folder, "pipe"), join(folder, "copy")];
  execFileSync("mkfifo", [pipe]);
  const relay = spawn("sh", ["-c", 'cat "$0" >"$1" && cat "$1" >"$0"', pipe, copy]);
  t.after(() => relay.kill());
  const world = manor();
  world.save(pipe);
  assert.equal(World.open({ file: pipe }).hash, world.hash);
  await once(relay, "exit");
});

test("a save clears away only the drafts that were left long ago", (t) => {
  const folder = scratch(t);
  const [stale, fresh] = ["0", "1"].map((digit) => `.diorama-${digit.repeat(16)}.tmp`);
  for (const name of [stale, fresh, "old"]) fs.writeFileSync(join(folder, name), "");
  for (const name of [stale, "old"]) fs.utimesSync(join(folder, name), 1000, 1000);
  manor().save(join(folder, "game"));
  assert.deepEqual(fs.readdirSync(folder).sort(), [fresh, "game", "old"]);
});

test("the system's reason for a failure is in the message, and no file stays open", (t) => {
  const folder = scratch(t);
  const world = manor();
  const file = join(folder, "game");
  const nextDescriptor = () => {
    const descriptor = fs.openSync(folder, "r");
    fs.closeSync(descriptor);
    return descriptor;
  };
  const before = nextDescriptor();
  world.save(file);
  fs.symlinkSync("loop", join(folder, "loop"));
  assert.throws(() => World.open({ file: folder }), failure("io", /Is a directory/));
  assert.throws(() => World.open({ file: join(folder, "loop") }), failure("io", /link/));
  assert.throws(() => world.save(folder), failure("io", /Is a directory/));
  assert.throws(() => world.save(join(file, "below")), failure("io", /Not a directory/));
  assert.equal(nextDescriptor(), before);
});

test("a pack's file cannot lead out of its story's folder by a link", (t) => {
  const folder = scratch(t);
  const file = join(folder, "story/story.json");
  const pack = '{"diorama_pack": 1, "pack": "p", "version": "1"}';
  fs.mkdirSync(join(folder, "story"));
  fs.writeFileSync(file, '{"diorama": 1, "packs": ["p.json"], "entities": []}');
  fs.writeFileSync(join(folder, "story/p.json"), pack);
  assert.ok(World.open({ file }).packs().includes("p"));
  fs.renameSync(join(folder, "story/p.json"), join(folder, "p.json"));
  fs.symlinkSync("../p.json", join(folder, "story/p.json"));
  assert.throws(() => World.open({ file }), { name: "DioramaError", message: /link/ });
});

test("the memory grows, and what it cannot give is refused", () => {
  const world = manor();
  const size = raw.memory().length;
  const block = raw.malloc(size);
  raw.memory()[block + size - 1] = 7;
  assert.equal(raw.memory()[block + size - 1], 7);
  assert.equal(raw.malloc(2 ** 31 - size), 0);
  raw.free(block);
  assert.equal(world.find("lamp").name, "brass lamp");
});

test("UUIDs differ from one process to the next", () => {
  const script = `import { manor } from "./test/support.js";
    console.log(manor().ensureUuid("lamp"));`;
  assert.notEqual(run(script), run(script));
});

test("init takes the module's path, its URL or its bytes, and can be tried again", () => {
  const path = project("bindings/js/dist/diorama.wasm");
  const [quoted, url] = [path, pathToFileURL(path)].map((each) => JSON.stringify(each));
  for (const given of [quoted, url, `new URL(${url})`, `fs.readFileSync(${quoted})`]) {
    const script = `import fs from "node:fs"; import { init, version } from "diorama";
      await init("nowhere.wasm").catch((error) => console.log(error.code));
      await init(${given});
      console.log(version().length > 0);`;
    assert.equal(run(script), "ENOENT\ntrue\n", given);
  }
});

test("the package has the licences of what is compiled into it", () => {
  const phrases = {
    "Permission is hereby granted": [
      "emscripten",
      "fmt",
      "musl",
      "nlohmann-json",
      "pugixml",
      "utf8proc",
    ],
    "any person or organization": ["utfcpp"],
    "Apache License": ["llvm-compiler-rt", "llvm-libcxx", "llvm-libcxxabi", "llvm-libunwind"],
    "Unicode data license": ["utf8proc"],
    "Mark Adler": ["zlib"],
    CC0: ["tl-expected"],
  };
  for (const [phrase, names] of Object.entries(phrases)) {
    for (const name of names) {
      const text = fs.readFileSync(project(`bindings/js/dist/licences/${name}.txt`), "utf8");
      assert.ok(text.includes(phrase), name);
    }
  }
});
