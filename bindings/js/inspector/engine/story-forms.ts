// The form for a story's title, variables, goal, verbs and rules. It shows what is written, and
// learns the language of rules from the library's JSON Schema.

import { type Document, sourceSchema, standardDirections } from "diorama";

import type { Control, Form, Option, Target } from "../model.js";
import type { Roster } from "./roster.js";
import {
  below,
  isMap,
  spaced,
  textAt,
  type Written,
  writtenAt,
  type WrittenMap,
} from "./written.js";

interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  const?: Written;
  enum?: string[];
  examples?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  if?: Schema;
  then?: Schema;
  else?: Schema;
  definitions?: Record<string, Schema>;
}

let whole: Schema | undefined;
const root = (): Schema => (whole ??= JSON.parse(sourceSchema()) as Schema);
const refName = (schema: Schema): string => schema.$ref?.split("/").pop() ?? "";
const followed = (schema: Schema): Schema => root().definitions?.[refName(schema)] ?? schema;
const typeOf = (value: Written): string =>
  Array.isArray(value) ? "array" : value === null ? "null" : typeof value;

/** The forms that a condition or an effect can take, each under the member that tells it. */
const variantsOf = (schema: Schema): [string, Schema][] =>
  (followed(schema).allOf ?? []).flatMap(({ if: test, then }): [string, Schema][] =>
    test?.required?.[0] && then ? [[test.required[0], then]] : [],
  );

/** The branch of a schema that this value takes. It stops at one for an entity. */
function narrowed(schema: Schema, value: Written): Schema {
  if (["entity_value", "reference"].includes(refName(schema)) && !isMap(value)) return schema;
  const variant = isMap(value) && variantsOf(schema).find(([head]) => head in value);
  if (variant) return variant[1];
  if (schema.$ref) return narrowed(followed(schema), value);
  if (schema.if?.type)
    return narrowed((schema.if.type === typeOf(value) ? schema.then : schema.else) ?? {}, value);
  return schema;
}

class StoryForms {
  readonly #hints: Record<string, string[]> = {};

  constructor(
    readonly document: Document,
    readonly roster: Roster,
  ) {
    const { world } = roster;
    const state = writtenAt(document, 0, "state");
    const verbs = world.packs().includes("fiction") ? world.describeRules().verbs : [];
    const lists: [members: string, words: string[]][] = [
      ["before instead after verb perform", verbs.map(({ name }) => name)],
      ["variable", Object.keys(isMap(state) ? state : {})],
      ["has trait attach detach", world.allTraits().map((trait) => world.traitName(trait))],
      ["connect disconnect block unblock back", standardDirections()],
    ];
    for (const [members, words] of lists)
      for (const member of members.split(" ")) this.#hints[member] = words;
  }

  /** A value to start from. */
  blank(member: string, schema: Schema): Written {
    if (refName(schema) === "entity_value") return "$player";
    if (refName(schema) === "condition") return { all: [] };
    if (variantsOf(schema.then?.items ?? {}).length > 0) return [];
    if (schema.if?.type) return this.blank(member, schema.else ?? {});
    if (schema.$ref) return this.blank(member, followed(schema));
    const blanks: Record<string, Written> = {
      boolean: true,
      number: 1,
      integer: 1,
      array: [],
      object: {},
    };
    if (schema.type === "string")
      return this.#hints[member]?.[0] ?? (member === "refuse" ? "refused" : "");
    return schema.const ?? schema.enum?.[0] ?? blanks[String(schema.type)] ?? true;
  }

  /** What can go in a list. */
  items(schema: Schema, siblings: Written[]): [label: string, value: Written][] {
    const filled = (members: string[], { properties = {} }: Schema): WrittenMap =>
      Object.fromEntries(
        members.map((member) => [member, this.blank(member, properties[member] ?? {})]),
      );
    if (refName(schema) === "rule") {
      let number = siblings.length + 1;
      while (siblings.some((rule) => isMap(rule) && rule.id === `rule-${number}`)) number++;
      return (followed(schema).anyOf ?? []).map(({ required = [] }) => [
        required.join(),
        { id: `rule-${number}`, ...filled(required, followed(schema)) },
      ]);
    }
    const variants = variantsOf(schema).map(([head, variant]): [string, Written] => {
      const others = [...(variant.required ?? []), ...(variant.allOf ? ["variable"] : [])];
      return [
        head,
        filled(refName(schema) === "condition" ? [...others, head] : [head, ...others], variant),
      ];
    });
    return variants.length > 0 ? variants : [["another", this.blank("", schema)]];
  }

  form(caption: string, path: string, given: Schema, value: Written, member = caption): Form {
    const schema = narrowed(given, value);
    const target = (as: Target["as"], at = path): Target => ({
      on: null,
      path: at,
      as,
      label: path,
      lenient: true,
    });
    const form = (as: Target["as"], control: Control): Form => ({
      caption,
      help: given.description ?? schema.description,
      target: target(as),
      control,
    });
    const option = (at: string, label: string, item: Written): Option => ({
      label,
      target: target("json", at),
      text: spaced(item),
    });

    if (Array.isArray(value)) {
      const of = schema.items ?? {};
      const isRule = refName(of) === "rule";
      const parts = value.map((item, i) => {
        const part = this.form(
          isRule && isMap(item) && typeof item.id === "string" ? item.id : "",
          below(path, i),
          of,
          item,
          member,
        );
        if (isRule && part.control.kind === "group") part.control.folded = true;
        return { ...part, removable: true };
      });
      return form("json", {
        kind: "group",
        parts,
        options: this.items(of, value).map(([label, item]) =>
          option(below(path, "-"), label, item),
        ),
      });
    }
    if (isMap(value) && schema.properties) {
      const { properties, required = [] } = schema;
      const parts = Object.entries(value).map(([name, item]) => ({
        ...this.form(
          name,
          below(path, name),
          Object.hasOwn(properties, name) ? (properties[name] ?? {}) : {},
          item,
        ),
        removable:
          !required.includes(name) &&
          !variantsOf(given).some(([head, variant]) => variant === schema && head === name),
      }));
      const options = Object.entries(properties)
        .filter(([name]) => !(name in value))
        .map(([name, each]) => option(below(path, name), name, this.blank(name, each)));
      return form("json", { kind: "group", parts, options });
    }
    if (schema.$ref && (typeof value === "string" || value === null)) {
      const entity = value && !value.startsWith("$") ? this.roster.world.testGet(value) : null;
      const control: Control = {
        kind: "entity",
        value: entity ? this.roster.labelOf(entity) : (value ?? ""),
        to: entity && this.roster.named(entity),
        hints: followed(schema).examples,
      };
      return { ...form("entity", control), target: { ...target("entity"), blank: "null" } };
    }
    if (typeof value === "boolean" && schema.type === "boolean")
      return form("json", { kind: "bool", value });
    if (typeof value === "string" && schema.enum)
      return form("text", { kind: "choice", value, among: schema.enum });
    if (typeof value === "string") {
      const hints = Object.hasOwn(this.#hints, member) ? this.#hints[member] : undefined;
      return form("text", { kind: "text", value, multiline: !hints, hints });
    }
    return form("json", { kind: "text", value: textAt(this.document, 0, path) ?? "" });
  }

  member(name: string, absent: Written): Form {
    const value = writtenAt(this.document, 0, name) ?? absent;
    return this.form(name, name, root().properties?.[name] ?? {}, value);
  }

  /** Variables or verbs, which have names of the author's choosing. */
  definitions(caption: string, name: string, blank: Written): Form {
    const written = writtenAt(this.document, 0, name);
    const { additionalProperties } = followed(root().properties?.[name] ?? {});
    const parts: Form[] = Object.entries(isMap(written) ? written : {}).map(([each, value]) => ({
      ...this.form(each, below(name, each), additionalProperties || {}, value, ""),
      removable: true,
      renamable: true,
    }));
    const target: Target = {
      on: null,
      path: name,
      as: "member",
      label: `${caption}: add`,
      blank: spaced(blank),
    };
    parts.push({ caption: "", target, control: { kind: "text", value: "" }, adds: true });
    return { caption, target: { ...target, label: caption }, control: { kind: "group", parts } };
  }
}

export function storyForms(document: Document, roster: Roster): Form[] {
  const made = new StoryForms(document, roster);
  return [
    made.member("title", ""),
    made.member("edition", ""),
    made.member("player", null),
    made.definitions("variables", "state", 0),
    made.member("goal", []),
    made.member("rules", []),
    made.definitions("verbs", "verbs", { thing: "reached" }),
  ];
}
