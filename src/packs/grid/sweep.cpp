#include <map>
#include <set>
#include <unordered_map>

#include "diorama/grid/authoring.hpp"
#include "diorama/grid/traits.hpp"

namespace diorama::grid {
namespace {

// Others that are nowhere are the story's: its rooms, and its props that wait off stage.
std::set<Entity> loose_things(const WorldModel& world) {
  std::set<Entity> loose;
  for (const TraitInfo& trait : world.registry().traits()) {
    if (trait.pack != "grid") continue;
    for (const Entity thing : must(world.query({.with = {trait.key}}))) {
      if (!world.location(thing)) loose.insert(thing);
    }
  }
  return loose;
}

// For each loose thing, those that it or its contents refer to. Under none are those that stay
// whatever becomes of the others.
std::multimap<Entity, Entity> needs_among(const WorldModel& world, const std::set<Entity>& loose) {
  std::unordered_map<Entity, Entity> root_of;
  for (const Entity root : loose) {
    root_of[root] = root;
    for (const Entity held : must(world.descendants(root))) root_of[held] = root;
  }
  std::multimap<Entity, Entity> needs;
  for (const auto& [thing, root] : root_of) {
    if (thing == world.player() || world.has<Grid>(thing) || world.has<Layout>(thing)) {
      needs.emplace(Entity{}, root);
    }
    for (const Reference& reference : must(world.references_to(thing))) {
      const auto holder = root_of.find(reference.holder);
      needs.emplace(holder != root_of.end() ? holder->second : Entity{}, root);
    }
  }
  return needs;
}

}  // namespace

Result<std::size_t> sweep(WorldModel& world) {
  return world.transact([&] {
    std::set<Entity> strays = loose_things(world);
    const std::multimap<Entity, Entity> needs = needs_among(world, strays);
    for (std::vector<Entity> staying{Entity{}}; !staying.empty();) {
      auto [need, end] = needs.equal_range(staying.back());
      for (staying.pop_back(); need != end; ++need) {
        if (strays.erase(need->second) != 0) staying.push_back(need->second);
      }
    }
    const std::size_t before = world.count();
    for (const Entity stray : strays) must(world.remove(stray));
    return before - world.count();
  });
}

}  // namespace diorama::grid
