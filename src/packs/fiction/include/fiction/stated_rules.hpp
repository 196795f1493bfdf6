#pragma once

#include <vector>

#include "fiction/language/tree.hpp"

// For tools that read rules. All here throws an `Error`.

namespace diorama::fiction {

/// Each rule that is data, by stage and then in the order in which they run; and then what each
/// verb that is data does. They live as long as the registry.
[[nodiscard]] std::vector<const language::Rule*> stated_rules(const Registry& registry);

/// All that a turn's events may call a rule, whether it is data or a host's.
[[nodiscard]] std::vector<Value> rule_names(const WorldModel& world);

/// What has been added to the built-in verbs, by a host, the story or a pack.
struct Additions {
  /// Something beyond a verb that only looks or speaks, or a rule that only speaks.
  bool change_play = false;
  /// Some of that is code, and so may read and write anything.
  bool have_code = false;
  /// Some rule runs at the start.
  bool start = false;
};

[[nodiscard]] Additions additions_to(const WorldModel& world);

/// A verb that a world has, and has not switched off.
struct UsableVerb {
  std::string name{};
  Need thing = Need::none;
  Need other = Need::none;
  bool is_built_in = false;
  bool has_topic = false;
  Timing time = Timing::if_allowed;
  /// Its own, and those that its rules name.
  std::vector<Value> words{};
  /// How a player may type it. Only a built-in verb can have none.
  std::vector<std::string> phrases{};
};

[[nodiscard]] std::vector<UsableVerb> usable_verbs(const WorldModel& world);

}  // namespace diorama::fiction
