import assert from "node:assert/strict";
import { test } from "node:test";

import { DioramaError, Pack, World } from "diorama";

import { collectGarbage, failure, manor, names, project } from "./support.js";

const take = { verb: "take", actor: "you", thing: "lamp" };
const trouble = new Error("the host's own");
const isTrouble = (error) => error === trouble;
function fail() {
  throw trouble;
}

test("a rule gets the caller's own world and entities, and can refuse", () => {
  const world = manor();
  const lamp = world.find("lamp");
  world.addRule("before", {
    verb: "take",
    when: (given, action) => given === world && action.thing === lamp,
    check: (given, action) => given.refuse("too_hot", action.thing, null),
  });
  const { allowed, reason, subject } = world.perform(take);
  assert.deepEqual([allowed, reason, subject === lamp], [false, "too_hot", true]);
  assert.ok(world.perform({ ...take, thing: "chest" }).allowed);
});

test("a callback's answers reach the library: numbers, long lists, bytes and text", () => {
  const world = manor();
  const weight = world.totalWeight("lamp");
  world.addWeightRule(null, (_, thing, own) => (thing.key === "lamp" ? own + 2.5 : undefined));
  assert.equal(world.totalWeight("lamp"), weight + 2.5);

  const stars = Array.from({ length: 100 }, () => world.create("star"));
  world.addScopeRule(null, () => stars.map((thing) => ({ thing, effect: "seen" })));
  assert.equal(names(world.scope("you")).filter((name) => name === "star").length, 100);

  const files = {
    "story.json": '{"diorama": 1, "packs": ["gems.json"], "entities": []}',
    "gems.json": new TextEncoder().encode('{"diorama_pack": 1, "pack": "gems"}'),
  };
  assert.ok(
    World.open({ file: "story.json", readFile: (file) => files[file] })
      .packs()
      .includes("gems"),
  );

  const count = (given) => given.variable("turns");
  const { report } = manor().explore({
    moves: (given) => (count(given) < 5 ? "1\n2" : ""),
    play: (given, move) => given.setVariableInt("turns", count(given) + Number(move)),
    won: (given) => count(given) === 4,
  });
  assert.deepEqual(report.solution, ["2", "2"]);
});

test("a board's own movement rule gets and gives cells", () => {
  const world = World.open({ file: project("examples/levels/cellar.world.json") });
  const [agent] = world.query({ with: ["agent"] });
  world.gridAddMovement("stride", false, (_, __, from, heading) =>
    [1, 2].map((steps) => ({ x: from.x + steps * heading.x, y: from.y + steps * heading.y })),
  );
  world.setString("level", "grid", "movement", "stride");
  world.gridStep(agent, "down");
  assert.deepEqual(agent.get("position"), { x: 1, y: 4 });
});

test("what a callback throws is thrown by the call, which is taken back", () => {
  const world = manor();
  const before = world.hash;
  world.addRule("after", { verb: "take", effect: fail });
  assert.throws(() => world.perform(take), isTrouble);
  assert.throws(() => world.transaction(() => world.perform(take)), isTrouble);
  assert.equal(world.hash, before);
  // Once it is caught, it is over.
  world.transaction(() => assert.throws(() => world.perform(take), isTrouble));
  assert.throws(
    () =>
      world.transaction(() => {
        throw undefined;
      }),
    (error) => error === undefined,
  );
});

test("it is thrown even by a call that the library lets succeed", () => {
  const world = manor();
  world.setLog(fail);
  assert.throws(() => world.createWithId("old", "thing"), isTrouble);

  const pack = Pack.new("weather", "1");
  pack.addSystem("rain", {}, fail);
  pack.addSystem("wind", {}, () => {
    throw new DioramaError("limit", "too strong");
  });
  pack.addSystem("sun", {}, (given) => given.setVariableBool("shone", true));
  const ticking = manor();
  ticking.install(pack);
  assert.throws(
    () => ticking.tick(),
    ({ errors }) => errors.length === 2 && errors[0] === trouble,
  );
  assert.deepEqual([ticking.ticks, ticking.variable("shone")], [1, true]);

  assert.throws(() => manor().explore({ won: () => false, progress: fail }), isTrouble);
});

test("an answer of the wrong type, or a runaway recursion, is an exception", () => {
  const world = manor();
  world.addRule("before", { when: () => "yes", check: () => undefined });
  assert.throws(() => world.perform(take), TypeError);
  const again = () => world.transaction(again);
  assert.throws(again, failure("limit"));
  assert.equal(world.transactionDepth, 0);
  world.verify();
});

test("a world that was only lent cannot be used afterwards", () => {
  let kept;
  manor().explore({ won: (given) => (kept = given).count > 0 });
  assert.throws(() => kept.count, failure("bad_request", /taken back/));
});

test("callbacks live as long as any world that can run them, and no longer", async () => {
  let watched;
  const fork = (() => {
    const check = (given) => given.refuse("cursed", null, null);
    watched = new WeakRef(check);
    const pack = Pack.new("curse", "1");
    pack.addSystem("count", {}, (given) => given.setVariableBool("ran", true));
    pack.setFinishSource((given) => given.addRule("before", { check }));
    const source = {
      diorama: 1,
      packs: ["fiction", "curse"],
      entities: [{ name: "you", traits: { actor: {} }, contents: [{ name: "lamp" }] }],
    };
    const world = World.open({ source: JSON.stringify(source), packs: [pack] });
    const made = world.fork();
    pack.dispose();
    world.dispose();
    return made;
  })();
  await collectGarbage();
  fork.tick();
  assert.equal(fork.variable("ran"), true);
  assert.equal(fork.perform({ ...take, verb: "drop" }).reason, "cursed");
  fork.dispose();
  await collectGarbage();
  assert.equal(watched.deref(), undefined);
});

test("a world is collected although its own callback holds it", async () => {
  const watched = (() => {
    const world = manor();
    world.setLog(() => world.count);
    return new WeakRef(world);
  })();
  await collectGarbage();
  assert.equal(watched.deref(), undefined);
});

test("a callback that is removed or replaced goes, though its world lives", async () => {
  const world = manor();
  const watched = (() => {
    const [check, log] = [() => undefined, () => undefined];
    world.addRule("before", { check, rulebook: "scene" });
    world.setLog(log);
    return [new WeakRef(check), new WeakRef(log)];
  })();
  world.removeRules("scene");
  for (let i = 0; i < 100; i++) world.setLog(() => i);
  await collectGarbage();
  assert.deepEqual(
    watched.map((each) => each.deref()),
    [undefined, undefined],
  );
  assert.equal(world.tenure.hooks.size, 1);
});
