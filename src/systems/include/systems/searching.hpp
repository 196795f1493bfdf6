#pragma once

#include <cstddef>
#include <cstdint>

#include "diorama/world.hpp"

// What a search needs in order to see that two states differ only in the time. All here throws an
// `Error`.

namespace diorama::ticking {

/// The hash that the world would have at tick 0, with each timer as far from firing as it is now.
/// It writes and rolls back.
[[nodiscard]] std::uint64_t timeless_hash(WorldModel& world);
/// Whether a timer is set or a pack has a system, so that a tick may do more than count.
[[nodiscard]] bool has_work(const WorldModel& world);
/// Whether a timer is running that will fire only once, as a lit fuse does.
[[nodiscard]] bool has_countdown(const WorldModel& world);
/// Whether a tick can run code of the host's or of a pack's.
[[nodiscard]] bool has_code(const WorldModel& world);

}  // namespace diorama::ticking
