#include "io/platform.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <memory>
#else
#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#endif

namespace diorama::io {

#ifdef _WIN32

namespace {

std::error_code last_error() noexcept {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace

std::FILE* open_file(const std::filesystem::path& path, Access access) noexcept {
  if (access != Access::create)
    return _wfopen(path.c_str(), access == Access::read ? L"rb" : L"wb");
  // The older C runtime does not know the mode "x".
  const int file =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return file >= 0 ? _fdopen(file, "wb") : nullptr;
}

bool flush_to_disk(std::FILE* file) noexcept {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

void remove_stale_files(const std::filesystem::path& /*folder*/,
                        bool (* /*matches*/)(std::string_view name)) noexcept {}

// The new file takes its permissions from the folder, as the old one will have.
std::error_code inherit_access(std::FILE* /*file*/, const std::filesystem::path& old) noexcept {
  const DWORD attributes = GetFileAttributesW(old.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_READONLY) == 0)
    return {};
  return std::make_error_code(std::errc::permission_denied);
}

// Virus scanners and indexers hold a new file for a moment.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to,
                             const std::filesystem::path& /*folder*/) noexcept {
  constexpr DWORD kLongestWaitMs = 512;
  for (DWORD wait = 1;; wait *= 2) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
      return {};
    }
    const std::error_code problem = last_error();
    const bool held = problem.value() == ERROR_SHARING_VIOLATION ||
                      problem.value() == ERROR_ACCESS_DENIED ||
                      problem.value() == ERROR_LOCK_VIOLATION;
    if (!held || wait > kLongestWaitMs) return problem;
    Sleep(wait);
  }
}

// A locked byte cannot be read, so it lies far past the file's end.
FileLock::FileLock(const std::filesystem::path& path, std::error_code& problem) noexcept {
  const HANDLE file =
      CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                  nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  handle_ = reinterpret_cast<std::intptr_t>(file);
  OVERLAPPED where{};
  where.OffsetHigh = 1;
  if (file == INVALID_HANDLE_VALUE) {
    problem = last_error();
  } else if (!LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                         &where)) {
    problem = GetLastError() == ERROR_LOCK_VIOLATION
                  ? std::make_error_code(std::errc::device_or_resource_busy)
                  : last_error();
  }
}

FileLock::~FileLock() {
  const auto file = reinterpret_cast<HANDLE>(handle_);
  if (file == INVALID_HANDLE_VALUE) return;
  // Closing alone may take a while to let go.
  UnlockFile(file, 0, 1, 1, 0);
  CloseHandle(file);
}

bool FileLock::is_inherited() const noexcept { return false; }

void use_utf8_streams() noexcept {
  for (std::FILE* stream : {stdin, stdout, stderr}) (void)_setmode(_fileno(stream), _O_BINARY);
  SetConsoleCP(CP_UTF8);
  SetConsoleOutputCP(CP_UTF8);
}

// Those of `main` are in the system's code page, and have lost any character that it lacks.
std::vector<std::string> utf8_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*[], decltype(&LocalFree)> wide(
      CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  if (!wide) throw std::bad_alloc();
  std::vector<std::string> arguments;
  for (std::size_t i = 1; i < static_cast<std::size_t>(count); ++i) {
    const std::u8string text = std::filesystem::path(wide[i]).u8string();
    arguments.emplace_back(text.begin(), text.end());
  }
  return arguments;
}

#else

namespace {

std::error_code last_error() noexcept { return {errno, std::generic_category()}; }

bool sync(int handle) noexcept {
#ifdef F_FULLFSYNC
  // On Apple's systems fsync stops at the drive's cache. Some file systems offer nothing more.
  if (::fcntl(handle, F_FULLFSYNC) == 0) return true;
#endif
  return ::fsync(handle) == 0;
}

}  // namespace

std::FILE* open_file(const std::filesystem::path& path, Access access) noexcept {
  if (access == Access::read) return std::fopen(path.c_str(), "rb");
  return std::fopen(path.c_str(), access == Access::write ? "wb" : "wbx");
}

bool flush_to_disk(std::FILE* file) noexcept {
  return std::fflush(file) == 0 && sync(::fileno(file));
}

// Not with std::filesystem, whose iterators end the process if memory runs out.
void remove_stale_files(const std::filesystem::path& folder,
                        bool (*matches)(std::string_view name)) noexcept {
  constexpr int kMostEntries = 1000;
  constexpr double kDay = 24 * 60 * 60;
  DIR* const listing = ::opendir(folder.empty() ? "." : folder.c_str());
  if (listing == nullptr) return;
  const dirent* entry = nullptr;
  for (int seen = 0; seen < kMostEntries && (entry = ::readdir(listing)) != nullptr; ++seen) {
    struct stat status {};
    if (matches(entry->d_name) &&
        ::fstatat(::dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISREG(status.st_mode) && std::difftime(std::time(nullptr), status.st_mtime) > kDay) {
      ::unlinkat(::dirfd(listing), entry->d_name, 0);
    }
  }
  ::closedir(listing);
}

std::error_code inherit_access(std::FILE* file, const std::filesystem::path& old) noexcept {
  const int handle = ::fileno(file);
  struct stat was {};
  struct stat now {};
  if (::stat(old.c_str(), &was) != 0 || ::fstat(handle, &now) != 0) return {};
  // Root may write anything, but not even root means to replace what nobody may write.
  if ((was.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 ||
      (::faccessat(AT_FDCWD, old.c_str(), W_OK, AT_EACCESS) != 0 && errno == EACCES)) {
    return std::make_error_code(std::errc::permission_denied);
  }
  mode_t mode = was.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
  if ((now.st_uid != was.st_uid || now.st_gid != was.st_gid) &&
      ::fchown(handle, was.st_uid, was.st_gid) != 0) {
    if (now.st_uid != was.st_uid) return last_error();
    // The owner is not in the old group, whose rights must not pass to another.
    mode &= ~static_cast<mode_t>(S_IRWXG);
  }
  // Some file systems have no permissions to set.
  (void)::fchmod(handle, mode);
  return {};
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to,
                             const std::filesystem::path& folder) noexcept {
  if (std::rename(from.c_str(), to.c_str()) != 0) return last_error();
  // Not every system lets a folder be flushed.
  if (const int handle = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY); handle >= 0) {
    sync(handle);
    ::close(handle);
  }
  return {};
}

// Not fcntl's lock, which ends as soon as any code in the process closes that file.
FileLock::FileLock(const std::filesystem::path& path, std::error_code& problem) noexcept
    : process_(::getpid()) {
  constexpr mode_t kAnyone = 0666;
  const int handle = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kAnyone);
  handle_ = handle;
  if (handle >= 0 && ::flock(handle, LOCK_EX | LOCK_NB) == 0) return;
  problem = errno == EWOULDBLOCK ? std::make_error_code(std::errc::device_or_resource_busy)
                                 : last_error();
}

FileLock::~FileLock() {
  const auto handle = static_cast<int>(handle_);
  if (handle < 0) return;
  // A forked child shares the lock. It may neither keep it for longer, nor end it.
  if (::getpid() == process_) ::flock(handle, LOCK_UN);
  ::close(handle);
}

bool FileLock::is_inherited() const noexcept {
  return ::getpid() != process_ && (::kill(static_cast<pid_t>(process_), 0) == 0 || errno == EPERM);
}

void use_utf8_streams() noexcept {}

std::vector<std::string> utf8_arguments(int argc, char** argv) {
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

#endif

}  // namespace diorama::io
