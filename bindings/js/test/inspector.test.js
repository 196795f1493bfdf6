// The page, as an author uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { World } from "diorama";

import { manor, project } from "./support.js";
import { eventually, FOG_BELL, fogBell, inspect } from "./user.js";

inspect("a story is written, proved and played", async (user) => {
  await user.enter("Title of a new story", "The Well", "Opened the-well.world.json");
  await user.find("Start");
  await user.enter("name", "Yard");
  await user.enter("identity.description", "Nettles.", "Done: set identity.description");
  await user.enter("Name of a new entity", "iron key");
  await user.selects("iron key");
  await user.clickAt(".handle.north");
  await user.type("To a room, old or new", "Shed");
  await user.enter("Door, if any", "gate", "Done: connect Yard to Shed");
  await user.enter("Name of a new entity", "rope");
  await user.find("gate");
  await user.add("traits", "lockable");
  await user.click("lockable.locked");
  await user.enter("lockable.keys: add", "iron key", "Done: set lockable.keys");
  await user.holds("lockable.keys/0", "iron key");

  await user.click("Story");
  await user.enter("variables: add", "pulls");
  await user.add("goal", "in");
  await user.enter("goal/0/entity", "rope");
  await user.add("rules", "after");
  await user.click("rule-1");
  await user.add("rules/0", "say");
  await user.enter("rules/0/say", "Got it.");
  await user.add("rules/0", "then");
  await user.add("rules/0/then", "add");
  await user.enter("the name of state/pulls", "takes");
  await user.holds("rules/0/then/0/variable", "takes");

  await user.click("Explore", "Look for a win");
  // The count makes every state new, so the search for dead ends would go on for its whole time.
  await user.sees("[role=tabpanel]", "The story can be won");
  await user.sees("[role=tabpanel]", "Searching");
  await user.click("Cancel");
  await user.sees("[role=tabpanel]", "Cancelled.");
  await user.click("Step through: A shortest win, in 5 moves");
  for (let move = 1; move <= 5; move++) {
    await user.click("Next move");
    await user.sees("[aria-label=Route]", `Move ${move} of 5`);
  }
  await user.sees(".outcome", "You have won.");
  await user.sees(".room.player", "Shed");
  await user.click("Restart", "take iron key");
  await user.sees(".transcript", "› take iron keyGot it.rule-1");
  await user.click("Undo", "take iron key", "Edit");

  const { name, text } = await user.download();
  assert.equal(name, "the-well.world.json");
  const world = World.open({ source: text });
  assert.equal(world.find("iron key").location.name, "Yard");
  assert.equal(world.explore({ firstWin: true }).report.solution.length, 5);
});

inspect("an edit changes only its own lines, and references follow", async (user) => {
  const saved = (text) => Buffer.from(`\uFEFF// Mine.\n${text}`.replaceAll("\n", "\r\n"));
  await user.open(user.file("bell.world.json", saved(fogBell)));
  await user.find("clapper", "bronze clapper");
  await user.enter("key", "tongue");
  await user.find("page", "note");
  await user.click("Remove identity.aliases/0");
  await user.enter("identity.aliases: add", "leaf", "Done: set identity.aliases");
  await user.click("Text");
  await user.sees("#tab-Text[aria-selected=true]", "Text");
  await eventually(async () =>
    (await user.page.$(".source >>> .cm-line")).evaluate((line) => line.textContent.at(0).length),
  );
  await (await user.element(".source >>> .cm-content")).focus();
  await user.press("Control+End", "/", "/", "Enter");

  const { bytes } = await user.download();
  const expected = fogBell
    .replace(/"(entity|key)": "clapper"/g, '"$1": "tongue"')
    .replace('["page"]', '["leaf"]');
  assert.equal(bytes.toString(), saved(`${expected}//\n`).toString());
});

inspect("the keyboard alone finds, edits, moves and undoes", async (user) => {
  await user.tabTo("fog-bell");
  await user.press("Enter");
  await user.selects("yourself");
  await user.press("/", ..."LANT", "Enter");
  await user.selects("storm lantern");
  const described = World.open({ file: FOG_BELL });
  described.setString("lantern", "identity", "description", "Bent");
  await user.tabTo("identity.description");
  await user.press("Control+a", ..."Bent", "Enter");
  await user.hasState(described);
  await user.tabTo("location");
  await user.press("Control+a", ..."you", "Enter");
  await user.holds("location", "yourself");
  await user.press("Control+z");
  await user.hasState(described);
  await user.press("Control+z");
  await user.hears("Undone: set identity.description");
  await user.hasState(World.open({ file: FOG_BELL }));
  await user.holds("location", "sea chest");
  await user.press("Control+Shift+z");
  await user.holds("identity.description", "Bent");

  await user.tabTo("Containment");
  await user.press("ArrowLeft", "ArrowLeft", "ArrowLeft");
  await user.selects("Net Loft");
  await user.press("Home");
  await user.tabTo("Play");
  await user.press("Enter");
  await user.tabTo("Action");
  await user.press(..."east", "Enter");
  await user.sees(".room.player", "Yard");
  await (await user.element(".map")).focus();
  await user.press("ArrowRight");
  await user.selects("Yard");
  await user.press("Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowLeft");
  await user.sees("[role=tabpanel]", "Nothing is wrong");
});

inspect("forms refuse what is wrong, and rooms come and go with their doors", async (user) => {
  await user.open(project("fixtures/manor.world.json"));
  await user.find("idol");
  await user.enter("cursed.power", "7");
  await user.click("Undo");
  await user.hears("Undone");
  await user.enter("cursed.power", "1.5", "power");
  await user.sees("aside .objection", "power");
  await user.holds("cursed.power", "1.5");
  await user.press("Escape");
  await user.enter("location", "coin", 'Several are called "coin"');
  await user.press("Escape");
  await user.hasState(manor());
  await user.click("Redo");
  await user.holds("cursed.power", "7");

  await user.open(FOG_BELL, "Opened fog-bell");
  await user.find("churchyard", "Churchyard");
  await user.enter("room.exits/north/door", "", "Done: set room.exits/north/door");
  await user.click("Undo", "Remove the way north");
  await user.sees("nav .caption", `${World.open({ file: FOG_BELL }).count - 1} entities`);
  await user.click("Undo");
  await user.hears("Undone: remove the way north");
  await user.find("chapel", World.open({ file: FOG_BELL }).find("chapel").name);
  await user.click("Remove");
  assert.doesNotMatch((await user.download()).text, /chapel-door/);
});

inspect("a broken source opens to be mended", async (user) => {
  await user.open(
    user.file("bad.json", '{"diorama": 1,\n"entities": [{"name": "x", "traits": {"rom": {}}}]'),
  );
  await user.sees(".findings", "line 2");
  await eventually(async () => assert.ok(await user.page.$(".source >>> .cm-focused")));
  await user.press("Control+End", "}");
  await user.sees(".source >>> .cm-lintRange-error", "rom");
  await user.sees(".findings", "rom");
  await user.click("x");
  await user.holds("rom", "{}");
  await user.click("Remove rom");
  await user.sees(".source >>> .cm-content", '"traits": {}');
  await user.add("traits", "room");
  await user.click("Map");
  await user.sees(".room", "x");
});

inspect("no work is dropped without a question, nor with the tab", async (user) => {
  await user.open(project("fixtures/manor.world.json"));
  await user.type("name", "Ann");
  user.agrees = false;
  await user.drop(FOG_BELL);
  await user.hears("Nothing was opened.");
  assert.match(user.questions.pop(), /not downloaded/);

  const played = manor();
  played.move("lamp", "box");
  const progress = user.file("game.progress", played.saveProgressMemory());
  await user.open(progress, "Restored");
  await user.click("wait");
  await user.hears("Played");
  await user.open(progress, "Nothing was opened.");
  await user.download("Download save");
  await user.click("Edit");
  await user.hears("Editing");
  await user.holds("name", "Ann");

  await user.download();
  await user.isWarned(false);
  await user.type("name", "Anna");
  await user.isWarned(true);
  await user.sees("footer", "A draft is kept");
  await user.arrive();
  await user.click("Resume manor.world.json");
  await user.selects("Anna");
});

inspect("a stranding and a dead end are stepped through", async (user) => {
  const room = (name, exits, contents) => ({ name, traits: { room: { exits } }, contents });
  const source = {
    diorama: 1,
    story: "errand",
    player: "you",
    goal: [{ entity: "gem", in: "Shrine" }],
    entities: [
      room("Camp", { north: { to: "Shrine" } }, [
        { name: "you", traits: { actor: {} } },
        { name: "gem" },
      ]),
      room("Shrine", { south: { to: "Camp" } }, []),
    ],
  };
  await user.open(user.file("errand.world.json", JSON.stringify(source)));
  await user.find("Shrine");
  await user.click("Remove room.exits/south", "Explore", "Try as a patch");
  await user.click("Step through: Stranded after 1 move in the old edition", "Next move");
  await user.sees(".room.player", "Shrine");
  await user.click("Explore", "Look for a win", "Step through: Dead end: go north from Camp");
  await user.sees("[aria-label=Route]", "Dead end");
});

inspect("a win that needs luck is stepped through with that luck", async (user) => {
  const source = {
    diorama: 1,
    player: "you",
    rules: [
      { id: "find", each_turn: true, if: [{ chance: 1 }], say: "Gold!", then: [{ end: "won" }] },
    ],
    entities: [
      { name: "Beach", traits: { room: {} }, contents: [{ name: "you", traits: { actor: {} } }] },
    ],
  };
  await user.open(user.file("beach.world.json", JSON.stringify(source)));
  await user.click(
    "Explore",
    "Look for a win",
    "Step through: A shortest win, in 1 move",
    "Next move",
  );
  await user.sees(".transcript", "Gold!");
  await user.sees(".outcome", "You have won.");
});

inspect("the map and the sight follow edits", async (user) => {
  const name = "The Temple Of The Nine Winds And Their Many Keepers";
  const room = (key, more) => ({ key, name: key, traits: { room: { region: "east", ...more } } });
  const source = {
    diorama: 1,
    player: "you",
    rules: [
      { id: "lever", at_start: true, then: [{ connect: "south", room: "hall", to: "crypt" }] },
    ],
    entities: [
      {
        ...room("hall", { exits: { east: { to: "mirror" } } }),
        name,
        contents: [{ name: "mirror" }, { name: "you", traits: { actor: {} } }],
      },
      room("crypt", { dark: true }),
      room("cave", { dark: true, region: null }),
      { key: "east", traits: { region: {} } },
    ],
  };
  await user.open(user.file("hall.world.json", JSON.stringify(source)));
  await user.sees(".passage.ruled text", "by lever");
  await user.find("mirror");
  await user.enter("name", "portal");
  await user.sees(".passage text", "to portal");
  const style = (selector, property) =>
    user.page.$$eval(
      selector,
      (all, name) => all.map((each) => getComputedStyle(each)[name]),
      property,
    );
  assert.equal(new Set(await style(".room.dark", "backgroundColor")).size, 2);
  assert.ok((await style(".room small", "fontSize")).every((size) => parseFloat(size) >= 10));
  await user.find("hall", name);
  await user.click("room.dark");
  await user.sees(".room.dark", name);
  await user.click("Sight");
  await user.sees("[role=tabpanel]", "in the dark");
});

inspect("a level is won with the arrow keys, whatever was clicked", async (user) => {
  const level = project("examples/levels/cellar.world.json");
  const expected = World.open({ file: level });
  await user.open(level);
  await user.click("Step up");
  await user.hears("Played: up");
  await user.click("Undo");
  for (const step of expected.explore().report.solution) {
    await user.press(`Arrow${step[0].toUpperCase()}${step.slice(1)}`);
    expected.gridStep(expected.query({ with: ["agent"] })[0], step);
  }
  await user.sees(".board .outcome", "You have won.");
  await user.hasState(expected);
  await user.clickAt(".board img", { offset: { x: 10, y: 10 } });
  await user.selects("wall");
  assert.ok((await user.download("Download save")).bytes.equals(expected.saveMemory()));
  await user.click("Edit");
  assert.ok((await user.download()).bytes.equals(readFileSync(level)));
});

inspect("every kind of file opens, or says why not", async (user) => {
  await user.open(user.file("game.progress", manor().saveProgressMemory()), "open its story first");
  await user.open(user.file("noise.bin", Buffer.from([0, 159, 146, 150])), "noise.bin");
  await user.open(
    user.file("cut.gz", gzipSync(fogBell).subarray(0, 99)),
    "cut.gz cannot be unpacked",
  );
  await user.open(project("fixtures/store-1.db"), "store");
  await user.open([FOG_BELL, project("fixtures/manor.world.json")], "Choose one story at a time");
  await user.open(project("fixtures/lighthouse.trizbort"), "Opened lighthouse.world.json");
  for (const path of ["sharpee/engine.json", "sharpee/g0-tide-mill.json", "save-1.json"])
    await user.open(project(`fixtures/${path}`), `Opened ${path.split("/").pop()}`);
  await user.click("Edit as a source");
  await user.hears("Opened save-1-export.world.json");
  const story = user.file(
    "story.json",
    '{"diorama": 1, "packs": ["packs/gems.json"], "entities": []}',
  );
  await user.open(story, "Opened story.json");
  await user.click("Check");
  await user.sees(".findings", "open the two together");
  await user.open([user.file("gems.json", '{"diorama_pack": 1, "pack": "gems"}'), story]);
  await user.click("Map", "Story", "Sight", "Check");
  await eventually(async () => assert.equal(await user.page.$(".card.error"), null));
  await user.drop(user.file("bell.json.gz", gzipSync(fogBell)));
  await user.hears("Opened bell.json");
});

inspect("a story's text is never markup", async (user) => {
  const text = '"><img src=x onerror=alert(1)></title></text><script>alert(2)</script><b id=made>';
  const room = (key, traits = { room: {} }) => ({ key, name: text, traits });
  const you = {
    actor: {},
    identity: { description: text },
    position: { x: 0, y: 0 },
    appearance: { name: text },
  };
  const source = {
    diorama: 1,
    title: text,
    packs: ["fiction", "grid"],
    player: "you",
    rules: [{ id: "greet", at_start: true, say: text }],
    entities: [
      {
        ...room("room", {
          room: { region: "region", exits: { [text]: { to: "far" } } },
          grid: { width: 2, height: 1, message: text },
        }),
        contents: [room("you", you)],
      },
      room("far"),
      room("island"),
      room("region", { region: {} }),
    ],
  };
  await user.open(user.file("markup.json", JSON.stringify(source)));
  await user.holds("identity.description", text);
  const shown = {
    Board: "[role=tabpanel]",
    Sight: ".sightings",
    Check: ".findings",
    Map: ".map",
    Text: ".source >>> .cm-content",
    Play: ".transcript",
  };
  for (const [view, place] of Object.entries(shown)) {
    await user.click(view);
    await user.sees(place, text);
    assert.equal(await user.page.$("body >>> :is(script, #made, [onerror])"), null, view);
  }
  assert.deepEqual(await user.texts("h1"), [text]);
});

inspect("one byte that is not UTF-8 spoils no other accent", async (user) => {
  const source = '{"diorama": 1, "title": "Café — “Ré”", "entities": []}';
  const bytes = Buffer.concat([Buffer.from("// it\x92s\n", "latin1"), Buffer.from(source)]);
  await user.open(user.file("pasted.json", bytes));
  await user.sees(".source >>> .cm-focused", "Caf");
  await user.press("Control+End", " ");
  assert.equal((await user.download()).text, `// it’s\n${source} `);
});

inspect("text that is refused or not yet entered stays, and is asked about", async (user) => {
  await user.open(FOG_BELL);
  user.agrees = false;
  for (const control of ["Name of a new entity", "To a room, old or new"]) {
    await user.type(control, "Crypt");
    await user.click("Check", "Play", "Edit", "Map");
    await user.holds(control, "Crypt");
    await user.isWarned(true);
    await user.drop(FOG_BELL);
    await eventually(() => assert.match(user.questions.pop(), /typing \("Crypt"\) will be lost/));
    await user.settled();
    await user.type(control, "");
    await user.isWarned(false);
  }

  await user.find("clapper", "bronze clapper");
  await user.type("location", "urn");
  await user.find("Quay");
  await user.download();
  await user.hears("without the text that was refused");
  await user.enter("Name of a new entity", "urn");
  await user.find("clapper", "bronze clapper");
  await user.sees("aside .objection", 'Nothing is called "urn"');
  await (await user.control("location")).press("Enter");
  await user.hears("Done: set location");

  await user.enter("location", "nowhere", "Nothing is called");
  await user.press("Control+z");
  await user.holds("location", "urn");
});

inspect("a game outlasts an edit, and is not ended without a question", async (user) => {
  await user.open(FOG_BELL);
  await user.click("Play", "go east");
  await user.control("push tar barrel east");
  await user.isWarned(true);
  await user.click("Edit");
  await user.hears("Editing");
  await user.find("Keeper's Kitchen");
  await user.enter("name", "Galley");
  await user.click("Play");
  await user.sees(".play", "began before your latest edits");
  await user.click("go west");
  await user.sees(".play h2", "Keeper's Kitchen");

  user.agrees = false;
  await user.click("Explore", "Look for a win");
  await (await user.element(".card.good button")).press("Enter");
  await eventually(() => assert.match(user.questions.pop(), /game that you are playing will end/));
  await user.sees(".transcript", "go west");
  await user.click("Restart");
  await user.sees(".play h2", "Galley");
  assert.deepEqual(await user.texts(".play .warning"), []);
});

inspect("a draft has its history, and outlasts a download", async (user) => {
  await user.open(FOG_BELL);
  await user.enter("name", "Ann");
  await user.find("Net Loft");
  await user.click("Remove");
  await user.hears("Done: remove Net Loft");
  await user.find("Quay");
  await user.type("name", "Dock");
  await user.sees("footer", "A draft is kept");
  await user.arrive();
  await user.click("Resume The Fog Bell");
  await user.selects("Ann");
  await user.enter("name", "Bea");
  await user.click("Undo", "Undo", "Undo");
  await user.hears("Undone: remove Net Loft");
  await user.click("Undo");
  assert.equal((await user.download()).text, fogBell);
  await user.click("Redo", "Redo", "Redo", "Redo");
  const { text } = await user.download();
  assert.match(text, /"Bea"[^]*"Dock"/);

  await user.open(project("fixtures/manor.world.json"), "Opened manor");
  await user.click("New…");
  await user.sees("[aria-label=Drafts]", "· downloaded");
  await user.click("Resume The Fog Bell");
  await user.selects("Bea");
  assert.equal((await user.download()).text, text);
});

inspect("one tab does not lose another's draft", async (user) => {
  await user.open(FOG_BELL);
  await user.enter("name", "Ann");
  await user.sees("footer", "A draft is kept");
  const other = await user.beside();
  await other.control("Resume The Fog Bell");
  await user.page.bringToFront();
  await user.enter("name", "Bea");
  await user.sees("footer", "A draft is kept");
  await other.page.bringToFront();
  await other.click("Resume The Fog Bell");
  await other.selects("Bea");
  await other.enter("name", "Cy");
  await other.sees("footer", "A draft is kept");

  await user.page.bringToFront();
  await user.open(project("fixtures/manor.world.json"), "Opened manor");
  assert.match(user.questions.pop(), /stay in this browser/);
  await user.click("New…");
  await eventually(async () =>
    assert.equal((await user.texts("[aria-label=Drafts] li")).length, 2),
  );
  await user.click("Resume The Fog Bell");
  await user.selects("Bea");
});
