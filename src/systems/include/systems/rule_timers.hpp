#pragma once

#include <span>
#include <string>
#include <vector>

#include "diorama/world.hpp"

// What a restore needs in order to stop the timers whose rules an edition has dropped. All here
// throws an `Error`.

namespace diorama::ticking {

struct RunningTimer {
  /// None for the world.
  Entity owner;
  std::string name;
  std::string handler;
};

/// The handlers of running timers that are definitions, and not code. Sorted, and each once.
[[nodiscard]] std::vector<std::string> defined_handlers_in_use(const WorldModel& world);
/// The running timers that need one of `handlers`, which the world lacks.
[[nodiscard]] std::vector<RunningTimer> timers_that_lack(const WorldModel& world,
                                                         std::span<const std::string> handlers);

}  // namespace diorama::ticking
