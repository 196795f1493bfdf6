#pragma once

#include "fiction/predicates.hpp"

// Where things might ever be carried to, and what holders could ever be asked to take.

namespace diorama::explorer {

using fiction::floats;
using fiction::is_boardable;
using fiction::is_or_encloses;
using fiction::is_takeable;

/// It can be put somewhere. Even what cannot be taken may start in someone's hands.
inline bool is_loose(const WorldModel& world, Entity thing) noexcept {
  return is_takeable(world, thing) || world.has<Actor>(world.location(thing));
}

/// Something can be put in it, put on it or given to it, or the actor can get in.
inline bool is_receptacle(const WorldModel& world, Entity thing) noexcept {
  return world.has<Container>(thing) || world.has<Supporter>(thing) || world.has<Actor>(thing) ||
         is_boardable(world, thing);
}

/// Whether `test` is true of `thing` or of anything that it is inside.
template <class Test>
bool any_outwards(const WorldModel& world, Entity thing, const Test& test) {
  for (; thing; thing = world.location(thing)) {
    if (test(thing)) return true;
  }
  return false;
}

/// It can be carried off, by itself or inside something.
inline bool is_portable(const WorldModel& world, Entity thing) {
  return any_outwards(world, thing, [&](Entity each) { return is_loose(world, each); });
}

/// Things that might all be in one holder at once.
struct Cargo {
  std::int64_t items = 0;
  double size = 0;
  double weight = 0;

  /// Counts its weight without its contents.
  void add(const WorldModel& world, Entity thing) noexcept {
    ++items;
    size += world.peek(thing, &Physical::size).as_float();
    weight += world.peek(thing, &Physical::weight).as_float();
  }

  [[nodiscard]] bool exceeds(const WorldModel& world, Entity holder) const noexcept {
    const auto over = [](double amount, const Value& limit) {
      return limit.as_float() > 0 && amount > limit.as_float();
    };
    return over(static_cast<double>(items), world.peek(holder, &Capacity::items)) ||
           over(size, world.peek(holder, &Capacity::size)) ||
           over(weight, world.peek(holder, &Capacity::weight));
  }
};

}  // namespace diorama::explorer
