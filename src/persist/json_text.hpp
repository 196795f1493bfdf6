#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What is done to a file's bytes before they are parsed as JSON.

#include "digest.hpp"

namespace diorama::persist {

inline constexpr std::string_view kNotUtf8 =
    "this is not UTF-8; if the file is Latin-1 or Windows-1252, save it again as UTF-8";

/// The high bit of each of eight bytes that a JSON string cannot hold as it is: a quote, a
/// backslash or a control character. Only the lowest one is sure.
[[nodiscard]] constexpr std::uint64_t bytes_to_escape(std::uint64_t word) noexcept {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  const std::uint64_t borrows =
      (word - ' ' * kOnes) | ((word ^ '"' * kOnes) - kOnes) | ((word ^ '\\' * kOnes) - kOnes);
  return borrows & ~word & 0x80 * kOnes;
}

/// The first byte from `at` on that needs an escape or is not ASCII, or else the end.
[[nodiscard]] inline std::size_t skip_plain_ascii(std::string_view text, std::size_t at) noexcept {
  const auto stops = [](std::uint64_t word) {
    return bytes_to_escape(word) | (word & 0x8080808080808080);
  };
  for (; at + 8 <= text.size(); at += 8) {
    if (const std::uint64_t found = stops(load_little_endian<std::uint64_t>(&text[at]))) {
      return at + static_cast<std::size_t>(std::countr_zero(found)) / 8;
    }
  }
  while (at < text.size() && (stops(static_cast<unsigned char>(text[at])) & 0x80U) == 0) ++at;
  return at;
}

/// Appends what the escape at the start of `text` stands for. Gives its length, or 0 if none is.
[[nodiscard]] std::size_t unescape(std::string_view text, std::string& out);

/// `bytes` as UTF-8 if they are UTF-16, with or without a byte-order mark. A half of a surrogate
/// pair, or an odd byte at the end, becomes a byte that is not UTF-8, so that it is reported.
[[nodiscard]] std::optional<std::string> from_utf16(std::string_view bytes);

/// `text`, which is UTF-8, with the encoding and the byte-order mark that `bytes` have.
[[nodiscard]] std::string encoded_like(std::string_view bytes, std::string_view text);

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text) noexcept;

/// `text` with spaces in place of its comments and trailing commas, if it has any. Everything else
/// keeps its offset and its line.
[[nodiscard]] std::optional<std::string> without_comments(std::string_view text);

/// Turns each escape that is half of a surrogate pair into `\ufffd`, and gives their offsets.
[[nodiscard]] std::vector<std::size_t> replace_half_pairs(std::string& text);

}  // namespace diorama::persist
