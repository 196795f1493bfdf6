#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// All that differs between operating systems.

namespace diorama::io {

enum class Access : unsigned char {
  read,
  write,
  create,  ///< fails if the file is there
};

/// Null, with `errno` set, on failure.
[[nodiscard]] std::FILE* open_file(const std::filesystem::path& path, Access access) noexcept;
/// Waits until what has been written is on the disk. False, with `errno` set, on failure.
[[nodiscard]] bool flush_to_disk(std::FILE* file) noexcept;
/// Removes the folder's regular files that match and were last written more than a day ago. It
/// looks at no more than the first thousand entries, and on Windows at none.
void remove_stale_files(const std::filesystem::path& folder,
                        bool (*matches)(std::string_view name)) noexcept;
/// Gives `file` the owner and the permissions of `old`, if that exists. Fails if `old` is
/// read-only, or if its owner cannot be kept.
[[nodiscard]] std::error_code inherit_access(std::FILE* file,
                                             const std::filesystem::path& old) noexcept;
/// Renames `from` over `to` in the folder that both are in, and waits until that is on the disk.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from,
                                           const std::filesystem::path& to,
                                           const std::filesystem::path& folder) noexcept;

/// A lock on a file that is made if need be. It keeps out other processes and this one alike, lets
/// anyone copy the file, and ends with its process.
class FileLock {
 public:
  /// `problem` is `device_or_resource_busy` if another holds it.
  FileLock(const std::filesystem::path& path, std::error_code& problem) noexcept;
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// Whether this process is a fork of the one that took the lock, and that one still runs.
  [[nodiscard]] bool is_inherited() const noexcept;

 private:
  std::intptr_t handle_ = -1;
  [[maybe_unused]] long process_ = 0;
};

/// For a program, never for the library: makes the standard streams carry UTF-8 byte for byte.
void use_utf8_streams() noexcept;
/// The arguments of `main` in UTF-8, without the program's name.
[[nodiscard]] std::vector<std::string> utf8_arguments(int argc, char** argv);

}  // namespace diorama::io
