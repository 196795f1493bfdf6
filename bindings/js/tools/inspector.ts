// Builds the inspector into the folder that it is given, from the package in dist/.
// The script is a classic one with the module inside it, since a page that is opened from a file
// can neither import nor fetch.

import { copyFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { build, type Plugin } from "esbuild";

const folder = resolve(process.argv[2] ?? "../../build/inspector");

const worlds = ["../../examples/story", "../../examples/levels"].flatMap((place) =>
  readdirSync(place)
    .filter((name) => name.endsWith(".world.json"))
    .map((name) => ({ name, source: readFileSync(join(place, name), "utf8") })),
);
const examples: Plugin = {
  name: "examples",
  setup(bundler) {
    bundler.onResolve({ filter: /^examples$/ }, ({ path }) => ({ path, namespace: path }));
    bundler.onLoad({ filter: /./, namespace: "examples" }, () => ({
      contents: JSON.stringify(worlds),
      loader: "json",
    }));
  },
};

await build({
  entryPoints: ["inspector/main.tsx"],
  outfile: join(folder, "inspector.js"),
  bundle: true,
  minify: true,
  target: "es2022",
  // Without tsconfig.json's `paths`, "diorama" is the built package.
  tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
  define: { "import.meta.url": "location.href" },
  loader: { ".wasm": "binary" },
  plugins: [examples],
});
copyFileSync("inspector/index.html", join(folder, "index.html"));
cpSync("dist/licences", join(folder, "licences"), { recursive: true });
copyFileSync("node_modules/preact/LICENSE", join(folder, "licences/preact.txt"));
console.log(join(folder, "index.html"));
