// Someone at the built page, which is opened from a file.
// With DIORAMA_SCREENSHOTS set to a folder, each test leaves a picture there.
// With DIORAMA_LAG set to a number of milliseconds, the worker's messages and some of the user's
// keys are up to that late, at random. That brings out the races that only a busy machine would show.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { browser, NAMES, TIMED } from "./browser.js";
import { project, scratch } from "./support.js";

export const FOG_BELL = project("examples/story/fog-bell.world.json");
export const fogBell = readFileSync(FOG_BELL, "utf8");

const PAGE = pathToFileURL(project("build/inspector/index.html")).href;
const LAG = Number(process.env.DIORAMA_LAG ?? 0);

const hesitate = () => LAG && Math.random() < 0.3 && sleep(Math.random() * LAG);

/** Tries until `attempt` does not throw. */
export async function eventually(attempt) {
  for (const end = Date.now() + 30_000; ; await sleep(25)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Runs in the page. Each message to the worker is up to `most` ms late, and they keep their order. */
function lag(most) {
  const { postMessage } = MessagePort.prototype;
  let sent = Promise.resolve();
  MessagePort.prototype.postMessage = function (...message) {
    const due = new Promise((resolve) => setTimeout(resolve, Math.random() * most));
    sent = sent.then(() => due).then(() => postMessage.apply(this, message));
  };
}

/** Runs in the page. It stops the next click if that misses `element`, and tells whether it hit. */
function guardClick(element) {
  const ending = new AbortController();
  const on = (type, run) => addEventListener(type, run, { capture: true, signal: ending.signal });
  let hit = false;
  for (const type of ["mousedown", "click"]) {
    on(type, (event) => {
      if (hit) return;
      if (event.composedPath().includes(element)) return void (hit = type === "click");
      event.preventDefault();
      event.stopPropagation();
    });
  }
  const ended = new Promise((resolve) => on("pointerup", () => setTimeout(resolve)));
  return { ending, hit: () => ended.then(() => hit) };
}

/** A test in each browser. The page must log no error, and ask for nothing but its own files. */
export function inspect(name, body) {
  for (const kind of NAMES) {
    test(`${name}, in ${kind}`, TIMED, async (t) => {
      const context = await (await browser(kind)).createBrowserContext();
      t.after(() => context.close());
      const user = new User(kind, context, scratch(t));
      try {
        await user.arrive();
        await body(user);
      } finally {
        const folder = process.env.DIORAMA_SCREENSHOTS;
        const picture = `${t.name.replace(/\W+/g, "-")}.png`;
        if (folder) await user.page.screenshot({ path: join(folder, picture) });
        assert.deepEqual(user.troubles, []);
      }
    });
  }
}

export class User {
  troubles = [];
  questions = [];
  agrees = true;

  constructor(kind, context, folder) {
    Object.assign(this, { kind, context, folder });
  }

  /** In a new tab, closing the last one without a word. */
  async arrive() {
    const last = this.page;
    const page = (this.page = await this.context.newPage());
    await last?.close();
    await page.setViewport({ width: 1280, height: 760 });
    page.on("pageerror", (error) => this.troubles.push(error.stack));
    page.on(
      "console",
      (message) => message.type() === "error" && this.troubles.push(message.text()),
    );
    page.on(
      "request",
      (request) => /^(file|data|blob):/.test(request.url()) || this.troubles.push(request.url()),
    );
    page.on("dialog", (dialog) => {
      this.questions.push(dialog.message());
      return this.agrees ? dialog.accept() : dialog.dismiss();
    });
    await page.goto(PAGE);
    await this.sees("main", "Write a story");
    if (LAG) await page.evaluate(lag, LAG);
  }

  /** The same person at a second tab. */
  async beside() {
    const other = new User(this.kind, this.context, this.folder);
    other.troubles = this.troubles;
    await other.arrive();
    return other;
  }

  /** Writes a file, and gives its path. */
  file(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  async open(paths, news = "Opened") {
    await (await this.page.$("input[type=file]")).uploadFile(...[paths].flat());
    await this.hears(news);
    await this.settled();
  }

  /** Firefox's protocol cannot drag from outside, so there the event is made, of the real file. */
  async drop(path) {
    if (this.kind === "Chromium") {
      const protocol = await this.page.createCDPSession();
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await protocol.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
      return;
    }
    const input = await this.page.evaluateHandle(() =>
      Object.assign(document.createElement("input"), { type: "file" }),
    );
    await input.uploadFile(path);
    await input.evaluate(({ files }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(files[0]);
      const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      setTimeout(() => document.elementFromPoint(600, 300).dispatchEvent(drop));
    });
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((each) => each.textContent));
  }

  sees(selector, text) {
    return eventually(async () => {
      const seen = (await this.texts(selector)).join("\n");
      assert.ok(seen.includes(text), `${selector} has no "${text}", but "${seen.slice(0, 400)}"`);
    });
  }

  hears(news) {
    return this.sees("footer [role=status]", news);
  }

  selects(name) {
    return eventually(async () => assert.deepEqual(await this.texts(".details h2"), [name]));
  }

  element(selector) {
    return eventually(async () => {
      const found = await this.page.$(selector);
      assert.ok(found, `there is no ${selector}`);
      return found;
    });
  }

  /** By its label, or a button by its text. */
  control(name) {
    return eventually(async () => {
      const found = await this.page.evaluateHandle(
        (name) =>
          [...document.querySelectorAll("button, input, select, textarea, [tabindex]")].find(
            (each) =>
              each.ariaLabel === name ||
              (each.matches("button") &&
                [each, each.firstChild].some((part) => part?.textContent === name)),
          ),
        name,
      );
      assert.ok(found.asElement(), `there is no control called "${name}"`);
      return found;
    });
  }

  holds(name, value) {
    return eventually(async () =>
      assert.equal(await (await this.control(name)).evaluate((each) => each.value), value),
    );
  }

  async click(...names) {
    for (const name of names) await this.#clickOn(() => this.control(name));
  }

  clickAt(selector, options) {
    return this.#clickOn(() => this.element(selector), options);
  }

  /** Aims again if the page moved under the pointer. */
  #clickOn(find, options) {
    return eventually(async () => {
      const element = await find();
      const guard = await element.evaluateHandle(guardClick);
      try {
        await element.click(options);
        assert.ok(await guard.evaluate(({ hit }) => hit()), "the click missed");
      } finally {
        await guard.evaluate(({ ending }) => ending.abort());
      }
    });
  }

  async press(...chords) {
    for (const chord of chords) {
      const [key, ...held] = chord.split("+").reverse();
      await hesitate();
      for (const each of held) await this.page.keyboard.down(each);
      await this.page.keyboard.press(key);
      for (const each of held) await this.page.keyboard.up(each);
    }
  }

  /** Reaches a control with nothing but the Tab key. */
  async tabTo(name) {
    const control = await this.control(name);
    const way = () =>
      control.evaluate((element) => {
        if (element === document.activeElement) return null;
        const before =
          document.activeElement.compareDocumentPosition(element) &
          Node.DOCUMENT_POSITION_PRECEDING;
        return before ? "Shift+Tab" : "Tab";
      });
    for (let presses = 0, key; (key = await way()); presses++) {
      assert.ok(presses < 100, `Tab never reaches ${name}`);
      await this.press(key);
    }
  }

  /** Types in place of what a control holds. */
  async type(name, text) {
    const take = (each) => (each.focus(), each.select(), each === document.activeElement);
    await eventually(async () =>
      assert.ok(await (await this.control(name)).evaluate(take), `"${name}" takes no focus`),
    );
    await hesitate();
    await (text ? this.page.keyboard.type(text) : this.press("Backspace"));
  }

  async enter(name, text, news = "Done") {
    await this.type(name, text);
    await this.press("Enter");
    await this.settled();
    await this.hears(news);
  }

  /** Chooses from a list of things to add. */
  async add(list, option) {
    await this.settled();
    await eventually(async () =>
      assert.deepEqual(await (await this.control(`${list}: add`)).select(option), [option]),
    );
    await this.clickAt(".adder button");
    await this.settled();
  }

  async settled() {
    await eventually(async () => assert.equal(await this.page.$(".busy, [aria-busy=true]"), null));
  }

  /**
   * Nothing reaches the worker during `acts`, as if it were reading a very large story. With `from`,
   * that begins at the first call of that name.
   */
  async outpaces(acts, from) {
    await this.settled();
    await this.page.evaluate((from) => {
      const { postMessage } = MessagePort.prototype;
      const held = [];
      MessagePort.prototype.postMessage = function (...message) {
        const send = () => postMessage.apply(this, message);
        if (from && held.length === 0 && message[0].path?.at(-1) !== from) send();
        else held.push(send);
      };
      globalThis.catchUp = () => {
        MessagePort.prototype.postMessage = postMessage;
        for (const send of held) send();
      };
    }, from);
    await acts();
    await this.page.evaluate("catchUp()");
    await this.settled();
  }

  async find(text, name = text) {
    await this.type("Search by name", text);
    await this.press("Enter");
    await this.selects(name);
  }

  /** The file that a button hands over, caught on its way to the browser. */
  async download(button = "Download source") {
    await this.page.evaluate(() => {
      const { createObjectURL } = URL;
      globalThis.handed = new Promise((resolve) => {
        let blob;
        URL.createObjectURL = (given) => createObjectURL((blob = given));
        HTMLAnchorElement.prototype.click = async function () {
          resolve({ name: this.download, bytes: [...new Uint8Array(await blob.arrayBuffer())] });
        };
      });
    });
    await this.click(button);
    const { name, bytes } = await this.page.evaluate("handed");
    return { name, bytes: Buffer.from(bytes), text: Buffer.from(bytes).toString() };
  }

  /** Whether the browser would be told to ask before the page is left. */
  isWarned(expected) {
    const leave = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
    return eventually(async () => assert.equal(await this.page.evaluate(leave), expected));
  }

  hasState(world) {
    return this.sees("footer code", world.hash.toString(16).padStart(16, "0"));
  }
}
