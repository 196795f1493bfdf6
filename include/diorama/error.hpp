#pragma once

#include <cstdint>
#include <exception>
#include <string_view>
#include <tl/expected.hpp>

#include "diorama/value.hpp"

namespace diorama {

/// Why a call failed. The numbers are those of the C API's `dio_status`.
enum class ErrorCode : std::uint8_t {
  not_found = 1,       ///< no such entity, trait on an entity, prototype or path
  ambiguous = 2,       ///< several entities have that name
  cycle = 3,           ///< something would contain, extend or depend on itself
  id_overflow = 4,     ///< no more of that prefix can exist at one time
  invalid_value = 5,   ///< a value or an argument breaks a rule
  unknown_trait = 6,   ///< no schema has that name
  unknown_field = 7,   ///< the schema has no such field
  bad_save = 8,        ///< a file is malformed, damaged or too new
  no_history = 9,      ///< nothing to undo or redo
  bad_request = 10,    ///< a malformed call or request
  out_of_memory = 11,  ///< an allocation failed
  io = 12,             ///< a file could not be read or written
  limit = 13,          ///< one of the `Limits` was passed
  busy = 14,           ///< not allowed now: inside a transaction or a callback, or while locked
  conflict = 15,       ///< a name is taken, or two definitions clash
  unsupported = 16,    ///< this build lacks an optional part
  corrupt = 17,        ///< `verify` found a fault in the library's own data
  expectation = 18,    ///< a test helper's expectation does not hold
  feed_lost = 19,      ///< a change feed's reader fell too far behind, or the feed has ended
  cancelled = 20,      ///< the host's callback asked to stop
};

/// The code as `diorama exec` spells it, such as "not_found". Followed by a NUL.
[[nodiscard]] std::string_view to_string(ErrorCode code) noexcept;

/// A line and a column in a file, both from 1. Zero means that there is none.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// A code for programs and a message for people. Copying one never allocates.
class Error : public std::exception {
 public:
  Error(ErrorCode code, std::string_view message, Position position = {})
      : message_(message), position_(position), code_(code) {}

  [[nodiscard]] ErrorCode code() const noexcept { return code_; }
  /// Names the entity, the field and, for files, the place. Followed by a NUL.
  [[nodiscard]] std::string_view message() const noexcept { return message_.as_string(); }
  [[nodiscard]] Position position() const noexcept { return position_; }
  [[nodiscard]] const char* what() const noexcept override { return message().data(); }

 private:
  Value message_;
  Position position_;
  ErrorCode code_;
};

/// What a call that can fail returns. A call that fails has changed nothing.
template <class T = void>
using Result = tl::expected<T, Error>;

}  // namespace diorama
