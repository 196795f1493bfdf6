#pragma once

#include "surroundings.hpp"

namespace diorama::fiction {

/// Whether there is light beneath `witness`'s ceiling of sight.
[[nodiscard]] bool is_lit_under(const WorldModel& world, Ceiling ceiling, Entity witness) noexcept;

}  // namespace diorama::fiction
