#include <algorithm>

#include "world_core.hpp"

// The baseline, which is the world as it was opened, and the lasting variables that a load keeps.

namespace diorama {
namespace {

using core::World;

// Whether play added definitions to a pack. Replacing a save's copy by the real pack does not
// count.
bool was_added_to(const Pack* before, const Pack& now) {
  if (before == nullptr) return true;
  if (before == &now || (before->stand_in && !now.stand_in)) return false;
  return before->types != now.types || before->traits != now.traits ||
         before->prototypes != now.prototypes || before->verbs != now.verbs ||
         before->rules != now.rules;
}

bool has_gained_code(const Registry& before, const Registry& now) noexcept {
  return std::ranges::any_of(before.packs(), [&](const auto& pack) {
    const Pack* present = now.find_pack(pack->name);
    return pack->stand_in && present != nullptr && !present->stand_in;
  });
}

// Stories without a name are told apart by how they opened.
bool is_of_same_story(const World& a, const World& b) noexcept {
  const Story& first = a.settings->story;
  const Story& second = b.settings->story;
  if (!first.identity().empty() || !second.identity().empty()) return same_story(first, second);
  return core::state_hash(*a.settings->baseline) == core::state_hash(*b.settings->baseline);
}

void carry_lasting_variables(const WorldModel& old, WorldModel& to) {
  // A fork, since `keep_over` writes, and a load that fails must change nothing.
  WorldModel from = must(old.fork());
  World& world = World::of(to);
  for (const Value& marked : old.lasting_variables()) {
    const std::string_view name = marked.as_string();
    bool holds_entity = false;
    for_each_entity(to.variable(name), [&](Entity) { holds_entity = true; });
    if (must(Loader(from).keep_over(name, Loader::revision(to, name))) || holds_entity) {
      const core::Variables& kept = *World::of(from).state().variables;
      const core::Variables::Row& row = kept.rows[kept.names.find(name)];
      world.write_variable(world.journal.variable_symbol(name), row.value, row.changed,
                           row.revision);
    }
    must(to.set_lasting(name, true));
  }
}

}  // namespace

Result<WorldModel> WorldModel::baseline() const {
  return has_gained_code(*world_->settings->baseline->registry, registry())
             ? Loader::baseline_with_packs(*this)
             : Loader::stored_baseline(*this);
}

Result<WorldModel> Loader::stored_baseline(const WorldModel& world) {
  const World& core = World::of(world);
  return guarded([&] { return core.with_state(*core.settings->baseline); });
}

Result<WorldModel> Loader::baseline_with_packs(const WorldModel& world) {
  return guarded([&] {
    WorldModel opened = must(stored_baseline(world));
    std::vector<Pack> newer;
    for (const auto& pack : world.registry().packs().subspan(1)) {
      if (pack->name.empty() || opened.registry().find_pack(pack->name) == pack.get()) continue;
      newer.push_back(*pack);
    }
    if (newer.empty()) return opened;
    must(opened.adopt(must(opened.registry().with_all(std::move(newer)))));
    World::of(opened).journal.clear_history();
    return opened;
  });
}

Result<> Loader::mark_opened() {
  World& world = World::of(world_);
  return guarded([&] {
    world.journal.require_no_transaction("mark the story as opened");
    core::Settings& settings = world.settings.own();
    world.journal.forget_changes();
    const auto baseline = std::make_shared<core::State>(world.state());
    world.journal.clear_history();
    world.journal.seal_slots();
    *baseline = world.state();
    settings.baseline = baseline;
    settings.played_packs.clear();
    world.opened = true;
  });
}

void Loader::accept_baseline() noexcept { World::of(world_).opened = true; }

bool Loader::is_opened(const WorldModel& world) noexcept { return World::of(world).opened; }

Result<std::vector<std::string>> Loader::played_packs(const WorldModel& world) {
  return guarded([&] {
    const core::Settings& settings = *World::of(world).settings;
    std::vector<std::string> names;
    for (const auto& pack : world.registry().packs()) {
      if (pack->name.empty()) continue;
      if (std::ranges::binary_search(settings.played_packs, pack->name) ||
          was_added_to(settings.baseline->registry->find_pack(pack->name), *pack)) {
        names.push_back(pack->name);
      }
    }
    std::ranges::sort(names);
    return names;
  });
}

Result<> Loader::set_played_packs(std::vector<std::string> names) {
  return guarded([&] {
    std::ranges::sort(names);
    World::of(world_).settings.own().played_packs = std::move(names);
  });
}

Result<> Loader::replace_with(WorldModel loaded) {
  return guarded([&] {
    World& old = World::of(world_);
    World& fresh = World::of(loaded);
    old.journal.require_no_transaction("load");
    fresh.journal.clear_history();
    fresh.journal.limit(old.journal.history_limit());
    if (is_of_same_story(old, fresh)) carry_lasting_variables(world_, loaded);
    core::Settings& settings = fresh.settings.own();
    settings.log = old.settings->log;
    settings.rules = old.settings->rules;
    fresh.warned_of_chosen_ids = old.warned_of_chosen_ids;
    // In place, for whoever watches it.
    old = std::move(fresh);
  });
}

}  // namespace diorama
