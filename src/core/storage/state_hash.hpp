#pragma once

#include <bit>
#include <cstdint>

#include "state.hpp"

// The state hash is a sum of facts, so a change subtracts one and adds another. A fact that holds
// by default counts as zero, so a field added to a schema changes no hash.

namespace diorama::core {

[[nodiscard]] std::uint64_t composite_digest(const State& state, const Value& value) noexcept;

/// Null, a flag or a number.
[[nodiscard]] inline bool is_scalar(const Value& value) noexcept {
  return ValueAccess::tag(value) <= static_cast<std::uint8_t>(Value::Kind::real);
}
[[nodiscard]] inline std::uint64_t scalar_digest(const Value& value) noexcept {
  return ValueAccess::word(value) + ValueAccess::tag(value) * kGoldenGamma;
}

/// Equal for equal values, with entities taken as their IDs.
[[nodiscard]] inline std::uint64_t digest(const State& state, const Value& value) noexcept {
  return is_scalar(value) ? scalar_digest(value) : composite_digest(state, value);
}

/// What the hash gains when what `subject` has for `salt` goes from one digest to another.
[[nodiscard]] inline std::uint64_t fact_change(std::uint64_t subject, std::uint64_t salt,
                                               std::uint64_t from, std::uint64_t to) noexcept {
  const std::uint64_t topic = mix(subject + salt);
  return mix(topic ^ to) - mix(topic ^ from);
}

inline constexpr std::uint64_t kParentSalt = mix(1);

/// Each of these is a part of the sum.
[[nodiscard]] std::uint64_t existence_hash(const State& state, const Node& node) noexcept;
/// Having the trait, with each field at its default.
[[nodiscard]] inline std::uint64_t having_hash(const Node& node, const TraitInfo& trait) noexcept {
  return trait.key == intrinsic::trait ? 0 : fact_change(node.id.word(), trait.salt, 0, 1);
}
/// Having the trait, with the values that the entity owns or would inherit.
[[nodiscard]] std::uint64_t held_trait_hash(const State& state, Slot slot,
                                            const TraitInfo& trait) noexcept;
/// Its prototype and all its traits.
[[nodiscard]] std::uint64_t traits_hash(const State& state, Slot slot) noexcept;
/// What it adds to the hash, beyond what it did with a value of the digest `before`.
[[nodiscard]] std::uint64_t variable_hash(const State& state, std::uint32_t symbol,
                                          std::uint64_t before = 0) noexcept;

/// The whole sum, from nothing.
[[nodiscard]] std::uint64_t full_hash(const State& state) noexcept;
/// The same sum. It takes constant time while it is asked for often enough; see `RunningHash`.
std::uint64_t state_hash(const State& state) noexcept;

}  // namespace diorama::core
