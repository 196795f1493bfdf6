#pragma once

#include <algorithm>
#include <limits>

#include "diorama/fiction/traits.hpp"
#include "diorama/mud.hpp"
#include "diorama/systems.hpp"
#include "fail.hpp"

// The small facts and writes that all the pack's rules are made of. The writes throw an `Error`.

namespace diorama::mud {

inline bool lists(const Value& list, std::string_view word) noexcept {
  return std::ranges::count(list.items(), word, &Value::as_string) > 0;
}

inline bool is_player(const WorldModel& world, Entity entity) noexcept {
  return world.has<PlayerControlled>(entity) || (entity && entity == world.player());
}

inline bool is_dead(const WorldModel& world, Entity entity) noexcept {
  return world.peek(entity, &Living::position).as_string() == "dead";
}

inline bool is_alive(const WorldModel& world, Entity entity) noexcept {
  return world.has<Living>(entity) && !is_dead(world, entity);
}

inline bool is_equipped(const WorldModel& world, Entity item) noexcept {
  return world.peek(item, &Wearable::worn).as_bool();
}

/// Whether a reference, or else the UUID that it left when a transfer cut it, means `entity`.
inline bool refers_to(const WorldModel& world, Entity reference, std::string_view uuid,
                      Entity entity) noexcept {
  return reference || uuid.empty() ? reference == entity : world.uuid(entity) == uuid;
}

/// The tick that is `wait` from now, or the last there can be.
inline std::int64_t tick_in(const WorldModel& world, std::int64_t wait) noexcept {
  return ticks(world) + std::min(wait, std::numeric_limits<std::int64_t>::max() - ticks(world));
}

inline std::int64_t ticks_until(const WorldModel& world, const Value& tick) noexcept {
  return std::max(tick.as_int(), ticks(world)) - ticks(world);
}

inline void require_living(const WorldModel& world, Entity entity) {
  must(world.check(entity));
  if (world.has<Living>(entity)) return;
  fail(ErrorCode::not_found, "{} does not have the trait living", world.describe(entity));
}

inline void require_not_negative(std::int64_t number, std::string_view what) {
  if (number < 0) fail(ErrorCode::invalid_value, "{} cannot be negative, as {} is", what, number);
}

template <TraitView T, class M>
Field key_of(const WorldModel& world, M T::*member) noexcept {
  return world.registry().resolve(field_of(member));
}

/// Writes a field unless it reads so already, which leaves an instance sharing its prototype's.
template <TraitView T, class M>
void update(WorldModel& world, Entity entity, M T::*member, Value value) {
  if (world.peek(entity, member) == value) return;
  must(world.set(entity, key_of(world, member), std::move(value)));
}

/// Gives it a trait with its defaults unless it has it, or takes the trait away.
template <TraitView T>
void mark(WorldModel& world, Entity entity, bool marked = true) {
  if (world.has<T>(entity) == marked) return;
  must(marked ? world.attach(entity, trait_of<T>) : world.detach(entity, trait_of<T>));
}

template <TraitView T, class M>
std::vector<Entity> referring_to(const WorldModel& world, Entity target, M T::*member) {
  std::vector<Entity> holders;
  must(world.referrers(target, key_of(world, member), holders));
  return holders;
}

/// Tells the host's listener, after which anything may have changed.
void announce(WorldModel& world, const Event& event);

}  // namespace diorama::mud
