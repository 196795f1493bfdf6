// A method, a property or a function for each C function.

import { formOf, orNull, spanOf, startsList, targetOf } from "./forms.js";
import { api, camel, type CFunction, comment, is, named, pascal, type Slot } from "./model.js";

/** Where a C function is found in JavaScript. */
export interface Home {
  function: string;
  /** Its class, if it has one. */
  owner: string | null;
  name: string;
  kind: "method" | "property" | "static" | "function";
  parameters: { name: string; type: string; optional: boolean }[];
}

/** The opaque structs that become classes. */
export const RESOURCES = api.structs
  .filter(({ name, members }) => !members && !named(api.functions, `${name}_at`))
  .map(({ name }) => name);

interface Output {
  name: string;
  type: string;
  code: string;
}

class Translation {
  readonly parameters: Home["parameters"] = [];
  readonly #lines: string[] = [];
  readonly #arguments: string[] = [];
  readonly #outputs: Output[] = [];
  #listCodec: string | undefined;

  constructor(
    readonly declared: CFunction,
    readonly hasReceiver: boolean,
  ) {
    const { parameters } = declared;
    for (let i = 0; i < parameters.length;) i += this.#translate(parameters, i);
    // Only those at the end can be left out.
    const last = this.parameters.findLastIndex((parameter) => !parameter.optional);
    for (const parameter of this.parameters.slice(0, last + 1)) parameter.optional = false;
  }

  /** Gives how many of C's parameters it has dealt with. */
  #translate(slots: Slot[], i: number): number {
    const owner = this.declared.name;
    const [slot, next] = slots.slice(i) as [Slot, Slot?];
    const { type } = slot;
    const span = spanOf(owner, slot, next);
    if (span) {
      const optional = slot.nullable === true;
      const given = `${camel(slot.name)}${optional ? " ?? []" : ""}`;
      this.#input(slot, span.given, `${span.codec}.lower(c, ${given})`, "...", optional);
      return 2;
    }
    if (startsList(slots, i)) {
      const item = targetOf(owner, slot);
      this.#listCodec = item.codec;
      this.#arguments.push("items", "capacity", "total");
      this.#outputs.push({ name: slot.name, type: `${item.received}[]`, code: "listed" });
      return 3;
    }
    if (is(slot, "char**") && is(next, "size_t*")) {
      const absent = slot.maybe_none ? " | null" : "";
      this.#output(slot, "k.ownedBytes", `Uint8Array<ArrayBuffer>${absent}`);
      this.#arguments.push(`$${slot.name} + k.uint32.size`);
      return 2;
    }
    const struct = named(api.structs, type.base);
    if (slot.name === "user" && named(api.callbacks, slots[i - 1]?.type.base ?? "")) {
      this.#arguments.push("c.user");
    } else if (
      type.pointers === 0 ||
      (type.pointers === 1 && (type.const || type.base === "void" || struct?.members === null))
    ) {
      this.#plainInput(slot, i === 0 && this.hasReceiver);
    } else if (slot.in_out) {
      const { codec, received } = targetOf(owner, slot);
      this.#input(slot, received, `k.updated(c, ${codec}, ${camel(slot.name)})`);
    } else {
      const { codec, received } = targetOf(owner, slot);
      this.#output(slot, codec, received, struct?.members ? `${codec}.prepare(c)` : undefined);
    }
    return 1;
  }

  #plainInput(slot: Slot, isReceiver: boolean): void {
    const plain = formOf(this.declared.name, slot);
    if (isReceiver) {
      this.#pass(slot, `${plain.codec}.lower(c, this as Resource as ${plain.given})`);
      const finder = this.#worldFinder();
      const needsWorld = this.declared.parameters.some(({ type }) =>
        ["dio_entity", "dio_value"].includes(type.base),
      );
      if (finder && (needsWorld || this.declared.result.base === "dio_entity"))
        this.#lines.push(`${finder};`);
      return;
    }
    // A value's null is NULL already.
    const optional = slot.nullable === true && slot.type.base !== "dio_value";
    const { codec, given } = optional ? orNull(plain) : plain;
    this.#input(slot, given, `${codec}.lower(c, ${camel(slot.name)})`, "", optional);
  }

  /** For a resource with a world inside, as a document has. */
  #worldFinder(): string | undefined {
    const finder = named(api.functions, `${this.declared.parameters[0]?.type.base ?? ""}_world`);
    return finder && `k.worldWithin(c, this, (address) => raw.${finder.name}(address))`;
  }

  #pass(slot: Slot, code: string, spread = ""): void {
    this.#lines.push(`const $${slot.name} = ${code};`);
    this.#arguments.push(`${spread}$${slot.name}`);
  }

  #input(slot: Slot, type: string, code: string, spread = "", optional = false): void {
    this.parameters.push({ name: camel(slot.name), type, optional });
    this.#pass(slot, code, spread);
  }

  #output(slot: Slot, codec: string, type: string, room = `c.allocate(${codec}.size)`): void {
    this.#pass(slot, room);
    this.#outputs.push({ name: slot.name, type, code: `${codec}.load(c, $${slot.name})` });
  }

  /** Its TypeScript type and its statements. */
  finish(): [result: string, body: string] {
    const { name, result } = this.declared;
    const invoke = `raw.${name}(${this.#arguments.join(", ")})`;
    const done = (type: string, ...lines: string[]): [string, string] => [
      type,
      [...this.#lines, ...lines].join("\n"),
    ];
    if (result.base === "dio_world")
      return done("World | null", `return ${this.#worldFinder() ?? ""};`);
    if (result.base !== "dio_status") {
      if (this.#outputs.length > 0) throw new Error(`${name} has outputs but no status`);
      // A plain question answers zero for a bad argument.
      const { codec, received } = formOf(name, { name: "result", type: result, maybe_none: true });
      return done(received, `return ${codec}.lift(c, ${invoke});`);
    }
    const run = this.#listCodec
      ? `const listed = k.list(c, ${this.#listCodec}, (items, capacity, total) => ${invoke});`
      : `c.check(${invoke});`;
    const cast = ({ code, type }: Output): string =>
      `${code} as ${/^[A-Z]/.test(type) ? "unknown as " : ""}${type}`;
    const [only, more] = this.#outputs;
    if (!only) return done("void", run);
    if (!more) return done(only.type, run, `return ${cast(only)};`);
    const members = (part: (output: Output) => string): string =>
      `{ ${this.#outputs.map((output) => `${camel(output.name)}: ${part(output)}`).join(", ")} }`;
    return done(
      members((output) => output.type),
      run,
      `return ${members(cast)};`,
    );
  }
}

/** A function belongs to the resource that it takes first, or else to the one that it is named for. */
export function translate(declared: CFunction): { home: Home; code: string } {
  const [first] = declared.parameters;
  const receiver =
    first?.type.pointers === 1 && !first.nullable
      ? RESOURCES.find((name) => name === first.type.base)
      : undefined;
  const owner = receiver ?? RESOURCES.find((name) => declared.name.startsWith(`${name}_`));
  const name = camel(declared.name.replace(`${owner ?? "dio"}_`, ""));
  const translation = new Translation(declared, receiver !== undefined);
  const { parameters } = translation;
  const isProperty = parameters.length === 0 && declared.result.base !== "dio_status";
  const kind = receiver ? (isProperty ? "property" : "method") : owner ? "static" : "function";
  const [result, body] = translation.finish();
  const lead = { method: "", property: "get ", static: "static ", function: "export function " }[
    kind
  ];
  const list = parameters.map((each) => `${each.name}${each.optional ? "?" : ""}: ${each.type}`);
  return {
    home: { function: declared.name, owner: owner ? pascal(owner) : null, name, kind, parameters },
    code: `${comment(declared.doc, `@see ${declared.name}`, declared.deprecated && "@deprecated")}${lead}${name}(${list.join(", ")}): ${result} {
      return call((c) => {\n${body}\n});\n}\n`,
  };
}
