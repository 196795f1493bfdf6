#pragma once

#include <atomic>
#include <cstdint>

#include "diorama/world.hpp"

// For variables that are used on every turn. A hint remembers where one was last found, and may be
// shared by any worlds and threads.

namespace diorama {

using VariableHint = std::atomic<std::uint64_t>;

/// As `WorldModel::variable`.
[[nodiscard]] const Value& hinted_variable(const WorldModel& world, const Value& name,
                                           VariableHint& hint) noexcept;
/// As `WorldModel::set_variable`, but it throws.
void set_hinted_variable(WorldModel& world, const Value& name, VariableHint& hint, Value value);

/// For a name that is a constant, and short enough to lie within a `Value`.
template <const std::string_view& text>
[[nodiscard]] const Value& known_variable(const WorldModel& world) noexcept {
  static const Value name(text);
  static VariableHint hint;
  return hinted_variable(world, name, hint);
}

}  // namespace diorama
