// What differs between Node and browsers. package.json picks node.ts or web.ts, so that Node has
// real files and a bundler meets none of Node's modules.

/** The part of Emscripten's file system that the hosts adjust. */
export interface FileSystem {
  cwd: () => string;
  mkdirTree: (folder: string) => void;
  open: (path: string, flags: number, mode: number) => { seekable: boolean };
  lookupPath: (path: string) => unknown;
  stat: (path: string) => unknown;
  readdir: (folder: string) => unknown;
  readlink: (path: string) => string;
  rename: (from: string, to: string) => void;
  unlink: (path: string) => unknown;
  rmdir: (folder: string) => unknown;
}

/** Emscripten's `Module`. It also has each C function, with `_` before its name. */
export interface Runtime {
  FS: FileSystem;
  HEAPU8: Uint8Array;
  addFunction: (run: (...args: never[]) => unknown, signature: string) => number;
}

export interface Host {
  read(location: string | URL): Promise<ArrayBuffer | Uint8Array>;
  start(wasmBinary: ArrayBuffer | Uint8Array): Promise<Runtime>;
  /** A path as the library must be given it, and back. */
  toPosix(path: string): string;
  fromPosix(path: string): string;
}

export const host: Host;
