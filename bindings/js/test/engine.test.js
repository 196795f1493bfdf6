// The parts of the inspector that need no browser.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { register } from "tsx/esm/api";

import { project, shared } from "./support.js";

// Without tsconfig.json's `paths`, "diorama" is the built package.
const loader = register({ namespace: "inspector", tsconfig: false });
const load = (name) => loader.import(name, import.meta.url);
const { init, World } = await load("diorama");
const { Session } = await load("../inspector/engine/session.ts");
const { textOf, withText } = await load("../inspector/engine/text.ts");
await init();

test("an edit of the text keeps the file's encoding and each of its line breaks", () => {
  const encodings = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  ];
  for (const encode of encodings) {
    const bytes = encode("é\r\n😀\nc\r\n");
    assert.equal(textOf(bytes), "é\n😀\nc\n");
    assert.deepEqual(Buffer.from(withText(bytes, "é\n😁\nb\nc\n")), encode("é\r\n😁\r\nb\nc\r\n"));
  }
});

/** Opens a story, and gives ways to edit the room with that key and to count the layouts. */
function mapped(t, bytes, room) {
  const { mock } = t.mock.method(World.prototype, "mapLayout");
  const session = new Session();
  session.open([{ name: "story.json", bytes }]);
  session.chart();
  const id = session.overview().things.find(({ key }) => key === room).id;
  const edit = (change) => {
    assert.match(session.edit(change).text, /^Done/);
    return session.chart().rooms.find((each) => each.id === id);
  };
  const write = (path, as, text, on = id) =>
    edit({ op: "write", target: { on, path, as, label: path, lenient: true }, text });
  return { id, edit, write, layouts: () => mock.callCount() };
}

test("an edit that moves no exit causes no new layout", (t) => {
  const source = readFileSync(project("examples/story/fog-bell.world.json"));
  const { id, edit, write, layouts } = mapped(t, source, "churchyard");
  assert.equal(write("name", "text", "Annex").name, "Annex");
  assert.equal(write("traits/room/dark", "json", "true").dark, true);
  write("key", "key", "annex");
  write("prototypes/bell:obj:pebble", "json", '{"name": "pebble"}', null);
  edit({ op: "add", name: "pebble", kind: "thing", holder: id });
  assert.equal(layouts(), 1);
  edit({ op: "disconnect", from: id, direction: "north" });
  assert.equal(layouts(), 2);
});

const tbamud = join(shared, "tbamud/tbamud.world.json.gz");
const skip = !existsSync(tbamud) && `there is no ${tbamud}`;

test("tbaMUD is not laid out again for a room's name or its darkness", { skip }, (t) => {
  const { write, layouts } = mapped(t, gunzipSync(readFileSync(tbamud)), "r:3001");
  assert.equal(write("name", "text", "Annex").name, "Annex");
  assert.equal(write("traits/room/dark", "json", "true").dark, true);
  assert.equal(layouts(), 1);
});
