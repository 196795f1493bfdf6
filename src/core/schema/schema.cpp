#include "diorama/schema.hpp"

#include <algorithm>
#include <array>

#include "diorama/text.hpp"
#include "name_search.hpp"

namespace diorama {
namespace {

constexpr std::array<std::string_view, 11> kFieldTypeNames{
    "bool", "int", "float", "string", "enum", "entity", "list", "map", "record", "json", "proto"};

std::string_view name_in(const FieldSchema& field) noexcept { return field.name; }
std::string_view name_in(const std::string& value) noexcept { return value; }
std::string_view name_in(const std::pair<std::string, std::string>& synonym) noexcept {
  return synonym.first;
}

}  // namespace

template <class Item>
void NameSearch::sort(NameOrder& order, const std::vector<Item>& items) {
  constexpr std::size_t kQuickerToScan = 24;
  if (items.size() <= kQuickerToScan) return;
  std::vector<std::pair<std::string_view, std::uint16_t>> names;
  names.reserve(items.size());
  for (const Item& item : items) {
    names.emplace_back(name_in(item), static_cast<std::uint16_t>(names.size()));
  }
  std::ranges::sort(names);
  order.positions_.clear();
  for (const auto& [name, position] : names) order.positions_.push_back(position);
}

template <class Item>
const Item* NameSearch::find(const NameOrder& order, const std::vector<Item>& items,
                             std::string_view name) noexcept {
  const std::vector<std::uint16_t>& sorted = order.positions_;
  if (sorted.empty()) {
    for (const Item& item : items) {
      if (name_in(item) == name) return &item;
    }
    return nullptr;
  }
  const auto found = std::partition_point(
      sorted.begin(), sorted.end(), [&](std::uint16_t at) { return name_in(items[at]) < name; });
  return found != sorted.end() && name_in(items[*found]) == name ? &items[*found] : nullptr;
}

// A field has only one of these lists, so one order serves.
void NameSearch::prepare(FieldSchema& field) {
  if (field.type == FieldType::record) sort(field.order, field.fields);
  if (field.type == FieldType::enumeration) sort(field.order, field.values);
  if (field.type == FieldType::map) sort(field.order, field.key_synonyms);
}

void NameSearch::prepare(TraitSchema& trait) { sort(trait.order, trait.fields); }

std::string_view to_string(FieldType type) noexcept {
  const auto index = static_cast<std::size_t>(type);
  return index < kFieldTypeNames.size() ? kFieldTypeNames[index] : "unknown";
}

std::optional<FieldType> parse_field_type(std::string_view word) noexcept {
  for (std::size_t index = 0; index < kFieldTypeNames.size(); ++index) {
    if (kFieldTypeNames[index] == word) return static_cast<FieldType>(index);
  }
  return std::nullopt;
}

const FieldSchema* FieldSchema::field(std::string_view field_name) const noexcept {
  return type == FieldType::record ? NameSearch::find(order, fields, field_name) : nullptr;
}

bool FieldSchema::has_value(std::string_view value) const noexcept {
  return type == FieldType::enumeration && NameSearch::find(order, values, value) != nullptr;
}

std::string FieldSchema::stored_key(std::string_view key) const {
  if (key_synonyms.empty()) return std::string(key);
  const std::string word(trim(fold(key)));
  const auto* synonym = NameSearch::find(order, key_synonyms, word);
  return synonym != nullptr ? synonym->second : word;
}

const FieldSchema* TraitSchema::field(std::string_view field_name) const noexcept {
  return NameSearch::find(order, fields, field_name);
}

}  // namespace diorama
