import assert from "node:assert/strict";
import { test } from "node:test";

import { World } from "diorama";

import { manor, project } from "./support.js";

const thaw = () => World.open({ file: project("examples/story/thaw.world.json") });
const fired = ({ events }) => events.filter(({ kind }) => kind === "rule").map(({ rule }) => rule);
const said = ({ events }) => events.filter(({ kind }) => kind === "say").map(({ text }) => text);

test("a story is played by turns", () => {
  const world = thaw();
  assert.deepEqual(fired(world.beginStory()), ["opening"]);
  assert.equal(fired(world.play("go", { word: "west" }))[0], "greeting");
  assert.match(said(world.play("ask", { thing: "marta", word: "her poor leg" }))[0], /doorstep/);

  const refused = world.play("light", { thing: "lantern" });
  assert.equal(refused.reason, "no_matches");
  assert.equal(refused.subject, world.find("lantern"));
  assert.equal(refused.took_time, false);
  assert.equal(world.play().took_time, true);
  assert.equal(world.ticks, 3);
  assert.throws(() => world.play(null, { thing: "lantern" }));
});

test("luck decides a chance", () => {
  const world = thaw();
  world.move("you", "bridge");
  assert.ok(fired(world.play(null, { luck: ["creaks"] })).includes("creaks"));
  for (let i = 0; i < 20; ++i) assert.ok(!fired(world.play(null, { luck: [] })).includes("creaks"));
});

test("an ending stops play until it is undone", () => {
  const world = manor();
  world.defineRules({ verbs: { jump: { then: [{ end: "lost", as: "fell" }] } } });
  assert.ok(world.describeRules().verbs.some(({ name }) => name === "jump"));
  world.checkpoint();
  assert.deepEqual({ ...world.play("jump").ending }, { won: false, name: "fell" });
  assert.equal(world.play().reason, "ended");
  world.undo();
  assert.equal(world.play().ending, null);
  world.endStory(true);
  assert.equal(world.playTurn().ending.won, true);
});

test("a host's rule speaks, and can let time pass", () => {
  const world = manor();
  world.addRule("after", {
    name: "clank",
    effect(given, { thing }) {
      given.say("Clank.", [thing]);
      given.say("Hush.");
      given.tick();
    },
  });
  const turn = world.play("take", { thing: "lamp" });
  assert.deepEqual([fired(turn), said(turn)], [["clank"], ["Clank.", "Hush."]]);
  assert.equal(turn.events[1].entities[0], world.find("lamp"));
  assert.equal(world.ticks, 1);
});

test("a rule that throws takes the turn back", () => {
  const world = manor();
  world.addRule("each_turn", { effect: () => assert.fail("the host's own") });
  const before = world.hash;
  assert.throws(() => world.play("take", { thing: "lamp" }), /the host's own/);
  assert.equal(world.hash, before);
});
