#include <algorithm>
#include <bit>

#include "diorama/references.hpp"
#include "schema/registry_access.hpp"
#include "schema/trait_values.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

void put_in_order(const State& state, Index index, std::vector<std::uint32_t>& members) {
  std::ranges::sort(members, {}, [&](std::uint32_t member) {
    return index == Index::references ? state.handle(member).bits : member;
  });
  members.erase(std::unique(members.begin(), members.end()), members.end());
}

// The index members that refer to any of the removed entities, each once and in a defined order.
std::vector<std::uint32_t> referring(const State& state, Index index, std::uint32_t field,
                                     std::span<const Slot> doomed) {
  std::vector<std::uint32_t> members;
  for (const Slot slot : doomed) {
    state.index(index).for_each(reference_key(slot, field),
                                [&](std::uint32_t member) { members.push_back(member); });
  }
  put_in_order(state, index, members);
  return members;
}

// The entities whose fields name any of `doomed`, which is sorted. It scans the smaller side, so
// that a large removal does not cost entities times fields.
std::vector<Slot> holders_naming(const State& state, const FieldInfo& field,
                                 std::span<const Slot> doomed) {
  const SlotSet& holders = state.holders(field.trait.index);
  if (field.trait == intrinsic::trait || holders.size() >= doomed.size()) {
    return referring(state, Index::references, field.key.index, doomed);
  }
  std::vector<Slot> naming;
  holders.for_each_slot([&](Slot holder) {
    bool names = false;
    for_each_entity(state.value(holder, field.key.index), [&](Entity entity) {
      names = names || std::ranges::binary_search(doomed, slot_of(entity));
    });
    if (names) naming.push_back(holder);
  });
  put_in_order(state, Index::references, naming);
  return naming;
}

// Each value is rewritten once, however many of the doomed it names.
void clear_references(World& world, std::vector<Slot> doomed) {
  const State& state = world.state();
  std::ranges::sort(doomed);
  const std::function<Entity(Entity)> survivor = [&](Entity entity) {
    return std::ranges::binary_search(doomed, slot_of(entity)) ? Entity{} : entity;
  };
  for (const Field field : RegistryAccess::referring_fields(world.registry())) {
    const FieldSchema& schema = *world.field(field).schema;
    for (const Slot holder : holders_naming(state, world.field(field), doomed)) {
      Value kept = replace_entities(schema, state.value(holder, field.index), survivor);
      world.write_field(holder, field, tidy_intrinsic(field, std::move(kept)));
    }
  }
  for (const std::uint32_t symbol : referring(state, Index::variable_references, 0, doomed)) {
    world.write_variable(symbol, replace_entities(any_schema(), state.variable(symbol), survivor));
  }
}

void refuse_if_player(const World& world, Slot slot, Removal removal) {
  const Slot player = slot_of(world.state().variable(kPlayerVariable).as_entity());
  if (player == slot) {
    fail(ErrorCode::invalid_value, "{} is the player, so cannot be removed", world.describe(slot));
  }
  if (player != 0 && removal == Removal::with_contents && world.state().encloses(slot, player)) {
    fail(ErrorCode::invalid_value, "{} cannot be removed with the player, {}, inside it",
         world.describe(slot), world.describe(player));
  }
}

}  // namespace
}  // namespace core

Result<> WorldModel::remove(Entity entity, Removal removal) {
  core::World& world = *world_;
  return world.change([&] {
    const core::Table<core::Node>& nodes = world.state().nodes;
    const core::Slot root = world.slot(entity);
    core::refuse_if_player(world, root, removal);
    // The contents are known to lie beside the root, so they need no check for loops.
    const core::Slot parent = nodes[root].parent;
    while (removal == Removal::spill && nodes[root].first != 0) {
      world.place(nodes[root].first, parent, parent != 0 ? root : 0);
    }
    const std::vector<core::Slot> doomed = world.subtree(root);
    for (const core::Slot slot : doomed) world.strip(slot);
    core::clear_references(world, doomed);
    for (auto slot = doomed.rbegin(); slot != doomed.rend(); ++slot) {
      if (nodes[*slot].parent != 0) world.write_place(*slot, 0, 0);
      const core::Node& node = nodes[*slot];
      world.journal.write({core::Primitive::Kind::existence, false, node.type,
                           std::bit_cast<std::uint64_t>(node.id), node.handle});
    }
  });
}

}  // namespace diorama
