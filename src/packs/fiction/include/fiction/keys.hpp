#pragma once

#include <vector>

#include "diorama/world.hpp"

// What decides which keys fit a lock, beyond its own list, for a tool that must find them all.

namespace diorama::fiction {

/// Whether there is a `KeyRule`, which can only be asked about one key and one lock at a time.
[[nodiscard]] bool has_key_rules(const WorldModel& world);
/// The fields in `Rulebook::key_prototypes`.
[[nodiscard]] std::vector<Field> key_prototype_fields(const WorldModel& world);

}  // namespace diorama::fiction
