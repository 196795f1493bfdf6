#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "digest.hpp"
#include "diorama/options.hpp"

namespace diorama::core {

inline constexpr std::size_t kPrefixes = 26;

[[nodiscard]] constexpr bool is_prefix(char letter) noexcept {
  return letter >= 'a' && letter <= 'z';
}

[[nodiscard]] constexpr std::uint32_t prefix_number(char prefix) noexcept {
  return static_cast<std::uint32_t>(prefix - 'a');
}

/// An ID as text, padded with NULs, so that it can be lent out and also compared as one word.
class Id {
 public:
  static constexpr std::size_t kLongest = 7;
  /// Six digits of base 36.
  static constexpr std::uint32_t kLastNumber = 2'176'782'335;

  Id() noexcept = default;
  Id(char prefix, std::uint32_t number) noexcept;
  /// Only the one spelling that a world would give.
  [[nodiscard]] static std::optional<Id> parse(std::string_view text) noexcept;

  [[nodiscard]] std::string_view text() const noexcept { return chars_.data(); }
  [[nodiscard]] char prefix() const noexcept { return chars_.front(); }
  [[nodiscard]] std::uint32_t number() const noexcept;
  /// The same on every platform.
  [[nodiscard]] std::uint64_t word() const noexcept {
    return load_little_endian<std::uint64_t>(chars_.data());
  }

 private:
  std::array<char, sizeof(std::uint64_t)> chars_{};
};

}  // namespace diorama::core
