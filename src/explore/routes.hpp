#pragma once

#include "budget.hpp"
#include "playground.hpp"

// What is done with a route once it is known to win.

namespace diorama::explorer {

/// Leaves out the steps and the luck that it does not need, for as long as there is time.
[[nodiscard]] Route shortened(Playground& playground, Budget& budget, Route route);
/// Whether it fails if some one move's chances fall otherwise.
[[nodiscard]] bool needs_luck(Playground& playground, const Route& route);

}  // namespace diorama::explorer
