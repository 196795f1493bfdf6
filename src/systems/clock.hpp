#pragma once

#include <algorithm>
#include <string_view>

#include "core/variable_hint.hpp"
#include "diorama/systems.hpp"

// What ticks and timers share. All here throws an `Error`.

namespace diorama::ticking {

/// As `ticks`, for the clock's own use.
[[nodiscard]] inline std::int64_t now(const WorldModel& world) noexcept {
  return std::max<std::int64_t>(known_variable<kTicksVariable>(world).as_int(), 0);
}

/// Starts the world's own timers that were written into its variable, and gives the clock its code
/// if the world has only a save's copy.
void prepare_clock(WorldModel& world);
void fire_due_timers(WorldModel& world, TickReport& report);

/// Adds a failure to the report and the log. Running out of memory is thrown on instead.
void note_failure(const WorldModel& world, std::string_view kind, TickFailure failure,
                  TickReport& report);

}  // namespace diorama::ticking
