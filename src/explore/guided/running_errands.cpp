// How the guided search chooses errands and runs them.

#include <algorithm>

#include "guided_search.hpp"

namespace diorama::explorer {
namespace {

bool can_prepare_anywhere(const Errand& errand) {
  return !errand.preparations.empty() &&
         std::ranges::all_of(errand.preparations,
                             [](const Errand& each) { return each.room == 0; });
}

}  // namespace

// With the rooms and things that other lines of play have come to. Mostly the nearest come first.
std::vector<Errand> GuidedSearch::errands_from(const Milestone& from, ErrandFinder::Look look) {
  tracker_.go_to(from.route);
  const std::vector<Atlas::Leg> legs = atlas_.legs_from(tracker_.whereabouts());
  const auto way_to = [&](const Tracker::Fact& fact) -> const Atlas::Way* {
    if (fact.part != kWhereabouts || Atlas::cost_of(fact.code, legs) == SIZE_MAX) return nullptr;
    const Atlas::Way& way = atlas_.way(legs[static_cast<std::size_t>(fact.code)].last_way);
    return from.marks.has(tracker_.fact(kWhereabouts, way.from)) ? &way : nullptr;
  };
  const auto for_each_unmarked = [&](const auto& visit) {
    for (FactId id = 0; id < tracker_.facts().size(); ++id) {
      if (!from.marks.has(id) && archive_->worth(id) > 0) visit(id, tracker_.facts()[id]);
    }
  };
  if (look == ErrandFinder::Look::prepared && reads_rules_) {
    for_each_unmarked([&](FactId id, Tracker::Fact fact) {
      if (const Atlas::Way* way = way_to(fact)) finder_.add_way(way->from, way->steps.back(), id);
    });
  }
  std::vector<Errand> errands = finder_.errands_from(from, *archive_, look);
  tracker_.go_to(from.route);
  if (look == ErrandFinder::Look::known) {
    for_each_unmarked([&](FactId, Tracker::Fact fact) {
      if (way_to(fact) != nullptr) errands.push_back({fact.code});
      if (fact.code == Tracker::kHeld && tracker_.parts()[fact.part].thing &&
          finder_.is_at_hand(fact.part))
        errands.push_back({.requirements = {{fact.part}}});
    });
  }
  const std::size_t noise = std::size_t{2} << (2 * random_.below(4));
  std::vector<std::pair<std::size_t, std::size_t>> order;
  for (const Errand& errand : errands)
    order.emplace_back(runner_.distance_to(errand, legs) + random_.below(noise), order.size());
  std::ranges::sort(order);
  std::vector<Errand> sorted;
  sorted.reserve(order.size());
  for (const auto& [distance, index] : order) sorted.push_back(std::move(errands[index]));
  return sorted;
}

MilestonePtr GuidedSearch::run(Milestone& from, const Errand& errand, bool may_repack) {
  const Runner::Need need = [&](PartId thing) { return finder_.need_for(thing, from.marks); };
  tracker_.go_to(from.route);
  const auto is_run = [&](const Errand& each) { return runner_.run(each, need); };
  if (random_.percent(50) && can_prepare_anywhere(errand)) {
    // What they do may not last, as the flame of a match does not.
    Errand gathering{errand.room, errand.requirements};
    for (const Errand& each : errand.preparations)
      gathering.requirements.insert(gathering.requirements.end(), each.requirements.begin(),
                                    each.requirements.end());
    std::erase_if(gathering.requirements,
                  [&](const auto& each) { return !finder_.is_at_hand(each.thing); });
    is_run(gathering);
  }
  if (std::ranges::all_of(errand.preparations, is_run)) is_run(errand);
  if (tracker_.playground().is_won()) diver_.win = tracker_.playground().route();
  if (diver_.win || has_ended(tracker_.world())) return nullptr;
  const std::optional<std::size_t> end = tracker_.last_step_with(
      from.route.size(),
      [&](FactId fact) { return !from.marks.has(fact) && archive_->worth(fact) > 0; });
  if (!end) return nullptr;
  tracker_.go_back_to(*end + 1);
  const MilestonePtr next = diver_.milestone_at(tracker_.playground().route(), from);
  // One that was packed for with care is not to be judged by those that were not.
  if (!may_repack && is_hopeless(*next)) return nullptr;
  const bool is_welcome = welcome(next, from);
  constexpr std::size_t kRepackings = 25;
  if (!may_repack || (!is_welcome && from.tries == 1 && !random_.percent(kRepackings)))
    return is_welcome ? next : nullptr;
  MilestonePtr better =
      repack(from, errand, is_welcome ? left_behind(*next, from) : luggage_for(*next, from));
  return better || !is_welcome ? better : next;
}

MilestonePtr GuidedSearch::dive_for(Milestone& from, Errand errand) {
  constexpr std::size_t kEffort = 300;
  const Runner::Need need = [&](PartId thing) { return finder_.need_for(thing, from.marks); };
  Milestone start{from.route, from.marks};
  for (const Errand& preparation : errand.preparations) {
    tracker_.go_to(start.route);
    if (!runner_.run(preparation, need)) {
      const MilestonePtr there = dive(start, {preparation, kEffort, 0, 0, 0, true});
      if (there) tracker_.go_to(there->route);
      if (!there || tracker_.try_to_play(*preparation.step) == nullptr) return nullptr;
    }
    if (has_ended(tracker_.world())) return nullptr;
    start.route = tracker_.playground().route();
  }
  return dive(errand.preparations.empty() ? from : start,
              {std::move(errand), kEffort, random_.percent(50) ? 0 : 30U, 0, 2});
}

// Each is tried by the atlas, and then a few by a search.
MilestonePtr GuidedSearch::run_errands(Milestone& from, ErrandFinder::Look look,
                                       std::size_t dives) {
  std::vector<Errand> errands = errands_from(from, look);
  const bool loads_up = from.tries > 1 && random_.percent(30);
  for (Errand& errand : errands) {
    if (!budget_.may_go_on()) return nullptr;
    if (loads_up) add_luggage(errand, from);
    if (MilestonePtr next = run(from, errand); next || diver_.win) return next;
  }
  random_.shuffle(errands);
  for (std::size_t i = 0; i < std::min(dives, errands.size()); ++i) {
    if (MilestonePtr next = dive_for(from, std::move(errands[i])); next || diver_.win) return next;
  }
  return nullptr;
}

}  // namespace diorama::explorer
