// A browser's files are in the page's memory. A folder is there while a file is in it.

import type { FileStatus, Host } from "#host";

const [FILE, FOLDER, PERMISSIONS] = [0o100000, 0o40000, 0o777];

interface File extends FileStatus {
  bytes: Uint8Array;
}

/** By their whole paths. The root's is empty. */
const files = new Map<string, File>();

function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

function whole(path: string): string {
  const steps = [""];
  for (const step of path.split("/")) {
    if (step === "..") steps.length = Math.max(steps.length - 1, 1);
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

function list(folder: string): string[] {
  const start = `${whole(folder)}/`;
  const within = [...files.keys()].filter((path) => path.startsWith(start));
  return [...new Set(within.map((path) => path.slice(start.length).replace(/\/.*/s, "")))];
}

/** Null for a folder. */
function find(path: string): File | null {
  return files.get(whole(path)) ?? (!whole(path) || list(path).length > 0 ? null : fail("ENOENT"));
}

function create(path: string): void {
  if (!whole(path) || list(path).length > 0) fail("EISDIR");
  if ([...files.keys()].some((other) => whole(path).startsWith(`${other}/`))) fail("ENOTDIR");
  const file = { bytes: new Uint8Array(), size: 0, mode: FILE | 0o666, mtimeMs: Date.now() };
  files.set(whole(path), file);
}

const regular = (file: File | null): File => file ?? fail("EISDIR");

export const host: Host = {
  async compile(location) {
    const response = await fetch(location);
    if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
    return response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  },
  cwd: () => "/",
  open(path, how) {
    if (how === "wx" && files.has(whole(path))) fail("EEXIST");
    if (how !== "r") create(path);
    const opened = find(path);
    let position = 0;
    return {
      read(into) {
        const part = regular(opened).bytes.subarray(position, position + into.length);
        into.set(part);
        position += part.length;
        return part.length;
      },
      write(bytes) {
        const file = regular(opened);
        const grown = new Uint8Array(file.size + bytes.length);
        grown.set(file.bytes);
        grown.set(bytes, file.size);
        [file.bytes, file.size] = [grown, grown.length];
        return bytes.length;
      },
      sync: () => undefined,
      close: () => undefined,
    };
  },
  status: (path) => find(path) ?? { mode: FOLDER | PERMISSIONS, size: 0, mtimeMs: 0 },
  list,
  readLink(path) {
    find(path);
    return fail("EINVAL");
  },
  setMode(path, mode) {
    regular(find(path)).mode = FILE | (mode & PERMISSIONS);
  },
  rename(from, to) {
    const file = regular(find(from));
    create(to);
    files.delete(whole(from));
    files.set(whole(to), file);
  },
  remove(path) {
    regular(find(path));
    files.delete(whole(path));
  },
};
