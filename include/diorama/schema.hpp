#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diorama/value.hpp"

namespace diorama {

enum class FieldType : std::uint8_t {
  boolean,
  integer,
  real,
  string,
  enumeration,
  entity,
  list,
  map,
  record,
  json,   ///< any value, entities included
  proto,  ///< a prototype's ref, or null
};

/// The type as a source spells it: "bool", "int", "float", "enum" and so on. Followed by a NUL.
[[nodiscard]] std::string_view to_string(FieldType type) noexcept;
[[nodiscard]] std::optional<FieldType> parse_field_type(std::string_view word) noexcept;

/// Lets a registry find a name in one of its own schemas without a scan. It is no part of what the
/// schema says, and a copy, whose schema may be edited, is empty.
class NameOrder {
 public:
  NameOrder() noexcept = default;
  NameOrder(const NameOrder& /*other*/) noexcept {}
  NameOrder& operator=(const NameOrder& other) noexcept {
    if (this != &other) positions_.clear();
    return *this;
  }
  ~NameOrder() = default;

  friend bool operator==(const NameOrder&, const NameOrder&) noexcept { return true; }

 private:
  friend struct NameSearch;
  std::vector<std::uint16_t> positions_;
};

/// One field of a trait or a record, or the items of a list or a map.
struct FieldSchema {
  std::string name{};
  FieldType type = FieldType::json;
  std::string help{};
  /// Null means false, 0, "", empty, the first enum value, a record of defaults, or null.
  /// A registry fills it in.
  Value default_value{};
  /// Bounds on a number, or on the length of a string (in characters), a list or a map.
  Value min{};
  Value max{};
  /// It must be stated, and an entity must not be null. A record in a list or a map goes when its
  /// required entity is removed.
  bool required = false;
  /// A sibling field that, when it is not null, excuses this one from being `required`.
  std::string unless{};
  /// An enum's values.
  std::vector<std::string> values{};
  /// A record's fields, or the one description of a list's or a map's items.
  std::vector<FieldSchema> fields{};
  /// For a map whose keys are words: pairs of another spelling and the one that is stored. If
  /// there are any, keys are also trimmed and case-folded.
  std::vector<std::pair<std::string, std::string>> key_synonyms{};
  /// A move to another parent puts it back to its default. Only for a trait's own fields.
  bool reset_on_move = false;
  /// The state hash leaves it out, as it should a turn count. Only for a trait's own fields.
  bool unhashed = false;
  /// For a number: if play and a new edition both change it, a restore makes both changes.
  bool additive = false;
  NameOrder order{};

  /// The description of a list's or a map's items.
  [[nodiscard]] const FieldSchema& of() const { return fields.front(); }
  /// A record's field, or nullptr.
  [[nodiscard]] const FieldSchema* field(std::string_view field_name) const noexcept;
  [[nodiscard]] bool has_value(std::string_view value) const noexcept;
  /// The spelling in which a map stores `key`.
  [[nodiscard]] std::string stored_key(std::string_view key) const;

  friend bool operator==(const FieldSchema&, const FieldSchema&) = default;
};

/// Lets `WorldModel::lookup` find entities by the values of some of a trait's fields.
struct IndexSchema {
  std::vector<std::string> fields{};
  /// Each parent has an index of its own, as each board has its own cells.
  bool within_parent = false;

  friend bool operator==(const IndexSchema&, const IndexSchema&) = default;
};

/// Describes a trait at run time, in the same way for packs, hosts and world sources.
struct TraitSchema {
  std::string name{};
  std::string help{};
  std::vector<FieldSchema> fields{};
  /// Traits that an entity with this one must also have.
  std::vector<std::string> required_traits{};
  /// Traits that an entity with this one must not have. It holds both ways.
  std::vector<std::string> excluded_traits{};
  std::optional<IndexSchema> index{};
  /// Fields that the schema does not list are kept, as `json`, and not refused.
  bool open = false;
  /// A prototype with this trait has at most one instance in a world, as a room does.
  bool single_instance = false;
  /// The shared capabilities that it provides, such as "damageable".
  std::vector<std::string> protocols{};
  NameOrder order{};

  /// One of `fields`, or nullptr.
  [[nodiscard]] const FieldSchema* field(std::string_view field_name) const noexcept;

  friend bool operator==(const TraitSchema&, const TraitSchema&) = default;
};

}  // namespace diorama
