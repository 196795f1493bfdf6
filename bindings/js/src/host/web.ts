// A browser's files are in the page's memory.

import createRuntime from "emscripten-runtime";

import type { Host } from "#host";

const O_CREAT = 0o100;

export const host: Host = {
  async read(location) {
    const response = await fetch(location);
    if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
    return response.arrayBuffer();
  },
  async start(wasmBinary) {
    // Left to itself it works out the module's URL, which fails in a worker made from a blob.
    const runtime = await createRuntime({ wasmBinary, locateFile: (name: string) => name });
    const { FS } = runtime;
    const { open } = FS;
    // A page has no other way to make a folder.
    FS.open = (path, flags, mode) => {
      if (flags & O_CREAT) FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      return open(path, flags, mode);
    };
    return runtime;
  },
  toPosix: (path) => path,
  fromPosix: (path) => path,
};
