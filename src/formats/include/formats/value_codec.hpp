#pragma once

#include <functional>
#include <string_view>

#include "diorama/world.hpp"
#include "json/document.hpp"
#include "json/writer.hpp"

// Values to and from JSON. The schema says where a string is a reference to an entity; where any
// value may stand, an entity is `{"$entity": REFERENCE}`, and a real key of that shape gains a `$`.

namespace diorama::formats {

/// The entity that a reference names. It throws an `Error` if there is none, or gives none to have
/// the value read as null.
using Resolver = std::function<Entity(std::string_view reference)>;
/// The reference to write for an entity.
using Namer = std::function<std::string_view(Entity entity)>;

/// By key, else ID, else name, as `WorldModel::find` does. `world` must outlive these two.
[[nodiscard]] Resolver finding_in(const WorldModel& world);
[[nodiscard]] Namer ids_of(const WorldModel& world);

/// The schema of a value that can be anything.
[[nodiscard]] const FieldSchema& any_value() noexcept;
/// That of a list's items, a map's entries or a record's field `key`; else `any_value`.
[[nodiscard]] const FieldSchema& part_schema(const FieldSchema& whole,
                                             std::string_view key = {}) noexcept;

/// Resolves references and checks nothing else: the world validates what it is given.
[[nodiscard]] Value decode(const FieldSchema& schema, Json json, const Resolver& resolve);
/// An object of a trait's fields, as a map from their names.
[[nodiscard]] Value decode_fields(const TraitSchema& schema, Json json, const Resolver& resolve);

struct Encoding {
  Namer name;
  /// Whether a record's fields are written even when they have their defaults.
  bool defaults = false;
  /// Whether an entity is its bare reference even where any value may stand, for a reader that
  /// will not send it back.
  bool bare_references = false;
};

void encode(JsonWriter& out, const FieldSchema& schema, const Value& value, const Encoding& how);
/// The members of a map, without the braces.
void encode_members(JsonWriter& out, const FieldSchema& item, const Value& map,
                    const Encoding& how);
/// A map of a trait's fields, as `WorldModel::get` gives it.
void encode_fields(JsonWriter& out, const TraitSchema& schema, const Value& fields,
                   const Encoding& how);

}  // namespace diorama::formats
