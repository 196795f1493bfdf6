#include <algorithm>
#include <unordered_set>

#include "diorama/text.hpp"
#include "likeness.hpp"
#include "sorting.hpp"

// Describes the story's entities that a progress save mentions.

namespace diorama::progress {
namespace {

/// How many twins on either side of one in the cast have their looks recorded.
constexpr std::size_t kNearbyTwins = 32;
/// The most namesakes that have their places recorded.
constexpr std::size_t kMostElsewhere = 16;

template <class Visit>
void for_each_mention(const Progress& progress, Visit&& visit) {
  const auto in_edits = [&](const std::vector<Edit>& edits) {
    for (const Edit& edit : edits) {
      if (edit.was) for_each_entity(*edit.was, visit);
      if (edit.now) for_each_entity(*edit.now, visit);
    }
  };
  visit(progress.protagonist);
  visit(progress.player.value_or(Entity{}));
  std::ranges::for_each(progress.removed, visit);
  for (const Loader::Placement& placement : progress.placed) {
    visit(placement.parent);
    std::ranges::for_each(placement.contents, visit);
  }
  for (const Changes& changes : progress.changed) {
    visit(changes.self);
    for (const TraitEdits& trait : changes.traits) in_edits(trait.edits);
  }
  in_edits(progress.variables);
}

class Casting {
 public:
  explicit Casting(const WorldModel& story) : story_(story), namesakes_(story) {}

  void add(Entity entity) {
    while (story_.exists(entity) && members_.insert(entity).second) {
      cast_.push_back(entity);
      entity = story_.location(entity);
    }
  }

  void write_to(Progress& progress) {
    // The cast grows on the way.
    for (std::size_t next = 0; next < cast_.size();) add_twins_of(cast_[next++]);
    sort_items(cast_, {}, [&](Entity entity) { return std::pair(story_.type(entity), entity); });
    for (const Entity entity : cast_) progress.cast.push_back(role_of(entity));
    for (const std::vector<Entity>& twins : twins_) progress.twins.push_back(described(twins));
    add_elsewhere(progress.cast);
  }

 private:
  // A twin with a key joins the cast, so that a restore knows it is not one of the keyless.
  void add_twins_of(Entity entity) {
    if (is_keyed(story_, entity)) return;
    const auto all =
        namesakes_.in(story_.location(entity), story_.type(entity), given_name(story_, entity));
    if (all.size() < 2 || !eldest_.insert(all.front()).second) return;
    std::vector<Entity> keyless;
    for (const Entity twin : all) {
      if (is_keyed(story_, twin)) {
        add(twin);
      } else {
        keyless.push_back(twin);
      }
    }
    if (keyless.size() > 1) twins_.push_back(std::move(keyless));
  }

  // So that a restore does not take a namesake that was always there for one that has moved.
  void add_elsewhere(std::vector<Role>& cast) {
    std::map<Naming, std::pair<Role*, std::unordered_set<Entity>>> namings;
    for (Role& role : cast) {
      if (!role.shared || role.keyed()) continue;
      auto& [first, places] = namings[{role.type, fold(role.name)}];
      if (first == nullptr) first = &role;
      places.insert(role.place);
    }
    for (const auto& [naming, known] : namings) {
      const auto& [first, places] = known;
      for (const Entity other : namesakes_.anywhere(first->type, first->name)) {
        if (members_.contains(other) || places.contains(story_.location(other))) continue;
        if (first->elsewhere.size() == kMostElsewhere) {
          first->elsewhere = {kUnknownLook};
          break;
        }
        first->elsewhere.push_back(place_look(story_, other));
      }
    }
  }

  Role role_of(Entity entity) {
    const std::string_view name = given_name(story_, entity);
    return {.self = entity,
            .type = std::string(story_.type(entity)),
            .name = std::string(name),
            .key = std::string(story_.key(entity)),
            .proto = std::string(sole_proto(story_, entity)),
            .place = story_.location(entity),
            .look = look_of(story_, entity),
            .shared = namesakes_.anywhere(story_.type(entity), name).size() > 1};
  }

  [[nodiscard]] Twins described(const std::vector<Entity>& all) const {
    Twins twins;
    std::vector<Look> looks;
    for (const Entity twin : all) {
      if (members_.contains(twin)) twins.cast.push_back({twin, looks.size()});
      looks.push_back(look_of(story_, twin));
    }
    if (all.size() <= kMostSketched) {
      for (const Entity twin : all) {
        twins.outlines.push_back(outline_of(story_, twin));
        twins.sketches.push_back(sketch_of(story_, twin));
      }
      if (std::ranges::count(twins.outlines, kUnknownLook) == std::ssize(all)) twins.outlines = {};
      if (std::ranges::count(looks, looks.front()) == std::ssize(all)) twins.sketches = {};
    }
    std::unordered_set<Look> nearby;
    for (const Twins::Cast& member : twins.cast) {
      const std::size_t end = std::min(looks.size(), member.position + kNearbyTwins + 1);
      for (std::size_t i = member.position - std::min(member.position, kNearbyTwins); i < end;
           ++i) {
        nearby.insert(looks[i]);
      }
    }
    for (Look look : looks) {
      if (!nearby.contains(look)) look = kUnknownLook;
      if (twins.looks.empty() || twins.looks.back().look != look) twins.looks.push_back({look, 0});
      ++twins.looks.back().count;
    }
    return twins;
  }

  const WorldModel& story_;
  Namesakes namesakes_;
  std::vector<Entity> cast_;
  std::unordered_set<Entity> members_;
  std::vector<std::vector<Entity>> twins_;
  /// The first of each set of twins that has been seen.
  std::unordered_set<Entity> eldest_;
};

}  // namespace

void capture_cast(const WorldModel& story, Progress& progress) {
  Casting casting(story);
  for_each_mention(progress, [&](Entity entity) { casting.add(entity); });
  casting.write_to(progress);
}

}  // namespace diorama::progress
