#include <unordered_map>

#include "diorama/references.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

void copy_traits(World& world, Slot original, Slot copy,
                 const std::function<Entity(Entity)>& counterpart) {
  const State& state = world.state();
  if (const Value* pin = state.columns->prototypes.find(original))
    world.write_prototype(copy, *pin);
  state.for_each_trait(state.nodes[original], [&](const TraitInfo& trait) {
    if (trait.key != intrinsic::trait) world.write_trait(copy, trait.key);
    for_each_field(trait, [&](Field key) {
      const Value* own = state.own_value(original, key.index);
      if (own == nullptr || key == intrinsic::key || key == intrinsic::uuid) return;
      const FieldInfo& field = world.field(key);
      world.write_field(copy, key,
                        field.refers ? replace_entities(*field.schema, *own, counterpart) : *own);
    });
  });
}

}  // namespace
}  // namespace core

Result<Entity> WorldModel::clone(Entity entity) {
  core::World& world = *world_;
  return world.change([&] {
    const core::State& state = world.state();
    const std::vector<core::Slot> originals = world.subtree(world.slot(entity));
    std::unordered_map<Entity, Entity> copies;
    const std::function<Entity(Entity)> counterpart = [&](Entity other) {
      const auto found = copies.find(other);
      return found != copies.end() ? found->second : other;
    };
    for (const core::Slot slot : originals) {
      const core::Node node = state.nodes[slot];
      const Entity parent =
          node.handle == entity ? Entity{} : counterpart(state.handle(node.parent));
      const std::string type(state.type_name(node));
      copies.emplace(node.handle, world.create({.type = type, .parent = parent}));
    }
    for (const core::Slot slot : originals) {
      core::copy_traits(world, slot, core::slot_of(counterpart(state.handle(slot))), counterpart);
    }
    // The copy does not stand where the original does, so it is as if it had been moved.
    if (location(entity)) world.reset_as_moved(core::slot_of(counterpart(entity)));
    return counterpart(entity);
  });
}

}  // namespace diorama
