// Assembles dist/ from src/ and the WebAssembly build in the folder that it is given.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

import { build, type BuildOptions } from "esbuild";

const [built = "../../build-wasm"] = process.argv.slice(2);

const wasm = readFileSync(join(built, "web/diorama.wasm"));
if (!wasm.equals(readFileSync(join(built, "node/diorama.wasm")))) {
  throw new Error(
    "the package has one module, but its two runtimes were linked with different ones",
  );
}

rmSync("dist", { recursive: true, force: true });
const options: BuildOptions = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  // For stack traces, and for the classes that messages name.
  keepNames: true,
};
await build({
  ...options,
  entryPoints: ["src/index.ts"],
  outfile: "dist/index.js",
  external: ["#host"],
});
for (const host of ["node", "web"]) {
  await build({
    ...options,
    entryPoints: [`src/host/${host}.ts`],
    outfile: `dist/host.${host}.js`,
    platform: host === "node" ? "node" : "browser",
    alias: { "emscripten-runtime": resolve(built, host, "diorama.mjs") },
  });
}
writeFileSync("dist/diorama.wasm", wasm);
cpSync(join(built, "licences"), "dist/licences", { recursive: true });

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
