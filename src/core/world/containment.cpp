#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

[[gnu::noinline]] void reset_and_place(World& world, Slot thing, Slot parent, Slot before) {
  world.journal.atomically([&] {
    world.reset_as_moved(thing);
    world.write_place(thing, parent, before);
  });
}

}  // namespace

void World::reset_as_moved(Slot thing) {
  state().for_each_trait_minding_moves(state().nodes[thing], [&](const TraitInfo& trait) {
    for (const Field key : trait.fields) {
      const FieldInfo& info = state().fields[key.index];
      if (info.schema->reset_on_move) assign(thing, info, info.schema->default_value);
    }
  });
}

void World::place(Slot thing, Slot parent, Slot before) {
  const Node& node = state().nodes[thing];
  if (!state().minds_moves(node) || node.parent == parent) [[likely]] {
    write_place(thing, parent, before);
    return;
  }
  reset_and_place(*this, thing, parent, before);
}

void World::move(Slot thing, Slot parent, Slot before) {
  if (thing == parent) fail(ErrorCode::cycle, "{} cannot hold itself", describe(thing));
  if (parent != 0 && state().encloses(thing, parent)) {
    fail(ErrorCode::cycle, "{} already holds {}", describe(thing), describe(parent));
  }
  place(thing, parent, before);
}

std::vector<Slot> World::subtree(Slot root) const {
  std::vector<Slot> slots;
  for (Slot slot = root; slot != 0; slot = state().next_within(root, slot)) slots.push_back(slot);
  return slots;
}

}  // namespace core

[[gnu::flatten]] Result<> WorldModel::move(Entity thing, Entity dest) {
  core::World& world = *world_;
  return guarded([&] {
    const core::Slot slot = world.slot(thing);
    world.move(slot, dest ? world.slot(dest) : 0, 0);
  });
}

Result<> WorldModel::move_before(Entity thing, Entity sibling) {
  core::World& world = *world_;
  return guarded([&] {
    const core::Slot slot = world.slot(thing);
    const core::Slot before = world.slot(sibling);
    const core::Node& node = world.state().nodes[before];
    if (node.parent == 0) {
      fail(ErrorCode::invalid_value, "{} is nowhere, so nothing can stand before it",
           world.describe(before));
    }
    world.move(slot, node.parent, before == slot ? node.next : before);
  });
}

Entity WorldModel::location(Entity entity) const noexcept {
  const core::Node* node = world_->state().find(entity);
  return node != nullptr ? world_->state().handle(node->parent) : Entity{};
}

Entity WorldModel::first_content(Entity entity) const noexcept { return *contents(entity).begin(); }

Entity WorldModel::next_sibling(Entity entity) const noexcept {
  const core::Node* node = world_->state().find(entity);
  return node != nullptr ? world_->state().handle(node->next) : Entity{};
}

Contents WorldModel::contents(Entity entity) const noexcept {
  Contents contents;
  const core::Node* node = world_->state().find(entity);
  contents.first_.world_ = world_.get();
  contents.first_.next_ = node != nullptr ? node->first : 0;
  ++contents.first_;
  return contents;
}

Contents::Iterator& Contents::Iterator::operator++() noexcept {
  if (next_ == 0) {
    entity_ = {};
    return *this;
  }
  const core::Node& node = world_->state().nodes[next_];
  entity_ = node.handle;
  next_ = node.next;
  return *this;
}

std::vector<Entity> Contents::to_vector() const {
  std::vector<Entity> entities;
  for (const Entity entity : *this) entities.push_back(entity);
  return entities;
}

bool WorldModel::encloses(Entity holder, Entity thing) const noexcept {
  return exists(holder) && exists(thing) &&
         world_->state().encloses(core::slot_of(holder), core::slot_of(thing));
}

Result<std::vector<Entity>> WorldModel::descendants(Entity entity) const {
  return guarded([&] {
    std::vector<Entity> inside;
    for (const core::Slot slot : world_->subtree(world_->slot(entity))) {
      if (slot != core::slot_of(entity)) inside.push_back(world_->state().handle(slot));
    }
    return inside;
  });
}

}  // namespace diorama
