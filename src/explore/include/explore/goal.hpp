#pragma once

#include <string>
#include <vector>

#include "diorama/world.hpp"

namespace diorama::explorer {

/// That `entity` is inside `holder`, or that its `field` or else a variable has a value.
struct Condition {
  Entity entity{};
  Entity holder{};
  Field field{};
  /// The field's name and any steps into it, or the variable's name.
  std::string path{};
  Value wanted{};

  /// The field's or the variable's value; null if there is none.
  [[nodiscard]] const Value& actual(const WorldModel& world) const;
  [[nodiscard]] bool holds(const WorldModel& world) const;
};

using Goal = std::vector<Condition>;

/// From one of the objects in a source's `goal`. These three throw for what is malformed.
[[nodiscard]] Condition read_condition(const WorldModel& world, const Value& declared);
/// Empty if the story declares none.
[[nodiscard]] Goal declared_goal(const WorldModel& world);
[[nodiscard]] bool needs_host_rules(const WorldModel& world);

[[nodiscard]] bool all_hold(const WorldModel& world, const Goal& goal);

}  // namespace diorama::explorer
