#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

// An error about a verb or a rule starts with its label, and then perhaps `kAtPath` and a path into
// its JSON. The reader of a file finds the error's position from these.

namespace diorama {

inline constexpr std::string_view kAtPath = ", at ";

/// `what` is "verb" or "rule".
[[nodiscard]] inline std::string rule_label(std::string_view what, std::string_view name,
                                            std::string_view pack, std::string_view prototype) {
  std::string label = fmt::format("the {} \"{}\"", what, name);
  if (!prototype.empty()) return label + fmt::format(" of the prototype \"{}\"", prototype);
  return pack.empty() ? label : label + fmt::format(" of the pack \"{}\"", pack);
}

}  // namespace diorama
