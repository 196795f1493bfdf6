#pragma once

#include <string>

#include "diorama/world.hpp"
#include "excerpt.hpp"

namespace diorama {

[[nodiscard]] inline bool has_name(const WorldModel& world, Entity entity) noexcept {
  return world.name(entity) != world.id(entity) ||
         !world.peek(entity, intrinsic::name)->as_string().empty();
}

/// What an author calls an entity: its name, else its key, else "an unnamed room". Never its ID.
[[nodiscard]] inline std::string label(const WorldModel& world, Entity entity) {
  if (has_name(world, entity)) return excerpt(world.name(entity));
  if (!world.key(entity).empty()) return excerpt(world.key(entity));
  return "an unnamed " + std::string(world.type(entity));
}

}  // namespace diorama
