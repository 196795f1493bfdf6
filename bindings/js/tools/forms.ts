// The JavaScript form of each C type: its TypeScript types, and the codec that converts it.

import {
  api,
  camel,
  type CFunction,
  comment,
  is,
  layout,
  letter,
  named,
  pascal,
  pointee,
  type Slot,
  type Struct,
  type Type,
  wire,
} from "./model.js";
import { REPORTS } from "./notes.js";

export interface Form {
  /** An expression: `k` is src/kit.ts, and `t` is the generated conversions.ts. */
  codec: string;
  given: string;
  received: string;
}

/** The declarations of conversions.ts and of shapes.ts, by name, each after those that it needs. */
export const conversions = new Map<string, string>();
export const shapes = new Map<string, string>();

function define(name: string, expression: () => string): string {
  if (!conversions.has(name)) conversions.set(name, `export const ${name} = ${expression()};`);
  return `t.${name}`;
}

const form = (codec: string, given: string, received = given): Form => ({ codec, given, received });

function derived(how: string, from: Form): string {
  const name = camel(`${how}_${from.codec.slice(2).replace(".", "_")}`);
  return define(name, () => `k.${how}(${from.codec})`);
}

export function orNull(of: Form): Form {
  return form(derived("nullable", of), `${of.given} | null`, `${of.received} | null`);
}

export const kindOf = (struct: string): string =>
  struct === "dio_world"
    ? "k.worldKind"
    : define(
        `${camel(struct)}Kind`,
        () =>
          `k.kind<${pascal(struct)}>("${camel(struct)}", (address) => raw.${struct}_free(address))`,
      );

const NUMBERS: Readonly<Record<string, Form>> = {
  bool: form("k.bool", "boolean"),
  char: form("k.char", "string"),
  double: form("k.double", "number"),
  int32_t: form("k.int32", "number"),
  int64_t: form("k.int64", "number | bigint", "number"),
  size_t: form("k.uint32", "number"),
  uint32_t: form("k.uint32", "number"),
  uint64_t: form("k.uint64", "number | bigint", "bigint"),
};

/** `GRID_ACTION`, the table of an enumeration's names. */
export const tableOf = (enumeration: string): string => enumeration.slice(4).toUpperCase();

export const isEnumeration = (name: string): boolean =>
  api.constants.some((constant) => constant.enumeration === name);

function byValue({ name, type: { base }, maybe_none }: Slot): Form | undefined {
  const callback = named(api.callbacks, base);
  const typedef = named(api.typedefs, base);
  if (callback) {
    const type = define(camel(base), () => callbackType(callback));
    return form(
      define(camel(`${base}_as_${name}`), () => `k.callback(${type}, "${name}")`),
      pascal(base),
    );
  }
  if (base === "dio_entity") {
    return form("k.entity", "EntityRef", maybe_none ? "Entity | null" : "Entity");
  }
  if (isEnumeration(base))
    return form(
      define(camel(base), () => `k.enumeration(constants.${tableOf(base)})`),
      pascal(base),
    );
  const struct = named(api.structs, base);
  if (struct?.members) return structForm(struct, struct.members);
  const number = NUMBERS[typedef?.type.base ?? base];
  if (!number || !typedef) return number;
  shapes.set(base, `${comment(typedef.doc)}export type ${pascal(base)} = ${number.received};`);
  return form(number.codec, pascal(base));
}

function byPointer(type: Type, place: string, name: string, output: boolean): Form | undefined {
  const { base } = type;
  if (base === "void") return form("k.uint32", "number");
  if (base === "char") {
    if (!type.const) return form("k.ownedText", "never", "string");
    if (name === "file") return form("k.path", "string");
    return /(^|_)json$/.test(name) ? form("k.json", "Json", "never") : form("k.text", "string");
  }
  if (base === "dio_value")
    return form(type.const ? "k.value" : "k.ownedValue", "Value", REPORTS[place] ?? "Value");
  const struct = named(api.structs, base);
  if (!struct) return undefined;
  if (struct.members) {
    const whole = structForm(struct, struct.members);
    return { ...whole, codec: `${whole.codec}.pointer` };
  }
  const at = named(api.functions, `${base}_at`);
  if (at) {
    const item = formOf(base, { name: "item", type: at.result });
    const functions = `(list) => raw.${base}_count(list), (list, i) => raw.${base}_at(list, i), (list) => raw.${base}_free(list)`;
    return form(
      define(camel(base), () => `k.ownedList(${item.codec}, ${functions})`),
      "never",
      `${item.received}[]`,
    );
  }
  const changes = String(!type.const && !output);
  const codec =
    base === "dio_world"
      ? () => `k.world(${changes})`
      : () => `k.resource(${kindOf(base)}, ${changes})`;
  return form(
    define(camel(changes === "true" ? `changed_${base.slice(4)}` : base), codec),
    pascal(base),
  );
}

/** The form of one slot of `owner`. */
export function formOf(owner: string, slot: Slot, output = false): Form {
  const { name, type, length } = slot;
  const place = `${owner}.${name}`;
  if (length && type.spelling === "char") return form(`k.fixedText(${length})`, "string");
  const found =
    type.pointers === 0
      ? byValue(slot)
      : type.pointers === 1
        ? byPointer(type, place, name, output)
        : undefined;
  if (!found || length) throw new Error(`the binding has no form for ${type.spelling} ${place}`);
  return found;
}

/** The form of what a slot points to, as for an output. */
export function targetOf(owner: string, slot: Slot): Form {
  return formOf(owner, { ...slot, type: pointee(slot.type) }, true);
}

/** The form of a slot and the next, if they are an address and its count or size. */
export function spanOf(owner: string, slot: Slot, next: Slot | undefined): Form | undefined {
  if (!slot.type.const || !is(next, "size_t") || !/(count|size)$/.test(next?.name ?? ""))
    return undefined;
  if (is(slot, "const void*")) return form("k.bytes", "Bytes", "never");
  const item = targetOf(owner, slot);
  return form(derived("array", item), `readonly ${item.given}[]`, "never");
}

export const startsList = (slots: Slot[], i: number): boolean =>
  slots[i + 1]?.name === "capacity" && slots[i + 2]?.name === "total";

function structForm({ name, doc }: Struct, members: Slot[]): Form {
  const onlyGiven = name.endsWith("_def");
  const [given, received] = onlyGiven
    ? [pascal(name), "never"]
    : [`${pascal(name)}Init`, pascal(name)];
  const codec = define(camel(name), () => {
    const { size, offsets } = layout(members);
    const init = named(api.functions, `${name}_init`);
    const users: number[] = [];
    const fields: { slot: Slot; offset: number; form: Form }[] = [];
    for (let i = init ? 1 : 0, slot; (slot = members[i]); i++) {
      const offset = offsets[i] ?? 0;
      const span = spanOf(name, slot, members[i + 1]);
      if (span) {
        fields.push({ slot, offset, form: span });
        i += 1;
      } else if (is(slot, "void*")) {
        users.push(offset);
      } else if (is(slot, "dio_value**")) {
        fields.push({
          slot,
          offset,
          form: form("k.receiver", `((${slot.name}: ${targetOf(name, slot).received}) => void)`),
        });
      } else {
        fields.push({ slot, offset, form: formOf(name, slot) });
      }
    }
    const shape = (title: string, line: (field: (typeof fields)[0]) => string): string =>
      `${comment(doc)}export interface ${title} {\n${fields.map((field) => `${comment(field.slot.doc)}${camel(field.slot.name)}${line(field)};\n`).join("")}}\n`;
    shapes.set(
      name,
      shape(given, (field) => `?: ${field.form.given} | undefined`) +
        (onlyGiven ? "" : shape(received, (field) => `: ${field.form.received}`)),
    );
    const table = fields.map(
      (field) => `${camel(field.slot.name)}: [${field.offset}, ${field.form.codec}]`,
    );
    const prepare = init ? `, (address, size) => raw.${init.name}(address, size)` : "";
    return `k.struct<${given}, ${received}>(${size}, { ${table.join(", ")} }, [${users.join(", ")}]${prepare})`;
  });
  return form(codec, given, received);
}

/** A callback's inputs become its arguments, and its output what it returns. */
function callbackType({ name, doc, parameters, result }: CFunction): string {
  const user = parameters.findIndex((slot) => slot.name === "user");
  const inputs = parameters.slice(0, user).map((slot) => {
    if (slot.type.base === "dio_world")
      return { slot, type: "World", code: `k.handedWorld(c, $${slot.name})` };
    const { codec, received } = formOf(name, slot);
    return { slot, type: received, code: `${codec}.lift(c, $${slot.name}) as ${received}` };
  });
  const outputs = parameters.slice(user + 1);
  const [output, second] = outputs;
  let [answer, keep] = result.base === "bool" ? ["boolean | void", ""] : ["void", ""];
  if (output && startsList(outputs, 0)) {
    const item = targetOf(name, output);
    [answer, keep] = [
      `Iterable<${item.given}>`,
      `k.fill(c, ${item.codec}, answer, [$${output.name}, $capacity, $total]);`,
    ];
  } else if (output && second && is(output, "const void**")) {
    answer = "Bytes";
    keep = `const [start, length] = k.bytes.lower(c, answer); k.int32.store(c, $${output.name}, start); k.uint32.store(c, $${second.name}, length);`;
  } else if (output) {
    if (second) throw new Error(`the binding has no form for the outputs of ${name}`);
    const { codec, given, received } = targetOf(name, output);
    if (output.in_out)
      inputs.push({ slot: output, type: received, code: `${codec}.load(c, $${output.name})` });
    [answer, keep] = [
      `${given} | null | void`,
      `if (answer != null) ${codec}.store(c, $${output.name}, answer);`,
    ];
  }
  const declared = inputs.map(({ slot, type }) => `${camel(slot.name)}: ${type}`);
  shapes.set(
    name,
    `${comment(doc)}export type ${pascal(name)} = (${declared.join(", ")}) => ${answer};`,
  );
  return `k.callbackType<${pascal(name)}>({
    signature: "${[result, ...parameters.map((slot) => slot.type)].map(letter).join("")}",
    user: ${user},
    fails: ${String(result.base === "dio_status")},
    run(c, fn, ${parameters.map((slot) => `$${slot.name}: ${wire(slot.type)}`).join(", ")}) {
      const answer = k.settled(fn(${inputs.map((input) => input.code).join(", ")}));
      ${keep}
      return ${result.base === "bool" ? "Number(answer !== false)" : "0"};
    },
  })`;
}
