#include "errors.hpp"

#include <algorithm>
#include <array>
#include <exception>

#include "diorama/text.hpp"
#include "glue.hpp"

namespace diorama::capi {
namespace {

constexpr bool same_number(dio_status status, ErrorCode code) {
  return status == static_cast<dio_status>(code);
}
static_assert(same_number(DIO_NOT_FOUND, ErrorCode::not_found));
static_assert(same_number(DIO_AMBIGUOUS, ErrorCode::ambiguous));
static_assert(same_number(DIO_CYCLE, ErrorCode::cycle));
static_assert(same_number(DIO_ID_OVERFLOW, ErrorCode::id_overflow));
static_assert(same_number(DIO_INVALID_VALUE, ErrorCode::invalid_value));
static_assert(same_number(DIO_UNKNOWN_TRAIT, ErrorCode::unknown_trait));
static_assert(same_number(DIO_UNKNOWN_FIELD, ErrorCode::unknown_field));
static_assert(same_number(DIO_BAD_SAVE, ErrorCode::bad_save));
static_assert(same_number(DIO_NO_HISTORY, ErrorCode::no_history));
static_assert(same_number(DIO_BAD_REQUEST, ErrorCode::bad_request));
static_assert(same_number(DIO_OUT_OF_MEMORY, ErrorCode::out_of_memory));
static_assert(same_number(DIO_IO, ErrorCode::io));
static_assert(same_number(DIO_LIMIT, ErrorCode::limit));
static_assert(same_number(DIO_BUSY, ErrorCode::busy));
static_assert(same_number(DIO_CONFLICT, ErrorCode::conflict));
static_assert(same_number(DIO_UNSUPPORTED, ErrorCode::unsupported));
static_assert(same_number(DIO_CORRUPT, ErrorCode::corrupt));
static_assert(same_number(DIO_EXPECTATION, ErrorCode::expectation));
static_assert(same_number(DIO_FEED_LOST, ErrorCode::feed_lost));
static_assert(same_number(DIO_CANCELLED, ErrorCode::cancelled));

constexpr bool is_failure(dio_status status) { return status > DIO_OK && status <= DIO_CANCELLED; }

// Plain bytes, so that recording needs no memory and the message outlives every destructor.
struct LastError {
  static constexpr std::size_t kLongestMessage = 8191;

  dio_status status = DIO_OK;
  Position position{};
  std::uint64_t count = 0;
  std::array<char, kLongestMessage + 1> message{};
};
thread_local constinit LastError last_error;

dio_status set_last_error(dio_status status, std::string_view message, Position position) noexcept {
  constexpr std::string_view kCut = "...";
  const std::size_t room = LastError::kLongestMessage - kCut.size();
  const std::string_view kept =
      message.substr(0, std::min(room, find_invalid_utf8(message.substr(0, room))));
  LastError& last = last_error;
  // `message` may be the last one itself.
  std::memmove(last.message.data(), to_c(kept), kept.size());
  std::size_t size = kept.size();
  // A quoted name may have a NUL, which would hide the rest.
  std::replace(last.message.data(), &last.message[size], '\0', '?');
  if (size < message.size()) size += kCut.copy(&last.message[size], kCut.size());
  last.message[size] = '\0';
  last.position = position;
  ++last.count;
  return last.status = status;
}

}  // namespace

dio_status record(const Error& error) noexcept {
  return set_last_error(static_cast<dio_status>(error.code()), error.message(), error.position());
}

dio_status record_exception() noexcept {
  try {
    return record(current_error());
  } catch (const std::exception& problem) {
    return set_last_error(DIO_CORRUPT, problem.what(), {});
  } catch (...) {
    return set_last_error(DIO_CORRUPT, "an exception of an unknown type was thrown", {});
  }
}

std::uint64_t failure_count() noexcept { return last_error.count; }

void rethrow_status(dio_status status, std::uint64_t failures_before) {
  if (status == DIO_OK) return;
  if (!is_failure(status)) {
    fail(ErrorCode::bad_request, "a callback returned {}, which is not a status", status);
  }
  const auto code = static_cast<ErrorCode>(status);
  const LastError& last = last_error;
  if (last.count == failures_before || last.status != status) {
    fail(code, "a callback failed with {}", to_string(code));
  }
  throw Error(code, last.message.data(), last.position);
}

}  // namespace diorama::capi

using namespace diorama;
using namespace diorama::capi;

const char* dio_version() { return DIORAMA_VERSION; }

const char* dio_status_name(dio_status status) {
  if (status == DIO_OK) return "ok";
  return is_failure(status) ? to_c(to_string(static_cast<ErrorCode>(status))) : "unknown";
}

dio_status dio_error_status() { return last_error.status; }
const char* dio_error_message() { return last_error.message.data(); }
uint32_t dio_error_line() { return last_error.position.line; }
uint32_t dio_error_column() { return last_error.position.column; }

dio_status dio_fail(dio_status status, const char* message) {
  return attempt([&] {
    const std::string_view text = utf8(message, "message");
    if (!is_failure(status)) fail(ErrorCode::bad_request, "{} is not a failure's status", status);
    throw Error(static_cast<ErrorCode>(status), text);
  });
}
