#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "diorama/text.hpp"

// Keys that spell an entity's name. A progress save knows a keyless entity by its folded name, so
// it can be given such a key and still be known.

namespace diorama::formats {

/// "oak door", or with a `number` "maze#2".
[[nodiscard]] inline std::string key_from_name(std::string_view name, std::size_t number = 0) {
  return number == 0 ? fold(name) : fold(name) + '#' + std::to_string(number);
}

[[nodiscard]] inline bool is_key_from_name(std::string_view key, std::string_view name) {
  const std::string stem = fold(name);
  if (!key.starts_with(stem)) return false;
  key.remove_prefix(stem.size());
  return key.empty() || (key.size() > 1 && key.front() == '#' &&
                         key.find_first_not_of("0123456789", 1) == std::string_view::npos);
}

}  // namespace diorama::formats
