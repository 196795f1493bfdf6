// What to take along, where there may be no way back.

#include <algorithm>

#include "accepted.hpp"
#include "guided_search.hpp"

namespace diorama::explorer {

// A few things at random, and mostly such as seem to be needed.
void GuidedSearch::add_luggage(Errand& errand, const Milestone& from) {
  tracker_.go_to(from.route);
  std::vector<std::pair<std::size_t, PartId>> things;
  for (PartId thing = 1; thing < tracker_.parts().size(); ++thing) {
    if (finder_.is_at_hand(thing) &&
        std::ranges::count(errand.requirements, thing, &Errand::Requirement::thing) == 0)
      things.emplace_back(finder_.need_for(thing, from.marks) * (1 + random_.below(8)), thing);
  }
  std::ranges::sort(things, std::greater());
  things.resize(std::min(things.size(), 1 + random_.below(4)));
  for (const auto& [need, thing] : things) errand.requirements.push_back({thing});
}

MilestonePtr GuidedSearch::repack(Milestone& from, Errand errand, std::span<const PartId> luggage) {
  for (const PartId thing : luggage) {
    std::erase_if(errand.requirements, [&](const auto& each) { return each.thing == thing; });
    errand.requirements.push_back({thing});
  }
  return luggage.empty() ? nullptr : run(from, errand, false);
}

// Without an outlook: some things that seem to be needed, and to which the atlas has no way back.
// If there are any, it ends at `after`.
std::vector<PartId> GuidedSearch::left_behind(const Milestone& after, const Milestone& before) {
  if (forecaster_ != nullptr) return {};
  tracker_.go_to(before.route);
  const std::vector<Atlas::Leg> there = atlas_.legs_from(tracker_.whereabouts());
  tracker_.go_to(after.route);
  const std::vector<Atlas::Leg> back = atlas_.legs_from(tracker_.whereabouts());
  std::vector<std::pair<std::size_t, PartId>> needs;
  bool is_any_left = false;
  for (PartId thing = 1; thing < tracker_.parts().size(); ++thing) {
    const std::size_t need = finder_.need_for(thing, after.marks);
    if (!tracker_.parts()[thing].is_portable || need < ErrandFinder::kStillToDo) continue;
    const Code place = tracker_.parts()[thing].now;
    const bool is_left =
        place >= Tracker::kFirstEntity && before.marks.has(tracker_.fact(kWhereabouts, place)) &&
        Atlas::cost_of(place, there) != SIZE_MAX && Atlas::cost_of(place, back) == SIZE_MAX;
    is_any_left |= is_left;
    if (is_left || place == Tracker::kHeld)
      needs.emplace_back(need * (1 + random_.below(4)), thing);
  }
  std::ranges::sort(needs, std::greater());
  std::vector<PartId> things;
  for (const auto& [need, thing] : needs) {
    if (is_any_left && things.size() < runner_.most_held()) things.push_back(thing);
  }
  return things;
}

// Whether the outlook has any hope if the mover holds just the first `count` of these things.
bool GuidedSearch::would_suffice(std::span<const PartId> things, std::size_t count) {
  if (!budget_.may_go_on()) return false;
  budget_.transitions += kCostOfAnOutlook;
  const std::size_t length = tracker_.length();
  const Result<bool> has_hope = guarded([&] {
    tracker_.edit([&] {
      for (std::size_t i = 0; i < things.size(); ++i) {
        const StatePart& part = tracker_.parts()[things[i]];
        if ((i < count) != (part.now == Tracker::kHeld))
          must(tracker_.world().move(part.thing, i < count ? tracker_.actor() : Entity{}));
      }
    });
    return !forecaster_->is_hopeless(tracker_.world());
  });
  tracker_.go_back_to(length);
  return accepted(has_hope) && *has_hope;
}

// The things that the mover must bring to a lost state for it not to be lost.
std::vector<PartId> GuidedSearch::luggage_for(const Milestone& lost, const Milestone& before) {
  tracker_.go_to(before.route);
  std::vector<std::pair<PartId, Code>> places;
  for (PartId thing = 1; thing < tracker_.parts().size(); ++thing) {
    if (finder_.is_at_hand(thing) && !tracker_.parts()[thing].is_useless)
      places.emplace_back(thing, tracker_.parts()[thing].now);
  }
  tracker_.go_to(lost.route);
  std::vector<PartId> things;
  for (const auto& [thing, place] : places) {
    const Code now = tracker_.parts()[thing].now;
    // What has been used up on the way cannot be brought.
    if (now == Tracker::kHeld || now == place || lost.marks.has(tracker_.fact(kWhereabouts, now)))
      things.push_back(thing);
  }
  random_.shuffle(things);
  std::size_t count = things.size();
  if (!would_suffice(things, count)) return {};
  for (std::size_t i = count; i-- > 0;) {
    std::swap(things[i], things[count - 1]);
    if (would_suffice(things, count - 1)) --count;
  }
  things.resize(count);
  return things;
}

}  // namespace diorama::explorer
