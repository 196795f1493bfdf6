#include <algorithm>
#include <deque>
#include <unordered_set>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "fingerprints.hpp"
#include "pairing.hpp"
#include "restoration.hpp"

// Finds each saved entity in the new edition. A save lists only the entities that play touched, so
// an unmatched entity of the new edition may be an old one all the same.

namespace diorama::editions {
namespace {

/// How many entities a restore weighs in its search for the renamed and the moved. That search is
/// quadratic, and what it does not reach is reported as missing.
constexpr std::size_t kMostWeighed = 2'000'000;
/// The weight of evidence that makes a rename worth a guess, and the weight that needs no note.
constexpr int kLikelyRename = 2;
constexpr int kSureRename = 3;

/// The saved entities of one type, name and place that are not yet matched.
struct Sought {
  std::vector<Namesake> likenesses{};
  /// None for a twin that the save does not list.
  std::vector<Entity> labels{};
  bool tried_in_place = false;
};

/// The entities of one type in one place of this edition, by folded name.
using Neighbours = std::map<std::string, std::vector<Entity>>;

class Matcher {
 public:
  explicit Matcher(Restoration& restoration)
      : r_(restoration),
        edition_(restoration.edition),
        namesakes_(edition_),
        removed_(r_.saved.removed.begin(), r_.saved.removed.end()) {
    for (const Twins& twins : r_.saved.twins) add_twins(twins);
    for (const std::size_t position : outermost_first(places_of(r_.saved, false))) {
      const SavedEntity* saved_entity = r_.saved_entity(label_at(position));
      if (saved_entity == nullptr) continue;
      saved_count_.push_back(saved_entity);
      contents_[saved_entity->place].push_back(saved_entity->self);
      if (!saved_entity->elsewhere.empty())
        elsewhere_[{saved_entity->type, fold(saved_entity->name)}] = saved_entity->elsewhere;
      if (sought_.contains(saved_entity->self)) continue;
      sought_[saved_entity->self] =
          &groups_.emplace_back(Sought{{{saved_entity->fingerprint}}, {saved_entity->self}});
    }
  }

  // Each sure method runs over all the saved entities before any guess can take a candidate.
  void match() {
    match_keys();
    for_each_missing([&](const SavedEntity& saved_entity) {
      match_in_place(saved_entity);
      if (!saved_entity.shared) match_anywhere(saved_entity);
      if (saved_entity.self == r_.saved.first_player) assign(saved_entity.self, edition_.player());
    });
    for_each_missing([&](const SavedEntity& saved_entity) {
      match_in_place(saved_entity);
      match_renamed(saved_entity);
    });
    for_each_missing([&](const SavedEntity& saved_entity) {
      match_in_place(saved_entity);
      match_moved(saved_entity);
      match_renamed(saved_entity);
    });
    for_each_missing([&](const SavedEntity& saved_entity) { doubt_removal(saved_entity); });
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

  // Holders come before their contents.
  template <class Visit>
  void for_each_missing(Visit&& visit) {
    for (const SavedEntity* saved_entity : saved_count_) {
      if (found(saved_entity->self)) continue;
      around_[saved_entity->self] =
          found(saved_entity->place) ? found(saved_entity->place) : around_[saved_entity->place];
      visit(*saved_entity);
    }
  }

  [[nodiscard]] Entity found(Entity label) const { return r_.matched(label); }

  [[nodiscard]] bool has_place(const SavedEntity& saved_entity) const {
    return !saved_entity.place || found(saved_entity.place);
  }

  void assign(Entity label, Entity entity) {
    if (entity && !found(label) && taken_.insert(entity).second && label) {
      r_.entities[position_of(label)] = entity;
    }
  }

  [[nodiscard]] std::vector<Entity> untaken(std::span<const Entity> entities) const {
    std::vector<Entity> left(entities.begin(), entities.end());
    std::erase_if(left, [&](Entity entity) { return taken_.contains(entity); });
    return left;
  }

  bool can_weigh(std::size_t count) {
    weighed_ += count;
    return weighed_ <= kMostWeighed;
  }

  const Namesake& likeness(Entity entity) {
    const auto [known, fresh] = likenesses_.try_emplace(entity);
    if (fresh) {
      known->second = {fingerprint_of(edition_, entity), outline_of(edition_, entity),
                       similarity_hash_of(edition_, entity), is_keyed(edition_, entity)};
    }
    return known->second;
  }

  void doubt(const SavedEntity& saved_entity, std::string_view why) {
    r_.doubts.push_back(
        {Kind::conflict, saved_entity.self,
         fmt::format("the saved game's {} is taken to be {}, which is a guess: {}",
                     saved_entity.called(), edition_.describe(found(saved_entity.self)), why)});
  }

  void match_keys() {
    std::vector<std::pair<const SavedEntity*, std::vector<std::string>>> unsure;
    for (const SavedEntity& saved_entity : r_.saved.entities) {
      if (saved_entity.key.empty()) continue;
      std::vector<std::string> keys = r_.renames.keys(saved_entity.key);
      if (keys.size() == 1) {
        assign(saved_entity.self, edition_.by_key(keys.front()));
      } else {
        unsure.emplace_back(&saved_entity, std::move(keys));
      }
    }
    // Keys with the fewest possible renames go first, which narrows the choice for the rest.
    std::ranges::stable_sort(unsure, {}, [](const auto& one) { return one.second.size(); });
    for (const auto& [saved_entity, keys] : unsure) match_among_keys(*saved_entity, keys);
    for (const SavedEntity& saved_entity : r_.saved.entities) {
      if (saved_entity.proto.empty()) continue;
      assign(saved_entity.self, edition_.instance_of(r_.renames.prototype(saved_entity.proto)));
    }
  }

  // With `a` to `b` and `b` to `c`, either both keys moved on at once, or `a` went on to `c` and
  // the present `b` is new.
  void match_among_keys(const SavedEntity& saved_entity, const std::vector<std::string>& keys) {
    std::vector<Entity> readings;
    readings.reserve(keys.size());
    for (const std::string& key : keys) readings.push_back(edition_.by_key(key));
    readings = untaken(readings);
    const auto narrow = [&](auto&& fits) {
      if (std::ranges::any_of(readings, fits)) std::erase_if(readings, std::not_fn(fits));
    };
    narrow([&](Entity entity) { return edition_.type(entity) == saved_entity.type; });
    narrow([&](Entity entity) {
      return fold(given_name(edition_, entity)) == fold(saved_entity.name);
    });
    narrow([&](Entity entity) { return likeness(entity).fingerprint == saved_entity.fingerprint; });
    if (readings.empty()) return;
    assign(saved_entity.self, readings.front());
    if (readings.size() == 1) return;
    doubt(saved_entity, fmt::format(R"(the renames of its key "{}" lead to "{}" too)",
                                    saved_entity.key, edition_.key(readings[1])));
  }

  // Pairs a saved entity and its twins with `candidates`. With a `reason`, every pair is a guess.
  void pair_with(const SavedEntity& saved_entity, std::span<const Entity> candidates,
                 std::string_view reason = {}) {
    Sought& group = *sought_.at(saved_entity.self);
    if (candidates.empty()) return;
    std::vector<Namesake> fresh;
    for (const Entity entity : candidates) fresh.push_back(likeness(entity));
    const std::vector<Partner> partners = pair_namesakes(group.likenesses, fresh);
    Sought rest{.tried_in_place = group.tried_in_place};
    for (std::size_t i = 0; i < partners.size(); ++i) {
      const Entity label = group.labels[i];
      if (found(label)) continue;
      if (partners[i].position == kUnpaired) {
        rest.likenesses.push_back(group.likenesses[i]);
        rest.labels.push_back(label);
        continue;
      }
      assign(label, candidates[partners[i].position]);
      if (!label || (reason.empty() && !partners[i].guessed)) continue;
      doubt(
          *r_.saved_entity(label),
          reason.empty() ? "this edition has edited its namesakes, and has more or fewer" : reason);
    }
    group = std::move(rest);
  }

  void match_in_place(const SavedEntity& saved_entity) {
    // Among namesakes only its key said which it was.
    if (!has_place(saved_entity) || (saved_entity.keyed() && saved_entity.shared)) return;
    if (std::exchange(sought_.at(saved_entity.self)->tried_in_place, true)) return;
    pair_with(saved_entity, untaken(namesakes_.in(found(saved_entity.place), saved_entity.type,
                                                  saved_entity.name)));
  }

  // The only one of its kind in both editions is the same, wherever the author now starts it.
  void match_anywhere(const SavedEntity& saved_entity) {
    if (found(saved_entity.self) || saved_entity.name.empty()) return;
    const auto all = namesakes_.anywhere(saved_entity.type, saved_entity.name);
    if (all.size() == 1 && !(saved_entity.keyed() && is_keyed(edition_, all.front()))) {
      assign(saved_entity.self, all.front());
    }
  }

  struct Strays {
    std::vector<Entity> entities{};
    /// Whether every namesake that the old edition had elsewhere is still there.
    bool sure = true;
  };

  // Its unmatched namesakes, less those that stand where the old edition also had one.
  Strays strays_like(const SavedEntity& saved_entity) {
    Strays strays{untaken(namesakes_.anywhere(saved_entity.type, saved_entity.name))};
    std::vector<Entity>& left = strays.entities;
    for (const Fingerprint place : elsewhere_[{saved_entity.type, fold(saved_entity.name)}]) {
      if (!can_weigh(left.size())) return {left, false};
      auto settled = left.end();
      for (auto one = left.begin(); one != left.end(); ++one) {
        if (holder_fingerprint(edition_, *one) != place) continue;
        if (settled == left.end() || likeness(*one).fingerprint != saved_entity.fingerprint)
          settled = one;
      }
      if (settled != left.end()) {
        left.erase(settled);
      } else {
        strays.sure = false;
      }
    }
    return strays;
  }

  // In the nearest holder that survives, and then anywhere.
  void match_moved(const SavedEntity& saved_entity) {
    if (found(saved_entity.self) || saved_entity.keyed()) return;
    const std::size_t twins = sought_.at(saved_entity.self)->labels.size();
    if (!can_weigh(twins + namesakes_.anywhere(saved_entity.type, saved_entity.name).size()))
      return;
    const Strays strays = strays_like(saved_entity);
    std::vector<Entity> nearby = strays.entities;
    const Entity holder = around_[saved_entity.self];
    std::erase_if(nearby, [&](Entity one) { return !holder || edition_.location(one) != holder; });
    pair_with(saved_entity, nearby, strays.sure ? "" : "its holder is gone, and it had namesakes");
    if (found(saved_entity.self) || saved_entity.name.empty() || !strays.sure) return;
    const std::vector<Entity> distant = untaken(strays.entities);
    const bool spare = distant.size() > sought_.at(saved_entity.self)->labels.size();
    pair_with(saved_entity, distant,
              spare ? "it is not where it started, and it has namesakes" : "");
  }

  const Neighbours& neighbours(Entity place, const std::string& type) {
    const auto [known, fresh] = neighbours_.try_emplace({place, type});
    if (!fresh) return known->second;
    const auto add = [&, &by_name = known->second](Entity entity) {
      if (edition_.type(entity) != type || edition_.location(entity) != place) return;
      by_name[fold(given_name(edition_, entity))].push_back(entity);
    };
    if (place) {
      for (const Entity thing : edition_.contents(place)) add(thing);
    } else {
      for (const Entity entity : must(edition_.query({.type = type}))) add(entity);
    }
    return known->second;
  }

  // Whether its holder would have the saved fingerprint if it and its twins were put back, and
  // `count` things called `instead` taken out.
  bool explains_place(const SavedEntity& saved_entity, std::string_view instead = {},
                      std::size_t count = 0) {
    const Entity place = found(saved_entity.place);
    if (!place) return false;
    const FingerprintSum& now = appearances_.try_emplace(place, edition_, place).first->second;
    const std::size_t missing = sought_.at(saved_entity.self)->labels.size();
    return now.with(saved_entity.name, missing).without(instead, count).fingerprint() ==
           r_.saved_entity(saved_entity.place)->fingerprint;
  }

  // The points of evidence that it was renamed to `name`, which `namesakes` have.
  int evidence(const SavedEntity& saved_entity, std::string_view name,
               std::span<const Entity> namesakes) {
    int weight = one_typo_apart(fold(saved_entity.name), name) ? 2 : 0;
    if (explains_place(saved_entity, name, namesakes.size())) ++weight;
    const auto alike = std::ranges::find_if(namesakes, [&](Entity entity) {
      return likeness(entity).fingerprint == saved_entity.fingerprint;
    });
    if (alike != namesakes.end()) {
      if (likeness(*alike).outline != kNoFingerprint) return weight + 3;
      return weight + (is_featureless(edition_, *alike) ? 1 : 2);
    }
    const auto is_still_inside = [&](Entity label) {
      return found(label) && edition_.location(found(label)) == namesakes.front();
    };
    const std::vector<Entity>& held = contents_[saved_entity.self];
    const bool holds = can_weigh(held.size()) && std::ranges::any_of(held, is_still_inside);
    return holds ? weight + 1 : weight;
  }

  // Looks in its old place, for the one other name that has the most evidence.
  void match_renamed(const SavedEntity& saved_entity) {
    if (found(saved_entity.self) || saved_entity.keyed() || !has_place(saved_entity) ||
        explains_place(saved_entity))
      return;
    std::vector<Entity> best;
    int most = 0;
    for (const auto& [name, all] : neighbours(found(saved_entity.place), saved_entity.type)) {
      if (!can_weigh(all.size())) return;
      std::vector<Entity> left = untaken(all);
      const int weight = left.empty() ? 0 : evidence(saved_entity, name, left);
      if (weight >= most) best = weight > most ? std::move(left) : std::vector<Entity>();
      most = std::max(most, weight);
    }
    // Nothing is removed on a guess.
    if (most < (removed_.contains(saved_entity.self) ? kSureRename : kLikelyRename)) return;
    if (!can_weigh(sought_.at(saved_entity.self)->labels.size())) return;
    pair_with(saved_entity, best, most < kSureRename ? "the name is not the same" : "");
  }

  // Whether some entity of this edition might be it, though the evidence is too weak for a match.
  bool may_remain(const SavedEntity& saved_entity) {
    if (!can_weigh(namesakes_.anywhere(saved_entity.type, saved_entity.name).size() + 1))
      return true;
    if (!strays_like(saved_entity).entities.empty()) return true;
    const auto is_free = [&](Entity entity) { return !can_weigh(1) || !taken_.contains(entity); };
    const auto is_retyped = [&](Entity one) {
      return is_free(one) && edition_.type(one) != saved_entity.type;
    };
    if (!saved_entity.name.empty() &&
        std::ranges::any_of(must(edition_.named(saved_entity.name)), is_retyped)) {
      return true;
    }
    if (deleted_.contains(saved_entity.self)) return false;
    if (!has_place(saved_entity)) {
      const std::vector<Entity> all = must(edition_.query({.type = saved_entity.type}));
      return !can_weigh(all.size()) || std::ranges::any_of(all, is_free);
    }
    return std::ranges::any_of(
        neighbours(found(saved_entity.place), saved_entity.type),
        [&](const auto& named) { return std::ranges::any_of(named.second, is_free); });
  }

  void doubt_removal(const SavedEntity& saved_entity) {
    if (deleted_.contains(saved_entity.place) || explains_place(saved_entity))
      deleted_.insert(saved_entity.self);
    if (!removed_.contains(saved_entity.self) || !may_remain(saved_entity)) return;
    r_.doubts.push_back({Kind::dropped, saved_entity.self,
                         fmt::format("play removed {}, which cannot be found in this edition; if "
                                     "it is there under another name or place, it is back",
                                     saved_entity.called())});
  }

  Restoration& r_;
  const WorldModel& edition_;
  Namesakes namesakes_;
  std::unordered_set<Entity> taken_;
  std::size_t weighed_ = 0;

  /// Of the old edition, by label.
  std::unordered_set<Entity> removed_;
  std::vector<const SavedEntity*> saved_count_;
  std::unordered_map<Entity, std::vector<Entity>> contents_;
  std::map<Naming, std::vector<Fingerprint>> elsewhere_;
  std::deque<Sought> groups_;
  std::unordered_map<Entity, Sought*> sought_;
  /// The innermost of a missing one's holders that has been found.
  std::unordered_map<Entity, Entity> around_;
  /// Known to be deleted, since their holder is otherwise unchanged; and their contents.
  std::unordered_set<Entity> deleted_;

  /// Of this edition, each worked out once.
  std::unordered_map<Entity, Namesake> likenesses_;
  std::unordered_map<Entity, FingerprintSum> appearances_;
  std::map<std::pair<Entity, std::string>, Neighbours> neighbours_;
};

}  // namespace

void match_entities(Restoration& restoration) { Matcher(restoration).match(); }

void note_doubts(Restoration& restoration) {
  for (const Doubt& doubt : restoration.doubts) {
    restoration.report.notes.push_back(
        {.kind = doubt.kind, .entity = restoration.entity(doubt.label), .message = doubt.message});
  }
  for (const std::string& doubt : restoration.renames.doubts()) {
    restoration.note(Kind::conflict, {}, doubt);
  }
}

}  // namespace diorama::editions
