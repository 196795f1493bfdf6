#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diorama/registry.hpp"
#include "json/document.hpp"
#include "json/writer.hpp"

// Schemas, prototypes and packs to and from JSON, in the one shape that every format uses.

namespace diorama::formats {

[[nodiscard]] std::vector<std::string> read_strings(Json list);
void write_strings(JsonWriter& out, std::string_view key, const std::vector<std::string>& strings);
/// Writes nothing for empty text.
void write_text(JsonWriter& out, std::string_view key, std::string_view text);
/// Text, or a number taken as text, as an edition or a version may be.
[[nodiscard]] std::string read_label(Json json);

[[nodiscard]] TraitSchema read_schema(std::string_view name, Json json);
void write_schema(JsonWriter& out, const TraitSchema& schema, bool with_help);

[[nodiscard]] PrototypeDef read_prototype(std::string_view ref, Json json);
void write_prototype(JsonWriter& out, const PrototypeDef& def);
/// A definition that extends nothing and resolves to `prototype`.
[[nodiscard]] PrototypeDef flattened(const Registry& registry, const Prototype& prototype);

/// The members `types`, `traits`, `prototypes`, `verbs` and `rules` of an object.
[[nodiscard]] Pack read_definitions(Json object);
[[nodiscard]] std::size_t count_definitions(const Pack& pack) noexcept;
void write_definitions(JsonWriter& out, const Pack& pack, bool with_help);
/// Those, and `pack`, `version` and `dependencies`.
[[nodiscard]] Pack read_pack(Json object);
void write_pack(JsonWriter& out, const Pack& pack, bool with_help);

/// The definition in a pack's `object` that an error's message is about, or else `object`.
[[nodiscard]] Json definition_in(Json object, std::string_view message);
/// `must(grown)`, where an error has the position of the definition at fault in a pack's `object`.
[[nodiscard]] Registry::Ptr must_in(Json object, Result<Registry::Ptr> grown);

}  // namespace diorama::formats
