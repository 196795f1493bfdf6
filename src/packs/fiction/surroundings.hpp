#pragma once

#include <algorithm>

#include "exits.hpp"
#include "senses.hpp"

// Walks of what lies around an actor. None recurses or allocates.

namespace diorama::fiction {

/// Whether `holder` keeps `sense` from its contents. Its parts are outside, so it never hides them.
inline bool stops(const WorldModel& world, Entity holder, Sense sense) noexcept {
  return is_shut(world, holder) &&
         (sense == Sense::touch || !world.peek(holder, &Container::transparent).as_bool());
}

inline Field backdrop_rooms(const WorldModel& world) noexcept {
  return world.registry().resolve(field_of(&Backdrop::rooms));
}

inline Ceiling ceiling_of(const WorldModel& world, Entity entity, Sense sense) noexcept {
  for (Entity inner = entity;;) {
    if (world.has<Room>(inner)) return {inner, Ceiling::Kind::room};
    const Entity outer = world.location(inner);
    if (!outer) return {inner, Ceiling::Kind::top};
    if (stops(world, outer, sense) && !world.has<Part>(inner))
      return {outer, Ceiling::Kind::inside};
    inner = outer;
  }
}

/// Whether one of the room's exits names `thing` as its door.
inline bool is_door_of(const WorldModel& world, Entity room, Entity thing) noexcept {
  return std::ranges::any_of(world.peek(room, &Room::exits).members(), [&](const Member& exit) {
    return StoredExit(exit.value).door() == thing;
  });
}

inline bool is_backdrop_of(const WorldModel& world, Entity room, Entity thing) noexcept {
  return std::ranges::count(world.peek(thing, &Backdrop::rooms).items(), Value(room)) > 0;
}

/// What a visitor tells a walk to do after an entity.
enum class Then : std::uint8_t { enter, pass_by, stop };

/// `candidate` or the first sibling after it that is on the outside of its parent.
inline Entity next_part(const WorldModel& world, Entity candidate) noexcept {
  while (candidate && !world.has<Part>(candidate)) candidate = world.next_sibling(candidate);
  return candidate;
}

/// Visits all that `sense` finds in and on `root`, from outside it, holders first. A room within
/// keeps its contents to itself. Gives true if the visitor stopped it.
template <class Visit>
bool walk_view(const WorldModel& world, Entity root, Sense sense, Visit&& visit) {
  Entity holder = root;
  Entity next = world.first_content(root);
  if (!next || world.has<Room>(root)) return false;
  bool parts_only = stops(world, holder, sense);
  for (;;) {
    if (parts_only) next = next_part(world, next);
    if (!next) {
      if (holder == root) return false;
      next = world.next_sibling(holder);
      holder = world.location(holder);
      parts_only = next && stops(world, holder, sense);
      continue;
    }
    const Then then = visit(next);
    if (then == Then::stop) return true;
    const Entity first = then == Then::enter ? world.first_content(next) : Entity{};
    if (first && !world.has<Room>(next)) {
      holder = next;
      parts_only = stops(world, holder, sense);
      next = first;
    } else {
      next = world.next_sibling(next);
    }
  }
}

}  // namespace diorama::fiction
