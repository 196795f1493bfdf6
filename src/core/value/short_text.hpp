#pragma once

#include <utility>

#include "digest.hpp"

// An ID or a short `Value` is read as words straight after it is made, which stalls the processor
// if it was written in other pieces.

namespace diorama::core {

/// Up to 15 bytes, with zeros after them.
[[nodiscard]] inline std::pair<std::uint64_t, std::uint64_t> padded_words(
    std::string_view text) noexcept {
  const char* bytes = text.data();
  const std::size_t size = text.size();
  if (size >= 8) {
    const std::uint64_t last = load_little_endian<std::uint64_t>(bytes + size - 8);
    return {load_little_endian<std::uint64_t>(bytes), last >> 8U >> (8 * (15 - size))};
  }
  if (size >= 4) {
    const std::uint64_t last = load_little_endian<std::uint32_t>(bytes + size - 4);
    return {load_little_endian<std::uint32_t>(bytes) | last << (8 * (size - 4)), 0};
  }
  const auto byte = [&](std::size_t at) {
    return load_little_endian<std::uint8_t>(bytes + at) << (8 * at);
  };
  return {size == 0 ? 0 : byte(0) | byte(size / 2) | byte(size - 1), 0};
}

inline void store_little_endian(char* bytes, std::uint64_t word) noexcept {
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(bytes, &word, sizeof word);
  } else {
    for (std::size_t i = 0; i < sizeof word; ++i) bytes[i] = static_cast<char>(word >> (8 * i));
  }
}

}  // namespace diorama::core
