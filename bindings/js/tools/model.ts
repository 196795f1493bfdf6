// The C API, as bindings/c_api.py reads it from the headers.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export interface Type {
  spelling: string;
  base: string;
  pointers: number;
  const: boolean;
}

/** A parameter, or a struct's member. */
export interface Slot {
  name: string;
  type: Type;
  nullable?: boolean;
  maybe_none?: boolean;
  in_out?: boolean;
  doc?: string;
  length?: number | null;
}

export interface Declaration {
  name: string;
  header: string;
  doc: string;
}

export interface CFunction extends Declaration {
  result: Type;
  parameters: Slot[];
  deprecated: boolean;
}

export interface Struct extends Declaration {
  members: Slot[] | null;
}

interface Api {
  typedefs: (Declaration & { type: Type })[];
  constants: (Declaration & { value: number; enumeration: string | null })[];
  structs: Struct[];
  callbacks: CFunction[];
  functions: CFunction[];
}

const reader = fileURLToPath(new URL("../../c_api.py", import.meta.url));

export const api = JSON.parse(
  execFileSync("python3", [reader], { encoding: "utf8", maxBuffer: Infinity }),
) as Api;

export function named<T extends { name: string }>(list: T[], name: string): T | undefined {
  return list.find((item) => item.name === name);
}

/** What a pointer points to. */
export function pointee(type: Type): Type {
  return { ...type, pointers: type.pointers - 1 };
}

export const is = (slot: Slot | undefined, spelling: string): boolean =>
  slot?.type.spelling === spelling;

export function camel(name: string): string {
  return name.replace(/^dio_/, "").replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascal(name: string): string {
  return camel(name).replace(/^./, (letter) => letter.toUpperCase());
}

export function comment(...paragraphs: (string | undefined | false)[]): string {
  const text = paragraphs.filter(Boolean).join("\n");
  return text ? `/** ${text.replaceAll("*/", "*\\/").replaceAll("\n", "\n * ")} */\n` : "";
}

/** A type's letter in a WebAssembly signature. */
export function letter(type: Type): "v" | "i" | "j" | "d" {
  if (type.pointers > 0) return "i";
  const base = named(api.typedefs, type.base)?.type.base ?? type.base;
  return base === "void" ? "v" : base === "double" ? "d" : base.endsWith("int64_t") ? "j" : "i";
}

export function wire(type: Type): string {
  return { v: "void", i: "number", j: "bigint", d: "number" }[letter(type)];
}

/** Where a struct's members lie in wasm32. The generated layout.c has the compiler confirm it. */
export function layout(members: Slot[]): { size: number; offsets: number[] } {
  const aligned = (offset: number, to: number): number => Math.ceil(offset / to) * to;
  let [end, widest] = [0, 1];
  const offsets = members.map(({ type, length }) => {
    const byte = type.pointers === 0 && ["bool", "char"].includes(type.base);
    const size = byte ? 1 : letter(type) === "i" ? 4 : 8;
    const offset = aligned(end, size);
    [end, widest] = [offset + size * (length ?? 1), Math.max(widest, size)];
    return offset;
  });
  return { size: aligned(end, widest), offsets };
}
