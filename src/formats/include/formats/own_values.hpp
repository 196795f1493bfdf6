#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "diorama/world.hpp"

// An entity's traits field by field, for what copies or compares them between worlds.

namespace diorama::formats {

/// A trait's fields, and then an open trait's extras.
[[nodiscard]] std::vector<Field> fields_of(const TraitInfo& trait);
/// One of those by the name in its schema, which is empty for the extras.
[[nodiscard]] Field field_named(const Registry& registry, const TraitInfo& trait,
                                std::string_view name) noexcept;

/// The values of a trait that the entity holds itself.
[[nodiscard]] std::vector<FieldValue> own_values(const WorldModel& world, Entity entity,
                                                 const TraitInfo& trait);
/// Gives one field a value of its own, or none, checked as `Loader::Checking::as_stored`.
[[nodiscard]] Result<> put_field(WorldModel& world, Entity entity, const FieldInfo& field,
                                 const std::optional<Value>& value);

/// Whether the entity's prototype states the field.
[[nodiscard]] bool inherits(const WorldModel& world, Entity entity, Field field) noexcept;
/// Whether two versions, of registries that grew one from the other, say the same. Null is none.
[[nodiscard]] bool same_version(const Prototype* a, const Prototype* b) noexcept;

}  // namespace diorama::formats
