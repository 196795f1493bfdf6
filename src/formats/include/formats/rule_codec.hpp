#pragma once

#include <string_view>
#include <vector>

#include "diorama/pack.hpp"
#include "json/document.hpp"
#include "json/writer.hpp"

// Verbs and rules to and from JSON. They are kept as they are written: the fiction pack reads them.

namespace diorama::formats {

class SourceNotes;

/// The members `verbs` and `rules` of an object.
[[nodiscard]] std::vector<RuleDef> read_verbs(Json object, SourceNotes* notes = nullptr);
[[nodiscard]] std::vector<RuleDef> read_rules(Json object, SourceNotes* notes = nullptr);
void write_verbs(JsonWriter& out, const std::vector<RuleDef>& verbs);
void write_rules(JsonWriter& out, const std::vector<RuleDef>& rules);

/// A verb or a rule that an error's message is about.
struct RuleAtFault {
  /// The part at fault. Absent if the message is about none of the object's.
  Json place{};
  bool is_verb = false;
  std::string_view name{};
  std::string_view prototype{};
  /// The timer that the rule is for.
  std::string_view timer{};
};
/// `object` is a source or a pack.
[[nodiscard]] RuleAtFault rule_at_fault(Json object, std::string_view message);
/// Takes it out, and says whether it was there.
bool skip_rule(Pack& pack, const RuleAtFault& fault);

/// As far as a path leads.
[[nodiscard]] Json follow_path(Json from, std::string_view path);

}  // namespace diorama::formats
