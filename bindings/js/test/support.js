import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { init, version, World } from "diorama";

await init();

/** A path from the top of the checkout. */
export const project = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Other people's worlds, which are kept beside the repository. */
export const shared = process.env.DIORAMA_WORLDS ?? project("../shared/worlds");

export const manor = () => World.open({ file: project("fixtures/manor.world.json") });

export const names = (entities) => [...entities].map((entity) => entity.name);

export const failure = (code, message = /./) => ({ name: "DioramaError", code, message });

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "diorama-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A new project that has installed the packed package. */
export function consumer(t) {
  const cwd = scratch(t);
  const tarball = project(`build/dist/diorama-${version()}.tgz`);
  mkdirSync(join(cwd, "node_modules"));
  execFileSync("npm", ["install", "--offline", "--no-audit", tarball], { cwd });
  return cwd;
}

/** Needs node's --expose-gc. Finalizers run between tasks. */
export async function collectGarbage() {
  for (let round = 0; round < 5; round++) {
    await new Promise((resume) => setTimeout(resume, 5));
    globalThis.gc();
  }
}
