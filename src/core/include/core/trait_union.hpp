#pragma once

#include <algorithm>
#include <string>

#include "diorama/registry.hpp"

// Two versions of a pack meet through a save, a parcel or a reload, and each may know fields and
// enum values that the other does not. The world then keeps those of both.

namespace diorama {

/// The trait that has exactly this full name, or nullptr.
[[nodiscard]] inline const TraitInfo* trait_in_full(const Registry& registry,
                                                    std::string_view full_name) noexcept {
  const TraitInfo* trait = registry.info(registry.find_trait(full_name));
  return trait != nullptr && trait->full_name == full_name ? trait : nullptr;
}

/// The registry's version of one of the pack's traits, or nullptr.
[[nodiscard]] inline const TraitSchema* installed_version(const Registry& registry,
                                                          const Pack& pack,
                                                          const TraitSchema& trait) {
  const TraitInfo* known =
      trait_in_full(registry, pack.name.empty() ? trait.name : pack.name + ':' + trait.name);
  return known != nullptr ? known->schema.get() : nullptr;
}

/// Gives the enums in `field` the values that only `other` has, and says whether there were any.
inline bool add_lacking(FieldSchema& field, const FieldSchema& other) {
  if (field.type != other.type) return false;
  bool grew = false;
  for (const std::string& value : other.values) {
    if (field.has_value(value)) continue;
    field.values.push_back(value);
    grew = true;
  }
  for (std::size_t i = 0; i < std::min(field.fields.size(), other.fields.size()); ++i) {
    if (field.fields[i].name == other.fields[i].name) {
      grew = add_lacking(field.fields[i], other.fields[i]) || grew;
    }
  }
  return grew;
}

/// Gives a copy of a schema what only `other` has room for, and says whether it grew. Its own
/// defaults, bounds and index stand, and a new field is optional, since its code knows of none.
inline bool add_lacking(TraitSchema& trait, const TraitSchema& other) {
  bool grew = other.open && !trait.open;
  trait.open = trait.open || other.open;
  for (const FieldSchema& theirs : other.fields) {
    const auto ours = std::ranges::find(trait.fields, theirs.name, &FieldSchema::name);
    if (ours != trait.fields.end()) {
      grew = add_lacking(*ours, theirs) || grew;
    } else {
      trait.fields.emplace_back(theirs).required = false;
      grew = true;
    }
  }
  return grew;
}

/// For a pack that is to replace the registry's version: it takes nothing away.
inline void keep_what_is_installed(const Registry& registry, Pack& pack) {
  for (TraitSchema& trait : pack.traits) {
    const TraitSchema* installed = installed_version(registry, pack, trait);
    if (installed != nullptr && add_lacking(trait, *installed)) pack.from_json = true;
  }
}

/// For a file's copy of a pack: leaves in it only the traits that add to the registry's version.
inline void keep_what_is_lacking(const Registry& registry, Pack& pack) {
  std::vector<TraitSchema> lacking;
  for (TraitSchema& trait : pack.traits) {
    if (const TraitSchema* installed = installed_version(registry, pack, trait)) {
      TraitSchema wider = *installed;
      if (!add_lacking(wider, trait)) continue;
      trait = std::move(wider);
      pack.from_json = true;
    }
    lacking.push_back(std::move(trait));
  }
  pack.traits = std::move(lacking);
}

}  // namespace diorama
