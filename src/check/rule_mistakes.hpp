#pragma once

#include <string>
#include <vector>

#include "fiction/language/tree.hpp"

namespace diorama::checking {

/// Something in a rule that the language allows, but that its author cannot have meant.
struct RuleMistake {
  const language::Rule* rule = nullptr;
  /// It follows the rule's label.
  std::string problem{};
  std::string_view fix{};
};

[[nodiscard]] std::vector<RuleMistake> rule_mistakes(const WorldModel& world);

/// The traits that some rule attaches.
[[nodiscard]] std::vector<Trait> attached_traits(const WorldModel& world);

}  // namespace diorama::checking
