#pragma once

#include <string_view>

#include "fiction/language/tree.hpp"

// From JSON to trees. These take JSON that is wrong in any way, and put its problems in `notes`.

namespace diorama::language {

/// Whose a verb or a rule is. The story's own have neither.
struct Owner {
  std::string_view pack{};
  std::string_view prototype{};
};

[[nodiscard]] Rule read_rule(const Registry& registry, Owner owner, const RuleDef& def,
                             Notes& notes);
[[nodiscard]] StatedVerb read_verb(const Registry& registry, Owner owner, const RuleDef& def,
                                   Notes& notes);
/// One that stands outside any rule, as a goal's does.
[[nodiscard]] Node read_condition(const Registry& registry, const Value& json, Notes& notes);

/// Worded so that the reader of a file can find its position.
[[nodiscard]] Error error_in(const Rule& rule, const Problem& problem);

}  // namespace diorama::language
