import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { check, Document, importTrizbort, Inbox, raw, Store, version, World, Zone } from "diorama";

import { collectGarbage, failure, manor, names, project, scratch } from "./support.js";

test("the package has the library's version", () => {
  assert.equal(version(), JSON.parse(readFileSync(project("bindings/js/package.json"))).version);
});

test("a thing moved by name is still there after a save and a reload", (t) => {
  const world = manor();
  world.move("BRASS LAMP", "you");
  const folder = scratch(t);
  const file = join(folder, "étape 一.save");
  world.save(file);
  world.save(file);
  assert.deepEqual(readdirSync(folder), ["étape 一.save"]);
  assert.deepEqual(new Uint8Array(readFileSync(file)), world.saveMemory());
  for (const def of [{ file }, { source: world.saveMemory() }]) {
    const again = World.open(def);
    assert.equal(again.find("lamp").location, again.player);
    assert.equal(again.hash, world.hash);
  }
});

test("failures are exceptions with the library's code, words and place", (t) => {
  const world = manor();
  assert.throws(() => world.find("brass lmap"), failure("not_found", /did you mean "brass lamp"/));
  assert.throws(() => world.move("coin", "you"), failure("ambiguous"));
  assert.throws(() => world.move("Hall", "chest"), failure("cycle"));
  assert.throws(() => World.open({ source: '{"diorama": 1,\n  ]' }), { line: 2, column: 3 });
  const missing = join(scratch(t), "no", "such.save");
  assert.throws(() => World.open({ file: missing }), failure("io", /No such file/));
  assert.throws(() => world.save(missing), failure("io", /No such file/));
});

test("what has no form in C is refused, and changes nothing", () => {
  const world = manor();
  const before = world.hash;
  const loop = [];
  loop.push(loop);
  for (const [attempt, expected] of [
    [() => world.move("lamp"), TypeError],
    [() => world.move("lamp", 3), TypeError],
    [() => world.rename("lamp", undefined), TypeError],
    [() => world.rename("lamp", "a\0b"), failure("invalid_value")],
    [() => world.rename("lamp", "\ud83d"), failure("invalid_value")],
    [() => world.setInt("idol", "cursed", "power", 1.5), TypeError],
    [() => world.setInt("idol", "cursed", "power", 2n ** 63n), RangeError],
    [() => world.setBool("lamp", "light", "lit", 1), TypeError],
    [() => world.limitHistory(2 ** 32, 0), RangeError],
    [() => world.limitHistory(-1, 0), RangeError],
    [() => world.remove("lamp", "gently"), /one of remove_contents, spill_contents/],
    [() => world.query({ whith: ["room"] }), /one of with, /],
    [() => world.query({ with: "room" }), TypeError],
    [() => world.setVariableValue("x", NaN), TypeError],
    [() => world.setVariableValue("x", new Map()), TypeError],
    [() => world.setVariableValue("x", [undefined]), TypeError],
    [() => world.setVariableValue("x", loop), failure("limit")],
    [() => world.install(world), TypeError],
    [() => World.open("story.json"), TypeError],
    [() => new World(), /static method/],
  ]) {
    assert.throws(attempt, expected, String(attempt));
  }
  assert.equal(world.hash, before);
});

test("values come back as they went in", () => {
  const world = manor();
  const lamp = world.find("lamp");
  const value = {
    numbers: [0, -7, 0.1, 1e300, 2 ** 53, 2n ** 53n + 1n, -(2n ** 63n)],
    text: ["", "\ufeffmark", "a\0b", "🕯 灯"],
    keys: { "a\0b": 1, "a\0c": 2, "": 3 },
    nested: { none: null, yes: true, empty: [{}] },
    lookalikes: [{ $entity: "lamp" }, { $$entity: 1 }, { ["__proto__"]: 1 }],
  };
  world.setVariableValue("all", value);
  assert.deepEqual(world.variable("all"), value);
  world.setVariableValue("held", { by: [lamp] });
  assert.equal(world.variable("held").by[0], lamp);

  world.setInt("idol", "cursed", "power", 2n ** 62n);
  assert.equal(world.find("idol").get("cursed", "power"), 2n ** 62n);
  assert.throws(() => world.getInt("idol", "cursed", "power"), RangeError);
});

test("an entity reads and writes through its world", () => {
  const world = manor();
  const [lamp, chest] = [world.find("lamp"), world.find("chest")];
  assert.deepEqual(
    [lamp.id, lamp.key, lamp.type, lamp.tags],
    ["i03", "lamp", "item", ["old", "shiny"]],
  );
  lamp.location = "chest";
  lamp.name = "old lamp";
  assert.deepEqual(names(chest), ["map", "old lamp"]);
  lamp.attach("cursed", { caster: chest, kind: "dire" });
  lamp.set("cursed", "power", 3);
  assert.equal(lamp.get("cursed").caster, chest);
  assert.equal(lamp.get("cursed", "power"), 3);
  lamp.detach("light");
  assert.deepEqual([lamp.traits, lamp.has("light")], [["identity", "cursed"], false]);
  assert.equal(`${lamp} ${JSON.stringify([lamp])}`, 'old lamp (i03) ["i03"]');

  world.checkpoint();
  chest.remove();
  assert.deepEqual([lamp.exists, lamp.location, lamp.contents], [false, null, []]);
  assert.throws(() => lamp.get("cursed"), failure("not_found"));
  world.undo();
  assert.equal(lamp.location, chest);
});

test("long lists arrive whole, across a growth of the memory", () => {
  const world = World.open({ wideIds: true });
  const size = raw.memory().length;
  const made = [];
  while (raw.memory().length === size || made.length < 100) {
    made.push(world.create(`${made.length} ${"x".repeat(20_000)}`));
  }
  assert.ok(
    [...world].every((entity, i) => entity === made[i] && entity.name.startsWith(`${i} x`)),
  );
  assert.equal([...world].length, made.length);
  world.dispose();
});

test("an entity keeps its object through a removal, many creations and an undo", async () => {
  const world = manor();
  const lamp = world.find("lamp");
  world.checkpoint();
  lamp.remove();
  for (let i = 0; i < 1200; i++) world.create("mote");
  await collectGarbage();
  world.undo();
  assert.equal(world.find("lamp"), lamp);
});

test("forks are independent, and share handles", () => {
  const world = manor();
  const lamp = world.find("lamp");
  const fork = world.fork();
  fork.own(lamp).location = "box";
  assert.ok(fork.find("lamp").is(lamp));
  assert.equal(lamp.location.name, "Hall");
  const [{ kind, to }] = world.diff(fork);
  assert.deepEqual([kind, to === fork.find("box")], ["moved", true]);

  // These two have one ID.
  const [ours, theirs] = [world.create("ours"), fork.create("theirs")];
  assert.equal(ours.id, theirs.id);
  assert.throws(() => world.setVariableValue("x", theirs), failure("not_found"));
});

test("a transaction gives its result, or takes everything back", () => {
  const world = manor();
  assert.equal(world.transaction(() => world.create("kept")).name, "kept");
  const [before, trouble] = [world.hash, new Error("no")];
  const body = () => {
    world.transaction(() => world.move("lamp", "you"));
    throw trouble;
  };
  assert.throws(
    () => world.transaction(body),
    (error) => error === trouble,
  );
  assert.throws(() => world.transaction(async () => world.move("lamp", "you")), /asynchronous/);
  assert.deepEqual([world.hash, world.transactionDepth], [before, 0]);
});

test("structs go in and come out", () => {
  const world = manor();
  assert.deepEqual(names(world.query({ with: ["light"], tags: ["old"] })), ["brass lamp"]);
  const verdict = world.perform({ verb: "go", actor: "you", word: "north" });
  assert.deepEqual(
    [verdict.allowed, verdict.reason, verdict.subject.name],
    [false, "shut", "oak door"],
  );
  const taking = world.possibleActions("you").find((action) => action.thing?.key === "lamp");
  assert.equal(world.formatAction(taking), "take(you, lamp)");
  const { place, things } = world.survey("you");
  assert.equal(place.name, "Hall");
  assert.equal(things.find(({ thing }) => thing.name === "hat").placement, "worn");
  assert.equal(World.open({ limits: { entities: 5 } }).limits().entities, 5);

  const cursor = world.openFeed(0);
  world.move("lamp", "box");
  assert.equal(world.readFeed(cursor)[0].entity.key, "lamp");
  assert.deepEqual(world.readFeed(cursor), []);
});

test("disposing is safe, twice over and from within", () => {
  const world = manor();
  const lamp = world.find("lamp");
  assert.throws(() => world.transaction(() => world.dispose()), failure("busy"));
  world[Symbol.dispose]();
  world.dispose();
  assert.throws(() => lamp.name, failure("bad_request", /disposed of/));
});

test("calls free their scratch memory and the library's outputs, even when they fail", (t) => {
  const world = manor();
  const [malloc, free, ...others] = [
    "malloc",
    "free",
    "dio_free",
    "dio_value_free",
    "dio_actions_free",
  ].map((name) => t.mock.method(raw, name).mock);
  world.saveMemory();
  world.describe("lamp");
  world.setVariableValue("x", { text: "x" });
  world.mapLayout();
  world.possibleActions("you");
  assert.throws(() => world.setValue("lamp", "light", "lit", [1]));
  assert.deepEqual(
    free.calls.map((call) => call.arguments[0]).sort(),
    malloc.calls.map((call) => call.result).sort(),
  );
  assert.deepEqual(
    others.map((spy) => spy.callCount()),
    [2, 3, 1],
  );
});

test("a forgotten world is freed", async (t) => {
  const { address } = manor();
  const free = t.mock.method(raw, "dio_world_free");
  await collectGarbage();
  assert.ok(free.mock.calls.some((call) => call.arguments[0] === address));
});

test("a document's world follows its edits, and can only be read", () => {
  const document = Document.open({ file: project("fixtures/manor.world.json") });
  const { world } = document;
  document.rename(document.find("lamp"), "tin lamp");
  assert.equal(world.find("lamp").name, "tin lamp");
  assert.equal(document.node(document.entity(document.find("lamp"))), document.node("lamp"));
  assert.throws(() => world.move("lamp", "you"), failure("bad_request", /only be read/));
  assert.throws(() => world.dispose(), failure("busy"));
  document.dispose();
  assert.throws(() => world.count, failure("bad_request", /taken back/));
});

test("a parcel goes from one world to another through an inbox", () => {
  const [here, there, inbox] = [manor(), manor(), Inbox.new()];
  assert.equal(inbox.take(0), null);
  assert.equal(inbox.take(5), null);
  inbox.post(here.zoneSend(Zone.new("here", 1), "chest", "there"));
  const chest = there.zoneReceive(Zone.new("there", 1), inbox.take(0), "Cellar");
  assert.deepEqual([chest.location.name, names(chest)], ["Cellar", ["map"]]);
});

test("Sharpee's gzipped saves and Trizbort's maps open, and a store says that it cannot", () => {
  let format;
  World.open({
    file: project("fixtures/sharpee/engine.json"),
    report: (report) => ({ format } = report),
  });
  assert.equal(format, "sharpee-engine");
  const { source, report } = importTrizbort(readFileSync(project("fixtures/lighthouse.trizbort")));
  assert.equal(World.open({ source }).query({ with: ["room"] }).length, report.rooms);
  assert.equal(check({ source: '{"diorama": 1, "player": "nobody"}' })[0].severity, "error");
  assert.equal(Store.available(), false);
  assert.throws(() => manor().storeCreate("manor.db"), failure("unsupported", /SQLITE/));
});

test("deep containment fits the stack", () => {
  const levels = 10_000;
  const source = `{"diorama": 1, "ids": "wide", "entities": [${'{"contents": ['.repeat(levels)}${"]}".repeat(levels)}]}`;
  const world = World.open({ source });
  assert.equal(World.open({ source: world.exportMemory() }).count, levels);
  assert.ok(check({ source }).every((finding) => finding.severity !== "error"));
});
