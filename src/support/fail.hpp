#pragma once

#include <fmt/format.h>

#include "diorama/guard.hpp"

namespace diorama {

/// Throws an `Error`, for the nearest `guarded` or `transact` to return.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(ErrorCode code, fmt::format_string<Args...> format,
                                                 Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace diorama
