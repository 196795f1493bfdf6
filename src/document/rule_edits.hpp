#pragma once

#include <cstdint>
#include <span>

#include "draft.hpp"

namespace diorama::editing {

/// A change to one value in a verb, a rule or the goal.
struct RuleEdit {
  enum class Kind : std::uint8_t {
    erase,
    make_null,
    name_then,  ///< it is a rule's `else`, and becomes its `then`
    lift_then,  ///< it is an effect, whose own `then` takes its place
    lift_else,
  };

  Kind kind = Kind::erase;
  /// Where the value starts, before any of the edits.
  std::size_t offset = 0;
};

/// Makes them in order. An effect that is lifted takes its comments along.
void make_edits(Draft& draft, std::span<const RuleEdit> edits);

}  // namespace diorama::editing
