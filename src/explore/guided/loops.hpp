#pragma once

#include <optional>

#include "tracker.hpp"

namespace diorama::explorer {

/// The route without the walks that come back having changed nothing but numbers and clocks. Those
/// use up lamps and time. Empty if it has none, or needs them. The tracker is left at the result.
[[nodiscard]] std::optional<Route> without_loops(Tracker& tracker, const Route& route);

}  // namespace diorama::explorer
