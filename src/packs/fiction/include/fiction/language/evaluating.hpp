#pragma once

#include <string>
#include <vector>

#include "fiction/language/tree.hpp"

// Working out values and conditions in a world. All here throws an `Error`.

namespace diorama::language {

/// What a rule's pronouns stand for.
struct Context {
  const WorldModel& world;
  const Action& action;
  Entity self{};
  Entity each{};
  /// These two are set while a rule can take chances and write.
  WorldModel* writable = nullptr;
  const Rule* rule = nullptr;
};

/// The entity that a reference named when the story opened, even if play has removed it; else the
/// one that it names now; else none.
[[nodiscard]] Entity entity_named(const WorldModel& world, const Node& reference);
/// Whether it names one, or one that was removed before the world was exported.
[[nodiscard]] bool is_named(const WorldModel& world, const Node& reference);
/// Throws unless it does, and says which was perhaps meant.
void require_named(const WorldModel& world, std::string_view reference);

[[nodiscard]] const Value& variable_of(const Node& variable, const WorldModel& world) noexcept;
/// The part of a field's value that the node's path leads to, or null.
[[nodiscard]] Value at_path(const Value& whole, const Node& field);

/// None if it stands for something else. It may have been removed.
[[nodiscard]] Entity entity_of(const Node& node, const Context& context);
/// Null for an absent node.
[[nodiscard]] Value value_of(const Node& node, const Context& context);
/// In creation order, or in the order of their holder's contents.
[[nodiscard]] std::vector<Entity> selected(const Node& selection, const Context& context);
/// True for an absent node.
[[nodiscard]] bool holds(const Node& condition, const Context& context);
/// For `equals`, `above` and their kin. In an ordering, null counts as 0.
[[nodiscard]] bool compares(Op comparison, const Value& a, const Value& b) noexcept;

/// Whether it is an instance of the rule's prototype, or of one that extends it.
[[nodiscard]] bool is_instance(const WorldModel& world, Entity entity, const Rule& rule);

}  // namespace diorama::language
