// Packs the package into the folder that it is given, unless its tarball has grown too large.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

const MOST_BYTES = 600_000;

// Another Emscripten's C library may import a system call that src/system/ lacks.
const start = 'await (await import("diorama")).init()';
execFileSync(process.execPath, ["--input-type=module", "--eval", start], { stdio: "inherit" });

const folder = resolve(process.argv[2] ?? ".");
mkdirSync(folder, { recursive: true });
const report = execFileSync("npm", ["pack", "--json", "--pack-destination", folder], {
  encoding: "utf8",
});
const [{ filename, size }] = JSON.parse(report) as [{ filename: string; size: number }];
const tarball = resolve(folder, filename);

const gzipped = (name: string): number =>
  gzipSync(readFileSync(`dist/${name}`), { level: 9 }).length;
const [module, script] = [gzipped("diorama.wasm"), gzipped("index.js") + gzipped("host.web.js")];
console.error(
  `bytes, gzipped: the module ${module}, a browser's scripts ${script}, the package ${size}`,
);
if (size > MOST_BYTES) {
  rmSync(tarball);
  throw new Error(`the package has ${size} bytes, and may have ${MOST_BYTES}`);
}
console.log(tarball);
