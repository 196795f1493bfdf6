#include "archive.hpp"

#include <algorithm>
#include <unordered_set>

#include "systems/searching.hpp"

namespace diorama::explorer {
namespace {

constexpr std::int64_t kPoint = 100;
constexpr std::int64_t kGoalWorth = 6 * kPoint;
constexpr std::int64_t kTryCost = kPoint;

std::int64_t points(Random& random, std::size_t least, std::size_t most) {
  return kPoint * static_cast<std::int64_t>(least + random.below(most - least + 1));
}

bool is_dead(const Milestone& milestone) noexcept { return milestone.is_hopeless.value_or(false); }

}  // namespace

Archive::Archive(Tracker& tracker, Random& random, bool is_in_haste)
    : tracker_(tracker),
      random_(random),
      room_worth_(points(random, 2, 4)),
      held_worth_(points(random, 1, 2)),
      thing_worth_(points(random, 1, 3)),
      value_worth_(points(random, 1, 2)),
      spending_worth_(random.percent(25) ? kPoint / 2 : 0),
      step_cost_(std::int64_t{is_in_haste ? 16 : 2} << random.below(is_in_haste ? 2 : 3)),
      salt_(random.below(UINT32_MAX)),
      passed_over_(is_in_haste ? 20 : 3),
      revision_(tracker.revision()) {}

std::int64_t Archive::worth(FactId id) const noexcept {
  const Tracker::Fact& fact = tracker_.facts()[id];
  const StatePart& part = tracker_.parts()[fact.part];
  if (fact.wish == Tracker::Wish::of_the_goal) return kGoalWorth;
  if (fact.wish == Tracker::Wish::of_a_rule) return thing_worth_;
  if (part.is_restless || fact.is_passing || (part.is_useless && fact.code == Tracker::kHeld))
    return 0;
  if (fact.part == kWhereabouts) return room_worth_;
  // Some of what looks like progress is harm, as firing a last bullet is. So some is passed over.
  if (mix(salt_ + fact.part) % 100 < (part.is_number ? 40U : passed_over_)) return 0;
  if (!part.thing) return value_worth_;
  if (fact.code == Tracker::kDropped) return 0;
  return fact.code == Tracker::kHeld       ? held_worth_
         : fact.code == Tracker::kAppeared ? thing_worth_
         : fact.is_spending                ? spending_worth_
                                           : thing_worth_ / 2;
}

void Archive::score(Milestone& milestone) const {
  milestone.score = -step_cost_ * std::ssize(milestone.route);
  for (FactId fact = 0; fact < milestone.marks.end(); ++fact) {
    if (milestone.marks.has(fact)) milestone.score += worth(fact);
  }
}

Archive::Rooms& Archive::rooms_of(FactId fact) {
  if (fact >= by_fact_.size()) by_fact_.resize(fact + 1);
  if (by_fact_[fact].empty()) facts_.push_back(fact);
  return by_fact_[fact];
}

void Archive::catch_up() {
  // A part that has only now been seen to change had its first value in all that is here.
  for (; known_parts_ < tracker_.parts().size() && !overall_.empty(); ++known_parts_) {
    rooms_of(tracker_.fact(static_cast<PartId>(known_parts_),
                           tracker_.parts()[known_parts_].first)) = overall_;
    cells_ += overall_.size();
  }
  if (std::exchange(revision_, tracker_.revision()) == tracker_.revision()) return;
  std::unordered_set<Milestone*> all{best_.get()};
  for (const auto& [room, milestone] : overall_) all.insert(milestone.get());
  for (const Rooms& rooms : by_fact_) {
    for (const auto& [room, milestone] : rooms) all.insert(milestone.get());
  }
  all.erase(nullptr);
  for (Milestone* milestone : all) score(*milestone);
}

Code Archive::coarse(const StatePart& part, const Marks& marks) {
  if (!part.thing || part.now == part.first || part.now == Tracker::kHeld) return part.now;
  return marks.has(tracker_.fact(kWhereabouts, part.now)) ? Tracker::kAtHand : Tracker::kGone;
}

bool Archive::offer(Rooms& rooms, Code room, const MilestonePtr& milestone) {
  const auto cell = std::ranges::find(rooms, room, &Rooms::value_type::first);
  if (cell == rooms.end()) {
    rooms.emplace_back(room, milestone);
    ++cells_;
    return true;
  }
  if (!is_dead(*cell->second) && cell->second->score >= milestone->score) return false;
  cell->second = milestone;
  return true;
}

bool Archive::offer(const MilestonePtr& milestone) {
  catch_up();
  score(*milestone);
  if (!best_ || is_dead(*best_) || milestone->score > best_->score) best_ = milestone;
  // To light a fuse looks like progress and may be doom, so it displaces no play without one.
  const Code here = tracker_.whereabouts();
  const Code room = ticking::has_countdown(tracker_.world()) ? ~here : here;
  bool is_kept = offer(overall_, room, milestone);
  for (PartId id = 1; id < tracker_.parts().size(); ++id) {
    const StatePart part = tracker_.parts()[id];
    if (!part.is_restless && !part.is_useless &&
        (part.values > 0 || part.is_portable || part.now != part.first))
      is_kept |=
          offer(rooms_of(tracker_.fact(id, coarse(part, milestone->marks))), room, milestone);
  }
  known_parts_ = tracker_.parts().size();
  return is_kept;
}

MilestonePtr Archive::pick() {
  catch_up();
  constexpr std::size_t kPicksOfTheBest = 20;
  constexpr std::size_t kPicksOfARoom = 20;
  // A room behind a one-way passage still has its best, though that has fallen far behind.
  if (random_.percent(kPicksOfARoom)) return overall_[random_.below(overall_.size())].second;
  const Rooms* rooms = &overall_;
  if (!facts_.empty() && !random_.percent(kPicksOfTheBest)) {
    const FactId fact = facts_[random_.below(facts_.size())];
    if (!tracker_.parts()[tracker_.facts()[fact].part].is_restless) rooms = &by_fact_[fact];
  }
  return std::ranges::max(*rooms, {},
                          [](const auto& cell) {
                            const Milestone& milestone = *cell.second;
                            return std::pair(!is_dead(milestone),
                                             milestone.score - kTryCost * milestone.tries);
                          })
      .second;
}

// Most cells share their milestone with many others.
std::size_t Archive::bytes() const noexcept {
  constexpr std::size_t kCellsToAMilestone = 4;
  const std::size_t route = best_ ? best_->route.size() * sizeof(Step) : 0;
  return cells_ * (sizeof(Rooms::value_type) + (sizeof(Milestone) + route) / kCellsToAMilestone);
}

}  // namespace diorama::explorer
