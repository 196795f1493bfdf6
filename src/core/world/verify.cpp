#include <algorithm>

#include "schema/trait_values.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

void require(bool holds, std::string_view what) {
  if (!holds) fail(ErrorCode::corrupt, "{} is wrong", what);
}

void verify_contents(const State& state, const Node& parent) {
  Slot last = 0;
  std::uint32_t steps = 0;
  for (Slot slot = parent.first; slot != 0; last = slot, slot = state.nodes[slot].next) {
    const Node& child = state.nodes[slot];
    require(child.handle && child.parent == slot_of(parent.handle), "a content's parent");
    require(child.previous == last && ++steps < state.count, "a link of siblings");
  }
  require(parent.last == last, "the link to the last content");
}

// Whatever is in a loop, or is missing from its parent's contents, is below no root.
void verify_tree(const State& state) {
  state.for_each_node([&](const Node& node) { verify_contents(state, node); });
  std::uint32_t reached = 0;
  state.for_each_node([&](const Node& node) {
    if (node.parent != 0) return;
    require(node.next == 0 && node.previous == 0, "a link of an entity that is nowhere");
    const Slot root = slot_of(node.handle);
    for (Slot slot = root; slot != 0; slot = state.next_within(root, slot)) ++reached;
  });
  require(reached == state.count, "the containment tree");
}

void verify_slots(const State& state) {
  std::uint32_t count = 0;
  std::uint32_t above_floor = 0;
  std::array<std::uint32_t, kPrefixes> by_prefix{};
  Entity earlier;
  state.for_each_node([&](const Node& node) {
    const Slot slot = slot_of(node.handle);
    ++count;
    ++by_prefix.at(prefix_number(node.id.prefix()));
    above_floor += slot >= state.floor ? 1 : 0;
    require(state.find(node.handle) == &node && slot < state.top, "a handle");
    require(state.reuse_cursor != 0 || earlier < node.handle, "the order of slots");
    require(node.id.number() <= state.counters.at(prefix_number(node.id.prefix())),
            "an ID counter");
    require(state.columns->types.at(node.type).contains(slot), "the index of types");
    earlier = node.handle;
  });
  require(count == state.count && above_floor == state.count_above_floor, "the count of entities");
  require(by_prefix == state.count_by_prefix, "the count of a prefix's entities");
  for (const SlotSet& of_type : state.columns->types) count -= of_type.size();
  require(count == 0, "the index of types");
}

void verify_traits(const World& world) {
  const State& state = world.state();
  std::size_t held = 0;
  std::size_t owned = 0;
  state.for_each_node([&](const Node& node) {
    const Slot slot = slot_of(node.handle);
    state.for_each_trait(node, [&](const TraitInfo& trait) {
      if (trait.key != intrinsic::trait) {
        require(state.holders(trait.key.index).contains(slot), "the index of traits");
        ++held;
      }
      for_each_field(trait, [&](Field key) {
        const Value* own = state.own_value(slot, key.index);
        if (own == nullptr) return;
        ++owned;
        require(
            stored_form(world.registry(), world.field(key), *own, world.validation(true)) == *own,
            "a stored value's form");
      });
    });
    for (const Field unique : {intrinsic::key, intrinsic::uuid}) {
      world.check_unique(slot, unique, state.value(slot, unique.index).as_string());
    }
  });
  for (const SlotSet& holders : state.columns->traits) held -= holders.size();
  require(held == 0, "the index of traits");
  for (const Column& column : state.columns->fields) {
    column.cells.pages().for_each([&](std::uint32_t number, const auto& page) {
      for (std::uint32_t i = 0; i < kFanOut; ++i) {
        if (!page[i].owner) continue;
        const Node& node = state.nodes[number * kFanOut + i];
        require(page[i].owner == node.handle, "a stored value's owner");
        --owned;
      }
    });
  }
  require(owned == 0, "the set of stored values");
}

void verify_indexes(const World& world) {
  const State& state = world.state();
  std::array<std::size_t, kIndexCount> sizes{};
  const auto expect = [&](IndexKey key, std::uint32_t member) {
    require(state.index(key.index).contains(key.key, member), "an index");
    ++sizes.at(static_cast<std::size_t>(key.index));
  };
  IndexKeys keys;
  state.for_each_node([&](const Node& node) {
    const Slot slot = slot_of(node.handle);
    require(world.find_id(node.id) == slot, "the index of IDs");
    keys.clear();
    keys.add_entity(state, slot);
    for (const IndexKey key : keys.after()) expect(key, slot);
  });
  for (std::uint32_t symbol = 1; symbol <= state.variables->names.last(); ++symbol) {
    (void)conform(any_schema(), state.variable(symbol), world.validation(true), {nullptr, "state"});
    keys.clear();
    keys.add_variable(state, symbol);
    for (const IndexKey key : keys.after()) expect(key, symbol);
  }
  require(state.columns->ids.size() == state.count, "the index of IDs");
  require(std::ranges::equal(sizes, *state.indexes, {}, {}, &Postings::size), "an index's size");
}

}  // namespace
}  // namespace core

Result<> WorldModel::verify() const {
  return guarded([&] {
    try {
      core::verify_slots(world_->state());
      core::verify_tree(world_->state());
      core::verify_traits(*world_);
      core::verify_indexes(*world_);
      core::require(core::full_hash(world_->state()) == hash(), "the state hash");
    } catch (const Error& error) {
      if (error.code() == ErrorCode::out_of_memory) throw;
      fail(ErrorCode::corrupt, "the world is corrupt: {}", error.message());
    }
  });
}

}  // namespace diorama
