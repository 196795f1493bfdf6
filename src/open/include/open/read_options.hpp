#pragma once

#include <string>
#include <string_view>

#include "diorama/open.hpp"

namespace diorama::opening {

/// The file at `path`, read as `options` say. Throws an `Error`.
[[nodiscard]] std::string bytes_of(std::string_view path, const OpenOptions& options);

/// How `open` reads the file called `name`. It borrows both arguments.
[[nodiscard]] ReadOptions read_options(std::string_view name, const OpenOptions& options);

}  // namespace diorama::opening
