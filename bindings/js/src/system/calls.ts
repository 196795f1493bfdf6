// The system calls that the module imports. Emscripten's own runtime has a whole Unix file system,
// one for Node and one for browsers, where the library only reads and replaces whole files.

import { host, type OpenFile } from "#host";
import { encode, I32, I64, readText, view } from "../memory.js";
import { raw } from "../module.js";
import { ERRNO, FLAGS, STRUCTS } from "./abi.js";

interface Opened {
  readonly path: string;
  readonly file: OpenFile;
  /** A folder's names that are still to be given. */
  unread?: string[];
}

const opened = new Map<number, Opened>();
const FIRST_DESCRIPTOR = 3;

function fail(code: keyof typeof ERRNO): never {
  throw Object.assign(new Error(code), { code });
}

const find = (descriptor: number): Opened => opened.get(descriptor) ?? fail("EBADF");

function pathAt(folder: number, address: number): string {
  const path = readText(address);
  return folder === FLAGS.AT_FDCWD || path.startsWith("/") ? path : `${find(folder).path}/${path}`;
}

function status(path: string, followLink: boolean, address: number): void {
  const { mode, size, mtimeMs } = host.status(path, followLink);
  const { stat } = STRUCTS;
  raw.memory().fill(0, address, address + stat.size);
  I32.set(address + stat.st_mode, mode);
  I64.set(address + stat.st_size, BigInt(size));
  I64.set(address + stat.st_mtim, BigInt(Math.floor(mtimeMs / 1000)));
}

/** Gives how many of its bytes there was room for. */
function put(text: string, address: number, room: number): number {
  const bytes = encode(text).subarray(0, room);
  raw.memory().set(bytes, address);
  return bytes.length;
}

/** Reads or writes each `iovec` in turn, until one falls short. */
function transfer(move: (part: Uint8Array) => number, [vectors, count, total]: Vectors): void {
  let moved = 0;
  for (let at = vectors, short = false; count-- > 0 && !short; at += 2 * I32.size) {
    const [start, size] = [I32.get(at), I32.get(at + I32.size)];
    const done = size && move(raw.memory().subarray(start, start + size));
    moved += done;
    short = done < size;
  }
  I32.set(total, moved);
}
type Vectors = [vectors: number, count: number, total: number];

// Only the C++ runtime's last words go to a standard stream.
function complain(part: Uint8Array): number {
  console.error(readText(part.byteOffset, part.length));
  return part.length;
}

const unix = {
  __syscall_openat(folder: number, address: number, flags: number) {
    const path = pathAt(folder, address);
    const how = flags & FLAGS.O_EXCL ? "wx" : flags & FLAGS.O_WRONLY ? "w" : "r";
    let descriptor = FIRST_DESCRIPTOR;
    while (opened.has(descriptor)) descriptor += 1;
    opened.set(descriptor, { path, file: host.open(path, how) });
    return descriptor;
  },
  __syscall_getdents64(descriptor: number, entry: number) {
    const folder = find(descriptor);
    const name = (folder.unread ??= host.list(folder.path)).pop();
    if (name === undefined) return 0;
    const { size, d_reclen, d_name } = STRUCTS.dirent;
    raw.memory().fill(0, entry, entry + size);
    view().setUint16(entry + d_reclen, size, true);
    put(name, entry + d_name, size - d_name - 1);
    return size;
  },
  __syscall_getcwd(address: number, room: number) {
    const size = put(`${host.cwd()}\0`, address, room);
    return raw.memory()[address + size - 1] === 0 ? size : fail("ERANGE");
  },
  __syscall_stat64: (path: number, address: number) => status(readText(path), true, address),
  __syscall_lstat64: (path: number, address: number) => status(readText(path), false, address),
  __syscall_fstat64: (file: number, address: number) => status(find(file).path, true, address),
  __syscall_newfstatat: (folder: number, path: number, address: number, flags: number) =>
    status(pathAt(folder, path), !(flags & FLAGS.AT_SYMLINK_NOFOLLOW), address),
  __syscall_readlinkat: (folder: number, path: number, address: number, room: number) =>
    put(host.readLink(pathAt(folder, path)), address, room),
  __syscall_fchmodat2: (folder: number, path: number, mode: number) =>
    host.setMode(pathAt(folder, path), mode),
  __syscall_renameat: (fromFolder: number, from: number, toFolder: number, to: number) =>
    host.rename(pathAt(fromFolder, from), pathAt(toFolder, to)),
  __syscall_unlinkat: (folder: number, path: number, flags: number) =>
    host.remove(pathAt(folder, path), (flags & FLAGS.AT_REMOVEDIR) !== 0),
  __syscall_rmdir: (path: number) => host.remove(readText(path), true),
  // It only asks that a file be closed by `exec`, and whether one is a terminal.
  __syscall_fcntl64: () => 0,
  __syscall_ioctl: () => fail("ENOTTY"),
};

const wasi = {
  fd_read: (descriptor: number, ...vectors: Vectors) =>
    transfer((part) => find(descriptor).file.read(part), vectors),
  fd_write: (descriptor: number, ...vectors: Vectors) =>
    transfer(
      (part) =>
        descriptor < FIRST_DESCRIPTOR ? complain(part) : find(descriptor).file.write(part),
      vectors,
    ),
  fd_seek: () => fail("ESPIPE"),
  fd_sync: (descriptor: number) => find(descriptor).file.sync(),
  fd_close(descriptor: number) {
    const { file } = find(descriptor);
    opened.delete(descriptor);
    file.close();
  },
  clock_time_get(clock: number, _precision: bigint, address: number) {
    const milliseconds = clock === FLAGS.CLOCK_REALTIME ? Date.now() : performance.now();
    I64.set(address, BigInt(Math.round(milliseconds * 1e6)));
  },
  random_get(address: number, size: number) {
    raw.memory().set(crypto.getRandomValues(new Uint8Array(size)), address);
  },
};

type Calls = Record<string, (...args: never[]) => unknown>;

/** No exception may unwind the library's frames, so each becomes an `errno` with this sign. */
function withErrno(sign: 1 | -1, calls: Calls): Calls {
  const numbers: Partial<Record<string, number>> = ERRNO;
  const guard = (run: Calls[string], args: never[]): unknown => {
    try {
      return run(...args) ?? 0;
    } catch (error) {
      return sign * (numbers[(error as { code?: string }).code ?? ""] ?? ERRNO.EIO);
    }
  };
  return Object.fromEntries(
    Object.entries(calls).map(([name, run]) => [name, (...args: never[]) => guard(run, args)]),
  );
}

export const unixCalls = withErrno(-1, unix);
export const wasiCalls = withErrno(1, wasi);
