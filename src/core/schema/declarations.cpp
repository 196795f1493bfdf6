#include "declarations.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "diorama/options.hpp"
#include "fail.hpp"

namespace diorama::core {
namespace {

struct RenamedSection {
  std::string_view name;
  /// How many levels of maps lead to a new name.
  int depth;
};
constexpr std::array<RenamedSection, 7> kRenamedSections{{{"keys", 1},
                                                          {"traits", 1},
                                                          {"fields", 2},
                                                          {"values", 3},
                                                          {"variables", 1},
                                                          {"prototypes", 1},
                                                          {"references", 1}}};

void check_table(const Value& table, int depth, const std::string& where) {
  if (depth == 0) {
    if (table.as_string().empty())
      fail(ErrorCode::invalid_value, "{}: expected the new name", where);
    return;
  }
  if (table.kind() != Value::Kind::map) {
    fail(ErrorCode::invalid_value, "{}: expected a map from {}", where,
         depth == 1 ? "old names to new ones" : "names to maps");
  }
  for (const Member& entry : table.members()) {
    check_table(entry.value, depth - 1, fmt::format("{}/{}", where, entry.name()));
  }
}

void check_renamed(const Value& renamed) {
  if (!renamed.is_null() && renamed.kind() != Value::Kind::map) {
    fail(ErrorCode::invalid_value,
         R"(renamed: expected a map, such as {{"keys": {{"old": "new"}}}})");
  }
  for (const Member& member : renamed.members()) {
    const auto section = std::ranges::find(kRenamedSections, member.name(), &RenamedSection::name);
    if (section == kRenamedSections.end()) {
      fail(ErrorCode::invalid_value,
           "renamed has keys, traits, fields, values, variables, prototypes and references, but no "
           "\"{}\"",
           member.name());
    }
    check_table(member.value, section->depth, fmt::format("renamed.{}", member.name()));
  }
}

}  // namespace

void check_declarations(const Value& declarations) {
  if (!declarations.is_null() && declarations.kind() != Value::Kind::map) {
    fail(ErrorCode::invalid_value, "story.declarations: expected a map");
  }
  for (const Member& declared : declarations.members()) {
    if (std::ranges::count(Story::declarable, declared.name()) != 0) continue;
    fail(ErrorCode::invalid_value, "a story can declare {}, but no \"{}\"",
         fmt::join(Story::declarable, ", "), declared.name());
  }
  check_renamed(declarations["renamed"]);
}

}  // namespace diorama::core
