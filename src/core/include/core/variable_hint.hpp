#pragma once

#include <atomic>
#include <cstdint>

#include "diorama/world.hpp"

namespace diorama {

/// As `WorldModel::variable`, for a name that is read often. `hint` remembers where it was last
/// found, and may be shared by any worlds and threads.
[[nodiscard]] const Value& hinted_variable(const WorldModel& world, const Value& name,
                                           std::atomic<std::uint64_t>& hint) noexcept;

}  // namespace diorama
