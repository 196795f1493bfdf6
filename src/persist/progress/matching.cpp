#include <algorithm>
#include <deque>
#include <unordered_set>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "likeness.hpp"
#include "pairing.hpp"
#include "restoration.hpp"
#include "sorting.hpp"

// Finds each entity of the old edition's cast in the new edition. A save says little of the
// entities outside its cast, so one that is not yet taken need not be new.

namespace diorama::progress {
namespace {

/// How many entities a restore weighs in its search for the renamed and the moved. That search is
/// quadratic, and what it does not reach is reported as missing.
constexpr std::size_t kMostWeighed = 2'000'000;
/// The weight of evidence that makes a rename worth a guess, and the weight that needs no note.
constexpr int kLikelyRename = 2;
constexpr int kSureRename = 3;

/// Those of a set of twins, or the one entity without any, that are still to be found.
struct Sought {
  std::vector<Namesake> likenesses{};
  /// None for a twin that is not in the cast.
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
      const Role* role = r_.role(label_at(position));
      if (role == nullptr) continue;
      roles_.push_back(role);
      contents_[role->place].push_back(role->self);
      if (!role->elsewhere.empty()) elsewhere_[{role->type, fold(role->name)}] = role->elsewhere;
      if (sought_.contains(role->self)) continue;
      sought_[role->self] = &groups_.emplace_back(Sought{{{role->look}}, {role->self}});
    }
  }

  // The surer ways run for the whole cast first, so that a guess takes nothing from them.
  void match() {
    match_keys();
    for_each_missing([&](const Role& role) {
      match_in_place(role);
      if (!role.shared) match_anywhere(role);
      if (role.self == r_.saved.protagonist) assign(role.self, edition_.player());
    });
    for_each_missing([&](const Role& role) {
      match_in_place(role);
      match_renamed(role);
    });
    for_each_missing([&](const Role& role) {
      match_in_place(role);
      match_moved(role);
      match_renamed(role);
    });
    for_each_missing([&](const Role& role) { doubt_removal(role); });
  }

 private:
  void add_twins(const Twins& twins) {
    Sought& group = groups_.emplace_back();
    for (const Twins::Run& run : twins.looks) {
      group.likenesses.insert(group.likenesses.end(), run.count, {run.look});
    }
    for (std::size_t i = 0; i < twins.outlines.size(); ++i) {
      group.likenesses[i].outline = twins.outlines[i];
    }
    for (std::size_t i = 0; i < twins.sketches.size(); ++i) {
      group.likenesses[i].sketch = twins.sketches[i];
    }
    group.labels.resize(group.likenesses.size());
    for (const Twins::Cast& member : twins.cast) {
      group.labels[member.position] = member.role;
      sought_[member.role] = &group;
    }
  }

  // Holders come before their contents.
  template <class Visit>
  void for_each_missing(Visit&& visit) {
    for (const Role* role : roles_) {
      if (found(role->self)) continue;
      around_[role->self] = found(role->place) ? found(role->place) : around_[role->place];
      visit(*role);
    }
  }

  [[nodiscard]] Entity found(Entity label) const { return r_.matched(label); }

  [[nodiscard]] bool has_place(const Role& role) const { return !role.place || found(role.place); }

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
      known->second = {look_of(edition_, entity), outline_of(edition_, entity),
                       sketch_of(edition_, entity), is_keyed(edition_, entity)};
    }
    return known->second;
  }

  void doubt(const Role& role, std::string_view why) {
    r_.doubts.push_back({Kind::conflict, role.self,
                         fmt::format("the saved game's {} is taken to be {}, which is a guess: {}",
                                     role.called(), edition_.describe(found(role.self)), why)});
  }

  void match_keys() {
    std::vector<std::pair<const Role*, std::vector<std::string>>> unsure;
    for (const Role& role : r_.saved.cast) {
      if (role.key.empty()) continue;
      std::vector<std::string> keys = r_.renames.keys(role.key);
      if (keys.size() == 1) {
        assign(role.self, edition_.by_key(keys.front()));
      } else {
        unsure.emplace_back(&role, std::move(keys));
      }
    }
    // The end of a chain comes first, as it leaves the others fewer readings.
    stable_sort_items(unsure, {}, [](const auto& one) { return one.second.size(); });
    for (const auto& [role, keys] : unsure) match_among_keys(*role, keys);
    for (const Role& role : r_.saved.cast) {
      if (role.proto.empty()) continue;
      assign(role.self, edition_.instance_of(r_.renames.prototype(role.proto)));
    }
  }

  // With `a` to `b` and `b` to `c`, either both keys moved on at once, or `a` went on to `c` and
  // the present `b` is new.
  void match_among_keys(const Role& role, const std::vector<std::string>& keys) {
    std::vector<Entity> readings;
    readings.reserve(keys.size());
    for (const std::string& key : keys) readings.push_back(edition_.by_key(key));
    readings = untaken(readings);
    const auto narrow = [&](auto&& fits) {
      if (std::ranges::any_of(readings, fits)) std::erase_if(readings, std::not_fn(fits));
    };
    narrow([&](Entity entity) { return edition_.type(entity) == role.type; });
    narrow([&](Entity entity) { return fold(given_name(edition_, entity)) == fold(role.name); });
    narrow([&](Entity entity) { return likeness(entity).look == role.look; });
    if (readings.empty()) return;
    assign(role.self, readings.front());
    if (readings.size() == 1) return;
    doubt(role, fmt::format(R"(the renames of its key "{}" lead to "{}" too)", role.key,
                            edition_.key(readings[1])));
  }

  // Pairs the role and its twins with `candidates`. With a `reason`, every pair is a guess.
  void pair_with(const Role& role, std::span<const Entity> candidates,
                 std::string_view reason = {}) {
    Sought& group = *sought_.at(role.self);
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
      doubt(*r_.role(label), reason.empty()
                                 ? "this edition has edited its namesakes, and has more or fewer"
                                 : reason);
    }
    group = std::move(rest);
  }

  void match_in_place(const Role& role) {
    // Among namesakes only its key said which it was.
    if (!has_place(role) || (role.keyed() && role.shared)) return;
    if (std::exchange(sought_.at(role.self)->tried_in_place, true)) return;
    pair_with(role, untaken(namesakes_.in(found(role.place), role.type, role.name)));
  }

  // The only one of its kind in both editions is the same, wherever the author now starts it.
  void match_anywhere(const Role& role) {
    if (found(role.self) || role.name.empty()) return;
    const auto all = namesakes_.anywhere(role.type, role.name);
    if (all.size() == 1 && !(role.keyed() && is_keyed(edition_, all.front()))) {
      assign(role.self, all.front());
    }
  }

  struct Strays {
    std::vector<Entity> entities{};
    /// Whether every namesake that the old edition had elsewhere is still there.
    bool sure = true;
  };

  // Its namesakes that are neither taken nor where the old edition already had one.
  Strays strays_like(const Role& role) {
    Strays strays{untaken(namesakes_.anywhere(role.type, role.name))};
    std::vector<Entity>& left = strays.entities;
    for (const Look place : elsewhere_[{role.type, fold(role.name)}]) {
      if (!can_weigh(left.size())) return {left, false};
      auto settled = left.end();
      for (auto one = left.begin(); one != left.end(); ++one) {
        if (place_look(edition_, *one) != place) continue;
        if (settled == left.end() || likeness(*one).look != role.look) settled = one;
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
  void match_moved(const Role& role) {
    if (found(role.self) || role.keyed()) return;
    const std::size_t twins = sought_.at(role.self)->labels.size();
    if (!can_weigh(twins + namesakes_.anywhere(role.type, role.name).size())) return;
    const Strays strays = strays_like(role);
    std::vector<Entity> nearby = strays.entities;
    const Entity holder = around_[role.self];
    std::erase_if(nearby, [&](Entity one) { return !holder || edition_.location(one) != holder; });
    pair_with(role, nearby, strays.sure ? "" : "its holder is gone, and it had namesakes");
    if (found(role.self) || role.name.empty() || !strays.sure) return;
    const std::vector<Entity> distant = untaken(strays.entities);
    const bool spare = distant.size() > sought_.at(role.self)->labels.size();
    pair_with(role, distant, spare ? "it is not where it started, and it has namesakes" : "");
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

  // Whether its place would look as it did, with the role and its twins back in it, and with
  // `count` things called `instead` taken out.
  bool explains_place(const Role& role, std::string_view instead = {}, std::size_t count = 0) {
    const Entity place = found(role.place);
    if (!place) return false;
    const Appearance& now = appearances_.try_emplace(place, edition_, place).first->second;
    const std::size_t missing = sought_.at(role.self)->labels.size();
    return now.with(role.name, missing).without(instead, count).look() == r_.role(role.place)->look;
  }

  // How much speaks for the role being one of `namesakes`, which are called `name`.
  int evidence(const Role& role, std::string_view name, std::span<const Entity> namesakes) {
    int weight = one_typo_apart(fold(role.name), name) ? 2 : 0;
    if (explains_place(role, name, namesakes.size())) ++weight;
    const auto alike = std::ranges::find_if(
        namesakes, [&](Entity entity) { return likeness(entity).look == role.look; });
    if (alike != namesakes.end()) {
      if (likeness(*alike).outline != kUnknownLook) return weight + 3;
      return weight + (is_featureless(edition_, *alike) ? 1 : 2);
    }
    const auto is_still_inside = [&](Entity label) {
      return found(label) && edition_.location(found(label)) == namesakes.front();
    };
    const std::vector<Entity>& held = contents_[role.self];
    const bool holds = can_weigh(held.size()) && std::ranges::any_of(held, is_still_inside);
    return holds ? weight + 1 : weight;
  }

  // In its place, under the one other name that most speaks for.
  void match_renamed(const Role& role) {
    if (found(role.self) || role.keyed() || !has_place(role) || explains_place(role)) return;
    std::vector<Entity> best;
    int most = 0;
    for (const auto& [name, all] : neighbours(found(role.place), role.type)) {
      if (!can_weigh(all.size())) return;
      std::vector<Entity> left = untaken(all);
      const int weight = left.empty() ? 0 : evidence(role, name, left);
      if (weight >= most) best = weight > most ? std::move(left) : std::vector<Entity>();
      most = std::max(most, weight);
    }
    // Nothing is removed on a guess.
    if (most < (removed_.contains(role.self) ? kSureRename : kLikelyRename)) return;
    if (!can_weigh(sought_.at(role.self)->labels.size())) return;
    pair_with(role, best, most < kSureRename ? "the name is not the same" : "");
  }

  // Whether the edition has an entity that could be the role, though too little says so.
  bool may_remain(const Role& role) {
    if (!can_weigh(namesakes_.anywhere(role.type, role.name).size() + 1)) return true;
    if (!strays_like(role).entities.empty()) return true;
    const auto is_free = [&](Entity entity) { return !can_weigh(1) || !taken_.contains(entity); };
    const auto is_retyped = [&](Entity one) {
      return is_free(one) && edition_.type(one) != role.type;
    };
    if (!role.name.empty() && std::ranges::any_of(must(edition_.named(role.name)), is_retyped)) {
      return true;
    }
    if (deleted_.contains(role.self)) return false;
    if (!has_place(role)) {
      const std::vector<Entity> all = must(edition_.query({.type = role.type}));
      return !can_weigh(all.size()) || std::ranges::any_of(all, is_free);
    }
    return std::ranges::any_of(neighbours(found(role.place), role.type), [&](const auto& named) {
      return std::ranges::any_of(named.second, is_free);
    });
  }

  void doubt_removal(const Role& role) {
    if (deleted_.contains(role.place) || explains_place(role)) deleted_.insert(role.self);
    if (!removed_.contains(role.self) || !may_remain(role)) return;
    r_.doubts.push_back({Kind::dropped, role.self,
                         fmt::format("play removed {}, which cannot be found in this edition; if "
                                     "it is there under another name or place, it is back",
                                     role.called())});
  }

  Restoration& r_;
  const WorldModel& edition_;
  Namesakes namesakes_;
  std::unordered_set<Entity> taken_;
  std::size_t weighed_ = 0;

  /// Of the old edition, by label.
  std::unordered_set<Entity> removed_;
  std::vector<const Role*> roles_;
  std::unordered_map<Entity, std::vector<Entity>> contents_;
  std::map<Naming, std::vector<Look>> elsewhere_;
  std::deque<Sought> groups_;
  std::unordered_map<Entity, Sought*> sought_;
  /// The innermost of a missing one's holders that has been found.
  std::unordered_map<Entity, Entity> around_;
  /// Those that have left a place in which nothing else has changed, and their contents.
  std::unordered_set<Entity> deleted_;

  /// Of this edition, each worked out once.
  std::unordered_map<Entity, Namesake> likenesses_;
  std::unordered_map<Entity, Appearance> appearances_;
  std::map<std::pair<Entity, std::string>, Neighbours> neighbours_;
};

}  // namespace

void match_cast(Restoration& restoration) { Matcher(restoration).match(); }

void note_doubts(Restoration& restoration) {
  for (const Doubt& doubt : restoration.doubts) {
    restoration.report.notes.push_back(
        {.kind = doubt.kind, .entity = restoration.entity(doubt.label), .message = doubt.message});
  }
  for (const std::string& doubt : restoration.renames.doubts()) {
    restoration.note(Kind::conflict, {}, doubt);
  }
}

}  // namespace diorama::progress
