#include "diorama/loader.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "schema/trait_values.hpp"
#include "world_core.hpp"

namespace diorama {
namespace {

using core::Slot;
using core::World;

// Follows parents from each placed entity, and stops at any from which the way up is known to end.
void refuse_loops(const World& world, std::span<const Loader::Placement> placements) {
  std::unordered_map<Slot, Slot> walk_of;
  for (const Loader::Placement& placement : placements) {
    if (placement.contents.empty()) continue;
    const Slot start = core::slot_of(placement.parent);
    for (Slot slot = start; slot != 0; slot = world.state().nodes[slot].parent) {
      const auto [walk, first_visit] = walk_of.try_emplace(slot, start);
      if (first_visit) continue;
      if (walk->second != start) break;
      fail(ErrorCode::cycle, "{} would be inside itself", world.describe(slot));
    }
  }
}

void refuse_twice_placed(const World& world, std::span<const Loader::Placement> placements) {
  std::vector<Slot> parents;
  std::vector<Slot> things;
  for (const Loader::Placement& placement : placements) {
    parents.push_back(world.slot(placement.parent));
    for (const Entity thing : placement.contents) {
      things.push_back(world.slot(thing));
      if (thing == placement.parent) {
        fail(ErrorCode::cycle, "{} cannot hold itself", world.describe(things.back()));
      }
    }
  }
  for (std::vector<Slot>* slots : {&parents, &things}) {
    std::ranges::sort(*slots);
    if (const auto twice = std::ranges::adjacent_find(*slots); twice != slots->end()) {
      fail(ErrorCode::invalid_value, "{} {}", world.describe(*twice),
           slots == &things ? "is in two places" : "is given contents twice");
    }
  }
}

}  // namespace

Result<> Loader::reserve_key(std::string_view key) {
  return guarded([&] {
    if (is_id(key, IdStyle::wide)) reserved_keys_.emplace(key);
  });
}

Result<Entity> Loader::create(const EntityDef& def, std::string_view id) {
  World& world = World::of(world_);
  return world.change([&] {
    return world.create(def, {id, reserved_keys_.empty() ? nullptr : &reserved_keys_, true});
  });
}

Result<> Loader::revive(Entity entity) {
  World& world = World::of(world_);
  return world.change([&] {
    const core::Node* node = world.settings->baseline->find(entity);
    if (node == nullptr) fail(ErrorCode::not_found, "the story did not open with that entity");
    world.journal.write({core::Primitive::Kind::existence, false, node->type,
                         std::bit_cast<std::uint64_t>(world.claim_id(node->id.text())), entity});
  });
}

Result<> Loader::set_prototype(Entity entity, std::shared_ptr<const Prototype> version) {
  World& world = World::of(world_);
  return guarded([&] {
    const Slot slot = world.slot(entity);
    if (world.state().prototype(slot) == version.get()) return;
    world.write_prototype(slot, version ? world.pin(std::move(version)) : Value());
  });
}

std::uint32_t Loader::counter(const WorldModel& world, char prefix) noexcept {
  if (!core::is_prefix(prefix)) return 0;
  return World::of(world).state().counters[core::prefix_number(prefix)];
}

Result<> Loader::raise_counter(char prefix, std::uint64_t last) {
  World& world = World::of(world_);
  return guarded([&] {
    if (!core::is_prefix(prefix) || last > core::Id::kLastNumber) {
      fail(ErrorCode::invalid_value, "an ID counter needs a letter, and a number up to {}",
           core::Id::kLastNumber);
    }
    if (last <= counter(world_, prefix)) return;
    world.journal.write({core::Primitive::Kind::counter, false, core::prefix_number(prefix), last});
  });
}

Result<> Loader::set_counter(char prefix, std::uint64_t last) {
  World& world = World::of(world_);
  return guarded([&] {
    must(raise_counter(prefix, last));
    if (last == counter(world_, prefix)) return;
    world.state().for_each_node([&](const core::Node& node) {
      if (node.id.prefix() != prefix || node.id.number() <= last) return;
      fail(ErrorCode::conflict, "an ID counter cannot go below {}",
           world.describe(core::slot_of(node.handle)));
    });
    world.journal.write({core::Primitive::Kind::counter, false, core::prefix_number(prefix), last});
  });
}

void Loader::widen_ids_if_exceeded() noexcept {
  if (std::ranges::max(World::of(world_).state().count_by_prefix) > kClassicIds) world_.widen_ids();
}

Result<> Loader::arrange(std::span<const Placement> placements) {
  World& world = World::of(world_);
  return world.change([&] {
    const core::Table<core::Node>& nodes = world.state().nodes;
    refuse_twice_placed(world, placements);
    for (const Placement& placement : placements) {
      const Slot parent = core::slot_of(placement.parent);
      // What already stands in the right order at the front is left alone.
      auto thing = placement.contents.begin();
      Slot next = nodes[parent].first;
      for (; thing != placement.contents.end() && core::slot_of(*thing) == next; ++thing) {
        next = nodes[next].next;
      }
      while (next != 0) world.write_place(std::exchange(next, nodes[next].next), 0, 0);
      for (; thing != placement.contents.end(); ++thing) {
        world.write_place(core::slot_of(*thing), parent, 0);
      }
    }
    refuse_loops(world, placements);
  });
}

// All go into the first, which is then removed with its contents.
Result<> Loader::remove(std::span<const Entity> entities) {
  return World::of(world_).change([&] {
    if (entities.empty()) return;
    std::vector<Placement> placements;
    for (const Entity entity : entities) placements.push_back({entity, {}});
    must(world_.move(entities.front(), {}));
    placements.front().contents.assign(entities.begin() + 1, entities.end());
    must(arrange(placements));
    must(world_.remove(entities.front()));
  });
}

Result<> Loader::put(Entity entity, Trait trait, std::span<const FieldValue> values,
                     Checking checking) {
  World& world = World::of(world_);
  return world.change([&] {
    world.put(world.slot(entity), world.trait(trait), values,
              checking == Checking::as_stored ? World::Fill::stored : World::Fill::inherited);
  });
}

Result<> Loader::drop(Entity entity, Trait trait) {
  World& world = World::of(world_);
  return world.change([&] { world.drop(world.slot(entity), world.trait(trait)); });
}

Result<> Loader::check_traits(Entity entity) const {
  const World& world = World::of(world_);
  return guarded([&] { world.check_all_companions(world.slot(entity)); });
}

Result<> Loader::as_turn(std::string_view label, const std::function<void()>& body) {
  World& world = World::of(world_);
  const IdStyle ids = world.ids;
  Result<> outcome = guarded([&] {
    core::check_text(label, world.validation(), {nullptr, "a label"});
    world.journal.as_turn(label, body);
  });
  if (!outcome) world.ids = ids;
  return outcome;
}

Result<std::shared_ptr<const WorldModel>> Loader::watch(const WorldModel& world) {
  return guarded([&] { return std::make_shared<const WorldModel>(World::alias(world)); });
}

Result<std::shared_ptr<const WorldModel>> Loader::watch_origin(const WorldModel& world) {
  return guarded([&]() -> std::shared_ptr<const WorldModel> {
    std::shared_ptr<World> origin = World::of(world).origin.lock();
    if (!origin || World::of(world).origin_hash != world.hash()) return nullptr;
    return std::make_shared<const WorldModel>(World::model_of(std::move(origin)));
  });
}

Result<WorldModel> Loader::committed(const WorldModel& world) {
  const World* latest = &World::of(world);
  while (latest->successor) latest = latest->successor.get();
  return guarded([&] { return latest->with_state(latest->journal.committed()); });
}

Result<std::vector<Entity>> Loader::unreviewed(const WorldModel& world) {
  return guarded([&] {
    const core::State& state = World::of(world).state();
    core::SlotSet slots = state.all_unreviewed ? core::SlotSet() : state.unreviewed;
    if (state.all_unreviewed) {
      slots.include(state.unreviewed);
      for (const TraitInfo& trait : state.traits) {
        if (trait.watched) slots.include(state.holders(trait.key.index));
      }
    }
    std::vector<Entity> entities;
    slots.for_each_slot([&](Slot slot) {
      if (const Entity entity = state.handle(slot)) entities.push_back(entity);
    });
    World::of(world).into_creation_order(entities, true);
    return entities;
  });
}

Result<> Loader::mark_reviewed() {
  return guarded([&] { World::of(world_).journal.mark_reviewed(); });
}

}  // namespace diorama
