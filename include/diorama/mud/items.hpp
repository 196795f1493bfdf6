#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "diorama/world.hpp"

// Gear, stacks and loot. Items are handled with `perform`, which obeys this pack's rules in any
// world that has it. A stack that is taken or given may be used up in topping up others, and is
// then removed.

// Qt defines this word away.
#pragma push_macro("slots")
#undef slots

namespace diorama::mud {

/// The verbs that the pack adds. Each takes a thing that is held.
namespace verbs {
inline constexpr std::string_view wield = "wield";
inline constexpr std::string_view hold = "hold";
inline constexpr std::string_view keep = "keep";
inline constexpr std::string_view unkeep = "unkeep";
}  // namespace verbs

/// The reason codes that the pack adds. Each is true of the verdict's subject.
namespace reasons {
inline constexpr std::string_view dead = "dead";
inline constexpr std::string_view prevented = "prevented";  ///< by an affect
inline constexpr std::string_view bound = "bound";
inline constexpr std::string_view kept = "kept";
inline constexpr std::string_view not_kept = "not_kept";
inline constexpr std::string_view no_slot = "no_slot";        ///< it lists none of that kind
inline constexpr std::string_view slot_taken = "slot_taken";  ///< by the verdict's `other`
inline constexpr std::string_view claimed = "claimed";        ///< a corpse, by its owner, `other`
}  // namespace reasons

/// The names of the slots, in order. Good until the world's definitions change.
[[nodiscard]] Result<std::vector<std::string_view>> slots(const WorldModel& world);
/// What `wearer` has in that slot, or none.
[[nodiscard]] Entity equipped(const WorldModel& world, Entity wearer,
                              std::string_view slot) noexcept;
/// The sum of a weapon's dice, from the world's generator.
[[nodiscard]] Result<std::int64_t> roll_damage(WorldModel& world, Entity weapon);

/// How many things it stands for: 1 unless it is a `stack`, and 0 for a bad handle.
[[nodiscard]] std::int64_t stack_count(const WorldModel& world, Entity item) noexcept;
/// Takes from 1 to all but one of a stack into a new one that is like it in all else, and is the
/// last content of its holder. Fails with `invalid_value` if that holder is full.
[[nodiscard]] Result<Entity> split_stack(WorldModel& world, Entity stack, std::int64_t count);

/// Gives it a `quality` from its `quality_range` and the world's generator, in place of any.
[[nodiscard]] Result<> roll_quality(WorldModel& world, Entity item);
/// Hands over loot or a crafted item, whatever it weighs: rolls its quality if that is still to
/// do, binds it by its rule and tops up stacks. Gives it, or the last stack that it went into.
[[nodiscard]] Result<Entity> deliver(WorldModel& world, Entity item, Entity receiver);

}  // namespace diorama::mud

#pragma pop_macro("slots")
