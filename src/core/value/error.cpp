#include "diorama/error.hpp"

#include <array>

#include "fail.hpp"

namespace diorama {

std::string_view to_string(ErrorCode code) noexcept {
  constexpr std::array<std::string_view, 20> kNames{
      "not_found",     "ambiguous", "cycle",      "id_overflow", "invalid_value", "unknown_trait",
      "unknown_field", "bad_save",  "no_history", "bad_request", "out_of_memory", "io",
      "limit",         "busy",      "conflict",   "unsupported", "corrupt",       "expectation",
      "feed_lost",     "cancelled"};
  const std::size_t index = static_cast<std::size_t>(code) - 1;
  return index < kNames.size() ? kNames[index] : "unknown";
}

[[gnu::noinline]] Error current_error() {
  // Short enough for a Value to hold without allocating.
  constexpr std::string_view kOutOfMemory = "out of memory";
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorCode::out_of_memory, kOutOfMemory};
  } catch (const std::length_error&) {
    return {ErrorCode::out_of_memory, kOutOfMemory};
  }
}

}  // namespace diorama
