// The page, when the author is quicker than its worker.

import assert from "node:assert/strict";

import { project } from "./support.js";
import { FOG_BELL, fogBell, inspect } from "./user.js";

inspect("typing in the text keeps an edit that it does not show yet", async (user) => {
  await user.open(FOG_BELL);
  await user.find("clapper", "bronze clapper");
  await user.click("Text");
  await user.sees(".source >>> .cm-content", "clapper");
  await user.outpaces(async () => {
    await user.type("key", "tongue");
    await (await user.element(".source >>> .cm-content")).focus();
    await user.press("Control+Home", "ArrowRight", " ", "Control+End", "/", "/");
  });
  const expected = fogBell.replace(/"(entity|key)": "clapper"/g, '"$1": "tongue"');
  assert.equal((await user.download()).text, `${expected.replace("{", "{ ")}//`);
});

inspect("items are added one after another, faster than the story is read", async (user) => {
  await user.open(FOG_BELL);
  await user.find("Quay");
  await user.outpaces(async () => {
    await user.type("identity.adjectives: add", "wet\ncold\n");
    await user.type("Name of a new entity", "oar\nnet\ncr");
  });
  await user.holds("Name of a new entity", "cr");
  const { text } = await user.download();
  assert.match(text, /"adjectives": \["wet", "cold"\]/);
  assert.match(text, /"name": "oar"[^]*"name": "net"/);
});

inspect("what arrives late takes neither the selection nor the focus", async (user) => {
  await user.open(FOG_BELL);
  await user.enter("name", "Ann");
  await user.selects("Ann");
  await user.press("Control+a", "Control+z");
  await user.holds("name", "yourself");
  await user.press(..."Bea", "Enter");
  await user.selects("Bea");

  await user.outpaces(async () => {
    await user.clickAt(".details .caption .link");
    await user.type("Search by name", "la");
  });
  await user.sees(".source >>> .cm-content", "Bea");
  await user.press(..."mp");
  await user.holds("Search by name", "lamp");

  await user.open(project("examples/levels/cellar.world.json"), "Opened cellar");
  await user.click("Check");
  await user.outpaces(async () => {
    await user.click("Board");
    await user.type("Search by name", "wa");
  });
  await user.element(".board");
  await user.press(..."ll");
  await user.holds("Search by name", "wall");
});

inspect("a direction that is chosen on the map is used once", async (user) => {
  await user.enter("Title of a new story", "The Well", "Opened");
  await user.clickAt(".handle.north");
  await user.press(..."Shed");
  await user.enter("Door, if any", "gate", "Done: connect");
  await user.sees(".map", "Shed");
  await user.element("[name=door]:focus");
  await user.find("gate");
  await user.find("Start");
  await user.sees(".passages", "Ways from Start");
  await user.holds("Direction", "");
  await user.element("#tree:focus");
});

inspect("what is typed after an undo counts, though the form still shows it", async (user) => {
  await user.open(FOG_BELL);
  const undo = async () => {
    await user.click("Undo");
    await user.hears("Undone");
  };
  await user.enter("name", "A");
  await user.outpaces(async () => {
    await undo();
    await user.type("name", "A");
  }, "details");
  await user.press(..."nn", "Enter");
  await user.selects("Ann");

  await user.outpaces(async () => {
    await undo();
    await user.type("name", "Ann\n");
  }, "details");
  await user.hears("Done");
  await user.holds("name", "Ann");
});

inspect("typing goes to the entity that the author chose", async (user) => {
  await user.open(FOG_BELL);
  await user.outpaces(async () => {
    await user.type("Search by name", "Quay\n");
    await (await user.control("name")).type("1");
  });
  await user.selects("Quay");
  assert.equal((await user.download()).text, fogBell);

  await user.outpaces(async () => {
    await user.type("Name of a new entity", "oar\n");
    await user.type("identity.description", "Wet st");
  });
  await user.press(..."ones", "Enter");
  assert.match((await user.download()).text, /"Wet stones"/);

  await user.outpaces(async () => {
    await user.type("Name of a new entity", "net\n");
    await user.type("Search by name", "Churchyard\n");
  });
  await user.selects("Churchyard");

  await user.outpaces(async () => {
    await user.type("Name of a new entity", "urn\n");
    await user.type("name", "Garth\n");
  });
  await user.selects("Garth");
});

inspect("a list takes no edit while its items move up", async (user) => {
  await user.open(FOG_BELL);
  await user.find("Quay");
  await user.outpaces(async () => {
    await user.type("identity.adjectives: add", "wet\ncold\ndark\nx");
    await user.press("Backspace", "Tab");
  });
  await user.holds("identity.adjectives/2", "dark");
  await user.outpaces(async () => {
    await user.click("Remove identity.adjectives/0");
    await (await user.control("Remove identity.adjectives/1")).click();
    await user.type("identity.description", "Wet\n");
  });
  await user.holds("identity.adjectives/1", "dark");
  await user.click("Remove identity.adjectives/0");
  const { text } = await user.download();
  assert.match(text, /"adjectives": \["dark"\]/);
  assert.match(text, /"description": "Wet"/);
});
