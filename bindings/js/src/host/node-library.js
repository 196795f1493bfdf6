// A library for Emscripten's linker. With Node's files its fsync does nothing, and its faccessat
// does not ask what this user may do. A save relies on both.

/* global addToLibrary, fs, FS, NODEFS, SYSCALLS, wrapSyscallFunction */

const calls = {
  fd_sync__deps: ["$NODEFS"],
  /** @type {(descriptor: number) => number} */
  fd_sync: (descriptor) => {
    const { nfd } = SYSCALLS.getStreamFromFD(descriptor);
    NODEFS.tryFSOperation(() => fs.fsyncSync(nfd));
    return 0;
  },

  __syscall_faccessat__deps: ["$NODEFS"],
  /** @type {(folder: number, name: number, mode: number) => number} */
  __syscall_faccessat: (folder, name, mode) => {
    const { path } = FS.lookupPath(SYSCALLS.calculateAt(folder, SYSCALLS.getStr(name)));
    NODEFS.tryFSOperation(() => fs.accessSync(path, mode));
    return 0;
  },
};

// These turn an exception into an errno, with the sign that each kind of call gives it.
wrapSyscallFunction("fd_sync", calls, true);
wrapSyscallFunction("__syscall_faccessat", calls, false);
addToLibrary(calls);
