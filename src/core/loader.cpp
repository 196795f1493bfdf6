#include "diorama/loader.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "sorting.hpp"
#include "trait_values.hpp"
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
    sort_items(*slots);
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
    if (!core::is_prefix(prefix) || last > core::Id::last_number(world.ids)) {
      fail(ErrorCode::invalid_value, "an ID counter needs a letter, and a number up to {}",
           core::Id::last_number(world.ids));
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
    for (std::uint32_t number = counter(world_, prefix); number > last; --number) {
      if (const Slot slot = world.find_id(core::Id(prefix, number))) {
        fail(ErrorCode::conflict, "an ID counter cannot go below {}", world.describe(slot));
      }
    }
    world.journal.write({core::Primitive::Kind::counter, false, core::prefix_number(prefix), last});
  });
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
    core::check_text(label, world.strictures(), {nullptr, "a label"});
    world.journal.as_turn(label, body);
  });
  if (!outcome) world.ids = ids;
  return outcome;
}

Result<> Loader::mark_opened() {
  World& world = World::of(world_);
  return guarded([&] {
    world.journal.require_no_transaction("mark the story as opened");
    core::Settings& settings = world.settings.own();
    const auto baseline = std::make_shared<core::State>(world.state());
    world.journal.clear_history();
    world.journal.seal_slots();
    *baseline = world.state();
    settings.baseline = baseline;
  });
}

Result<> Loader::replace_with(WorldModel loaded) {
  return guarded([&] {
    const World& old = World::of(world_);
    World& fresh = World::of(loaded);
    old.journal.require_no_transaction("load");
    fresh.journal.clear_history();
    fresh.journal.limit(old.journal.history_limit());
    core::Settings& settings = fresh.settings.own();
    settings.log = old.settings->log;
    settings.rules = old.settings->rules;
    fresh.warned_of_chosen_ids = old.warned_of_chosen_ids;
    world_ = std::move(loaded);
  });
}

}  // namespace diorama
