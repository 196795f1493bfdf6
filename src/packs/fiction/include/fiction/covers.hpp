#pragma once

#include "diorama/fiction/traits.hpp"
#include "diorama/world.hpp"

// What lies under or behind what.

namespace diorama::fiction {

struct Cover {
  Entity entity{};
  bool is_behind = false;
};

/// What `thing` is tucked under or behind, if that is still beside it. A door or a backdrop is
/// covered only in the room that has its cover, so `room` says where it is seen from.
[[nodiscard]] Cover cover_of(const WorldModel& world, Entity thing, Entity room) noexcept;

/// It is concealed, or has a cover and has not been found.
[[nodiscard]] inline bool is_unnoticed(const WorldModel& world, Entity thing,
                                       Entity room) noexcept {
  return world.has<Concealed>(thing) ||
         (world.has<Tucked>(thing) && !world.peek(thing, &Tucked::found).as_bool() &&
          cover_of(world, thing, room).entity);
}

}  // namespace diorama::fiction
