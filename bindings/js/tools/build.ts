// Assembles dist/ from src/ and the WebAssembly build in the folder that it is given.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

import { build } from "esbuild";

const [built = "../../build-wasm"] = process.argv.slice(2);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    index: "src/index.ts",
    "host.node": "src/system/node.ts",
    "host.web": "src/system/web.ts",
  },
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["#host", "node:fs"],
  minify: true,
  // For stack traces, and for the classes that messages name.
  keepNames: true,
});
for (const name of ["diorama.wasm", "licences"]) {
  cpSync(join(built, name), join("dist", name), { recursive: true });
}

execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"],
  { stdio: "inherit" },
);
// Only the declarations that the index leads to are of use.
const reached = new Set([join("dist", "index.d.ts")]);
for (const file of reached) {
  for (const [, path] of readFileSync(file, "utf8").matchAll(/"(\.[^"]*)\.js"/g)) {
    reached.add(join(dirname(file), `${path}.d.ts`));
  }
}
for (const name of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
  if (name.endsWith(".d.ts") && !reached.has(join("dist", name))) rmSync(join("dist", name));
}
