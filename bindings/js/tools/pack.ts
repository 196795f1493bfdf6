// Packs the package into the folder that it is given, and reports its size.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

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
console.log(tarball);
