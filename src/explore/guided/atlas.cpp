#include "atlas.hpp"

#include <algorithm>
#include <queue>

namespace diorama::explorer {

void Atlas::learn(Code from, Step step, const Effect& effect, const Tracker& tracker) {
  if (from != tracker.whereabouts()) return add_way(from, {&step, 1}, tracker.whereabouts());
  const bool is_plain = effect.kind == Effect::Kind::take || effect.kind == Effect::Kind::drop;
  for (const FactId id : effect.facts) {
    const Tracker::Fact& fact = tracker.facts()[id];
    if (!tracker.parts()[fact.part].thing) continue;
    if (fact.part >= handlings_.size()) handlings_.resize(fact.part + 1);
    const bool takes = fact.code == Tracker::kHeld;
    if (!takes && (!effect.puts_down || tracker.parts()[fact.part].now != from)) continue;
    std::optional<MoveId>& known = takes ? handlings_[fact.part].take : handlings_[fact.part].drop;
    if (is_plain || !known) known = step.move;
  }
  if (step.move >= carries_.size()) carries_.resize(step.move + 1);
  if (is_plain) carries_[step.move] = true;
}

void Atlas::learn(Code from, std::span<const Step> steps, Code to) {
  constexpr std::size_t kMostSteps = 4;
  Route needed;
  std::ranges::copy_if(steps, std::back_inserter(needed), [&](Step step) {
    return step.move >= carries_.size() || !carries_[step.move];
  });
  for (std::size_t count = 1; count <= std::min(needed.size(), kMostSteps); ++count)
    add_way(from, std::span(needed).last(count), to);
}

void Atlas::add_way(Code from, std::span<const Step> steps, Code to) {
  constexpr std::size_t kMostWaysAlike = 8;
  exits_.resize(std::max(exits_.size(), static_cast<std::size_t>(std::max(from, to)) + 1));
  std::size_t alike = 0;
  for (const WayId id : exits_[static_cast<std::size_t>(from)]) {
    if (ways_[id].to != to) continue;
    if (std::ranges::equal(ways_[id].steps, steps) || ++alike == kMostWaysAlike) return;
  }
  exits_[static_cast<std::size_t>(from)].push_back(ways_.size());
  ways_.push_back({from, to, {steps.begin(), steps.end()}});
}

Atlas::Handling Atlas::handling(PartId thing) const noexcept {
  return thing < handlings_.size() ? handlings_[thing] : Handling();
}

// A way that often fails counts as a longer one.
std::vector<Atlas::Leg> Atlas::legs_from(Code room, std::span<const WayId> shut) const {
  constexpr std::size_t kWorstPenalty = 30;
  std::vector<Leg> legs(std::max(exits_.size(), static_cast<std::size_t>(room) + 1));
  using Entry = std::pair<std::size_t, Code>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  legs[static_cast<std::size_t>(room)].cost = 0;
  for (queue.emplace(0, room); !queue.empty();) {
    const auto [cost, here] = queue.top();
    queue.pop();
    if (cost > legs[static_cast<std::size_t>(here)].cost || here >= exits_.size()) continue;
    for (const WayId id : exits_[static_cast<std::size_t>(here)]) {
      const Way& way = ways_[id];
      const std::size_t sum =
          cost + way.steps.size() + std::min(way.failures / (2 * way.successes + 2), kWorstPenalty);
      if (sum >= legs[static_cast<std::size_t>(way.to)].cost || std::ranges::count(shut, id) > 0)
        continue;
      legs[static_cast<std::size_t>(way.to)] = {sum, id};
      queue.emplace(sum, way.to);
    }
  }
  return legs;
}

}  // namespace diorama::explorer
