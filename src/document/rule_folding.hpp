#pragma once

#include <vector>

#include "revision.hpp"
#include "rule_edits.hpp"

namespace diorama::editing {

/// What leaves the verbs and rules meaning what they would in a world from which an entity had been
/// removed, with those written inside it. The goal loses what it says of them.
[[nodiscard]] std::vector<RuleEdit> folded_without(const Revision& revision, std::size_t index);

}  // namespace diorama::editing
