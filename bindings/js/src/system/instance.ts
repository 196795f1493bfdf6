// The running module: its memory, and its table of functions.

import { unixCalls, wasiCalls } from "./calls.js";

const PAGE = 0x10000;
const VALUE_TYPES: Partial<Record<string, number>> = {
  i: 0x7f,
  p: 0x7f,
  j: 0x7e,
  f: 0x7d,
  d: 0x7c,
};

type Run = (...args: never[]) => unknown;

interface Exports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  __trap(): never;
}

/** A table takes only a module's functions, so this makes a module that exports what it imports. */
function typed(run: Run, signature: string): unknown {
  const counted = (bytes: number[]): number[] => [bytes.length, ...bytes];
  const types = (letters: string): number[] =>
    counted(Array.from(letters, (letter) => VALUE_TYPES[letter] ?? 0));
  const [f, returned] = [counted([0x66]), signature.charAt(0).replace("v", "")];
  const module = [
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...[1, ...counted([1, 0x60, ...types(signature.slice(1)), ...types(returned)])], // one type
    ...[2, ...counted([1, ...f, ...f, 0, 0])], // one import, f.f
    ...[7, ...counted([1, ...f, 0, 0])], // one export, f
  ];
  const imports = { f: { f: run } };
  return new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(module)), imports).exports
    .f;
}

/** Fills `raw` with the module's functions, and then runs its constructors. */
export async function start(module: WebAssembly.Module, raw: object): Promise<void> {
  // Each growth may copy the memory, so it takes a fifth more than it needs if it can.
  const grow = (size: number): boolean =>
    [1.2, 1].some((factor) => {
      try {
        exports.memory.grow(Math.ceil(((size >>> 0) * factor - bytes.length) / PAGE));
      } catch {
        return false;
      }
      bytes = new Uint8Array(exports.memory.buffer);
      return true;
    });
  const instance = await WebAssembly.instantiate(module, {
    env: {
      ...unixCalls,
      emscripten_resize_heap: grow,
      emscripten_date_now: Date.now,
      // C++ would run its destructors for an exception, but not for a trap.
      _abort_js: () => exports.__trap(),
    },
    wasi_snapshot_preview1: wasiCalls,
  });
  const exports = instance.exports as Exports;
  let bytes = new Uint8Array(exports.memory.buffer);
  const functions = Object.entries(exports).filter(([name]) => /^(dio_|malloc$|free$)/.test(name));
  Object.assign(raw, Object.fromEntries(functions), {
    memory: () => bytes,
    addFunction: (run: Run, signature: string) =>
      exports.__indirect_function_table.grow(1, typed(run, signature)),
  });
  exports.__wasm_call_ctors();
}
