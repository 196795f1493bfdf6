// Loads the WebAssembly module.

import { host } from "#host";
import type { CFunctions } from "./generated/raw.js";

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
  const runtime = await host.start(isAddress ? await host.read(wasm) : wasm);
  for (const [name, member] of Object.entries(runtime)) {
    if (/^_(dio_|malloc$|free$)/.test(name))
      Object.assign(raw, { [name.slice(1)]: member as unknown });
  }
  raw.memory = () => runtime.HEAPU8;
  raw.addFunction = runtime.addFunction;
  loaded = true;
}

/**
 * Loads the library, once, and must have finished before anything else is called. `wasm` is the
 * address or the bytes of `diorama.wasm`, if that is not beside the package's script.
 */
export function init(wasm?: string | URL | ArrayBuffer | Uint8Array): Promise<void> {
  // As a URL, this is the file beside the script. Vite's dev server moves the script and not the
  // file, and then finds the file by reading this as one of the package's exports.
  wasm ??= new URL("diorama/../diorama.wasm", import.meta.url);
  loading ??= load(wasm).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @internal */
export function requireLoaded(): void {
  if (!loaded) throw new Error("Diorama is not loaded yet: `await init()` first");
}
