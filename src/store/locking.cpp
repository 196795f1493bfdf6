#include "locking.hpp"

#ifdef DIORAMA_WITH_SQLITE

#include <fcntl.h>
#include <sqlite3.h>

// SQLite's POSIX locks end when any code in the process closes the file, as a host does when it
// copies its own folder. A backup that starts just then takes a flush for a crash, and rolls it
// back. This VFS locks the same bytes by the same protocol, but with locks that belong to one open
// file.

#if defined(__linux__) && defined(F_OFD_SETLK)

#include <unistd.h>

#include <cerrno>
#include <new>

namespace diorama::storing {
namespace {

// The lock-byte page of SQLite's file format.
struct Bytes {
  off_t start;
  off_t count;
};
constexpr Bytes kPending{0x40000000, 1};
constexpr Bytes kReserved{kPending.start + 1, 1};
constexpr Bytes kShared{kPending.start + 2, 510};

sqlite3_vfs* unix_vfs() noexcept {
  static sqlite3_vfs* const vfs = sqlite3_vfs_find("unix");
  return vfs;
}

// It lies behind the file of the VFS that does all else.
struct Locks {
  sqlite3_io_methods methods;
  int (*close)(sqlite3_file*);
  int handle;
  int level;

  static Locks& of(sqlite3_file* file) noexcept {
    return *reinterpret_cast<Locks*>(reinterpret_cast<char*>(file) + unix_vfs()->szOsFile);
  }
  [[nodiscard]] int set(short type, Bytes bytes) const noexcept {
    flock lock{};
    lock.l_type = type;
    lock.l_start = bytes.start;
    lock.l_len = bytes.count;
    if (::fcntl(handle, F_OFD_SETLK, &lock) == 0) return SQLITE_OK;
    return errno == EAGAIN || errno == EACCES ? SQLITE_BUSY : SQLITE_IOERR_LOCK;
  }
};

int lock_file(sqlite3_file* file, int level) noexcept {
  Locks& locks = Locks::of(file);
  if (level <= locks.level) return SQLITE_OK;
  int status = SQLITE_OK;
  if (level == SQLITE_LOCK_RESERVED) {
    status = locks.set(F_WRLCK, kReserved);
  } else {
    // A writer that waits holds the pending byte, which keeps new readers out.
    const short type = level == SQLITE_LOCK_SHARED ? F_RDLCK : F_WRLCK;
    status = locks.set(type, kPending);
    if (status == SQLITE_OK && type == F_WRLCK) locks.level = SQLITE_LOCK_PENDING;
    if (status == SQLITE_OK) status = locks.set(type, kShared);
    if (type == F_RDLCK) (void)locks.set(F_UNLCK, kPending);
  }
  if (status == SQLITE_OK) locks.level = level;
  return status;
}

int unlock_file(sqlite3_file* file, int level) noexcept {
  Locks& locks = Locks::of(file);
  if (level >= locks.level) return SQLITE_OK;
  locks.level = level;
  const int status = locks.set(level == SQLITE_LOCK_SHARED ? F_RDLCK : F_UNLCK, kShared);
  return status == SQLITE_OK ? locks.set(F_UNLCK, {kPending.start, 2}) : status;
}

int check_reserved(sqlite3_file* file, int* reserved) noexcept {
  const Locks& locks = Locks::of(file);
  flock lock{};
  lock.l_type = F_WRLCK;
  lock.l_start = kReserved.start;
  lock.l_len = kReserved.count;
  if (::fcntl(locks.handle, F_OFD_GETLK, &lock) != 0) return SQLITE_IOERR_CHECKRESERVEDLOCK;
  *reserved = locks.level > SQLITE_LOCK_SHARED || lock.l_type != F_UNLCK ? 1 : 0;
  return SQLITE_OK;
}

int close_file(sqlite3_file* file) noexcept {
  ::close(Locks::of(file).handle);
  return Locks::of(file).close(file);
}

int open_file(sqlite3_vfs* /*vfs*/, const char* path, sqlite3_file* file, int flags,
              int* given) noexcept {
  const int status = unix_vfs()->xOpen(unix_vfs(), path, file, flags, &flags);
  if (given != nullptr) *given = flags;
  if (status != SQLITE_OK || (flags & SQLITE_OPEN_MAIN_DB) == 0) return status;
  const int access = (flags & SQLITE_OPEN_READWRITE) != 0 ? O_RDWR : O_RDONLY;
  const int handle = ::open(path, access | O_CLOEXEC);
  if (handle < 0) return SQLITE_CANTOPEN;
  auto* locks = new (&Locks::of(file)) Locks{*file->pMethods, file->pMethods->xClose, handle, 0};
  locks->methods.xLock = lock_file;
  locks->methods.xUnlock = unlock_file;
  locks->methods.xCheckReservedLock = check_reserved;
  locks->methods.xClose = close_file;
  file->pMethods = &locks->methods;
  return SQLITE_OK;
}

}  // namespace

const char* writer_vfs() {
  if (sqlite3_initialize() != SQLITE_OK) throw std::bad_alloc();
  // A host may unload the library and keep SQLite.
  struct Registered : sqlite3_vfs {
    Registered() noexcept : sqlite3_vfs(*unix_vfs()) {
      zName = "diorama";
      szOsFile += sizeof(Locks);
      xOpen = open_file;
      sqlite3_vfs_register(this, 0);
    }
    Registered(const Registered&) = delete;
    Registered& operator=(const Registered&) = delete;
    ~Registered() { sqlite3_vfs_unregister(this); }
  };
  static Registered vfs;
  return vfs.zName;
}

}  // namespace diorama::storing

#else

const char* diorama::storing::writer_vfs() { return nullptr; }

#endif
#endif
