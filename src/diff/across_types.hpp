#pragma once

#include <vector>

#include "diorama/diff.hpp"

namespace diorama::diffing {

/// As `diff`, but an entity with a new type is still itself, and has a `set` of its `type`; and so
/// is a definition or a variable that is declared under `renamed`. No world can make those changes,
/// so the list is only for people to read. Throws an `Error`.
[[nodiscard]] std::vector<Change> diff_across_types(const WorldModel& before,
                                                    const WorldModel& after);

}  // namespace diorama::diffing
