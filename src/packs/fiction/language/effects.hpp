#pragma once

#include "fiction/language/evaluating.hpp"

namespace diorama::language {

/// Does a list of effects, until they are done or the story ends. The context must be writable.
/// Gives the code of the last `fail` among them, or null.
Value run_effects(const Node& effects, const Context& context);
/// Does a `say`, for which the context need not be writable.
void speak(const Node& effect, const Context& context);

}  // namespace diorama::language
