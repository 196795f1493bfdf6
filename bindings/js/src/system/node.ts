import * as fs from "node:fs";

import type { Host } from "#host";

export const host: Host = {
  async compile(location) {
    const file = String(location).startsWith("file:") ? new URL(location) : location;
    return WebAssembly.compile(await fs.promises.readFile(file));
  },
  cwd: () => process.cwd(),
  open(path, how) {
    const file = fs.openSync(path, how);
    return {
      read: (into) => fs.readSync(file, into),
      write: (bytes) => fs.writeSync(file, bytes),
      sync: () => fs.fsyncSync(file),
      close: () => fs.closeSync(file),
    };
  },
  status: (path, followLink) => (followLink ? fs.statSync(path) : fs.lstatSync(path)),
  list: (folder) => fs.readdirSync(folder),
  readLink: (path) => fs.readlinkSync(path),
  setMode: fs.chmodSync,
  rename: fs.renameSync,
  remove: (path, isFolder) => (isFolder ? fs.rmdirSync(path) : fs.unlinkSync(path)),
};
