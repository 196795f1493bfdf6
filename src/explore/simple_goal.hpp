#pragma once

#include <optional>
#include <vector>

#include "fiction/goal.hpp"

namespace diorama::explorer {

/// That `entity` is inside `holder`, or that its `field` or else a variable has a value.
struct Condition {
  Entity entity{};
  Entity holder{};
  Field field{};
  Value wanted{};
};

/// The goals that pruning understands.
using Goal = std::vector<Condition>;

/// Empty if any of its conditions is of another kind.
[[nodiscard]] std::optional<Goal> simple_goal(const WorldModel& world, const fiction::Goal& goal);

}  // namespace diorama::explorer
