#include <algorithm>
#include <map>
#include <unordered_set>

#include "fail.hpp"
#include "fingerprints.hpp"
#include "restoration.hpp"

// Decides where everything is, and only then moves it, so that the world never holds a loop.

namespace diorama::editions {
namespace {

class Placer {
 public:
  explicit Placer(Restoration& restoration)
      : r_(restoration),
        world_(restoration.world),
        edition_(restoration.edition),
        nearest_played_(restoration.played_places.size()) {
    for (const std::size_t i : outermost_first(r_.played_places)) {
      if (const Entity entity = r_.entity(label_at(i))) labels_[entity] = label_at(i);
      const Entity place = r_.played_places[i];
      if (!place) continue;
      nearest_played_[i] =
          r_.entity(place) ? r_.entity(place) : nearest_played_[position_of(place)];
    }
  }

  void place() {
    find_out_of_play();
    for (const Loader::Placement& placement : r_.saved.placed) {
      for (const Entity label : placement.contents) follow_play(label, placement.parent);
    }
    for (const Entity label : r_.saved.removed) rescue_contents(r_.matched(label));
    for (const auto& [holder, label] : out_of_play_) rescue_additions(holder, label);
    // Breaking a loop adds to the list.
    for (std::size_t next = 0; next < moved_.size();) break_loops_above(moved_[next++]);
    shelter_homeless();
    arrange();
    for (const auto& [thing, why] : relocated_) {
      const Entity place = world_.location(thing);
      r_.note(Kind::relocated, {thing},
              fmt::format("{}, so it is now {}{}", why, place ? "in " : "", r_.describe(place)));
    }
  }

 private:
  [[nodiscard]] Entity holder_of(Entity thing) const {
    const auto decided = holders_.find(thing);
    return decided != holders_.end() ? decided->second : world_.location(thing);
  }

  void put(Entity thing, Entity holder) {
    if (holders_.insert_or_assign(thing, holder).second) moved_.push_back(thing);
  }

  // If `place` is none, it goes to `refuge()`.
  void relocate(Entity thing, Entity place, std::string why) {
    if (!place || place != holder_of(thing)) put(thing, place);
    if (!place) homeless_.insert(thing);
    relocated_[thing] = std::move(why);
  }

  [[nodiscard]] Entity nearest_played(Entity thing) const {
    const auto label = labels_.find(thing);
    return label != labels_.end() ? nearest_played_[position_of(label->second)] : Entity{};
  }

  // What play has put nowhere, as it does what is eaten, and all that went with it.
  void find_out_of_play() {
    const std::vector<Entity>& places = r_.played_places;
    Entity around_player = r_.saved.player.value_or(r_.saved.first_player);
    while (around_player && places[position_of(around_player)])
      around_player = places[position_of(around_player)];
    std::vector<bool> out(places.size());
    for (const std::size_t i : outermost_first(places)) {
      const SavedEntity* old = r_.saved_entity(label_at(i));
      out[i] = places[i] ? out[position_of(places[i])]
                         : old != nullptr && old->place && old->self != around_player;
      if (out[i] && old != nullptr && r_.entity(old->self))
        out_of_play_[r_.entity(old->self)] = old->self;
    }
  }

  [[nodiscard]] bool is_in_play(Entity place) const {
    return world_.exists(place) && !out_of_play_.contains(place);
  }

  // The innermost of its holders in this edition that is still in play.
  Entity nearest_start(Entity thing) {
    std::vector<Entity> passed;
    Entity place = edition_.location(thing);
    while (place && !is_in_play(place)) {
      passed.push_back(place);
      const auto known = surviving_above_.find(place);
      place = known != surviving_above_.end() ? known->second : edition_.location(place);
    }
    for (const Entity gone : passed) surviving_above_[gone] = place;
    return place;
  }

  Entity nearest_surviving(Entity thing) {
    const Entity played = nearest_played(thing);
    return played ? played : nearest_start(thing);
  }

  void follow_play(Entity label, Entity holder_label) {
    const Entity thing = r_.entity(label);
    if (!thing) return;
    const SavedEntity* saved_entity = r_.saved_entity(label);
    const Entity holder = r_.entity(holder_label);
    const Entity start = edition_.location(thing);
    if (saved_entity != nullptr && saved_entity->place == holder_label) {
      // Play changed only the order, which does not stand in the way of the author's move.
      if (holder && holder == start) put(thing, holder);
      return;
    }
    if (holder_label && !holder) {
      return relocate(
          thing, is_in_play(start) ? start : nearest_surviving(thing),
          fmt::format("it was in {}, which is not in this edition", r_.describe(holder_label)));
    }
    put(thing, holder);
    if (saved_entity == nullptr || start == holder) return;
    if (start != r_.matched(saved_entity->place)) {
      r_.note(Kind::conflict, {thing},
              fmt::format("this edition changes where it starts, to {}; it stays where play put it",
                          r_.describe(start)));
    }
  }

  void rescue_contents(Entity removed) {
    if (world_.exists(removed)) return;
    for (const Entity thing : edition_.contents(removed)) {
      if (!world_.exists(thing) || holders_.contains(thing)) continue;
      relocate(
          thing, nearest_surviving(thing),
          fmt::format("this edition starts it in {}, which play removed", r_.describe(removed)));
    }
  }

  // Format 1 does not list what went out of play inside a holder. The holder's fingerprint can
  // still show that none of `unlisted` is new, or one, or all.
  std::vector<Entity> new_by_fingerprint(Entity holder, Fingerprint was,
                                         const std::vector<Entity>& unlisted) {
    const FingerprintSum now(edition_, holder);
    if (unlisted.empty() || now.fingerprint() == was) return {};
    FingerprintSum bare = now;
    for (const Entity thing : unlisted) {
      if (now.without(given_name(edition_, thing), 1).fingerprint() == was) return {thing};
      bare = bare.without(given_name(edition_, thing), 1);
    }
    if (bare.fingerprint() == was) return unlisted;
    r_.note(Kind::conflict, {holder},
            "play put it nowhere, and with it anything that this edition adds inside");
    return {};
  }

  void rescue_additions(Entity holder, Entity holder_label) {
    std::vector<Entity> added;
    std::vector<Entity> unlisted;
    for (const Entity thing : edition_.contents(holder)) {
      if (!world_.exists(thing) || holders_.contains(thing)) continue;
      const auto label = labels_.find(thing);
      if (label == labels_.end()) {
        unlisted.push_back(thing);
      } else if (r_.saved_entity(label->second)->place != holder_label && is_in_play(thing)) {
        added.push_back(thing);
      }
    }
    if (r_.saved.format == 1)
      unlisted = new_by_fingerprint(holder, r_.saved_entity(holder_label)->fingerprint, unlisted);
    added.insert(added.end(), unlisted.begin(), unlisted.end());
    for (const Entity thing : added) {
      relocate(
          thing, nearest_start(thing),
          fmt::format("this edition starts it in {}, which is out of play", r_.describe(holder)));
    }
  }

  // Play left no loop, so in any loop some entity that the save knows is not where play had it.
  void break_loop(std::span<const Entity> loop) {
    const Entity thing = *std::ranges::find_if(loop, [&](Entity member) {
      return labels_.contains(member) && holder_of(member) != nearest_played(member);
    });
    relocate(thing, nearest_played(thing),
             fmt::format("in {} it would be inside itself", r_.describe(holder_of(thing))));
    if (!r_.played_places[position_of(labels_.at(thing))]) homeless_.erase(thing);
  }

  void break_loops_above(Entity start) {
    std::vector<Entity> path;
    std::unordered_map<Entity, std::size_t> steps;
    for (Entity at = start; at && !grounded_.contains(at);) {
      const auto [step, first_visit] = steps.try_emplace(at, path.size());
      if (first_visit) {
        path.push_back(at);
        at = holder_of(at);
        continue;
      }
      const auto loop = std::span(path).subspan(step->second);
      break_loop(loop);
      for (const Entity member : loop) steps.erase(member);
      path.resize(path.size() - loop.size());
    }
    grounded_.insert(path.begin(), path.end());
  }

  // The outermost place around the player, or else the first room. Nothing holds it.
  [[nodiscard]] Entity refuge() const {
    const auto fits = [&](Entity place) {
      return place != world_.player() && !holder_of(place) && !homeless_.contains(place);
    };
    Entity outermost = world_.player();
    while (holder_of(outermost)) outermost = holder_of(outermost);
    if (fits(outermost)) return outermost;
    const std::vector<Entity> rooms = must(world_.query({.type = types::room.name}));
    const auto room = std::ranges::find_if(rooms, fits);
    return room != rooms.end() ? *room : Entity{};
  }

  void shelter_homeless() {
    if (homeless_.empty()) return;
    const Entity place = refuge();
    for (const Entity thing : homeless_) holders_[thing] = place;
  }

  void arrange() {
    std::map<Entity, std::vector<Entity>> contents;
    const auto of = [&](Entity holder) -> std::vector<Entity>& {
      const auto [found, fresh] = contents.try_emplace(holder);
      for (const Entity thing : fresh ? world_.contents(holder) : Contents()) {
        if (!holders_.contains(thing)) found->second.push_back(thing);
      }
      return found->second;
    };
    for (const Entity thing : moved_) {
      of(world_.location(thing));
      of(holder_of(thing)).push_back(thing);
    }
    std::vector<Loader::Placement> placements;
    for (auto& [holder, things] : contents) {
      if (holder) placements.push_back({holder, std::move(things)});
    }
    must(r_.loader.arrange(placements));
    reset_as_moved();
  }

  void reset_as_moved() {
    const Registry& registry = world_.registry();
    for (const Entity thing : moved_) {
      if (world_.location(thing) == edition_.location(thing)) continue;
      for (const Trait trait : must(world_.traits(thing))) {
        for (const Field key : registry.info(trait)->fields) {
          const FieldInfo& field = *registry.info(key);
          if (!field.schema->reset_on_move) continue;
          if (*world_.peek(thing, key) == field.schema->default_value) continue;
          must(put_field(world_, thing, field, field.schema->default_value));
        }
      }
    }
  }

  Restoration& r_;
  WorldModel& world_;
  const WorldModel& edition_;
  std::unordered_map<Entity, Entity> labels_;
  /// By the position of a label: the innermost of its holders in play that this edition has.
  std::vector<Entity> nearest_played_;
  /// With their labels.
  std::map<Entity, Entity> out_of_play_;
  std::unordered_map<Entity, Entity> surviving_above_;
  /// What goes to the end of a holder, in order, and which holder that is.
  std::vector<Entity> moved_;
  std::unordered_map<Entity, Entity> holders_;
  /// Known not to lie in or under a loop.
  std::unordered_set<Entity> grounded_;
  std::unordered_set<Entity> homeless_;
  std::map<Entity, std::string> relocated_;
};

}  // namespace

void restore_places(Restoration& restoration) { Placer(restoration).place(); }

}  // namespace diorama::editions
