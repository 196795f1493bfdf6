#pragma once

#include "diorama/schema.hpp"

namespace diorama::core {

/// Of packs, of traits, of types and of lasting variables, in one world.
inline constexpr std::size_t kMostDefinitions = 4096;
/// Of the fields of a trait or a record, the values of an enum, and other lists in a schema.
inline constexpr std::size_t kMostParts = 1024;

/// Throws `limit` if a world would have more than `kMostDefinitions` of `what`.
void check_definition_count(std::size_t count, std::string_view what);

/// Checks that a schema makes sense, and fills in its defaults and its `order`. Throws an `Error`.
void complete(TraitSchema& trait);

/// Throws `conflict` unless all that `older` has stored is good, and means the same, under `newer`.
void check_successor(const TraitSchema& older, const TraitSchema& newer);

[[nodiscard]] bool can_hold_entities(const FieldSchema& field) noexcept;
[[nodiscard]] bool can_name_prototypes(const FieldSchema& field) noexcept;

/// Throws `invalid_value` unless `name` is UTF-8, not empty, and free of NULs and of `forbidden`.
void check_name(std::string_view name, std::string_view of_what, std::string_view forbidden = {});
/// As `check_name`, and throws `limit` for a long one: all that uses a definition repeats its name.
void check_defined_name(std::string_view name, std::string_view of_what,
                        std::string_view forbidden = {});
/// As `check_defined_name`, for a name that files refer to, where spaces around it do not count.
void check_cited_name(std::string_view name, std::string_view of_what,
                      std::string_view forbidden = {});

}  // namespace diorama::core
