#pragma once

#include "diorama/schema.hpp"

namespace diorama {

/// Fills in and reads a schema's `NameOrder`.
struct NameSearch {
  /// The schema's names must not change afterwards, and are at most `core::kMostParts`.
  static void prepare(FieldSchema& field);
  static void prepare(TraitSchema& trait);

 private:
  friend struct FieldSchema;
  friend struct TraitSchema;

  template <class Item>
  static void sort(NameOrder& order, const std::vector<Item>& items);
  template <class Item>
  static const Item* find(const NameOrder& order, const std::vector<Item>& items,
                          std::string_view name) noexcept;
};

}  // namespace diorama
