#include "index_keys.hpp"

#include <algorithm>

namespace diorama::core {
namespace {

std::span<const IndexKey> distinct(std::span<IndexKey> keys) noexcept {
  if (keys.size() < 2) return keys;
  std::ranges::sort(keys);
  return {keys.begin(), std::unique(keys.begin(), keys.end())};
}

bool are_few(std::span<const Value> tags) noexcept {
  constexpr std::size_t kMostTags = 16;
  constexpr std::size_t kLongestTag = 255;
  const auto is_short = [](const Value& tag) { return tag.as_string().size() <= kLongestTag; };
  return tags.size() <= kMostTags && std::ranges::all_of(tags, is_short);
}

}  // namespace

std::span<const IndexKey> IndexKeys::before() noexcept {
  return distinct(std::span(keys_).first(before_));
}

std::span<const IndexKey> IndexKeys::after() noexcept {
  return distinct(std::span(keys_).subspan(before_));
}

void IndexKeys::add_name(const State& state, Slot slot) {
  const Value& name = state.name_value(slot);
  if (name.as_string().empty()) return;
  ValueAccess::Memo* memo = ValueAccess::memo(name);
  std::uint64_t key = memo != nullptr ? memo->name_key.load(std::memory_order_relaxed) : 0;
  if (key == 0) {
    key = case_folder_.key(name.as_string());
    if (memo != nullptr) memo->name_key.store(key, std::memory_order_relaxed);
  }
  keys_.push_back({Index::names, key});
}

void IndexKeys::add_values(const State& state, Slot slot, const TraitInfo& trait) {
  if (trait.index_fields.empty() || !state.has(state.nodes[slot], trait.key.index)) return;
  const auto value_at = [&](std::size_t i) -> const Value& {
    return state.value(slot, trait.index_fields[i].index);
  };
  keys_.push_back({Index::values, values_key(state, trait, state.nodes[slot].parent, value_at)});
}

void IndexKeys::add_references(const Value& value, Index index, std::uint32_t field) {
  const auto look_in = [&](const Value& part) {
    if (const Entity target = part.as_entity()) {
      keys_.push_back({index, reference_key(slot_of(target), field)});
    } else if (part.kind() > Value::Kind::string) {
      add_references(part, index, field);
    }
  };
  if (value.as_entity()) look_in(value);
  for (const Value& item : value.items()) look_in(item);
  for (const Member& member : value.members()) look_in(member.value);
}

void IndexKeys::add_contained(const FieldInfo& field, const Value& value, bool own) {
  const auto add_text = [&](const Value& text) {
    if (text.as_string().empty()) return;
    keys_.push_back({Index::texts, text_key(field.key, text.as_string())});
  };
  if (field.refers) {
    // Neither a prototype nor a default holds an entity.
    if (own) add_references(value, Index::references, field.key.index);
  } else if (field.key == intrinsic::key || field.key == intrinsic::uuid) {
    add_text(value);
  } else if (own || are_few(value.items())) {
    std::ranges::for_each(value.items(), add_text);
  } else {
    keys_.push_back({Index::texts, many_tags_key()});
  }
}

void IndexKeys::add_contained(const State& state, Slot slot, const FieldInfo& field) {
  if (!indexes_contents(field)) return;
  const Value* own = state.own_value(slot, field.key.index);
  add_contained(field, own != nullptr ? *own : state.inherited(slot, field), own != nullptr);
}

void IndexKeys::add_field(const State& state, Slot slot, const FieldInfo& field) {
  if (affects_name(state, slot, field)) add_name(state, slot);
  if (field.indexed) add_values(state, slot, state.traits[field.trait.index]);
  add_contained(state, slot, field);
}

void IndexKeys::add_trait(const State& state, Slot slot, const TraitInfo& trait) {
  if (trait.key.index == kIdentityTrait) add_name(state, slot);
  add_values(state, slot, trait);
}

void IndexKeys::add_place(const State& state, Slot slot) {
  state.for_each_trait_minding_moves(state.nodes[slot], [&](const TraitInfo& trait) {
    if (is_indexed_within_parent(trait)) add_values(state, slot, trait);
  });
}

void IndexKeys::add_entity(const State& state, Slot slot) {
  add_name(state, slot);
  const Prototype* prototype = state.prototype(slot);
  if (prototype != nullptr && prototype->single_instance) {
    keys_.push_back({Index::texts, instance_key(prototype->ref)});
  }
  const auto add = [&](Field field) { add_contained(state, slot, state.fields[field.index]); };
  state.for_each_trait(state.nodes[slot], [&](const TraitInfo& trait) {
    add_values(state, slot, trait);
    for (const Field field : trait.fields) add(field);
    if (trait.extras) add(trait.extras);
  });
}

void IndexKeys::add_variable(const State& state, std::uint32_t symbol) {
  add_references(state.variable(symbol), Index::variable_references, 0);
}

}  // namespace diorama::core
