// How each kind of C argument and result looks in JavaScript. The generated layer combines these.

import { host } from "#host";
import type { Call } from "./call.js";
import { DioramaError, wrongType } from "./errors.js";
import { type Cell, encode, F64, I32, I64, readText, U8 } from "./memory.js";
import { raw } from "./module.js";
import type { Kind, Resource } from "./resource.js";
import type { Bytes } from "./types.js";

/** Something that has a place in memory. */
export interface Codec<In, Out> {
  readonly size: number;
  store(call: Call, address: number, value: In): void;
  load(call: Call, address: number): Out;
}

/** Something that C also passes by value, as a `Wire`. */
export interface Scalar<In, Out, Wire> extends Codec<In, Out> {
  lower(call: Call, value: In): Wire;
  lift(call: Call, wire: Wire): Out;
}

export function oneWay(): never {
  throw new DioramaError("corrupt", "the binding converts this type in the other direction only");
}

export function scalar<In, Out, Wire>(
  cell: Cell<Wire>,
  lower: (call: Call, value: In) => Wire,
  lift: (call: Call, wire: Wire) => Out = oneWay,
): Scalar<In, Out, Wire> {
  return {
    size: cell.size,
    lower,
    lift,
    store: (c, address, value) => cell.set(address, lower(c, value)),
    load: (c, address) => lift(c, cell.get(address)),
  };
}

/** NULL for null or undefined, and null for NULL. */
export function nullable<In, Out>(
  of: Scalar<In, Out, number>,
): Scalar<In | null | undefined, Out | null, number> {
  return scalar(
    I32,
    (c, value) => (value == null ? 0 : of.lower(c, value)),
    (c, wire) => (wire === 0 ? null : of.lift(c, wire)),
  );
}

// Numbers. WebAssembly would wrap or round what does not fit, without a word.

function whole(value: unknown, low: bigint, high: bigint): bigint {
  if (typeof value !== "bigint" && !Number.isSafeInteger(value))
    throw wrongType("an integer", value);
  const exact = BigInt(value as number | bigint);
  if (exact < low || exact > high) throw new RangeError(`${exact} is not from ${low} to ${high}`);
  return exact;
}

export const bool = scalar(
  U8,
  (_, value: boolean) => {
    if (typeof value !== "boolean") throw wrongType("a boolean", value);
    return Number(value);
  },
  (_, wire) => wire !== 0,
);

export const double = scalar(
  F64,
  (_, value: number) => {
    if (typeof value !== "number") throw wrongType("a number", value);
    return value;
  },
  (_, wire) => wire,
);

export const int32 = scalar(
  I32,
  (_, value: number) => Number(whole(value, -0x80000000n, 0x7fffffffn)),
  (_, wire) => wire,
);

export const uint32 = scalar(
  I32,
  (_, value: number) => Number(whole(value, 0n, 0xffffffffn)),
  (_, wire) => wire >>> 0,
);

export const int64 = scalar(
  I64,
  (_, value: number | bigint) => whole(value, -(2n ** 63n), 2n ** 63n - 1n),
  (_, wire) => {
    if (Number.isSafeInteger(Number(wire))) return Number(wire);
    throw new RangeError(`a number cannot hold ${wire}: read it as a value, which gives a bigint`);
  },
);

export const uint64 = scalar(
  I64,
  (_, value: number | bigint) => whole(value, 0n, 2n ** 64n - 1n),
  (_, wire) => BigInt.asUintN(64, wire),
);

export function enumeration<Name extends string>(
  numbers: Readonly<Record<Name, number>>,
): Scalar<Name, Name, number> {
  const names = Object.keys(numbers) as Name[];
  return scalar(
    I32,
    (_, name) => {
      if (!names.includes(name)) throw wrongType(`one of ${names.join(", ")}`, name);
      return numbers[name];
    },
    (_, wire) => names.find((name) => numbers[name] === wire) ?? oneWay(),
  );
}

// Text and bytes

function utf8(value: unknown): Uint8Array {
  if (typeof value !== "string") throw wrongType("a string", value);
  // The encoder would put U+FFFD in its place.
  if (/\p{Surrogate}/u.test(value)) {
    throw new DioramaError("invalid_value", "the text has half of a surrogate pair");
  }
  return encode(value);
}

function withoutNul(value: unknown): Uint8Array {
  const bytes = utf8(value);
  if (bytes.includes(0)) throw new DioramaError("invalid_value", "the text has a NUL in it");
  return bytes;
}

export const text = scalar(
  I32,
  (c, value: string) => c.copy(withoutNul(value)),
  (_, wire) => readText(wire),
);

/** A file's path, which JavaScript spells as its own system does. */
export const path = scalar(
  I32,
  (c, value: string) => text.lower(c, typeof value === "string" ? host.toPosix(value) : value),
  (_, wire) => host.fromPosix(readText(wire)),
);

/** A `char*` that the caller must free. */
export const ownedText = scalar(I32, oneWay, (c, wire) => {
  c.onEnd(() => raw.dio_free(wire));
  return readText(wire);
});

export const char = scalar(
  U8,
  (_, value: string) => {
    const [byte, more] = utf8(value);
    if (byte === undefined || more !== undefined) throw wrongType("one ASCII character", value);
    return byte;
  },
  (_, wire) => (wire === 0 ? "" : String.fromCharCode(wire)),
);

/** A `char[size]`. */
export function fixedText(size: number): Codec<string, string> {
  return {
    size,
    store(_, address, value) {
      const bytes = withoutNul(value);
      if (bytes.length >= size) throw new RangeError(`"${value}" has more than ${size - 1} bytes`);
      raw
        .memory()
        .fill(0, address, address + size)
        .set(bytes, address);
    },
    load: (_, address) => readText(address),
  };
}

/** What C passes as an address and then a count. */
export interface Span<In> extends Codec<In, never> {
  lower(call: Call, value: In): [number, number];
}

function span<In>(lower: Span<In>["lower"]): Span<In> {
  return {
    size: 2 * I32.size,
    lower,
    store(c, address, value) {
      const [items, count] = lower(c, value);
      I32.set(address, items);
      I32.set(address + I32.size, count);
    },
    load: oneWay,
  };
}

function asBytes(value: Bytes): Uint8Array {
  if (typeof value === "string") return utf8(value);
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw wrongType("bytes or a string", value);
}

export const bytes = span((c, value: Bytes) => {
  const given = asBytes(value);
  return [c.copy(given), given.length];
});

/** Outputs `char**` and `size_t*`, which the caller has placed side by side. */
export const ownedBytes: Codec<never, Uint8Array<ArrayBuffer> | null> = {
  size: 2 * I32.size,
  store: oneWay,
  load(c, address) {
    const start = I32.get(address);
    c.onEnd(() => raw.dio_free(start));
    return start === 0 ? null : raw.memory().slice(start, start + I32.get(address + I32.size));
  },
};

// Lists

function asArray<T>(values: Iterable<T>): T[] {
  const given: unknown = values;
  if (typeof given !== "object" || given === null || !(Symbol.iterator in given))
    throw wrongType("a list", given);
  return [...values];
}

export function array<In>(of: Codec<In, unknown>): Span<Iterable<In>> {
  return span((c, values) => {
    const items = asArray(values);
    const address = c.allocate(items.length * of.size);
    items.forEach((item, i) => of.store(c, address + i * of.size, item));
    return [address, items.length];
  });
}

const USUAL_CAPACITY = 64;

/** Asks for a list, and again with more room if it did not fit. */
export function list<Out>(
  c: Call,
  of: Codec<never, Out>,
  ask: (items: number, capacity: number, total: number) => number,
): Out[] {
  const total = c.allocate(I32.size);
  for (let capacity = USUAL_CAPACITY; ; capacity = I32.get(total)) {
    const items = c.allocate(capacity * of.size);
    c.check(ask(items, capacity, total));
    const length = I32.get(total);
    if (length <= capacity)
      return Array.from({ length }, (_, i) => of.load(c, items + i * of.size));
  }
}

/** A list that is an object of the library's, which the caller must free. */
export function ownedList<Out>(
  of: Scalar<never, Out, number>,
  count: (list: number) => number,
  at: (list: number, index: number) => number,
  free: (list: number) => void,
): Scalar<never, Out[], number> {
  return scalar(I32, oneWay, (c, items) => {
    c.onEnd(() => free(items));
    return Array.from({ length: count(items) }, (_, i) => of.lift(c, at(items, i)));
  });
}

/** Gives a callback's list as the library gives its own. */
export function fill<In>(
  c: Call,
  of: Codec<In, unknown>,
  values: Iterable<In>,
  [items, capacity, total]: [number, number, number],
): void {
  const all = asArray(values);
  all.slice(0, capacity).forEach((item, i) => of.store(c, items + i * of.size, item));
  I32.set(total, all.length);
}

// Structs and resources

type Members = Readonly<Record<string, readonly [offset: number, codec: Codec<never, unknown>]>>;

export interface Struct<In, Out> extends Codec<In, Out> {
  /** Room for one, with its defaults. */
  prepare(call: Call): number;
  /** A pointer to one. */
  readonly pointer: Scalar<In, Out, number>;
}

/** `users` are the offsets of its `void*` members, which follow its callbacks. */
export function struct<In extends object, Out>(
  size: number,
  members: Members,
  users: readonly number[] = [],
  init?: (address: number, size: number) => number,
): Struct<In, Out> {
  const entries = Object.entries(members);
  const self: Struct<In, Out> = {
    size,
    store(c, address, value: unknown) {
      if (typeof value !== "object" || value === null) throw wrongType("an object", value);
      for (const [name, given] of Object.entries(value)) {
        const member = Object.hasOwn(members, name) ? members[name] : undefined;
        if (!member) throw wrongType(`one of ${Object.keys(members).join(", ")}`, name);
        if (given != null) member[1].store(c, address + member[0], given as never);
      }
      for (const offset of users) I32.set(address + offset, c.user);
    },
    load: (c, address) =>
      Object.fromEntries(
        entries.map(([name, [at, codec]]) => [name, codec.load(c, address + at)]),
      ) as Out,
    prepare(c) {
      const address = c.allocate(size);
      if (init) c.check(init(address, size));
      return address;
    },
    pointer: scalar(
      I32,
      (c, value) => {
        const address = self.prepare(c);
        self.store(c, address, value);
        return address;
      },
      (c, address) => self.load(c, address),
    ),
  };
  return self;
}

/** A struct that the call both reads and advances. */
export function updated<T extends object>(c: Call, of: Struct<T, T>, value: T): number {
  const address = of.pointer.lower(c, value);
  c.onSuccess(() => Object.assign(value, of.load(c, address)));
  return address;
}

/** The file that defines its class says how to make one. */
export function kind<T extends Resource>(noun: string, free: Kind["free"]): Kind<T> {
  return { noun, free, make: oneWay };
}

/** As a result, it is the caller's. */
export function resource<T extends Resource>(
  kind: Kind<T>,
  changes: boolean,
): Scalar<T, T, number> {
  return scalar(
    I32,
    (c, value) => c.use(kind, value, changes),
    (c, address) => c.adopt(kind, address),
  );
}
