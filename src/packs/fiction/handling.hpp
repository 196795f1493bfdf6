#pragma once

#include "rule_set.hpp"

// Weights, limits and keys: the facts that rules can adjust. `rules` may be null.

namespace diorama::fiction {

[[nodiscard]] bool fits(const WorldModel& world, const RuleSet* rules, Entity key, Entity lock);

/// Whether `holder` has space for one more item, `thing`.
[[nodiscard]] Verdict check_space(const WorldModel& world, Entity thing, Entity holder);
/// Whether `holder`, and all that would newly bear it, can take the weight of `thing`, and that of
/// `companion` too if there is one.
[[nodiscard]] Verdict check_load(const WorldModel& world, const RuleSet* rules, Entity thing,
                                 Entity holder, Entity companion = {});

}  // namespace diorama::fiction
