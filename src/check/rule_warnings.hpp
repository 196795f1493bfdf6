#pragma once

#include <vector>

#include "diorama/check.hpp"
#include "json/document.hpp"

namespace diorama::checking {

/// Names the story's rules that have a mistake, or can never fire. `json` gives their positions,
/// and may be null.
void warn_of_rules(const WorldModel& world, const JsonDocument* json,
                   std::vector<Finding>& findings);

}  // namespace diorama::checking
