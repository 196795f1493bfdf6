#pragma once

#include <string_view>

#include "diorama/fiction/traits.hpp"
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
  visit(world.peek(thing, &Identity::name).as_string(), true);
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
