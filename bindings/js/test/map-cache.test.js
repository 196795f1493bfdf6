import assert from "node:assert/strict";
import { test } from "node:test";

import { World } from "diorama";
import { tsImport } from "tsx/esm/api";

import { project } from "./support.js";

const { MapCache } = await tsImport("../inspector/map-cache.ts", import.meta.url);

test("the inspector lays its map out again only after an edit that shows on it", () => {
  const world = World.open({ file: project("examples/story/fog-bell.world.json") });
  const mapCache = new MapCache(world);
  const door = mapCache.layout().links.find((link) => link.locked).door.entity;
  const yard = world.find("Yard");
  const edits = [
    [false, () => world.move("lantern", yard)],
    [false, () => world.rename("note", "letter")],
    [false, () => yard.set("core:entity", "tags", ["windy"])],
    [false, () => world.create("pebble").remove()],
    [false, () => world.find("letter").remove()],
    [true, () => (yard.name = "Court")],
    [true, () => yard.set("room", "dark", true)],
    [false, () => yard.attach("identity", { description: "Windy." })],
    [false, () => yard.set("identity", "name", "Close")],
    [true, () => (yard.name = "")],
    [true, () => yard.set("identity", "name", "Garth")],
    [true, () => door.set("lockable", "locked", false)],
    [true, () => world.create("Cave", "room").attach("room")],
    [true, () => world.find("Cave").remove()],
    [true, () => world.undo()],
  ];
  world.checkpoint();
  for (const [shows, edit] of edits) {
    const before = mapCache.layout();
    edit();
    assert.equal(mapCache.layout() !== before, shows, String(edit));
    assert.equal(
      JSON.stringify(mapCache.layout()),
      JSON.stringify(world.mapLayout()),
      String(edit),
    );
  }
});
