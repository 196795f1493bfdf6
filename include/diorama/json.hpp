#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "diorama/world.hpp"

// Values, schemas and single entities as JSON text, for editors and for the C API.
//
// Where a schema says that a value is an entity, it is written as its ID, and read as `find` reads
// a reference. Where any value may stand, an entity is `{"$entity": REFERENCE}`.

namespace diorama {

/// Plain JSON, with no entities.
[[nodiscard]] Result<Value> parse_json(std::string_view text);
/// A value that no schema describes, such as a variable or an attribute.
[[nodiscard]] Result<Value> parse_json(const WorldModel& world, std::string_view text);
[[nodiscard]] Result<std::string> to_json(const WorldModel& world, const Value& value);

/// As `WorldModel::get`, `set` and `attach`.
[[nodiscard]] Result<std::string> get_json(const WorldModel& world, Entity entity, TraitRef trait,
                                           std::string_view path = {});
[[nodiscard]] Result<> set_json(WorldModel& world, Entity entity, TraitRef trait,
                                std::string_view path, std::string_view json);
[[nodiscard]] Result<> attach_json(WorldModel& world, Entity entity, TraitRef trait,
                                   std::string_view json);
/// A map from trait names to their fields, for `EntityDef::traits`.
[[nodiscard]] Result<Value> parse_traits(const WorldModel& world, std::string_view json);

/// One entity as a source would have it, with every field of every trait, and with its `id`, its
/// `location` and its `contents` as IDs.
[[nodiscard]] Result<std::string> entity_to_json(const WorldModel& world, Entity entity);
/// A new entity from such an object. `id` and `contents` are ignored.
[[nodiscard]] Result<Entity> entity_from_json(WorldModel& world, std::string_view json);
/// Makes `entity` what such an object says, and keeps its handle. What the object leaves out is
/// cleared, but for `location`. `id`, `type`, `proto` and `contents` are ignored.
[[nodiscard]] Result<> update_from_json(WorldModel& world, Entity entity, std::string_view json);

/// A schema as the `traits` of a source have it.
[[nodiscard]] Result<TraitSchema> parse_schema(std::string_view name, std::string_view json);
[[nodiscard]] Result<std::string> schema_to_json(const TraitSchema& schema);
/// A prototype as the `prototypes` of a source have it.
[[nodiscard]] Result<PrototypeDef> parse_prototype(std::string_view ref, std::string_view json);

/// The `verbs` and `rules` of an object like a source's, as a pack without a name.
[[nodiscard]] Result<Pack> parse_rules(std::string_view json);

/// The newest format of a pack's file that this library reads.
inline constexpr int kPackFormat = 1;
/// A pack from the text of its file, which messages call `name`. It is validated when installed.
[[nodiscard]] Result<Pack> parse_pack(std::string_view json, std::string_view name = {},
                                      const Limits& limits = {});

}  // namespace diorama
