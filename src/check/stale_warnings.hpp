#pragma once

#include "diorama/world.hpp"

namespace diorama::checking {

/// Which parts of `EntityWarnings` must be worked out again.
struct StaleWarnings {
  bool of_play = true;
  bool of_namesakes = true;
};

/// For two worlds of a source without errors, which share their handles.
[[nodiscard]] StaleWarnings stale_warnings(const WorldModel& before, const WorldModel& after);

}  // namespace diorama::checking
