#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "json_document.hpp"

namespace diorama::persist {

struct JsonNumber {
  JsonKind kind = JsonKind::integer;
  std::uint64_t bits = 0;
};

/// The value of `spelling`, which must be a number by JSON's grammar. It is an integer if it is
/// written as one and fits, else the nearest double, and nothing if that would be infinite.
[[nodiscard]] std::optional<JsonNumber> parse_json_number(std::string_view spelling);

}  // namespace diorama::persist
