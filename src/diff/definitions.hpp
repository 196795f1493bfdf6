#pragma once

#include <vector>

#include "diorama/comparison.hpp"

namespace diorama::diffing {

/// Adds the differences of packs, types, traits, prototypes, verbs and rules.
void compare_definitions(const Registry& before, const Registry& after,
                         std::vector<Difference>& found);

}  // namespace diorama::diffing
