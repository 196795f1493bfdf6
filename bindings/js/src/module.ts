// Loads the WebAssembly module.

import { host } from "#host";
import type { CFunctions } from "./generated/raw.js";
import { start } from "./system/instance.js";

/** The C API as it is, with addresses for pointers, and what it takes to use that. */
export interface Raw extends CFunctions {
  malloc(size: number): number;
  free(address: number): void;
  /** The module's memory. Any call may replace it with a larger one, so ask again each time. */
  memory(): Uint8Array;
  /** The address of a callback, given its signature in Emscripten's letters. It must not throw. */
  addFunction(run: (...args: never[]) => unknown, signature: string): number;
}

/** Empty until `init` has finished. */
export const raw = {} as Raw;

let loading: Promise<void> | undefined;
let loaded = false;

async function load(wasm: string | URL | ArrayBuffer | Uint8Array): Promise<void> {
  const isAddress = typeof wasm === "string" || wasm instanceof URL;
  await start(
    await (isAddress ? host.compile(wasm) : WebAssembly.compile(wasm as BufferSource)),
    raw,
  );
  loaded = true;
}

/**
 * Loads the library, once, and must have finished before anything else is called. `wasm` is the
 * address or the bytes of `diorama.wasm`, if that is not beside the package's script.
 */
export function init(wasm?: string | URL | ArrayBuffer | Uint8Array): Promise<void> {
  loading ??= load(wasm ?? new URL("diorama.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @internal */
export function requireLoaded(): void {
  if (!loaded) throw new Error("Diorama is not loaded yet: `await init()` first");
}
