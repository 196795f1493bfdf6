#include "diorama/fiction/survey.hpp"

#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "fiction/covers.hpp"
#include "surroundings.hpp"

namespace diorama {
namespace {

Placement placement_in(const WorldModel& world, Entity holder, Entity thing) {
  if (!holder || world.has<Room>(holder)) return Placement::in;
  if (world.has<Part>(thing)) return Placement::part;
  if (world.has<Actor>(holder)) {
    return fiction::is_worn(world, thing) ? Placement::worn : Placement::carried;
  }
  return world.has<Container>(holder) ? Placement::in : Placement::on;
}

using Covers = std::unordered_map<Entity, fiction::Cover>;

// Those covers that are in view, but for any that would make a loop.
Covers covers_among(const WorldModel& world, const std::vector<Entity>& things, Entity room) {
  Covers covers;
  for (const Entity thing : things) {
    const fiction::Cover cover = fiction::cover_of(world, thing, room);
    if (!cover.entity || std::ranges::find(things, cover.entity) == things.end()) continue;
    Entity above = cover.entity;
    while (above && above != thing)
      above = covers.contains(above) ? covers[above].entity : world.location(above);
    if (!above) covers.emplace(thing, cover);
  }
  return covers;
}

// Moves each covered thing, with all that it holds, to follow its cover.
std::vector<Entity> after_their_covers(const WorldModel& world, const std::vector<Entity>& things,
                                       const Covers& covers) {
  std::unordered_map<Entity, std::vector<Entity>> below;
  for (const Entity thing : things) {
    const auto cover = covers.find(thing);
    const Entity holder = world.location(thing);
    if (cover == covers.end()) below[below.contains(holder) ? holder : Entity()].push_back(thing);
    below.try_emplace(thing);
  }
  for (const Entity thing : things) {
    if (covers.contains(thing)) below[covers.at(thing).entity].push_back(thing);
  }
  std::vector<Entity> ordered;
  for (std::vector<Entity> pending(1); !pending.empty();) {
    const Entity thing = pending.back();
    pending.pop_back();
    if (thing) ordered.push_back(thing);
    pending.insert(pending.end(), below[thing].rbegin(), below[thing].rend());
  }
  return ordered;
}

class SurveyBuilder {
 public:
  SurveyBuilder(const WorldModel& world, Entity actor, Survey& survey)
      : world_(world), actor_(actor), survey_(survey) {}

  /// Things must come holders first.
  void add(Entity thing, fiction::Cover cover) {
    Entity holder = cover.entity ? cover.entity : world_.location(thing);
    while (!open_.empty() && open_.back() != holder) open_.pop_back();
    if (open_.empty() && survey_.lit) holder = survey_.place;
    if (!join_group(thing, holder)) {
      const bool scenery = world_.has<Scenery>(thing) || world_.has<Backdrop>(thing);
      const Placement placement = !cover.entity     ? placement_in(world_, holder, thing)
                                  : cover.is_behind ? Placement::behind
                                                    : Placement::under;
      survey_.things.push_back({thing, holder, open_.size(), 1, placement, scenery});
    }
    open_.push_back(thing);
  }

 private:
  bool join_group(Entity thing, Entity holder) {
    if (thing == actor_) return false;
    std::vector<std::size_t>& namesakes = groups_[{holder, world_.name(thing)}];
    for (const std::size_t index : namesakes) {
      if (!are_identical(world_, survey_.things[index].thing, thing)) continue;
      ++survey_.things[index].count;
      return true;
    }
    namesakes.push_back(survey_.things.size());
    return false;
  }

  const WorldModel& world_;
  Entity actor_;
  Survey& survey_;
  /// The holders around the thing that was added last, and that thing.
  std::vector<Entity> open_;
  std::map<std::pair<Entity, std::string_view>, std::vector<std::size_t>> groups_;
};

}  // namespace

std::string_view to_string(Placement placement) noexcept {
  constexpr std::array<std::string_view, 7> kNames{"in",   "on",    "carried", "worn",
                                                   "part", "under", "behind"};
  const auto index = static_cast<std::size_t>(placement);
  return index < kNames.size() ? kNames[index] : "unknown";
}

Result<Survey> survey(const WorldModel& world, Entity actor) {
  return guarded([&] {
    const fiction::Senses senses(world, fiction::rules_of(world).get(), actor);
    const fiction::Ceiling ceiling = senses.ceiling();
    const bool bounded = ceiling.kind != fiction::Ceiling::Kind::top;
    Survey seen{bounded ? ceiling.entity : Entity{}, senses.lit()};
    std::vector<Entity> things;
    senses.list_nearby(things);
    std::erase(things, seen.place);
    const Covers covers = covers_among(world, things, room_of(world, actor));
    if (!covers.empty()) things = after_their_covers(world, things, covers);
    SurveyBuilder builder(world, actor, seen);
    for (const Entity thing : things)
      builder.add(thing, covers.contains(thing) ? covers.at(thing) : fiction::Cover());
    return seen;
  });
}

bool are_identical(const WorldModel& world, Entity a, Entity b) noexcept {
  if (!world.exists(a) || !world.exists(b) || world.first_content(a) || world.first_content(b) ||
      world.name(a) != world.name(b) || world.type(a) != world.type(b)) {
    return false;
  }
  const Registry& registry = world.registry();
  const auto same_trait = [&](const TraitInfo& trait) {
    return world.has(a, trait.key) == world.has(b, trait.key);
  };
  const auto same_value = [&](const FieldInfo& field) {
    if (field.key == intrinsic::key || field.key == intrinsic::uuid) return true;
    const Value* value = world.peek(a, field.key);
    return value == nullptr || *value == *world.peek(b, field.key);
  };
  return std::ranges::all_of(registry.traits(), same_trait) &&
         std::ranges::all_of(registry.fields(), same_value);
}

}  // namespace diorama
