#pragma once

#include <vector>

#include "diorama/registry.hpp"
#include "draft.hpp"
#include "formats/value_codec.hpp"

// Walks of a source's JSON by its schemas. They take a source that is wrong in any way, and keep
// their own stacks for one of any depth.

namespace diorama::editing {

/// Whether that is the name of the trait that has a legend.
[[nodiscard]] inline bool is_layout(const Registry& registry, std::string_view trait) noexcept {
  const Trait layout = registry.find_trait("grid:layout");
  return layout && registry.find_trait(trait) == layout;
}

/// What the layout of an entity or a prototype describes, at any depth: each is an object or a
/// prototype's name.
[[nodiscard]] inline std::vector<Json> legend_things(const Registry& registry, Json owner) {
  std::vector<Json> pending;
  for (const JsonItem& trait : items_of(owner["traits"])) {
    if (!is_layout(registry, trait.name)) continue;
    pending.push_back(trait.value["floor"]);
    for (const JsonItem& entry : items_of(trait.value["legend"])) pending.push_back(entry.value);
  }
  std::vector<Json> things;
  while (!pending.empty()) {
    const Json next = pending.back();
    pending.pop_back();
    const bool many = next.is(JsonKind::array);
    if (!many) things.push_back(next);
    for (const JsonItem& inner : items_of(many ? next : next["contents"]))
      pending.push_back(inner.value);
  }
  return things;
}

/// Calls `visit(field, value)` for each field in a `traits` object that a schema lists.
template <class Visit>
void for_each_field(const Registry& registry, Json traits, const Visit& visit) {
  for (const JsonItem& trait : items_of(traits)) {
    const Trait key = registry.find_trait(trait.name);
    for (const JsonItem& field : items_of(trait.value)) {
      if (const FieldInfo* info = registry.info(registry.find_field(key, field.name)))
        visit(*info, field.value);
    }
  }
}

[[nodiscard]] inline bool holds_items(const FieldSchema& schema) noexcept {
  return schema.type == FieldType::list || schema.type == FieldType::map;
}

/// The schema of an item or a member of a value, or nullptr.
[[nodiscard]] inline const FieldSchema* part_of(const FieldSchema& whole, std::string_view name) {
  return holds_items(whole) ? &whole.of() : whole.field(name);
}

/// Calls `visit(schema, json)` for a value and for all that is inside it.
template <class Visit>
void for_each_part(const FieldSchema& outermost, Json value, const Visit& visit) {
  for (std::vector<std::pair<const FieldSchema*, Json>> pending{{&outermost, value}};
       !pending.empty();) {
    const auto [schema, json] = pending.back();
    pending.pop_back();
    visit(*schema, json);
    for (const JsonItem& item : items_of(json)) {
      const FieldSchema* part = part_of(*schema, item.name);
      pending.emplace_back(part != nullptr ? part : &formats::any_value(), item.value);
    }
  }
}

}  // namespace diorama::editing
