// Entities, values and JSON, which mean something only in the world of their call.

import type { Call } from "./call.js";
import { type Codec, oneWay, scalar, type Scalar, text } from "./codecs.js";
import { Entity, entityOf } from "./entity.js";
import { DioramaError, wrongType } from "./errors.js";
import { KIND } from "./generated/constants.js";
import { I32, I64, readText } from "./memory.js";
import { raw } from "./module.js";
import type { EntityRef, Json, Value } from "./types.js";

const worldOf = (c: Call): number => c.world?.address ?? 0;

export const entity = scalar(
  I64,
  (c, given: EntityRef) => {
    if (given === null) return 0n;
    if (given instanceof Entity) return given.handle;
    if (typeof given !== "string") throw wrongType("an entity, or its key, ID or name", given);
    const found = c.allocate(I64.size);
    c.check(raw.dio_find(worldOf(c), text.lower(c, given), found));
    return I64.get(found);
  },
  (c, handle) => (handle === 0n || !c.world ? null : entityOf(c.world, BigInt.asUintN(64, handle))),
);

function read(c: Call, value: number): Value {
  const positions = (): number[] => [...Array(raw.dio_value_count(value)).keys()];
  const key = (i: number): string =>
    readText(raw.dio_value_key_at(value, i), raw.dio_value_key_size_at(value, i));
  const item = (i: number): Value => read(c, raw.dio_value_at(value, i));
  switch (raw.dio_value_kind(value)) {
    case KIND.bool:
      return raw.dio_value_bool(value) !== 0;
    case KIND.int: {
      const exact = raw.dio_value_int(value);
      return Number.isSafeInteger(Number(exact)) ? Number(exact) : exact;
    }
    case KIND.float:
      return raw.dio_value_float(value);
    case KIND.entity:
      return entity.lift(c, raw.dio_value_entity(value));
    case KIND.string:
      return readText(raw.dio_value_string(value), raw.dio_value_string_size(value));
    case KIND.list:
      return positions().map(item);
    case KIND.map:
      return Object.fromEntries(positions().map((i) => [key(i), item(i)]));
    default:
      return null;
  }
}

function idOf(c: Call, { handle }: Entity): string {
  c.check(raw.dio_check_entity(worldOf(c), handle));
  return readText(raw.dio_id(worldOf(c), handle));
}

// Beyond any that the library accepts, and short of the end of the stack.
const MAX_DEPTH = 1000;

// JSON.stringify would refuse a bigint, and write NaN, undefined or a Map as something else.
// With `tagged` the text is for where any value may stand, and so must say which is an entity.
function write(c: Call, given: unknown, tagged: boolean, depth = 0): string {
  if (depth > MAX_DEPTH)
    throw new DioramaError("limit", "the value nests too deeply, or holds itself");
  const part = (item: unknown): string => write(c, item, tagged, depth + 1);
  if (given === null || typeof given === "boolean" || typeof given === "bigint")
    return String(given);
  if (typeof given === "string") return JSON.stringify(given);
  if (typeof given === "number" && Number.isFinite(given)) {
    return Number.isSafeInteger(given) ? String(given) : given.toExponential();
  }
  if (given instanceof Entity) {
    const id = JSON.stringify(idOf(c, given));
    return tagged ? `{"$entity":${id}}` : id;
  }
  if (Array.isArray(given)) return `[${Array.from(given, part).join()}]`;
  if (Object.prototype.toString.call(given) !== "[object Object]") {
    throw wrongType("what JSON can hold, or an entity", given);
  }
  const members = Object.entries(given as object)
    .filter(([, item]) => item !== undefined)
    .map(
      ([key, item]) =>
        `${JSON.stringify(tagged && /^\$+entity$/.test(key) ? `$${key}` : key)}:${part(item)}`,
    );
  return `{${members.join()}}`;
}

export const json = scalar(I32, (c, given: Json) =>
  text.lower(c, typeof given === "string" ? given : write(c, given, false)),
);

/** A `dio_value*` that the caller must free. */
export const ownedValue = scalar(I32, oneWay, (c, address): Value => {
  c.onEnd(() => raw.dio_value_free(address));
  return read(c, address);
});

export const value: Scalar<Value, Value, number> = scalar(
  I32,
  (c, given) => {
    const made = c.allocate(I32.size);
    c.check(raw.dio_value_from_json(worldOf(c), text.lower(c, write(c, given, true)), made));
    const address = I32.get(made);
    c.onEnd(() => raw.dio_value_free(address));
    return address;
  },
  read,
);

/** An output among a def's members, which becomes a function that receives it. */
export const receiver: Codec<(report: never) => void, never> = {
  size: I32.size,
  store(c, address, receive) {
    if (typeof receive !== "function") throw wrongType("a function", receive);
    const output = c.allocate(I32.size);
    I32.set(address, output);
    c.onSuccess(() => {
      if (I32.get(output) !== 0) receive(ownedValue.load(c, output) as never);
    });
  },
  load: oneWay,
};
