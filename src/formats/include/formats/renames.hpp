#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/world.hpp"

namespace diorama::formats {

/// Turns the names of an earlier edition into this one's, for a restore or a diff. Each gives back
/// a name that has not changed.
class Renames {
 public:
  /// `saved` is the earlier edition: what that declared had already happened.
  Renames(const WorldModel& edition, const Story& saved);

  /// An entity of the earlier edition that had a key.
  struct Keyed {
    std::string_view key;
    std::string_view type;
    std::string_view name;
    /// The entity of this edition that has the key, under its renames; or none.
    Entity found{};
    /// Another that it may be, if a chain of renames passes a key that is in use again.
    Entity rival{};
  };
  /// Fills in `found` and `rival`, and finds no entity twice. `is_alike(position, entity)` decides
  /// where types and names do not.
  void find_keyed(std::span<Keyed> sought,
                  const std::function<bool(std::size_t, Entity)>& is_alike) const;

  [[nodiscard]] std::string variable(std::string_view name) const;
  [[nodiscard]] std::string prototype(std::string_view ref) const;
  [[nodiscard]] std::string trait(std::string_view name) const;
  /// `record` is the path of field names to a record inside the trait, or empty for the trait's own
  /// fields. `fields` are those that it has now.
  [[nodiscard]] std::string field(const TraitInfo& trait, std::string_view record,
                                  std::span<const FieldSchema> fields, std::string_view name) const;
  /// `field` is the path of field names to the enum, whose schema is `schema`.
  [[nodiscard]] std::string value(const TraitInfo& trait, std::string_view field,
                                  const FieldSchema& schema, std::string_view name) const;

  /// A sentence for each name, other than a key, that was asked for and may mean more than one.
  [[nodiscard]] std::vector<std::string> doubts() const;

 private:
  [[nodiscard]] std::vector<std::string> keys(std::string_view name) const;
  /// The first of `readings`. `what` says what kind of name it is.
  [[nodiscard]] std::string choose(std::string what, std::string_view name,
                                   std::vector<std::string> readings) const;
  using Exists = std::function<bool(std::string_view name)>;
  [[nodiscard]] std::string in_section(std::string_view section, std::string_view name,
                                       const Exists& exists) const;

  const WorldModel& edition_;
  Value declared_;
  Value earlier_;
  /// The readings of each renamed name that was asked for, by its kind and itself.
  mutable std::map<std::pair<std::string, std::string>, std::vector<std::string>> asked_;
};

}  // namespace diorama::formats
