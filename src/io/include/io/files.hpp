#pragma once

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

// Paths and files, beyond the public `read_file` and `write_file`.

namespace diorama::io {

/// Throws an `Error` unless `path` is UTF-8 and could name a file.
[[nodiscard]] std::filesystem::path native_path(std::string_view path);
/// Throws `std::bad_alloc` if that is why a call to the system failed.
void throw_if_out_of_memory(std::error_code problem);
/// Throws the error for "cannot `deed` `path`", which by default `errno` explains.
[[noreturn]] void fail_io(std::string_view deed, std::string_view path,
                          std::error_code problem = {errno, std::generic_category()});
/// All of a file's path but its own name: empty, or ending in a separator.
[[nodiscard]] std::string_view folder_of(std::string_view path) noexcept;
/// Up to that many bytes. Empty unless it is a regular file that can be read.
[[nodiscard]] std::string start_of_file(std::string_view path, std::size_t bytes);

}  // namespace diorama::io
