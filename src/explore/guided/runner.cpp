#include "runner.hpp"

#include <algorithm>

#include "diorama/fiction/map.hpp"

namespace diorama::explorer {

bool Runner::play(Step step) {
  if (has_ended(tracker_.world())) return false;
  ++budget_.transitions;
  return tracker_.try_to_play(step) != nullptr;
}

// A step that is refused may have been done already, as opening a door is.
bool Runner::follow(Atlas::WayId id) {
  Atlas::Way& way = atlas_.way(id);
  const std::size_t length = tracker_.length();
  for (const Step step : way.steps) {
    if (tracker_.whereabouts() == way.from) play(step);
  }
  if (tracker_.playground().is_won()) return true;
  const bool arrives = tracker_.whereabouts() == way.to && !has_ended(tracker_.world());
  ++(arrives ? way.successes : way.failures);
  if (arrives) return true;
  // The same steps will not lead anywhere else either.
  for (const Atlas::WayId other : atlas_.exits(way.from)) {
    const Atlas::Way& alike = atlas_.way(other);
    if (other == id || (alike.steps == way.steps && alike.to != tracker_.whereabouts()))
      shut_.push_back(other);
  }
  tracker_.go_back_to(length);
  return false;
}

bool Runner::walk_to(Code room) {
  constexpr std::size_t kMostSetbacks = 12;
  const std::size_t length = tracker_.length();
  const Code start = tracker_.whereabouts();
  shut_.clear();
  for (std::size_t setbacks = 0; tracker_.whereabouts() != room && setbacks < kMostSetbacks;
       ++setbacks) {
    tracker_.go_back_to(length);
    const std::vector<Atlas::Leg> legs = atlas_.legs_from(start, shut_);
    if (Atlas::cost_of(room, legs) == SIZE_MAX) return false;
    std::vector<Atlas::WayId> ways;
    for (Code at = room; at != start; at = atlas_.way(ways.back()).from)
      ways.push_back(legs[static_cast<std::size_t>(at)].last_way);
    for (; !ways.empty() && follow(ways.back()); ways.pop_back()) {
      if (tracker_.playground().is_won()) return true;
    }
  }
  return tracker_.whereabouts() == room;
}

// If no move is known to do it, it tries them all.
bool Runner::bring(PartId thing, Code place, std::optional<MoveId> known) {
  const std::size_t length = tracker_.length();
  const Code room = tracker_.whereabouts();
  if (known) {
    if (play({*known}) && tracker_.parts()[thing].now == place) return true;
    tracker_.go_back_to(length);
    return false;
  }
  std::vector<Choice> choices;
  tracker_.playground().game().list(tracker_.world(), choices);
  return std::ranges::any_of(choices, [&](const Choice& choice) {
    ++budget_.transitions;
    const Effect& effect = tracker_.play({choice.move});
    if (tracker_.parts()[thing].now == place && tracker_.whereabouts() == room) {
      atlas_.learn(room, {choice.move}, effect, tracker_);
      return true;
    }
    tracker_.go_back_to(length);
    return false;
  });
}

bool Runner::drop(PartId thing) {
  return bring(thing, tracker_.whereabouts(), atlas_.handling(thing).drop);
}

// If it cannot, its hands may be full.
bool Runner::take(PartId thing, const Errand& errand, const Need& need) {
  constexpr std::size_t kMostDrops = 2;
  for (std::size_t drops = 0;; ++drops) {
    if (bring(thing, Tracker::kHeld, atlas_.handling(thing).take)) {
      if (drops > 0) most_held_ = tracker_.held_count();
      return true;
    }
    std::optional<std::pair<std::size_t, PartId>> least;
    for (const Entity each : tracker_.world().contents(tracker_.actor())) {
      const PartId held = tracker_.place_of(each);
      const auto named = std::ranges::find(errand.requirements, held, &Errand::Requirement::thing);
      if (!atlas_.handling(held).drop ||
          (named != errand.requirements.end() && named->kind < Demand::not_held))
        continue;
      const std::pair weight{(need(held) + 1) * (1 + random_.below(8)), held};
      if (!least || weight < *least) least = weight;
    }
    if (drops == kMostDrops || !least || !drop(least->second)) break;
  }
  return false;
}

std::vector<Runner::Chore> Runner::chores(const Errand& errand) {
  const Code here = tracker_.whereabouts();
  std::vector<Chore> all;
  for (const auto& [thing, kind, place] : errand.requirements) {
    const StatePart part = tracker_.parts()[thing];
    const Code wanted = kind == Demand::in_place ? place : errand.room;
    if (kind == Demand::present &&
        tracker_.code_of(room_of(tracker_.world(), part.thing)) == wanted)
      continue;
    if (part.now == Tracker::kHeld) {
      if (kind == Demand::in_room) all.push_back({thing, wanted});
      if (kind == Demand::in_place) {
        const Code room = tracker_.code_of(room_of(tracker_.world(), tracker_.holder_for(place)));
        all.push_back({thing, room, false, room == place ? 0 : place});
      }
      if (kind == Demand::not_held) all.push_back({thing, wanted != 0 ? wanted : here});
      if (kind == Demand::absent && here != wanted) all.push_back({thing, here});
    } else if (kind == Demand::held || (kind < Demand::not_held && part.now != wanted) ||
               (kind == Demand::absent && part.now == wanted)) {
      all.push_back({thing, tracker_.code_of(room_of(tracker_.world(), part.thing)), true});
    }
  }
  return all;
}

std::size_t Runner::distance_to(const Errand& errand, std::span<const Atlas::Leg> legs) {
  constexpr std::size_t kFar = 100;
  std::size_t sum = errand.room != 0 ? std::min(Atlas::cost_of(errand.room, legs), kFar) : 0;
  for (const Chore& chore : chores(errand))
    sum += 1 + std::min(Atlas::cost_of(chore.room, legs), kFar);
  return sum;
}

bool Runner::run(const Errand& errand, const Need& need) {
  bool has_room = true;
  for (std::size_t left = 3 * errand.requirements.size(); left > 0; --left) {
    const std::vector<Chore> all = chores(errand);
    if (all.empty()) break;
    const std::vector<Atlas::Leg> legs = atlas_.legs_from(tracker_.whereabouts());
    // It fetches all that it can before it goes to put anything down.
    const Chore next = std::ranges::min(all, {}, [&](const Chore& chore) {
      const std::size_t cost = Atlas::cost_of(chore.room, legs);
      return std::pair(chore.takes ? !has_room : has_room && cost > 0, cost);
    });
    if (!walk_to(next.room)) return false;
    if (tracker_.playground().is_won()) return true;
    const bool is_done = next.takes         ? take(next.thing, errand, need)
                         : next.holder != 0 ? bring(next.thing, next.holder, {})
                                            : drop(next.thing);
    if (!is_done && (!next.takes || !has_room)) return tracker_.playground().is_won();
    has_room = is_done && (has_room || std::ranges::all_of(chores(errand), &Chore::takes));
  }
  if (tracker_.playground().is_won()) return true;
  if (errand.room != 0 && !walk_to(errand.room)) return false;
  return tracker_.playground().is_won() || !errand.step || play(*errand.step);
}

}  // namespace diorama::explorer
