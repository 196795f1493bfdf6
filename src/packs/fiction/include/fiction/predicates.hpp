#pragma once

#include <string_view>

#include "diorama/fiction/traits.hpp"
#include "diorama/fiction/verdict.hpp"
#include "diorama/world.hpp"

// The small facts about one entity that all the rules are written in.

namespace diorama::fiction {

inline bool is_open(const WorldModel& world, Entity thing) noexcept {
  return world.peek(thing, &Openable::open).as_bool();
}

inline bool is_closed(const WorldModel& world, Entity thing) noexcept {
  const Value& open = world.peek(thing, &Openable::open);
  return !open.is_null() && !open.as_bool();
}

inline bool is_locked(const WorldModel& world, Entity thing) noexcept {
  return world.peek(thing, &Lockable::locked).as_bool();
}

inline bool is_worn(const WorldModel& world, Entity thing) noexcept {
  return world.peek(thing, &Wearable::worn).as_bool();
}

inline bool is_held(const WorldModel& world, Entity actor, Entity thing) noexcept {
  return world.location(thing) == actor && !world.has<Part>(thing);
}

/// A door that stands open is no obstacle, even if it is locked.
inline bool is_locked_shut(const WorldModel& world, Entity door) noexcept {
  return is_locked(world, door) && !is_open(world, door);
}

/// Doors and backdrops are where exits and lists of rooms say, wherever the tree keeps them.
inline bool floats(const WorldModel& world, Entity thing) noexcept {
  return world.has<Door>(thing) || world.has<Backdrop>(thing);
}

/// The reason why nobody can ever take it, or else nothing.
inline std::string_view why_untakeable(const WorldModel& world, Entity thing) noexcept {
  if (world.has<Part>(thing)) return reasons::part;
  if (world.has<Actor>(thing)) return reasons::animate;
  if (world.has<Scenery>(thing)) return reasons::scenery;
  const bool fixed = world.has<Fixed>(thing) || floats(world, thing) || world.has<Room>(thing);
  return fixed ? reasons::fixed : std::string_view();
}

inline bool is_takeable(const WorldModel& world, Entity thing) noexcept {
  return why_untakeable(world, thing).empty();
}

inline bool is_boardable(const WorldModel& world, Entity thing) noexcept {
  return world.has<Enterable>(thing) || world.has<Vehicle>(thing);
}

/// Whether it counts against its holder's limits on items and size.
inline bool takes_space(const WorldModel& world, Entity thing) noexcept {
  return !world.has<Part>(thing) && !is_worn(world, thing);
}

inline bool is_or_encloses(const WorldModel& world, Entity holder, Entity thing) noexcept {
  return holder == thing || world.encloses(holder, thing);
}

/// The entity after `current` in a walk of all that is inside `root`, holders first; or none.
inline Entity next_inside(const WorldModel& world, Entity root, Entity current) noexcept {
  if (const Entity first = world.first_content(current)) return first;
  for (; current != root; current = world.location(current)) {
    if (const Entity sibling = world.next_sibling(current)) return sibling;
  }
  return {};
}

/// Calls `visit(text, ends_in_noun)` for each text whose words a player may use for `thing`.
template <class Visit>
void for_each_wording(const WorldModel& world, Entity thing, const Visit& visit) {
  visit(world.name(thing), true);
  for (const Value& alias : world.peek(thing, &Identity::aliases).items())
    visit(alias.as_string(), true);
  for (const Value& adjective : world.peek(thing, &Identity::adjectives).items())
    visit(adjective.as_string(), false);
}

/// Throws unless the handle is good.
inline void require_entity(const WorldModel& world, Entity entity) {
  if (!world.exists(entity)) must(world.check(entity));
}

}  // namespace diorama::fiction
