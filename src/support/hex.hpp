#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace diorama {

/// Sixteen hexadecimal digits.
[[nodiscard]] inline std::string hex(std::uint64_t number) {
  return fmt::format("{:016x}", number);
}

}  // namespace diorama
