#pragma once

#include "fiction/language/tree.hpp"

namespace diorama::fiction {

/// Throws if it is an entity or a prototype that the world lacks, or a value that its field
/// refuses.
void check_against_world(const WorldModel& world, const language::Mention& mention);

}  // namespace diorama::fiction
