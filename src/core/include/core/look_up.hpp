#pragma once

#include <string_view>
#include <vector>

#include "diorama/text.hpp"
#include "diorama/world.hpp"

namespace diorama {

/// The one entity that a reference in a rule or a goal names, or none. Unlike `find`, it spends
/// nothing on the wording of a miss. Throws if memory runs out.
[[nodiscard]] inline Entity look_up(const WorldModel& world, std::string_view reference) {
  for (const Entity entity :
       {world.by_key(reference), world.instance_of(reference), world.by_id(reference)}) {
    if (entity) return entity;
  }
  const std::vector<Entity> namesakes = must(world.named(reference));
  if (namesakes.empty() && trim(reference) != reference) return look_up(world, trim(reference));
  return namesakes.size() == 1 ? namesakes.front() : Entity{};
}

/// From each such reference that no longer names its entity, to that entity's ID. An export has
/// these.
[[nodiscard]] inline const Value& pinned_references(const WorldModel& world) noexcept {
  return world.story().declarations["renamed"]["references"];
}

}  // namespace diorama
