#pragma once

#include <vector>

#include "diorama/check.hpp"
#include "json/document.hpp"
#include "warnings.hpp"

namespace diorama::checking {

/// Names the story's rules that can never fire. `json` gives their positions, and may be null.
void warn_of_rules(const Warnings& warnings, const JsonDocument* json,
                   std::vector<Finding>& findings);

}  // namespace diorama::checking
