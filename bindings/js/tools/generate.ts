// Writes src/generated/ from the C headers. A declaration that fits none of the C API's patterns
// stops it, so no function can be left out silently.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { RESOURCES, translate } from "./calls.js";
import { conversions, isEnumeration, kindOf, shapes, tableOf } from "./forms.js";
import { api, comment, layout, pascal, wire } from "./model.js";
import { isPlumbing, REPORTS } from "./notes.js";

const folder = new URL("../src/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });

// An untouched file costs no rebuild.
function write(name: string, ...parts: string[]): void {
  const file = new URL(name, folder);
  const notice = /\.(ts|c)$/.test(name)
    ? ["// Generated from the C headers by tools/generate.ts.\n"]
    : [];
  const text = `${[...notice, ...parts].join("\n")}\n`;
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

/** Its constants in lower case, without the words that they all begin with. */
function enumeration({ name, doc }: { name: string; doc: string }): string {
  const constants = api.constants.filter((constant) => constant.enumeration === name);
  let prefix = constants[0]?.name ?? "";
  do prefix = prefix.replace(/[^_]*_?$/, "");
  while (!constants.every((constant) => constant.name.startsWith(prefix)));
  const entries = constants.map(
    (each) => `${comment(each.doc)}${each.name.slice(prefix.length).toLowerCase()}: ${each.value},`,
  );
  return `export const ${tableOf(name)} = {\n${entries.join("\n")}\n} as const;
${comment(doc)}export type ${pascal(name)} = keyof typeof ${tableOf(name)};`;
}

const calls = api.functions.filter((declared) => !isPlumbing(declared)).map(translate);
const codeOf = (owner: string | null): string =>
  calls
    .filter(({ home }) => home.owner === owner)
    .map(({ code }) => code)
    .join("\n");

const classes = RESOURCES.map((name) => {
  const [title, doc] = [pascal(name), api.structs.find((struct) => struct.name === name)?.doc];
  if (title === "World")
    return `export abstract class WorldCalls extends Resource {\n${codeOf(title)}}`;
  return `${comment(doc)}export class ${title} extends Resource {\n${codeOf(title)}}
${kindOf(name)}.make = (tenure) => new ${title}(tenure);`;
});

const enumerations = api.typedefs.filter(({ name }) => isEnumeration(name));
const importTypes = (names: string[], from: string): string =>
  `import type { ${[...new Set(names)].join(", ")} } from "${from}";`;
const commonTypes = [
  importTypes(["Entity"], "../entity.js"),
  importTypes(
    Object.values(REPORTS).map((type) => type.replace("[]", "")),
    "../reports.js",
  ),
  importTypes(["Bytes", "EntityRef", "Json", "Value"], "../types.js"),
  importTypes(["World"], "../world.js"),
  importTypes(
    enumerations.map(({ name }) => pascal(name)),
    "./constants.js",
  ),
];
const shapeNames = [...[...shapes.values()].join("\n").matchAll(/^export \w+ (\w+)/gm)].map(
  (found) => found[1] ?? "",
);
const shapeTypes = importTypes(shapeNames, "./shapes.js");
const classTypes = importTypes(
  RESOURCES.map(pascal).filter((name) => name !== "World"),
  "./api.js",
);
const runtime = ['import * as k from "../kit.js";', 'import { raw } from "../module.js";'];

write(
  "constants.ts",
  ...enumerations.map(enumeration),
  ...api.constants
    .filter((each) => !each.enumeration)
    .map((each) => `${comment(each.doc)}export const ${each.name.slice(4)} = ${each.value};`),
);
write("shapes.ts", ...commonTypes, classTypes, ...shapes.values());
write(
  "conversions.ts",
  ...commonTypes,
  classTypes,
  shapeTypes,
  ...runtime,
  'import * as constants from "./constants.js";',
  ...[...conversions.values()].map((code) => code.replace(/\bt\./g, "")),
);
write(
  "api.ts",
  ...commonTypes,
  shapeTypes,
  ...runtime,
  'import { call } from "../call.js";',
  'import { Resource } from "../resource.js";',
  'import * as t from "./conversions.js";',
  ...classes,
  codeOf(null),
);
write(
  "raw.ts",
  "export interface CFunctions {",
  ...api.functions.map(
    ({ name, parameters, result }) =>
      `  ${name}(${parameters.map((each) => `${each.name}: ${wire(each.type)}`).join(", ")}): ${wire(result)};`,
  ),
  "}",
);
write("homes.json", JSON.stringify(calls.map(({ home }) => home)));
write(
  "exports.txt",
  ...["malloc", "free", ...api.functions.map(({ name }) => name)].map((name) => `_${name}`),
);

const facts = api.structs.flatMap(({ name, members }) => {
  if (!members) return [];
  const { size, offsets } = layout(members);
  return [
    `sizeof(${name}) == ${size}`,
    ...members.map((member, i) => `offsetof(${name}, ${member.name}) == ${offsets[i]}`),
  ];
});
write(
  "layout.c",
  "#include <diorama/diorama.h>",
  "#include <stddef.h>",
  ...facts.map((fact) => `_Static_assert(${fact}, "the binding has this wrong");`),
);
