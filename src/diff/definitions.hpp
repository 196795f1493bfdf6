#pragma once

#include <vector>

#include "diorama/comparison.hpp"

namespace diorama::diffing {

/// Adds the differences of packs, types, traits, prototypes, verbs and rules.
void compare_definitions(const WorldModel& before, const WorldModel& after,
                         std::vector<Difference>& found);

}  // namespace diorama::diffing
