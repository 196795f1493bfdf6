#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// The one place where a file's bytes become text. A file is UTF-8, unless its byte-order mark says
// that it is UTF-16.

namespace diorama::io {

[[nodiscard]] bool is_utf16(std::string_view bytes) noexcept;

/// `bytes` as UTF-8, without a byte-order mark. The result lies in `bytes` or in `storage`. UTF-16
/// that is malformed ends in a byte that `find_bad_text` reports.
[[nodiscard]] std::string_view decode(std::string_view bytes, std::string& storage);

struct BadText {
  std::size_t offset = 0;
  std::string_view problem;
};
/// The first byte that is not UTF-8, or is zero.
[[nodiscard]] std::optional<BadText> find_bad_text(std::string_view text) noexcept;

/// `text`, which is UTF-8, with the encoding and the byte-order mark that `bytes` have.
[[nodiscard]] std::string encode_like(std::string_view bytes, std::string_view text);

}  // namespace diorama::io
