// Builds the inspector into the folder that it is given, from the package in dist/.
// The script is a classic one with the module inside it, since a page that is opened from a file
// can neither import nor fetch.

import { copyFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { build, type BuildOptions, type Plugin } from "esbuild";

const folder = resolve(process.argv[2] ?? "../../build/inspector");

const worlds = ["../../examples/story", "../../examples/levels"].flatMap((place) =>
  readdirSync(place)
    .filter((name) => name.endsWith(".world.json"))
    .map((name) => ({ name, source: readFileSync(join(place, name), "utf8") })),
);

/** A module that is only a value. */
const constant = (name: string, value: unknown): Plugin => ({
  name,
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${name}$`) }, ({ path }) => ({
      path,
      namespace: path,
    }));
    bundler.onLoad({ filter: /./, namespace: name }, () => ({
      contents: JSON.stringify(value),
      loader: "json",
    }));
  },
});

const options = {
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  mainFields: ["module", "main"],
  // Without tsconfig.json's `paths`, "diorama" is the built package.
  tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
  define: { "import.meta.url": "location.href" },
} satisfies BuildOptions;
const worker = await build({
  ...options,
  entryPoints: ["inspector/engine/worker.ts"],
  write: false,
});
const page = await build({
  ...options,
  entryPoints: ["inspector/main.tsx"],
  outfile: join(folder, "inspector.js"),
  loader: { ".wasm": "binary" },
  plugins: [constant("examples", worlds), constant("worker-script", worker.outputFiles[0]?.text)],
});
copyFileSync("inspector/index.html", join(folder, "index.html"));

cpSync("dist/licences", join(folder, "licences"), { recursive: true });
const inputs = Object.keys({ ...worker.metafile.inputs, ...page.metafile.inputs });
const packages = inputs.flatMap(
  (input) => /^node_modules\/((@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? [],
);
for (const name of new Set(packages)) {
  const licence = readdirSync(join("node_modules", name)).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`the page contains ${name}, which has no licence file`);
  copyFileSync(
    join("node_modules", name, licence),
    join(folder, "licences", `${name.replace("@", "").replace("/", "-")}.txt`),
  );
}
console.log(join(folder, "index.html"));
