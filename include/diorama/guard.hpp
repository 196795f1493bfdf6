#pragma once

#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "diorama/error.hpp"

// Inside a function of many steps, throwing an `Error` is the short way out. These two convert
// at its edges, so that no exception reaches a caller.

namespace diorama {

/// The error for the exception being handled. Rethrows any but an `Error` or a failed allocation.
[[nodiscard]] Error current_error();

/// The value of `result`. Throws its `Error`, which `guarded` turns back into a result.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::move(result).error();
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// Runs `body`, and returns what it returns, the `Error` that it throws, or `out_of_memory`.
template <class Body>
[[nodiscard]] auto guarded(Body&& body) -> Result<std::invoke_result_t<Body>> {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
      std::forward<Body>(body)();
      return {};
    } else {
      return std::forward<Body>(body)();
    }
  } catch (...) {
    return tl::unexpected(current_error());
  }
}

}  // namespace diorama
