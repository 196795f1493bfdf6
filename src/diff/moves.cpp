#include "moves.hpp"

#include <algorithm>

namespace diorama::diffing {
namespace {

constexpr std::size_t kNoPlace = SIZE_MAX;

// Marks a longest subsequence of `places` that rises, leaving out `kNoPlace`.
std::vector<bool> longest_rising(const std::vector<std::size_t>& places) {
  std::vector<std::size_t> ends;
  std::vector<std::size_t> previous(places.size(), kNoPlace);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] == kNoPlace) continue;
    const auto end =
        std::ranges::lower_bound(ends, places[i], {}, [&](std::size_t at) { return places[at]; });
    if (end != ends.begin()) previous[i] = *(end - 1);
    if (end == ends.end()) {
      ends.push_back(i);
    } else {
      *end = i;
    }
  }
  std::vector<bool> marked(places.size());
  for (std::size_t i = ends.empty() ? kNoPlace : ends.back(); i != kNoPlace; i = previous[i]) {
    marked[i] = true;
  }
  return marked;
}

class Moves {
 public:
  Moves(const WorldModel& before, const WorldModel& after, const Matching& matching)
      : before_(before), after_(after), matching_(matching) {}

  void consider(Entity entity) {
    const Entity old = matching_.earlier(entity);
    if (!after_.location(entity) && before_.location(old)) add(entity, {});
    const std::vector<Entity> now = after_.contents(entity).to_vector();
    std::vector<Entity> then = before_.contents(old).to_vector();
    for (Entity& thing : then) thing = matching_.later(thing);
    const auto [now_rest, then_rest] = std::ranges::mismatch(now, then);
    if (now_rest != now.end()) rearrange({then_rest, then.end()}, {now_rest, now.end()});
  }

  // Outermost holders first, so that no move on the way would put a thing inside itself.
  void append_to(std::vector<Change>& changes) {
    std::ranges::stable_sort(moves_, {},
                             [&](const Change& move) { return depth(move.to.as_entity()); });
    changes.insert(changes.end(), moves_.begin(), moves_.end());
  }

 private:
  // Each thing that moves goes before the next one that stays.
  void rearrange(std::span<const Entity> then, std::span<const Entity> now) {
    std::unordered_map<Entity, std::size_t> old_places;
    for (std::size_t i = 0; i < then.size(); ++i) old_places.emplace(then[i], i);
    std::vector<std::size_t> places;
    places.reserve(now.size());
    for (const Entity thing : now) {
      const auto found = old_places.find(thing);
      places.push_back(found != old_places.end() ? found->second : kNoPlace);
    }
    const std::vector<bool> stays = longest_rising(places);
    for (std::size_t i = 0, anchor = 0; i < now.size(); ++i) {
      while (anchor < now.size() && (anchor < i || !stays[anchor])) ++anchor;
      if (!stays[i]) add(now[i], anchor < now.size() ? now[anchor] : Entity{});
    }
  }

  void add(Entity thing, Entity sibling) {
    moves_.push_back({.kind = Change::Kind::moved,
                      .entity = thing,
                      .id = after_.id(thing),
                      .from = matching_.later(before_.location(matching_.earlier(thing))),
                      .to = after_.location(thing),
                      .sibling = sibling});
  }

  std::size_t depth(Entity holder) {
    std::vector<Entity> way_up;
    for (; !depths_.contains(holder); holder = after_.location(holder)) way_up.push_back(holder);
    std::size_t found = depths_[holder];
    for (; !way_up.empty(); way_up.pop_back()) depths_[way_up.back()] = ++found;
    return found;
  }

  const WorldModel& before_;
  const WorldModel& after_;
  const Matching& matching_;
  std::vector<Change> moves_;
  std::unordered_map<Entity, std::size_t> depths_{{Entity{}, 0}};
};

}  // namespace

void append_moves(const WorldModel& before, const WorldModel& after, const Matching& matching,
                  std::vector<Change>& changes) {
  Moves moves(before, after, matching);
  for (const Entity entity : matching.suspects()) moves.consider(entity);
  moves.append_to(changes);
}

}  // namespace diorama::diffing
