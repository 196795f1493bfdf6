#include "world_core.hpp"

#include <algorithm>

#include "excerpt.hpp"

namespace diorama::core {

WorldModel World::with_state(const State& other) const {
  // Worked out here, once, so that each of many forks need not.
  state_hash(other);
  auto world = std::make_shared<World>(other, settings, ids);
  world->opened = opened;
  return WorldModel(std::move(world));
}

[[gnu::noinline]] void World::reject_handle(Entity entity) {
  if (!entity) fail(ErrorCode::not_found, "no entity was given");
  fail(ErrorCode::not_found, "that entity has been removed, or is of another world");
}

void World::reject_holder(Entity entity, Trait trait) const {
  fail(ErrorCode::not_found, "{} has no trait {}", describe(slot(entity)),
       registry().info(trait)->name);
}

const TraitInfo& World::trait(TraitRef ref) const {
  if (const TraitInfo* info = registry().info(ref.find(registry()))) return *info;
  if (ref.name().data() == nullptr) {
    fail(ErrorCode::unknown_trait, "that trait's key means nothing in this world");
  }
  return *registry().info(must(registry().trait(ref.name())));
}

[[gnu::noinline]] std::string World::describe(Slot slot) const {
  if (slot == 0) return "nowhere";
  const std::string_view name = state().given_name(slot);
  const std::string_view id = state().nodes[slot].id.text();
  return name.empty() ? std::string(id) : fmt::format("{} ({})", excerpt(name), id);
}

void World::into_creation_order(std::vector<Entity>& entities, bool in_slot_order) const noexcept {
  if (!in_slot_order || state().reuse_cursor != 0) std::ranges::sort(entities);
}

}  // namespace diorama::core
