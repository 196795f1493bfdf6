// The numbers of Emscripten's C library that its system calls use, by their spelling in C. The
// generated layout.c has the compiler confirm each.

export const ERRNO = {
  EACCES: 2,
  EAGAIN: 6,
  EBADF: 8,
  EBUSY: 10,
  EDQUOT: 19,
  EEXIST: 20,
  EFBIG: 22,
  EINTR: 27,
  EINVAL: 28,
  EIO: 29,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENFILE: 41,
  ENOENT: 44,
  ENOMEM: 48,
  ENOSPC: 51,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  ENOTTY: 59,
  ENXIO: 60,
  EPERM: 63,
  EPIPE: 64,
  ERANGE: 68,
  EROFS: 69,
  ESPIPE: 70,
  EXDEV: 75,
} as const;

export const FLAGS = {
  AT_FDCWD: -100,
  AT_REMOVEDIR: 0x200,
  AT_SYMLINK_NOFOLLOW: 0x100,
  CLOCK_REALTIME: 0,
  O_EXCL: 0o200,
  O_WRONLY: 1,
} as const;

/** Where the members that the library reads lie in a `struct stat` and a `struct dirent`. */
export const STRUCTS = {
  stat: { size: 96, st_mode: 4, st_size: 24, st_mtim: 56 },
  dirent: { size: 280, d_reclen: 16, d_name: 19 },
} as const;
