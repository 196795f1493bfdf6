#pragma once

#include "diorama/value.hpp"
#include "systems/step_budget.hpp"

// What rules pay for their work, so that a budget bounds their memory as well as their time. Each
// rule tried, condition, effect and entity considered is at least one step.

namespace diorama::language {

/// For what is more than a read or a write of one value.
inline constexpr std::size_t kStepsOfAChange = 10;
inline constexpr std::size_t kStepsOfASpawn = 100;

inline void spend(std::size_t steps) { ticking::StepBudget::spend(steps); }

/// Values share their parts, so one that is quick to build may be vast to store or to compare.
inline void spend_on(const Value& value) {
  constexpr std::size_t kBytesInAStep = 16;
  constexpr std::size_t kStepsOfAnItem = 4;
  const std::size_t steps = value.as_string().size() / kBytesInAStep +
                            (value.items().size() + value.members().size()) * kStepsOfAnItem;
  if (steps == 0) return;
  spend(steps);
  for (const Value& item : value.items()) spend_on(item);
  for (const Member& member : value.members()) {
    spend_on(member.key);
    spend_on(member.value);
  }
}

}  // namespace diorama::language
