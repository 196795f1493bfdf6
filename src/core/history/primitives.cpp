#include "primitives.hpp"

#include <bit>

#include "schema/schema_rules.hpp"

namespace diorama::core {
namespace {

void edit(Indexes& indexes, IndexKey key, std::uint32_t member, bool insert) {
  Postings& postings = indexes[static_cast<std::size_t>(key.index)];
  if (insert) {
    postings.insert(key.key, member);
  } else {
    postings.erase(key.key, member);
  }
}

// Takes `member` from the keys that are only in `from`, and then puts it under those only in `to`.
// Erasing goes backwards and inserting forwards, so that the opposite move is the exact reverse.
void move_between_keys(State& state, std::uint32_t member, std::span<const IndexKey> from,
                       std::span<const IndexKey> to) {
  if (from.size() + to.size() == 1) {
    return edit(state.indexes.own(), from.empty() ? to.front() : from.front(), member,
                from.empty());
  }
  if (std::ranges::equal(from, to)) return;
  Indexes& indexes = state.indexes.own();
  const auto step = [&](std::size_t number, bool forwards) {
    const bool leaving = number < from.size();
    const IndexKey key = leaving ? from[from.size() - 1 - number] : to[number - from.size()];
    const auto other = leaving ? to : from;
    if (!std::binary_search(other.begin(), other.end(), key)) {
      edit(indexes, key, member, leaving != forwards);
    }
  };
  std::size_t done = 0;
  try {
    for (; done < from.size() + to.size(); ++done) step(done, true);
  } catch (...) {
    while (done > 0) step(--done, false);
    throw;
  }
}

// Runs `flip`, which is its own inverse, and moves `member` to the keys that `gather` then finds.
template <class Gather, class Flip>
[[gnu::noinline]] void reindexed(State& state, IndexKeys& keys, std::uint32_t member,
                                 Gather&& gather, Flip&& flip) {
  keys.clear();
  gather();
  keys.divide();
  flip();
  try {
    gather();
    move_between_keys(state, member, keys.before(), keys.after());
  } catch (...) {
    flip();
    throw;
  }
}

void exchange(Cell& cell, const Node& owner, Primitive& primitive) noexcept {
  const bool was_owned = static_cast<bool>(cell.owner);
  cell.owner = primitive.owned ? owner.handle : Entity{};
  primitive.owned = was_owned;
  cell.value.swap(primitive.value);
}

void apply_existence(State& state, const Primitive& primitive) {
  const Entity handle = primitive.value.as_entity();
  const Slot slot = slot_of(handle);
  const Node bare{.handle = handle,
                  .id = std::bit_cast<Id>(primitive.word),
                  .type = primitive.subject & kLastType,
                  .traits = bit(intrinsic::trait.index)};
  Node& node = state.nodes.own(slot);
  const bool making = !node.handle;
  Columns& columns = state.columns.own();
  SlotSet& of_type = grown(columns.types, bare.type);
  of_type.toggle(slot);
  try {
    columns.ids.set(bare.id, slot, making);
  } catch (...) {
    of_type.toggle(slot);
    throw;
  }
  const std::uint32_t above_floor = slot >= state.floor ? 1 : 0;
  if (making) {
    node = bare;
    ++state.count;
    ++state.count_by_prefix[prefix_number(bare.id.prefix())];
    state.count_above_floor += above_floor;
    state.top = std::max(state.top, slot + 1);
    state.hash.add([&] { return existence_hash(state, bare); });
  } else {
    node = {};
    --state.count;
    --state.count_by_prefix[prefix_number(bare.id.prefix())];
    state.count_above_floor -= above_floor;
    if (slot + 1 == state.top) state.top -= above_floor;
    state.hash.add([&] { return 0 - existence_hash(state, bare); });
  }
}

void relink(State& state, Primitive& primitive) {
  const Slot slot = primitive.subject;
  const auto parent = static_cast<Slot>(primitive.word);
  const auto before = static_cast<Slot>(primitive.word >> kSiblingShift);
  // Every row is owned before any is written. Row 0 stands in for none, and is never written: a
  // branch here would be a guess that waits for a cache miss.
  Table<Node>& nodes = state.nodes;
  Node& node = nodes.own(slot);
  Node& new_parent = nodes.own_another(parent);
  Node& new_next = nodes.own_another(before);
  Slot after = before != 0 ? new_next.previous : new_parent.last;
  if (after == slot) after = node.previous;
  Node& new_previous = nodes.own_another(after);
  Node& old_parent = nodes.own_another(node.parent);
  Node& old_previous = nodes.own_another(node.previous);
  Node& old_next = nodes.own_another(node.next);

  primitive.word = node.parent | std::uint64_t{node.next} << kSiblingShift;
  state.hash.add([&] {
    return fact_change(node.id.word(), kParentSalt, old_parent.id.word(), new_parent.id.word());
  });
  if (node.parent != 0) {
    (node.previous != 0 ? old_previous.next : old_parent.first) = node.next;
    (node.next != 0 ? old_next.previous : old_parent.last) = node.previous;
  }
  node.parent = parent;
  node.previous = after;
  node.next = before;
  if (parent != 0) {
    (after != 0 ? new_previous.next : new_parent.first) = slot;
    (before != 0 ? new_next.previous : new_parent.last) = slot;
  }
}

void toggle_later_trait(Columns& columns, Node& node, std::uint32_t trait) {
  static_assert(kMostDefinitions <= std::size_t{kFanOut} * kFanOut);
  const Slot slot = slot_of(node.handle);
  std::uint64_t& word = grown(columns.later_traits, trait / kFanOut).own(slot);
  std::uint64_t& tables = columns.later_traits.front().own(slot);
  grown(columns.traits, trait).toggle(slot);
  word ^= bit(trait);
  tables = word != 0 ? tables | bit(trait / kFanOut) : tables & ~bit(trait / kFanOut);
  std::uint64_t classes = 0;
  for_each_bit(tables, [&](std::uint32_t table) { classes |= columns.later_traits[table][slot]; });
  for (unsigned half = kFanOut / 2; half >= kLaterTraitClasses; half /= 2)
    classes |= classes >> half;
  node.later_traits = static_cast<std::uint8_t>(classes);
}

void toggle_trait(State& state, Slot slot, std::uint32_t trait) {
  Node& node = state.nodes.own(slot);
  Columns& columns = state.columns.own();
  if (trait >= kFanOut) return toggle_later_trait(columns, node, trait);
  grown(columns.traits, trait).toggle(slot);
  node.traits ^= bit(trait);
}

void apply_trait(State& state, const Primitive& primitive, IndexKeys& keys) {
  const Slot slot = primitive.subject;
  const TraitInfo& trait = state.traits[static_cast<std::size_t>(primitive.word)];
  const auto flip = [&] { toggle_trait(state, slot, trait.key.index); };
  if (trait.watched) state.unreviewed.insert(slot);
  if (trait.index_fields.empty() && trait.key.index != kIdentityTrait) {
    flip();
  } else {
    reindexed(
        state, keys, slot, [&] { keys.add_trait(state, slot, trait); }, flip);
  }
  state.hash.add([&] {
    const Node& node = state.nodes[slot];
    const std::uint64_t part = state.prototype(slot) == nullptr
                                   ? having_hash(node, trait)
                                   : held_trait_hash(state, slot, trait);
    return state.has(node, trait.key.index) ? part : 0 - part;
  });
}

void exchange_any_value(State& state, const FieldInfo& field, Cell& cell, Primitive& primitive,
                        IndexKeys& keys) {
  const Slot slot = primitive.subject;
  const Node& node = state.nodes[slot];
  if (field.watched) state.unreviewed.insert(slot);
  const Value* inherited = cell.owner && primitive.owned ? nullptr : &state.inherited(slot, field);
  const Value& from = cell.owner ? cell.value : *inherited;
  const Value& to = primitive.owned ? primitive.value : *inherited;
  const std::uint64_t change =
      !state.hash.is_kept() || field.schema->unhashed
          ? 0
          : fact_change(node.id.word(), field.salt, digest(state, from), digest(state, to));
  const auto flip = [&] { exchange(cell, node, primitive); };
  if (field.indexed || (affects_name(state, slot, field) && field.refers)) {
    reindexed(
        state, keys, slot, [&] { keys.add_field(state, slot, field); }, flip);
  } else if (affects_name(state, slot, field)) {
    reindexed(
        state, keys, slot, [&] { keys.add_name(state, slot); }, flip);
  } else {
    if (indexes_contents(field)) {
      keys.clear();
      keys.add_contained(field, from, static_cast<bool>(cell.owner));
      keys.divide();
      keys.add_contained(field, to, primitive.owned);
      if (!keys.empty()) move_between_keys(state, slot, keys.before(), keys.after());
    }
    flip();
  }
  state.hash.add([&] { return change; });
}

void apply_prototype(State& state, Primitive& primitive, IndexKeys& keys) {
  const Slot slot = primitive.subject;
  Cell& cell = state.columns.own().prototypes.cells.own(slot);
  state.for_each_trait(state.nodes[slot], [&](const TraitInfo& trait) {
    if (trait.watched) state.unreviewed.insert(slot);
  });
  const std::uint64_t before = state.hash.is_kept() ? traits_hash(state, slot) : 0;
  reindexed(
      state, keys, slot, [&] { keys.add_entity(state, slot); },
      [&] { exchange(cell, state.nodes[slot], primitive); });
  state.hash.add([&] { return traits_hash(state, slot) - before; });
}

void apply_variable(State& state, Primitive& primitive, IndexKeys& keys) {
  const std::uint32_t symbol = primitive.subject;
  Variables::Row& row = state.variables.own().rows.own(symbol);
  const auto flip = [&] {
    row.value.swap(primitive.value);
    std::swap(row.changed, primitive.owned);
    primitive.word = std::exchange(row.revision, static_cast<std::uint32_t>(primitive.word));
  };
  if (is_scalar(row.value) && is_scalar(primitive.value)) {
    flip();
  } else {
    reindexed(
        state, keys, symbol, [&] { keys.add_variable(state, symbol); }, flip);
  }
  state.hash.add([&] { return variable_hash(state, symbol, digest(state, primitive.value)); });
}

void apply_registry(State& state, Primitive& primitive) noexcept {
  const auto& pair = *ValueAccess::pinned<RegistryChange>(primitive.value);
  state.set_registry(primitive.owned ? pair.after : pair.before);
  primitive.owned = !primitive.owned;
}

}  // namespace

void apply_place(State& state, Primitive& primitive, IndexKeys& keys) {
  const Slot slot = primitive.subject;
  if (!state.minds_moves(state.nodes[slot])) [[likely]] {
    relink(state, primitive);
    return;
  }
  reindexed(
      state, keys, slot, [&] { keys.add_place(state, slot); }, [&] { relink(state, primitive); });
}

void apply_field(State& state, Primitive& primitive, IndexKeys& keys) {
  const FieldInfo& field = state.fields[static_cast<std::size_t>(primitive.word)];
  Column& column = grown(state.columns.own().fields, static_cast<std::size_t>(primitive.word));
  Cell& cell = column.cells.own(primitive.subject);
  if (primitive.owned && is_plain_exchange(field, cell, primitive.value)) [[likely]] {
    return exchange_scalars(state, field, cell, primitive);
  }
  column.check = field.key.check;
  exchange_any_value(state, field, cell, primitive, keys);
}

void apply_counter(State& state, Primitive& primitive) noexcept {
  primitive.word =
      std::exchange(state.counters[primitive.subject], static_cast<std::uint32_t>(primitive.word));
}

void apply(State& state, Primitive& primitive, IndexKeys& scratch) {
  switch (primitive.kind) {
    case Primitive::Kind::existence:
      return apply_existence(state, primitive);
    case Primitive::Kind::counter:
      return apply_counter(state, primitive);
    case Primitive::Kind::place:
      return apply_place(state, primitive, scratch);
    case Primitive::Kind::trait:
      return apply_trait(state, primitive, scratch);
    case Primitive::Kind::field:
      return apply_field(state, primitive, scratch);
    case Primitive::Kind::prototype:
      return apply_prototype(state, primitive, scratch);
    case Primitive::Kind::variable:
      return apply_variable(state, primitive, scratch);
    case Primitive::Kind::registry:
      return apply_registry(state, primitive);
  }
}

}  // namespace diorama::core
