#include "state_hash.hpp"

namespace diorama::core {
namespace {

constexpr std::uint64_t kTypeSalt = mix(2);
constexpr std::uint64_t kPrototypeSalt = mix(3);
constexpr std::uint64_t kVariableSalt = mix(4);

// Remembered in the value, so that all the instances which share one pay for it once. Not if it
// holds an entity, whose ID only the state knows.
std::uint64_t remembered_digest(const State& state, const Value& value, bool& refers) noexcept {
  if (is_scalar(value)) return scalar_digest(value);
  const std::uint64_t of_kind = static_cast<std::uint64_t>(value.kind()) * kGoldenGamma;
  if (const Entity entity = value.as_entity()) {
    refers = true;
    return state.nodes[slot_of(entity)].id.word() + of_kind;
  }
  ValueAccess::Memo* memo = ValueAccess::memo(value);
  if (const auto known = memo != nullptr ? memo->digest.load(std::memory_order_relaxed) : 0) {
    return known;
  }
  bool part_refers = false;
  std::uint64_t sum = value.kind() == Value::Kind::string ? digest_text(value.as_string()) : 1;
  for (const Value& item : value.items()) {
    sum = chain(sum, remembered_digest(state, item, part_refers));
  }
  for (const Member& member : value.members()) {
    sum = chain(sum + digest_text(member.name()),
                remembered_digest(state, member.value, part_refers));
  }
  if (memo != nullptr && !part_refers) memo->digest.store(sum + of_kind, std::memory_order_relaxed);
  refers = refers || part_refers;
  return sum + of_kind;
}

}  // namespace

std::uint64_t composite_digest(const State& state, const Value& value) noexcept {
  bool refers = false;
  return remembered_digest(state, value, refers);
}

std::uint64_t existence_hash(const State& state, const Node& node) noexcept {
  return fact_change(node.id.word(), kTypeSalt, 0, digest_text(state.type_name(node)));
}

std::uint64_t held_trait_hash(const State& state, Slot slot, const TraitInfo& trait) noexcept {
  const Node& node = state.nodes[slot];
  const std::uint64_t subject = node.id.word();
  std::uint64_t sum = having_hash(node, trait);
  const Prototype* prototype = state.prototype(slot);
  const auto add = [&](Field key) {
    const FieldInfo& field = state.fields[key.index];
    const Value* value = state.own_value(slot, key.index);
    if (value == nullptr && prototype != nullptr) value = prototype->find(key);
    if (value == nullptr || field.schema->unhashed) return;
    sum += fact_change(subject, field.salt, digest(state, field.schema->default_value),
                       digest(state, *value));
  };
  for (const Field field : trait.fields) add(field);
  if (trait.extras) add(trait.extras);
  return sum;
}

std::uint64_t traits_hash(const State& state, Slot slot) noexcept {
  const Node& node = state.nodes[slot];
  const Prototype* prototype = state.prototype(slot);
  std::uint64_t sum = 0;
  if (prototype != nullptr) {
    sum = fact_change(node.id.word(), kPrototypeSalt, 0, digest_text(prototype->ref));
  }
  state.for_each_trait(node,
                       [&](const TraitInfo& trait) { sum += held_trait_hash(state, slot, trait); });
  return sum;
}

std::uint64_t variable_hash(const State& state, std::uint32_t symbol,
                            std::uint64_t before) noexcept {
  return fact_change(state.variables->names.digest(symbol), kVariableSalt, before,
                     digest(state, state.variable(symbol)));
}

std::uint64_t full_hash(const State& state) noexcept {
  std::uint64_t sum = 0;
  state.for_each_node([&](const Node& node) {
    sum += existence_hash(state, node) + traits_hash(state, slot_of(node.handle)) +
           fact_change(node.id.word(), kParentSalt, 0, state.nodes[node.parent].id.word());
  });
  for (std::uint32_t symbol = 1; symbol <= state.variables->names.last(); ++symbol) {
    sum += variable_hash(state, symbol);
  }
  return sum;
}

// It is kept for as many writes as it takes to pay for working it out again.
std::uint64_t state_hash(const State& state) noexcept {
  constexpr std::uint64_t kWritesForEachItem = 16;
  constexpr std::uint64_t kFewestItems = 256;
  const std::uint64_t items = kFewestItems + state.count + state.variables->names.last();
  return state.hash.get(kWritesForEachItem * items, [&] { return full_hash(state); });
}

}  // namespace diorama::core
