#include <algorithm>
#include <unordered_set>

#include "clues.hpp"
#include "diorama/text.hpp"
#include "fingerprints.hpp"

// Describes the story's entities that a progress save mentions.

namespace diorama::editions {
namespace {

/// How many twins on either side of a saved entity have their fingerprints recorded.
constexpr std::size_t kNearbyTwins = 32;
/// The most namesakes that have their places recorded.
constexpr std::size_t kMostElsewhere = 16;

class Describer {
 public:
  explicit Describer(const WorldModel& story) : story_(story), namesakes_(story) {}

  void add(Entity entity) {
    while (story_.exists(entity) && members_.insert(entity).second) {
      listed_.push_back(entity);
      entity = story_.location(entity);
    }
  }

  void write_to(ProgressSave& progress) {
    // The list grows on the way.
    for (std::size_t next = 0; next < listed_.size();) add_twins_of(listed_[next++]);
    std::ranges::sort(listed_, {},
                      [&](Entity entity) { return std::pair(story_.type(entity), entity); });
    for (const Entity entity : listed_) progress.entities.push_back(role_of(entity));
    for (const std::vector<Entity>& twins : twins_) progress.twins.push_back(described(twins));
    add_elsewhere(progress.entities);
  }

 private:
  // A twin with a key is listed too, so that a restore does not take it for a keyless one.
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
  void add_elsewhere(std::vector<SavedEntity>& entities) {
    std::map<Naming, std::pair<SavedEntity*, std::unordered_set<Entity>>> namings;
    for (SavedEntity& saved_entity : entities) {
      if (!saved_entity.shared || saved_entity.keyed()) continue;
      auto& [first, places] = namings[{saved_entity.type, fold(saved_entity.name)}];
      if (first == nullptr) first = &saved_entity;
      places.insert(saved_entity.place);
    }
    for (const auto& [naming, known] : namings) {
      const auto& [first, places] = known;
      for (const Entity other : namesakes_.anywhere(first->type, first->name)) {
        if (members_.contains(other) || places.contains(story_.location(other))) continue;
        if (first->elsewhere.size() == kMostElsewhere) {
          first->elsewhere = {kNoFingerprint};
          break;
        }
        first->elsewhere.push_back(holder_fingerprint(story_, other));
      }
    }
  }

  SavedEntity role_of(Entity entity) {
    const std::string_view name = given_name(story_, entity);
    return {.self = entity,
            .type = std::string(story_.type(entity)),
            .name = std::string(name),
            .key = std::string(story_.key(entity)),
            .proto = std::string(sole_proto(story_, entity)),
            .place = story_.location(entity),
            .fingerprint = fingerprint_of(story_, entity),
            .shared = namesakes_.anywhere(story_.type(entity), name).size() > 1};
  }

  [[nodiscard]] Twins described(const std::vector<Entity>& all) const {
    Twins twins;
    std::vector<Fingerprint> fingerprints;
    for (const Entity twin : all) {
      if (members_.contains(twin)) twins.entities.push_back({twin, fingerprints.size()});
      fingerprints.push_back(fingerprint_of(story_, twin));
    }
    if (all.size() <= kMostTwinsDescribed) {
      for (const Entity twin : all) {
        twins.outlines.push_back(outline_of(story_, twin));
        twins.similarities.push_back(similarity_hash_of(story_, twin));
      }
      if (std::ranges::count(twins.outlines, kNoFingerprint) == std::ssize(all))
        twins.outlines = {};
      if (std::ranges::count(fingerprints, fingerprints.front()) == std::ssize(all))
        twins.similarities = {};
    }
    std::unordered_set<Fingerprint> nearby;
    for (const Twins::Listed& member : twins.entities) {
      const std::size_t end = std::min(fingerprints.size(), member.position + kNearbyTwins + 1);
      for (std::size_t i = member.position - std::min(member.position, kNearbyTwins); i < end;
           ++i) {
        nearby.insert(fingerprints[i]);
      }
    }
    for (Fingerprint fingerprint : fingerprints) {
      if (!nearby.contains(fingerprint)) fingerprint = kNoFingerprint;
      if (twins.fingerprints.empty() || twins.fingerprints.back().fingerprint != fingerprint)
        twins.fingerprints.push_back({fingerprint, 0});
      ++twins.fingerprints.back().count;
    }
    return twins;
  }

  const WorldModel& story_;
  Namesakes namesakes_;
  std::vector<Entity> listed_;
  std::unordered_set<Entity> members_;
  std::vector<std::vector<Entity>> twins_;
  /// The first of each set of twins that has been seen.
  std::unordered_set<Entity> eldest_;
};

}  // namespace

std::vector<Entity> touched_in(const ProgressSave& progress) {
  std::vector<Entity> touched = progress.oddities;
  const auto visit = [&](Entity entity) {
    if (entity) touched.push_back(entity);
  };
  const auto in_edits = [&](const std::vector<Edit>& edits) {
    for (const Edit& edit : edits) {
      if (edit.was) for_each_entity(*edit.was, visit);
      if (edit.now) for_each_entity(*edit.now, visit);
    }
  };
  visit(progress.first_player);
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
  return touched;
}

void capture_entities(const WorldModel& story, std::span<const Entity> touched,
                      std::span<const Entity> bystanders, ProgressSave& progress) {
  Describer describer(story);
  for (const Entity entity : touched) describer.add(entity);
  for (const Entity entity : bystanders) describer.add(entity);
  describer.write_to(progress);

  // Clues cost bytes, so a mere holder has them only if a namesake is known by its place.
  std::unordered_set<Entity> wanted(touched.begin(), touched.end());
  for (const SavedEntity& saved_entity : progress.entities) {
    if (saved_entity.shared && !saved_entity.keyed()) wanted.insert(saved_entity.place);
  }
  FactIndex facts(story);
  for (SavedEntity& saved_entity : progress.entities) {
    if (!saved_entity.keyed() && wanted.contains(saved_entity.self))
      saved_entity.clues = facts.clues_to(saved_entity.self);
  }
}

}  // namespace diorama::editions
