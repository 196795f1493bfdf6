// The built page in headless Chromium, opened from a file as a user would open it.
// With DIORAMA_SCREENSHOTS set to a folder, each test leaves a picture there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { World } from "diorama";

import { browser } from "./browser.js";
import { manor, project } from "./support.js";

const FOG_BELL = project("examples/story/fog-bell.world.json");

/** A test with the page open, which must log no error and ask for nothing but its own files. */
function inspect(name, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
    page.setDefaultTimeout(15_000);
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.stack));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on(
      "request",
      (request) => /^(file|data|blob):/.test(request.url()) || troubles.push(request.url()),
    );
    try {
      await page.goto(pathToFileURL(project("build/inspector/index.html")).href);
      await body(new User(page), page);
    } finally {
      const folder = process.env.DIORAMA_SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-")}.png`) });
      await page.close();
      assert.deepEqual(troubles, []);
    }
  });
}

const file = (name, content) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(content),
});

class User {
  constructor(page) {
    this.page = page;
  }

  async open(files, news = /^Opened/) {
    await this.page.locator("input[type=file]").setInputFiles(files);
    await this.hears(news);
  }

  hears(news) {
    return this.page.locator("footer").getByText(news).waitFor();
  }

  selects(name) {
    return this.page
      .locator("aside")
      .getByRole("heading", { level: 2, name, exact: true })
      .waitFor();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Reaches a control with nothing but the Tab key. */
  async tabTo(role, name) {
    const control = await this.page
      .getByRole(role, { name, exact: typeof name === "string" })
      .elementHandle();
    for (
      let presses = 0;
      !(await control.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 100, `Tab never reaches ${name}`);
      await this.press("Tab");
    }
  }

  async type(role, name, text) {
    await this.tabTo(role, name);
    await this.press("Control+a");
    await this.page.keyboard.insertText(text);
    await this.press("Enter");
  }

  async find(text, name = text) {
    await this.type("searchbox", "Search by name", text);
    await this.selects(name);
  }

  async view(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  async hasState(world) {
    assert.equal(BigInt(`0x${await this.page.locator("footer code").textContent()}`), world.hash);
  }
}

inspect("the keyboard alone finds, edits, moves, undoes and saves", async (user, page) => {
  const expected = World.open({ file: FOG_BELL });
  await user.tabTo("button", "fog-bell");
  await user.press("Enter");
  await user.selects("yourself");
  await user.press("/");
  await page.keyboard.insertText("LANT");
  await user.press("Enter");
  await user.selects("storm lantern");

  await user.type("combobox", "Location", "yourself");
  await user.hears("Done: move storm lantern to yourself.");
  expected.move("lantern", "you");
  await user.type("textbox", "identity.description", "Dented.");
  await user.hears(/Done: set identity.description/);
  await user.tabTo("button", "Undo");
  await user.press("Enter", "Control+z", "Control+Shift+z");
  await user.hears("Redone: move storm lantern to yourself.");
  await user.hasState(expected);
  await user.tabTo("checkbox", "light.lit");
  await user.press("Space");
  expected.setBool("lantern", "light", "lit", !expected.getBool("lantern", "light", "lit"));

  await user.tabTo("button", "Download save");
  const [download] = await Promise.all([page.waitForEvent("download"), user.press("Enter")]);
  assert.equal(download.suggestedFilename(), "fog-bell.save");
  assert.ok(readFileSync(await download.path()).equals(expected.saveMemory()));
});

inspect("the arrow keys walk the tree, the map and the tabs", async (user, page) => {
  await user.open(FOG_BELL);
  await user.tabTo("tree", "Containment");
  await user.press("ArrowDown", "ArrowRight", "ArrowRight");
  await user.selects("note");
  await user.press("ArrowLeft", "ArrowLeft");
  await page.getByRole("treeitem", { name: /^note/ }).waitFor({ state: "detached" });
  await user.tabTo("listbox", "Map");
  assert.equal(await page.getByRole("listbox").getByRole("option").count(), 12);
  await user.press("ArrowRight");
  await user.selects("Yard");
  await user.tabTo("tab", "Map");
  await user.press("ArrowLeft");
  await page.getByText("Nothing is wrong with the open world").waitFor();
  await user.press("ArrowRight");
  await page.getByRole("listbox").waitFor();
});

inspect("the map names an exit that leads to no room, and follows edits", async (user, page) => {
  const hall = { name: "Hall", traits: { room: { exits: { east: { to: "mirror" } } } } };
  const source = { diorama: 1, entities: [{ ...hall, contents: [{ name: "mirror" }] }] };
  await user.open(file("hall.world.json", JSON.stringify(source)));
  await page.locator(".passage:not(.blocked) text").getByText("to mirror").waitFor();
  await user.find("mirror");
  await user.type("textbox", "Name", "portal");
  await page.locator(".passage text").getByText("to portal").waitFor();
});

inspect("a refused edit says why, keeps the draft and costs no redo", async (user, page) => {
  const expected = manor();
  await user.open(project("fixtures/manor.world.json"));
  await user.find("idol");
  await user.type("textbox", "cursed.power", "7");
  await user.hears(/^Done/);
  await user.tabTo("button", "Undo");
  await user.press("Enter");
  await user.type("textbox", "cursed.power", "1.5");
  await page
    .locator("aside")
    .getByText(/cursed.*power/)
    .waitFor();
  assert.equal(await page.getByLabel("cursed.power").inputValue(), "1.5");
  await user.press("Escape");
  await user.type("combobox", "Location", "coin");
  await page
    .locator("aside")
    .getByText(/coin \(i\d+\).*coin \(i\d+\)/)
    .waitFor();
  await user.hasState(expected);
  await user.press("Escape");
  await page.getByRole("button", { name: "Redo" }).click();
  await page.getByLabel("cursed.kind").selectOption("dire");
  await user.type("combobox", "cursed.caster", "you");
  await user.type("textbox", "notes.age", "[10]");
  await user.find("Hall");
  await user.type("combobox", "room.exits/north/to", "Cellar");
  await user.hears(/^Done: set room/);
  expected.attachJson("idol", "cursed", { power: 7, kind: "dire", caster: "you" });
  expected.setValue("idol", "notes", "age", [10]);
  expected.setEntity("Hall", "room", "exits/north/to", "Cellar");
  await user.hasState(expected);
});

inspect("sight follows the world", async (user, page) => {
  await user.open(FOG_BELL);
  await user.view("Sight");
  const seen = () => page.getByLabel("In sight").getByRole("button").allTextContents();
  assert.deepEqual(await seen(), ["yourself", "deal table", "note", "biscuit tin"]);
  await user.find("biscuit-1", "biscuit");
  await page.getByText("Seen: no (shut: biscuit tin)").waitFor();
  await user.find("tin", "biscuit tin");
  await page.getByLabel("openable.open", { exact: true }).check();
  await page.getByLabel("In sight").getByText("× 3").waitFor();
});

inspect("a level is played and won with the arrow keys", async (user, page) => {
  const level = project("examples/levels/cellar.world.json");
  const expected = World.open({ file: level });
  const { solution } = expected.explore().report;
  await user.open(level);
  await user.press("ArrowUp", "z");
  for (const step of solution) {
    await user.press(`Arrow${step[0].toUpperCase()}${step.slice(1)}`);
    expected.gridStep(expected.query({ with: ["agent"] })[0], step);
  }
  await page.getByLabel("Standing").getByText("won").waitFor();
  await user.hasState(expected);
  const picture = page.getByRole("img", { name: "Cellar, 7 by 6" });
  assert.ok(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
  await picture.click({ position: { x: 10, y: 10 } });
  await user.selects("wall");
});

inspect("check reports on the open world, and on a file that does not open", async (user, page) => {
  await user.open(project("fixtures/manor.world.json"));
  await user.view("Check");
  const findings = page.getByLabel("The world").getByRole("listitem");
  assert.equal(await findings.count(), manor().checkWorld().length);
  await findings.getByRole("button", { name: "Vault" }).first().click();
  await user.selects("Vault");
  await user.open(
    file("bad.json", '{"diorama": 1,\n"entities": [{"name": "x", "traits": {"rom": {}}}]}'),
    /rom/,
  );
  await page
    .getByLabel("The file")
    .getByText(/^line 2/)
    .waitFor();
  await page.getByLabel("The file").getByText("x", { exact: true }).waitFor();
  await user.hasState(manor());
});

inspect("every kind of file opens, by the button or by a drop", async (user, page) => {
  const played = manor();
  played.move("lamp", "box");
  const progress = file("game.progress", played.saveProgressMemory());
  await user.open(progress, /open its story first/);
  await user.open(file("noise.bin", [0, 159, 146, 150]), /noise.bin/);
  await user.open(file("cut.gz", gzipSync("{}").subarray(0, 12)), /could not be read/);
  await user.open(project("fixtures/store-1.db"), /store/);
  for (const path of [
    "save-1.json",
    "sharpee/engine.json",
    "sharpee/g0-tide-mill.json",
    "lighthouse.trizbort",
  ]) {
    await user.open(project(`fixtures/${path}`), `Opened ${path.split("/").pop()}`);
  }
  const story = file("story.json", '{"diorama": 1, "packs": ["packs/gems.json"], "entities": []}');
  await user.open(story, /open the two together/);
  await user.open(
    [file("gems.json", '{"diorama_pack": 1, "pack": "gems"}'), story],
    "Opened story.json",
  );
  for (const view of ["Sight", "Check", "Map"]) await user.view(view);

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "manor.json.gz"));
      return transfer;
    },
    [...gzipSync(readFileSync(project("fixtures/manor.world.json")))],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await user.hears("Opened manor.json");
  await user.open(progress, /^Restored/);
  await user.hasState(played);

  page.once("dialog", (dialog) => dialog.dismiss());
  await user.open(FOG_BELL, "Nothing was opened.");
  await user.hasState(played);
});

inspect("a story's text is never markup", async (user, page) => {
  const text = '"><img src=x onerror=alert(1)></title></text><script>alert(2)</script><b id=made>';
  const source = {
    diorama: 1,
    title: text,
    packs: ["fiction", "grid"],
    player: "you",
    entities: [
      {
        key: "room",
        name: text,
        tags: [text],
        traits: {
          room: { region: "region", exits: { [text]: { to: "far" } } },
          grid: { width: 2, height: 1, message: text },
        },
        contents: [
          {
            key: "you",
            name: text,
            traits: {
              actor: {},
              identity: { description: text },
              position: { x: 0, y: 0 },
              appearance: { name: text },
            },
          },
        ],
      },
      { key: "far", name: text, traits: { room: {} } },
      { key: "island", name: text, traits: { room: {} } },
      { key: "region", name: text, traits: { region: {} } },
    ],
  };
  await user.open(file(`${text.replaceAll("/", "")}.json`, JSON.stringify(source)));
  for (const view of ["Board", "Sight", "Check", "Map"]) {
    await user.view(view);
    assert.ok((await page.getByRole("tabpanel").textContent()).includes(text), view);
    assert.equal(await page.locator("body script, #made, [onerror]").count(), 0, view);
  }
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), text);
  assert.equal(await page.getByLabel("identity.description").inputValue(), text);
});
