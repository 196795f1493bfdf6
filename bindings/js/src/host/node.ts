// Node's files are real ones.

import { readFile } from "node:fs/promises";
import nodePath from "node:path";

import createRuntime from "emscripten-runtime";

import type { FileSystem, Host } from "#host";

const isWindows = nodePath.sep === "\\";

// The module's C++ knows only POSIX paths, so to it `C:\saves` is `/C:/saves`, as in a file URL.

function toPosix(path: string): string {
  if (!isWindows) return path;
  const hasDrive = /^[a-z]:/i.test(path);
  return (hasDrive ? `/${nodePath.resolve(path)}` : path).replaceAll("\\", "/");
}

function fromPosix(path: string): string {
  return isWindows ? path.replace(/^\/([a-z]:)(\/|$)/i, "$1/") : path;
}

function adjust(FS: FileSystem): void {
  const { cwd, open, readlink, rename } = FS;
  FS.cwd = () => toPosix(cwd());
  // realpath asks whether each step is a link. The `//server` of a share is no more one than `/`.
  FS.readlink = (path) =>
    toPosix(readlink(isWindows && /^\/\/[^/]+$/.test(path) ? "/" : fromPosix(path)));
  FS.rename = (from, to) => rename(fromPosix(from), fromPosix(to));
  // The library never seeks, and a pipe refuses to be read or written at a position.
  FS.open = (path, ...how) => Object.assign(open(fromPosix(path), ...how), { seekable: false });
  for (const name of ["lookupPath", "stat", "readdir", "unlink", "rmdir"] as const) {
    const call = FS[name];
    FS[name] = (path, ...rest) => call(fromPosix(path), ...rest);
  }
}

export const host: Host = {
  read: (location) => readFile(String(location).startsWith("file:") ? new URL(location) : location),
  async start(wasmBinary) {
    const runtime = await createRuntime({ wasmBinary });
    adjust(runtime.FS);
    return runtime;
  },
  toPosix,
  fromPosix,
};
