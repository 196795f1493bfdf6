#pragma once

#include <span>
#include <string>
#include <vector>

#include "revision.hpp"

namespace diorama::editing {

/// The splices that rename the definition that `steps` lead to from the top, and
/// every use of it. Throws if there is none, or if the name is taken.
[[nodiscard]] std::vector<Splice> definition_renamed(const Revision& revision,
                                                     std::span<const std::string> steps,
                                                     std::string_view name);

}  // namespace diorama::editing
