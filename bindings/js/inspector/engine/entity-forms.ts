// The form for an entity, made from its traits' schemas and its values in the world.

import { type Document, Entity, type FieldInfo, type Value, type ValueMap } from "diorama";

import type { Control, Details, Form, Id, Target } from "../model.js";
import { nodeOf, type Roster } from "./roster.js";
import { below, isMap, spaced, textAt, type Written, writtenAt } from "./written.js";

const INTRINSIC = "core:entity";
const INTRINSIC_FIELDS = ["tags", "attributes", "relations"];
/** A longer list is edited as JSON. */
const MOST_PARTS = 50;
const BLANKS: Record<string, string> = {
  bool: "false",
  int: "0",
  float: "0",
  string: '""',
  list: "[]",
  map: "{}",
  record: "{}",
};

type Schema = Pick<FieldInfo, "type"> & Partial<FieldInfo>;

function asWritten(value: Value): Written {
  if (value instanceof Entity) return { $entity: value.key || value.name };
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(asWritten);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, asWritten(item)]));
}

class EntityForms {
  readonly #node: number;

  /** Without a document the forms are only shown. */
  constructor(
    readonly roster: Roster,
    readonly id: Id,
    readonly document: Document | null,
  ) {
    this.#node = nodeOf(id);
  }

  target(path: string, as: Target["as"], label: string): Target {
    return { on: this.id, path, as, label };
  }

  text(path: string): string | undefined {
    return this.document ? textAt(this.document, this.#node, path) : undefined;
  }

  reference(value: Value): Control {
    const to = value instanceof Entity ? value : null;
    return {
      kind: "entity",
      value: to ? this.roster.labelOf(to) : "",
      to: to && this.roster.named(to),
    };
  }

  field(caption: string, path: string, label: string, schema: Schema, value: Value): Form {
    const form = (as: Target["as"], control: Control): Form => ({
      caption,
      help: schema.help,
      target: this.target(path, as, label),
      control,
    });
    const word = typeof value === "string" ? value : "";
    const items =
      typeof value === "object" && !(value instanceof Entity)
        ? Object.entries((value ?? {}) as ValueMap)
        : [];
    const part = (step: string, of: Schema, item: Value, shown = step): Form =>
      this.field(shown, below(path, step), `${label}/${step}`, of, item);
    const { type, of, fields } = schema;
    if (type === "bool") return form("json", { kind: "bool", value: value === true });
    if (type === "enum")
      return form("text", { kind: "choice", value: word, among: schema.values ?? [] });
    if (type === "string") return form("text", { kind: "text", value: word, multiline: true });
    if (type === "proto")
      return form("text", {
        kind: "text",
        value: word,
        hints: this.roster.world.prototypes().slice(0, 500),
      });
    if (type === "entity") return form("entity", this.reference(value));
    if (type === "record" && fields) {
      const values = new Map(items);
      // One that stands in for another, as an exit's `proto` does, shows only while it is used.
      const shown = fields.filter(
        ({ name }) => values.get(name) || !fields.some(({ unless }) => unless === name),
      );
      return form("json", {
        kind: "group",
        parts: shown.map((each) => part(each.name, each, values.get(each.name) ?? null)),
      });
    }
    if (of && items.length <= MOST_PARTS) {
      const parts: Form[] = items.map(([step, item]) => ({
        ...part(step, of, item, type === "list" ? "" : step),
        removable: true,
      }));
      const adding = `${label}: add`;
      if (type === "map" && label !== "room.exits") {
        const target = { ...this.target(path, "member", adding), blank: BLANKS[of.type] ?? "null" };
        parts.push({ caption: "", target, control: { kind: "text", value: "" }, adds: true });
      } else if (type === "list") {
        const blank = part(
          "-",
          ["string", "entity", "enum"].includes(of.type) ? of : { type: "json" },
          null,
          "",
        );
        parts.push({ ...blank, target: { ...blank.target, label: adding }, adds: true });
      }
      return form("json", { kind: "group", parts });
    }
    const json = this.text(path) ?? (value === null ? "" : spaced(asWritten(value)));
    return form("json", { kind: "text", value: json, multiline: !["int", "float"].includes(type) });
  }

  trait(entity: Entity, trait: string): Form {
    const { world } = this.roster;
    const { fields, help, open } = world.traitInfo(world.resolveTrait(trait));
    const values: ValueMap = entity.has(trait)
      ? entity.get(trait)
      : Object.fromEntries(fields.map((field) => [field.name, field.default]));
    const path = below("traits", trait);
    // An open trait holds more than its schema names.
    const parts = [...new Set([...fields.map(({ name }) => name), ...Object.keys(values)])].map(
      (name) =>
        this.field(
          name === "name" ? `${trait} name` : name,
          below(path, name),
          `${trait}.${name}`,
          fields.find((field) => field.name === name) ?? { type: "json" },
          values[name] ?? null,
        ),
    );
    if (open)
      parts.push({
        caption: "",
        target: { ...this.target(path, "member", `${trait}: add`), blank: "0" },
        control: { kind: "text", value: "" },
        adds: true,
      });
    return {
      caption: trait,
      help,
      target: this.target(path, "json", trait),
      control: { kind: "group", parts },
      removable: this.text(path) !== undefined,
    };
  }

  /** The traits that are written, but too wrong to be in the world. */
  dropped(entity: Entity): Form[] {
    const { world } = this.roster;
    const written = this.document && writtenAt(this.document, this.#node, "traits");
    const held = [...world.traits(entity), world.resolveTrait("core:identity")].flatMap((trait) => [
      world.traitName(trait),
      world.traitInfo(trait).full_name,
    ]);
    return Object.keys(isMap(written) ? written : {})
      .filter((name) => !held.includes(name))
      .map((name) => ({
        caption: name,
        target: { ...this.target(below("traits", name), "json", name), lenient: true },
        control: { kind: "text", value: this.text(below("traits", name)) ?? "", multiline: true },
        removable: true,
      }));
  }
}

export function detailsOf(roster: Roster, id: Id, source: Document | null): Details | null {
  const entity = roster.entity(id);
  if (!entity) return null;
  const { world } = roster;
  const document = nodeOf(id) ? source : null;
  const made = new EntityForms(roster, id, document);
  const row = (caption: string, as: Target["as"], control: Control): Form => ({
    caption,
    target: made.target(caption, as, caption),
    control,
  });
  const intrinsic = world
    .traitInfo(world.resolveTrait(INTRINSIC))
    .fields.filter(({ name }) => INTRINSIC_FIELDS.includes(name))
    .map((info) =>
      made.field(info.name, info.name, info.name, info, entity.get(INTRINSIC, info.name)),
    );
  // Nearly everything wants a description, and writing one attaches the trait.
  const offered = document ? [world.traitName(world.resolveTrait("core:identity"))] : [];
  const lacking = world
    .allTraits()
    .map((trait) => world.traitName(trait))
    .filter((name) => name !== INTRINSIC && !offered.includes(name) && !entity.has(name));
  return {
    ...roster.named(entity),
    caption: [entity.type, world.proto(entity)].filter(Boolean).join(" · "),
    line: document?.position(nodeOf(id)).line ?? 0,
    editable: document !== null,
    forms: [
      row("name", "text", { kind: "text", value: entity.name }),
      row("key", "key", { kind: "text", value: entity.key }),
      row("location", "location", made.reference(entity.location)),
      ...[...new Set([...offered, ...entity.traits])].map((trait) => made.trait(entity, trait)),
      ...made.dropped(entity),
      {
        caption: "tags and more",
        target: made.target("", "json", "more"),
        control: { kind: "group", parts: intrinsic, folded: true },
      },
    ],
    traits: lacking.sort().map((name) => ({
      label: name,
      text: name,
      target: { ...made.target("traits", "trait", `the trait ${name}`), lenient: true },
    })),
  };
}
