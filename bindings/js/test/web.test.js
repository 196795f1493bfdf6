// The package in a web page: without a bundler, and under Vite with no configuration.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { World } from "diorama";
import * as vite from "vite";

import { browser, TIMED } from "./browser.js";
import { consumer, project } from "./support.js";

const source = readFileSync(project("examples/story/fog-bell.world.json"), "utf8");

/** The script of a page, which leaves a promise of what it saw in `outcome`. */
const script = (wasm = "") => `
  import { init, World } from "diorama";

  globalThis.outcome = init(${wasm}).then(() => {
    World.open({ source: '{"diorama": 1, "entities": []}' }).save("saves/game");
    World.open({ source: ${JSON.stringify(source)} }).save("saves/game");
    const { hash } = World.open({ file: "/saves/../saves/game" });
    try {
      return World.open({ file: "saves/other" });
    } catch (error) {
      return { hash: String(hash), missing: error.message };
    }
  });`;

async function visit(t, url, prepare = () => undefined) {
  const page = await (await browser("Chromium")).newPage();
  t.after(() => page.close());
  await prepare(page);
  await page.goto(url);
  const { hash, missing } = await page.evaluate("outcome");
  assert.equal(BigInt(hash), World.open({ source }).hash);
  assert.match(missing, /No such file/);
}

test("it runs with an import map and no bundler", TIMED, async (t) => {
  const map = { imports: { diorama: "/dist/index.js", "#host": "/dist/host.web.js" } };
  const body = `<meta charset="utf-8">
    <script type="importmap">${JSON.stringify(map)}</script>
    <script type="module">${script()}</script>`;
  // Every request is answered here, and none reaches a network.
  const answer = (request) => {
    const { pathname } = new URL(request.url());
    if (!pathname.startsWith("/dist/")) return request.respond({ contentType: "text/html", body });
    const contentType = pathname.endsWith(".js") ? "text/javascript" : "application/wasm";
    return request.respond({ contentType, body: readFileSync(project(`bindings/js${pathname}`)) });
  };
  await visit(t, "http://diorama.test/", (page) =>
    page.on("request", answer).setRequestInterception(true),
  );
});

const SCRIPTS = {
  "finds its module": script(),
  "is given the module's URL": `import url from "diorama/diorama.wasm?url"; ${script("url")}`,
};

for (const [name, main] of Object.entries(SCRIPTS)) {
  test(`it ${name} under Vite`, TIMED, async (t) => {
    const root = consumer(t);
    writeFileSync(join(root, "index.html"), '<script type="module" src="/main.js"></script>');
    writeFileSync(join(root, "main.js"), main);
    const options = { root, logLevel: "warn" };

    await t.test("in the dev server", async (t) => {
      const server = await vite.createServer(options);
      t.after(() => server.close());
      await server.listen();
      await visit(t, server.resolvedUrls.local[0]);
    });

    await t.test("in a build", async (t) => {
      await vite.build(options);
      const server = await vite.preview(options);
      t.after(() => server.close());
      await visit(t, server.resolvedUrls.local[0]);
    });
  });
}
