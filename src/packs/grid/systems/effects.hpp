#pragma once

#include "turn.hpp"

namespace diorama::grid {

[[nodiscard]] inline bool is_effect(const WorldModel& world, Entity thing) noexcept {
  return world.has<Immunity>(thing) || world.has<Phasing>(thing) || world.has<Speed>(thing);
}

[[nodiscard]] inline bool is_spent(const WorldModel& world, Entity effect) noexcept {
  const auto run_out = [](const Value& left) { return !left.is_null() && left.as_int() <= 0; };
  return run_out(world.peek(effect, &TimeLimit::amount)) ||
         run_out(world.peek(effect, &UsageLimit::amount));
}

/// The unspent active effect, with any of the traits, that a use would take; or none. One that is
/// free to use comes before one that is counted, and then the earlier before the later.
template <class... Kinds>
[[nodiscard]] Entity ready_effect(const WorldModel& world, Entity holder) noexcept {
  if (!world.has<Status>(holder)) return {};
  const auto rank = [&](Entity effect) { return std::pair(world.has<UsageLimit>(effect), effect); };
  Entity best;
  for (const Entity effect : world.contents(holder)) {
    if (!(world.has<Kinds>(effect) || ...) || is_spent(world, effect)) continue;
    if (!best || rank(effect) < rank(best)) best = effect;
  }
  return best;
}

/// Uses a kind of effect, and gives the one that served, or none.
template <class... Kinds>
Entity use_effect(WorldModel& world, Entity holder) {
  const Entity effect = ready_effect<Kinds...>(world, holder);
  if (effect && world.has<UsageLimit>(effect)) add_to(world, effect, &UsageLimit::amount, -1);
  return effect;
}

}  // namespace diorama::grid
