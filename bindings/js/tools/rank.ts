// Names a module's functions so that, once wasm-opt has sorted them by name, each follows those
// that it most resembles. Gzip looks back only 32 KB, so that makes the code 7% smaller.
// They must come with the most called first, as --reorder-functions leaves them.
//
// usage: rank.ts NAMELESS.wasm RANKED.wasm

import { readFileSync, writeFileSync } from "node:fs";

const CODE_SECTION = 10;
const FUNCTION_NAMES = 1;
/** Resemblance is the share of runs of this many bytes that the latest functions have too. */
const RUN = 6;
const WINDOW_BYTES = 12_000;
/** A run that more functions have says nothing, and would cost most of the time. */
const COMMONPLACE = 300;
/** A call names one of this many functions in a single byte. */
const SHORT_INDEXES = 128;

interface Body {
  index: number;
  size: number;
  runs: Set<number>;
  /** How many of its runs are in the window. */
  shared: number;
}

function readBodies(module: Buffer): Buffer[] {
  let at = 8;
  const number = (): number => {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = module.readUInt8(at++);
      value |= (byte & 0x7f) << shift;
    }
    return value;
  };
  const sized = (): Buffer => {
    const size = number();
    return module.subarray(at, (at += size));
  };
  while (number() !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** The first `fixed` keep their places. */
function rank(bodies: Body[], fixed: number): Body[] {
  const holders = new Map<number, Body[]>();
  for (const body of bodies) {
    for (const run of body.runs) if (!holders.get(run)?.push(body)) holders.set(run, [body]);
  }
  const inWindow = new Map<number, number>();
  let windowBytes = 0;
  const slide = (body: Body, by: 1 | -1): void => {
    windowBytes += by * body.size;
    for (const run of body.runs) {
      const [count, sharing] = [inWindow.get(run) ?? 0, holders.get(run) ?? []];
      inWindow.set(run, count + by);
      if ((count === 0 || count + by === 0) && sharing.length < COMMONPLACE) {
        for (const other of sharing) other.shared += by;
      }
    }
  };
  // The constant keeps tiny functions from always going first.
  const resemblance = (body: Body): number => body.shared / (body.runs.size + 20);
  const [left, window, ranked] = [[...bodies], [] as Body[], [] as Body[]];
  while (left.length > 0) {
    const next = (ranked.length < fixed ? left.slice(0, 1) : left).reduce((best, body) =>
      resemblance(body) > resemblance(best) ? body : best,
    );
    left.splice(left.indexOf(next), 1);
    ranked.push(next);
    slide(next, 1);
    for (let oldest; windowBytes > WINDOW_BYTES && (oldest = window.shift());) slide(oldest, -1);
    window.push(next);
  }
  return ranked;
}

const leb = (value: number): number[] =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb(value >>> 7)];
const withSize = (bytes: number[]): number[] => [...leb(bytes.length), ...bytes];
const text = (words: string): number[] => withSize([...Buffer.from(words)]);

const [input = "", output = ""] = process.argv.slice(2);
const module = readFileSync(input);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(
  ({ kind }) => kind === "function",
);
const bodies = readBodies(module).map((code, i): Body => {
  const runs = new Set<number>();
  for (let at = 0; at + RUN <= code.length; at++) runs.add(code.readUIntLE(at, RUN));
  return { index: imported.length + i, size: code.length, runs, shared: 0 };
});
const names = rank(bodies, SHORT_INDEXES - imported.length)
  .map(({ index }, position) => ({ index, name: `f${String(position).padStart(7, "0")}` }))
  .sort((a, b) => a.index - b.index)
  .flatMap(({ index, name }) => [...leb(index), ...text(name)]);
const section = [...text("name"), FUNCTION_NAMES, ...withSize([...leb(bodies.length), ...names])];
writeFileSync(output, Buffer.concat([module, Buffer.from([0, ...withSize(section)])]));
