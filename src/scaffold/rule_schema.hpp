#pragma once

#include <vector>

#include "diorama/value.hpp"

namespace diorama::scaffold {

/// The JSON Schema's definitions of `rule`, `verb` and `condition`, and of all that they refer to
/// but `reference`.
[[nodiscard]] std::vector<Member> rule_definitions();

}  // namespace diorama::scaffold
