#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "clues.hpp"
#include "fingerprints.hpp"
#include "matching.hpp"
#include "pairing.hpp"

namespace diorama::editions {

/// The points of evidence that are worth a guess, and those that outweigh a name or a place.
inline constexpr int kLikely = 2;
inline constexpr int kStrong = 3;

/// The entities of one type in one place, by folded name.
using Neighbours = std::map<std::string, std::vector<Entity>>;

/// The matches so far, and what a save and an edition can show about any other. A save lists only
/// the entities that play touched, so one that nothing is matched with may be old all the same.
class Evidence {
 public:
  Evidence(const WorldModel& new_edition, const ProgressSave& progress);

  [[nodiscard]] Match& match(const SavedEntity& old) { return matches[position_of(old.self)]; }
  [[nodiscard]] const SavedEntity& saved_entity(Entity label) const {
    return saved.entities[position_of(label)];
  }
  [[nodiscard]] Entity found(Entity label) const {
    return label ? matches[position_of(label)].entity : Entity{};
  }
  /// Says whether both were still free. `label` is none for a twin that the save does not list.
  bool assign(Entity label, Entity entity);
  [[nodiscard]] bool is_taken(Entity entity) const { return labels_.contains(entity); }
  /// The saved entity that it is matched with, or nullptr.
  [[nodiscard]] const SavedEntity* owner(Entity entity) const;
  [[nodiscard]] std::vector<Entity> untaken(std::span<const Entity> entities) const;

  /// Counts `count` comparisons, and says whether they are still within a restore's allowance.
  bool can_weigh(std::size_t count);

  const Namesake& likeness(Entity entity);
  bool is_unchanged(const SavedEntity& old, Entity entity) {
    return likeness(entity).fingerprint == old.fingerprint;
  }
  [[nodiscard]] bool has_name(const SavedEntity& old, Entity entity) const;
  /// Whether it is in the match of the holder that `old` started in.
  [[nodiscard]] bool is_in_place(const SavedEntity& old, Entity entity) const;
  /// The kinds of those of its clues that are true of `entity`.
  std::vector<Fact::Kind> clues_held(const SavedEntity& old, Entity entity);
  /// Points for its clues and its fingerprint, whatever the name and the place.
  int resemblance(const SavedEntity& old, Entity entity);
  /// The entities that have one of its clues, or without clues the only one with its fingerprint.
  std::vector<Entity> lookalikes(const SavedEntity& old);
  /// The entity of its type whose key spells its name, or none.
  [[nodiscard]] Entity keyed_by_name(const SavedEntity& old) const;
  const Neighbours& neighbours(Entity place, const std::string& type);

  /// Whether its holder would have the saved fingerprint if `missing` of its name were put back,
  /// and `count` things called `instead` taken out.
  bool explains_place(const SavedEntity& old, std::size_t missing, std::string_view instead = {},
                      std::size_t count = 0);
  /// Whether something that `entity` refers to would be unchanged if `entity` had the old name.
  bool explains_neighbour(const SavedEntity& old, Entity entity);

  struct Strays {
    std::vector<Entity> entities{};
    /// Whether every namesake that the old edition had elsewhere is still there.
    bool sure = true;
  };
  /// Its unmatched namesakes, less those that stand where the old edition also had one.
  Strays strays_like(const SavedEntity& old);

  const WorldModel& edition;
  const ProgressSave& saved;
  /// Holders come before their contents.
  std::vector<const SavedEntity*> outermost;
  std::vector<Match> matches;
  Namesakes namesakes;
  FactIndex facts;

 private:
  std::unordered_map<Entity, Entity> labels_;
  std::size_t weighed_ = 0;
  std::map<Naming, std::vector<Fingerprint>> elsewhere_;

  /// Of this edition, each worked out once.
  std::unordered_map<Entity, Namesake> likenesses_;
  std::unordered_map<Entity, FingerprintSum> sums_;
  std::unordered_map<Entity, std::vector<Entity>> referents_;
  std::map<std::pair<Entity, std::string>, Neighbours> neighbours_;
  /// By type. None where several share a fingerprint.
  std::map<std::string, std::unordered_map<Fingerprint, Entity>> by_fingerprint_;
};

/// Gives each match that is not certain its `doubt`, and sets `may_remain` (certainty.cpp).
void judge_matches(Evidence& evidence);

}  // namespace diorama::editions
