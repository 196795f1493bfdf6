#pragma once

#include <memory>
#include <vector>

#include "fiction/language/tree.hpp"

// Conditions that stand outside any rule: a goal's, and a walkthrough's. All here throws an
// `Error`.

namespace diorama::fiction {

struct Condition {
  Value json{};
  language::Node node{};
  /// The references in it.
  std::vector<language::Node> names{};

  [[nodiscard]] bool holds(const WorldModel& world) const;
  /// The value of one of its parts.
  [[nodiscard]] static Value value_of(const WorldModel& world, const language::Node& part);
};

/// Throws if it is malformed, or names an entity that the world never had.
[[nodiscard]] Condition read_condition(const WorldModel& world, const Value& json);

struct Goal {
  Value json{};
  /// None if the story declares no goal.
  std::vector<Condition> conditions{};

  /// As `goal_met`.
  [[nodiscard]] bool is_met(const WorldModel& world) const;
};

[[nodiscard]] std::shared_ptr<const Goal> goal_of(const WorldModel& world);
/// The source's `host_rules`.
[[nodiscard]] bool needs_host_rules(const WorldModel& world);

}  // namespace diorama::fiction
