#pragma once

#include <span>
#include <vector>

#include "conform.hpp"

// The rules for a trait's values that hold for entities and prototypes alike. All throw an `Error`
// that does not yet say whose trait it is.

namespace diorama::core {

/// The members of a map from trait names to their fields. Null counts as an empty one.
[[nodiscard]] std::span<const Member> trait_map(const Value& traits);

/// The fields that a map from names to values states, not yet validated. Null counts as empty.
[[nodiscard]] std::vector<FieldValue> split_fields(const Registry& registry, const TraitInfo& trait,
                                                   const Value& fields);

/// `conform` for the whole of a trait's field.
[[nodiscard]] Value stored_form(const Registry& registry, const FieldInfo& field, Value value,
                                const Validation& validation);

/// Equal states must be stored alike: tags sorted, each tag and target once, no empty relation.
[[nodiscard]] Value tidy_intrinsic(Field field, Value value);

[[nodiscard]] bool provides(const TraitInfo& trait, std::string_view protocol) noexcept;

void refuse_intrinsic(const TraitInfo& trait);
[[noreturn]] void reject_pair(const TraitInfo& trait, const TraitInfo& excluded);

}  // namespace diorama::core
