#pragma once

#include <cstdint>
#include <set>

#include "game.hpp"

namespace diorama::explorer {

/// How the time matters to a story, apart from its timers.
struct ClockUse {
  /// By a rule, the goal or a level's turn limit, or perhaps by code.
  bool is_read = false;
  /// The numbers that are written where it is read, any of which may be a deadline.
  std::set<std::int64_t> deadlines{};
};

[[nodiscard]] ClockUse clock_use(const WorldModel& world, const Game& game);
[[nodiscard]] ClockUse either(ClockUse one, const ClockUse& other);

}  // namespace diorama::explorer
