#pragma once

#include "diorama/value.hpp"

namespace diorama::core {

/// Throws unless a file can hold these `Story::declarations`, and a restore can follow `renamed`.
void check_declarations(const Value& declarations);

}  // namespace diorama::core
