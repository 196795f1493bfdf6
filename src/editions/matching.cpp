#include "matching.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "diorama/text.hpp"
#include "evidence.hpp"
#include "fail.hpp"
#include "formats/name_keys.hpp"

// Finds the likeliest entity of the new edition for each saved one. Which of those are certain is
// for certainty.cpp to say.

namespace diorama::editions {
namespace {

/// The saved entities of one type, name and place that are not yet matched.
struct Sought {
  std::vector<Namesake> likenesses{};
  /// None for a twin that the save does not list.
  std::vector<Entity> labels{};
  bool tried_in_place = false;
};

/// Keeps the choice with the most points, unless another has as many.
template <class Choice>
struct Best {
  Choice choice{};
  int points = 0;

  void consider(Choice other, int its_points) {
    if (its_points >= points) choice = its_points > points ? std::move(other) : Choice();
    points = std::max(points, its_points);
  }
};

class Matcher {
 public:
  explicit Matcher(Evidence& evidence)
      : e_(evidence),
        edition_(evidence.edition),
        removed_(e_.saved.removed.begin(), e_.saved.removed.end()) {
    for (const Twins& twins : e_.saved.twins) add_twins(twins);
    for (const SavedEntity* old : e_.outermost) {
      contents_[old->place].push_back(old->self);
      if (!sought_.contains(old->self))
        sought_[old->self] = &groups_.emplace_back(Sought{{{old->fingerprint}}, {old->self}});
    }
  }

  // Each method runs over all the saved entities before a weaker one can take a candidate.
  void match(const Renames& renames) {
    match_keys(renames);
    for_each_missing([&](const SavedEntity& old) { match_by_clues(old); });
    for_each_missing([&](const SavedEntity& old) {
      match_in_place(old);
      if (!old.shared) match_anywhere(old);
      if (old.self == e_.saved.first_player) e_.assign(old.self, edition_.player());
    });
    for_each_missing([&](const SavedEntity& old) {
      match_in_place(old);
      match_renamed(old, kStrong);
    });
    for_each_missing([&](const SavedEntity& old) {
      match_in_place(old);
      if (!old.place) match_renamed(old, kLikely);
    });
    for_each_missing([&](const SavedEntity& old) {
      match_in_place(old);
      match_moved(old);
      match_renamed(old, kLikely);
    });
    if (const Entity label = e_.saved.first_player; label && e_.found(label) == edition_.player())
      e_.matches[position_of(label)].identified = true;
  }

 private:
  void add_twins(const Twins& twins) {
    Sought& group = groups_.emplace_back();
    for (const Twins::Run& run : twins.fingerprints) {
      group.likenesses.insert(group.likenesses.end(), run.count, {run.fingerprint});
    }
    for (std::size_t i = 0; i < twins.outlines.size(); ++i) {
      group.likenesses[i].outline = twins.outlines[i];
    }
    for (std::size_t i = 0; i < twins.similarities.size(); ++i) {
      group.likenesses[i].similarity = twins.similarities[i];
    }
    group.labels.resize(group.likenesses.size());
    for (const Twins::Listed& member : twins.entities) {
      group.labels[member.position] = member.saved_entity;
      sought_[member.saved_entity] = &group;
    }
  }

  template <class Visit>
  void for_each_missing(Visit&& visit) {
    for (const SavedEntity* old : e_.outermost) {
      if (e_.found(old->self)) continue;
      around_[old->self] = e_.found(old->place) ? e_.found(old->place) : around_[old->place];
      visit(*old);
    }
  }

  [[nodiscard]] bool has_place(const SavedEntity& old) const {
    return !old.place || e_.found(old.place);
  }

  /// How many of it and its twins are still sought.
  [[nodiscard]] std::size_t missing(const SavedEntity& old) const {
    return sought_.at(old.self)->labels.size();
  }

  void match_keys(const Renames& renames) {
    std::vector<const SavedEntity*> keyed;
    std::vector<Renames::Keyed> keys;
    for (const SavedEntity& old : e_.saved.entities) {
      if (old.key.empty()) continue;
      keyed.push_back(&old);
      keys.push_back({old.key, old.type, old.name});
    }
    renames.find_keyed(
        keys, [&](std::size_t i, Entity entity) { return e_.is_unchanged(*keyed[i], entity); });
    for (std::size_t i = 0; i < keys.size(); ++i) {
      Match& match = e_.match(*keyed[i]);
      match.identified = e_.assign(keyed[i]->self, keys[i].found);
      if (!keys[i].rival) continue;
      match.doubt = fmt::format(R"(the renames of its key "{}" lead to "{}" too)", keys[i].key,
                                edition_.key(keys[i].rival));
    }
    for (const SavedEntity& old : e_.saved.entities) {
      if (!old.proto.empty() &&
          e_.assign(old.self, edition_.instance_of(renames.prototype(old.proto))))
        e_.match(old).identified = true;
    }
  }

  // Before names, since another entity may have taken its name or its place.
  void match_by_clues(const SavedEntity& old) {
    if (!old.clues || old.clues->empty()) return;
    const auto named = e_.namesakes.anywhere(old.type, old.name);
    const auto is_it = [&](Entity entity) { return e_.is_unchanged(old, entity); };
    // Twins are left together where they can be, as their order tells the identical ones apart.
    if ((named.size() == 1 || missing(old) > 1) &&
        (!e_.can_weigh(named.size()) || std::ranges::any_of(named, is_it))) {
      return;
    }
    Best<Entity> best;
    for (const Entity entity : e_.untaken(e_.lookalikes(old)))
      best.consider(entity, e_.resemblance(old, entity) + (e_.has_name(old, entity) ? 1 : 0));
    if (best.points < kStrong || !e_.assign(old.self, best.choice)) return;
    Sought& group = *sought_.at(old.self);
    const auto position = std::ranges::find(group.labels, old.self) - group.labels.begin();
    group.labels.erase(group.labels.begin() + position);
    group.likenesses.erase(group.likenesses.begin() + position);
  }

  // Pairs a saved entity and its twins with `candidates`. With a `doubt`, every pair is a guess.
  void pair_with(const SavedEntity& old, std::span<const Entity> candidates,
                 std::string_view doubt = {}, bool only_change = false) {
    Sought& group = *sought_.at(old.self);
    if (candidates.empty()) return;
    std::vector<Namesake> fresh;
    for (const Entity entity : candidates) fresh.push_back(e_.likeness(entity));
    const std::vector<Partner> partners = pair_namesakes(group.likenesses, fresh);
    Sought rest{.tried_in_place = group.tried_in_place};
    for (std::size_t i = 0; i < partners.size(); ++i) {
      const Entity label = group.labels[i];
      if (e_.found(label)) continue;
      if (partners[i].position == kUnpaired) {
        rest.likenesses.push_back(group.likenesses[i]);
        rest.labels.push_back(label);
      } else if (e_.assign(label, candidates[partners[i].position]) && label) {
        Match& match = e_.matches[position_of(label)];
        match.doubt =
            doubt.empty() && partners[i].guessed ? "this edition has changed its namesakes" : doubt;
        match.only_change = only_change;
      }
    }
    group = std::move(rest);
  }

  void match_in_place(const SavedEntity& old) {
    // Among namesakes only its key said which it was.
    if (!has_place(old) || (old.keyed() && old.shared)) return;
    if (std::exchange(sought_.at(old.self)->tried_in_place, true)) return;
    pair_with(old, e_.untaken(e_.namesakes.in(e_.found(old.place), old.type, old.name)));
  }

  // The only one of its name in both editions, wherever the author now starts it.
  void match_anywhere(const SavedEntity& old) {
    if (e_.found(old.self) || old.name.empty()) return;
    const auto all = e_.namesakes.anywhere(old.type, old.name);
    if (all.size() == 1 && !(old.keyed() && is_keyed(edition_, all.front())))
      e_.assign(old.self, all.front());
  }

  // Among its namesakes in the nearest holder that survives, and then anywhere.
  void match_moved(const SavedEntity& old) {
    if (e_.found(old.self) || old.keyed()) return;
    if (!e_.can_weigh(missing(old) + e_.namesakes.anywhere(old.type, old.name).size())) return;
    const Evidence::Strays strays = e_.strays_like(old);
    std::vector<Entity> nearby = strays.entities;
    const Entity holder = around_[old.self];
    std::erase_if(nearby, [&](Entity one) { return !holder || edition_.location(one) != holder; });
    pair_with(old, nearby, strays.sure ? "" : "its holder is gone, and it had namesakes");
    if (e_.found(old.self) || old.name.empty() || !strays.sure) return;
    const std::vector<Entity> distant = e_.untaken(strays.entities);
    pair_with(
        old, distant,
        distant.size() > missing(old) ? "it is not where it started, and it has namesakes" : "");
  }

  bool is_only_change(const SavedEntity& old, std::span<const Entity> twins) {
    return e_.is_in_place(old, twins.front()) &&
           e_.explains_place(old, missing(old), given_name(edition_, twins.front()), twins.size());
  }

  int resemblance(const SavedEntity& old, std::span<const Entity> twins) {
    int most = 0;
    for (const Entity entity : twins) most = std::max(most, e_.resemblance(old, entity));
    return most;
  }

  // The points of evidence that it is one of `twins`, which have another name.
  int evidence(const SavedEntity& old, std::span<const Entity> twins) {
    const Entity first = twins.front();
    const int alike = resemblance(old, twins);
    // Nothing is removed for its name or its place alone.
    if (alike == 0 && removed_.contains(old.self)) return 0;
    const bool has_its_key =
        !e_.has_name(old, first) && formats::is_key_from_name(edition_.key(first), old.name);
    int points =
        alike + (first == e_.keyed_by_name(old) || (old.shared && has_its_key) ? kStrong : 0);
    if (!e_.is_in_place(old, first)) return points - 1;
    if (one_typo_apart(fold(old.name), fold(given_name(edition_, first)))) points += 2;
    if (is_only_change(old, twins)) ++points;
    // If it has none of several clues, the neighbour's exit has been led elsewhere.
    const std::size_t clues = old.clues ? old.clues->size() : 0;
    if ((alike > 0 || clues <= 1) && e_.explains_neighbour(old, first)) points += 2;
    const auto is_still_inside = [&](Entity label) {
      return e_.found(label) && edition_.location(e_.found(label)) == first;
    };
    const std::vector<Entity>& held = contents_[old.self];
    const bool holds =
        clues == 0 && e_.can_weigh(held.size()) && std::ranges::any_of(held, is_still_inside);
    return holds ? points + 1 : points;
  }

  // Looks for the one other name that has the most evidence, and at least `least`.
  void match_renamed(const SavedEntity& old, int least) {
    if (e_.found(old.self) || old.keyed()) return;
    Best<std::vector<Entity>> best;
    const auto consider = [&](std::span<const Entity> all) {
      std::vector<Entity> left = e_.untaken(all);
      const int points = left.empty() ? 0 : evidence(old, left);
      best.consider(std::move(left), points);
    };
    if (has_place(old) && !e_.explains_place(old, missing(old))) {
      for (const auto& [name, all] : e_.neighbours(e_.found(old.place), old.type)) {
        if (!e_.can_weigh(all.size())) return;
        consider(all);
      }
    }
    std::vector<Entity> distant = e_.lookalikes(old);
    const Entity keyed = e_.keyed_by_name(old);
    if (keyed && std::ranges::count(distant, keyed) == 0) distant.push_back(keyed);
    for (const Entity entity : distant) {
      if (!e_.is_in_place(old, entity) && !e_.has_name(old, entity)) consider({&entity, 1});
    }
    if (best.choice.empty() || best.points < (removed_.contains(old.self) ? kStrong : least))
      return;
    if (e_.can_weigh(missing(old)))
      pair_with(old, best.choice, {}, is_only_change(old, best.choice));
  }

  Evidence& e_;
  const WorldModel& edition_;

  /// Of the old edition, by label.
  std::unordered_set<Entity> removed_;
  std::unordered_map<Entity, std::vector<Entity>> contents_;
  std::deque<Sought> groups_;
  std::unordered_map<Entity, Sought*> sought_;
  /// The innermost of a missing one's holders that has been found.
  std::unordered_map<Entity, Entity> around_;
};

}  // namespace

std::vector<Match> match_entities(const WorldModel& edition, const ProgressSave& saved,
                                  const Renames& renames) {
  Evidence evidence(edition, saved);
  Matcher(evidence).match(renames);
  judge_matches(evidence);
  return std::move(evidence.matches);
}

}  // namespace diorama::editions
