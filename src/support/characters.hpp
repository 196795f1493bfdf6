#pragma once

#include <cstddef>
#include <string_view>

// Where the characters of UTF-8 text begin.

namespace diorama {

[[nodiscard]] constexpr bool starts_character(char byte) noexcept {
  return static_cast<unsigned char>(byte) >> 6U != 2;
}

/// `text` must not be empty.
[[nodiscard]] constexpr std::string_view first_character(std::string_view text) noexcept {
  std::size_t size = 1;
  while (size < text.size() && !starts_character(text[size])) ++size;
  return text.substr(0, size);
}

/// The whole characters among the first `bytes` of `text`.
[[nodiscard]] constexpr std::string_view characters_within(std::string_view text,
                                                           std::size_t bytes) noexcept {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && !starts_character(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

}  // namespace diorama
