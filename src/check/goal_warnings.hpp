#pragma once

#include "check/checked_file.hpp"

namespace diorama::checking {

/// About `goal` and `host_rules`. A story opens whatever they say, so these are warnings. `json`
/// gives them their places, and may be null.
void warn_of_goal(const WorldModel& world, const formats::SourceNotes& notes,
                  const JsonDocument* json, std::vector<Finding>& findings);

}  // namespace diorama::checking
