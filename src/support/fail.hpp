#pragma once

#include <fmt/format.h>

#include "diorama/guard.hpp"

namespace diorama {

[[noreturn]] void fail_with(ErrorCode code, fmt::string_view format, fmt::format_args args);

/// Throws an `Error`, for the nearest `guarded` or `transact` to return.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(ErrorCode code, fmt::format_string<Args...> format,
                                                 Args&&... args) {
  fail_with(code, format, fmt::make_format_args(args...));
}

}  // namespace diorama
