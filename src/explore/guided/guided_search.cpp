#include "guided_search.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "accepted.hpp"
#include "diorama/fiction/traits.hpp"

namespace diorama::explorer {
namespace {

/// How many steps it may try without a better milestone before it first starts afresh.
constexpr std::size_t kFirstPatience = 100'000;

}  // namespace

GuidedSearch::GuidedSearch(Playground& playground, Budget& budget, const ExploreOptions& options,
                           const Forecaster* forecaster)
    : budget_(budget),
      forecaster_(forecaster),
      random_(options.seed),
      tracker_(playground),
      runner_(tracker_, atlas_, budget, random_),
      diver_(tracker_, atlas_, budget, random_),
      finder_(tracker_, budget, random_, !options.gameplay.moves),
      reads_rules_(!options.gameplay.moves),
      guide_(tracker_, options.guide),
      patience_(reads_rules_ ? kFirstPatience : 2 * kFirstPatience) {}

void GuidedSearch::restart() {
  if (std::getenv("DIO_DEBUG") && archive_)
    std::fprintf(stderr, "restart t=%.1f tr=%zu score=%ld len=%zu most=%zu parts=%zu\n",
                 budget_.effort().seconds, budget_.transitions, archive_->best()->score,
                 archive_->best()->route.size(), most_marks_, tracker_.parts().size());
  tracker_.go_back_to(0);
  archive_.emplace(tracker_, random_);
  last_restart_ = last_gain_ = budget_.transitions;
  best_score_ = INT64_MIN;
  const auto start = std::make_shared<Milestone>(Milestone{.is_hopeless = false});
  start->marks.add(tracker_.fact(kWhereabouts, tracker_.whereabouts()));
  welcome(start, *start);
  break_.reset();
  follow_guide(*start, 0);
}

std::optional<Route> GuidedSearch::seek_win(std::size_t steps) {
  const std::size_t limit = budget_.transitions + steps;
  tracker_.go_back_to(0);
  if (!archive_) restart();
  while (!diver_.win && budget_.transitions < limit && budget_.may_go_on()) {
    ++budget_.states;
    ++budget_.transitions;
    if (budget_.transitions - last_gain_ > patience_ + (last_gain_ - last_restart_)) {
      patience_ += patience_ / 8;
      restart();
    }
    break_&& random_.percent(75) ? try_to_mend() : climb(archive_->pick());
    budget_.guided_bytes = archive_->bytes();
  }
  tracker_.go_back_to(0);
  return diver_.win;
}

bool GuidedSearch::is_hopeless(Milestone& milestone) {
  if (forecaster_ != nullptr && !milestone.is_hopeless) {
    tracker_.go_to(milestone.route);
    milestone.is_hopeless = forecaster_->is_hopeless(tracker_.world());
  }
  return milestone.is_hopeless.value_or(false);
}

// The outlook is dear, so it is asked only after a fact that is new to it, or has lost the game
// before.
bool GuidedSearch::is_lost_by(FactId fact, Milestone& milestone, Milestone& before) {
  if (fact >= risks_.size()) risks_.resize(fact + 1);
  Risk& risk = risks_[fact];
  if (forecaster_ == nullptr || (risk.survivals > 0 && risk.losses == 0)) return false;
  if (risk.survivals == 0 && random_.below(risk.losses + 1) > 1) return true;
  if (!is_hopeless(milestone)) {
    ++risk.survivals;
    return false;
  }
  if (!is_hopeless(before)) ++risk.losses;
  return true;
}

bool GuidedSearch::welcome(const MilestonePtr& milestone, Milestone& before) {
  const Marks& marks = milestone->marks;
  std::size_t count = 0;
  for (FactId fact = 0; fact < marks.end(); ++fact) {
    if (!marks.has(fact) || archive_->worth(fact) == 0) continue;
    ++count;
    if (before.marks.has(fact)) continue;
    ever_.add(fact);
    if (is_lost_by(fact, *milestone, before)) return false;
  }
  archive_->offer(milestone);
  if (archive_->best()->score > best_score_) last_gain_ = budget_.transitions;
  best_score_ = archive_->best()->score;
  if (count > most_marks_) furthest_ = milestone->route;
  most_marks_ = std::max(most_marks_, count);
  return true;
}

MilestonePtr GuidedSearch::dive(Milestone& from, const DivePlan& plan) {
  diver_.need_for = [&](PartId thing) { return finder_.need_for(thing, from.marks); };
  return diver_.dive(from, plan, *archive_, [&](const MilestonePtr& found) {
    return plan.is_single_minded || welcome(found, from);
  });
}

// With the rooms and things that other lines of play have come to. Mostly the nearest come first.
std::vector<Errand> GuidedSearch::errands_from(const Milestone& from, ErrandFinder::Look look) {
  std::vector<Errand> errands = finder_.errands_from(from, *archive_, look);
  tracker_.go_to(from.route);
  const std::vector<Atlas::Leg> legs = atlas_.legs_from(tracker_.whereabouts());
  for (FactId id = 0; look == ErrandFinder::Look::known && id < tracker_.facts().size(); ++id) {
    const Tracker::Fact fact = tracker_.facts()[id];
    if (from.marks.has(id) || archive_->worth(id) == 0) continue;
    if (fact.part == kWhereabouts && Atlas::cost_of(fact.code, legs) != SIZE_MAX &&
        from.marks.has(tracker_.fact(kWhereabouts, atlas_.way(legs[fact.code].last_way).from)))
      errands.push_back({fact.code});
    if (fact.code == Tracker::kHeld && tracker_.parts()[fact.part].thing && finder_.is_at_hand(fact.part))
      errands.push_back({.requirements = {{fact.part}}});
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

// There may be no way back from where the errand leads.
void GuidedSearch::add_cargo(Errand& errand, const Milestone& from) {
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

MilestonePtr GuidedSearch::run(Milestone& from, const Errand& errand, bool may_repack) {
  const Runner::Need need = [&](PartId thing) { return finder_.need_for(thing, from.marks); };
  tracker_.go_to(from.route);
  const auto is_run = [&](const Errand& each) { return runner_.run(each, need); };
  if (std::ranges::all_of(errand.preparations, is_run)) is_run(errand);
  if (tracker_.playground().is_won()) diver_.win = tracker_.playground().route();
  if (diver_.win || has_ended(tracker_.world())) return nullptr;
  const std::optional<std::size_t> end = tracker_.last_step_with(from.route.size(), [&](FactId fact) {
    return !from.marks.has(fact) && archive_->worth(fact) > 0;
  });
  if (!end) return nullptr;
  tracker_.go_back_to(*end + 1);
  const MilestonePtr next = diver_.milestone_at(tracker_.playground().route(), from);
  const bool is_welcome = welcome(next, from);
  constexpr std::size_t kRepackings = 25;
  if (!may_repack || (!is_welcome && from.tries == 1 && !random_.percent(kRepackings)))
    return is_welcome ? next : nullptr;
  MilestonePtr better = repack(from, errand, is_welcome ? left_behind(*next, from) : luggage_for(*next, from));
  return better || !is_welcome ? better : next;
}

MilestonePtr GuidedSearch::repack(Milestone& from, Errand errand, std::span<const PartId> luggage) {
  for (const PartId thing : luggage) {
    std::erase_if(errand.requirements, [&](const auto& each) { return each.thing == thing; });
    errand.requirements.push_back({thing});
  }
  return luggage.empty() ? nullptr : run(from, errand, false);
}

// Without an outlook: some things that seem to be needed, and to which the atlas has no way back.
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
    const bool is_left = place >= Tracker::kFirstEntity && before.marks.has(tracker_.fact(kWhereabouts, place)) &&
                         Atlas::cost_of(place, there) != SIZE_MAX && Atlas::cost_of(place, back) == SIZE_MAX;
    is_any_left |= is_left;
    if (is_left || place == Tracker::kHeld) needs.emplace_back(need * (1 + random_.below(4)), thing);
  }
  std::ranges::sort(needs, std::greater());
  std::vector<PartId> things;
  for (const auto& [need, thing] : needs) {
    if (is_any_left && things.size() < runner_.most_held()) things.push_back(thing);
  }
  return things;
}

// The things that the mover must bring to a lost state for it not to be lost.
std::vector<PartId> GuidedSearch::luggage_for(const Milestone& lost, const Milestone& before) {
  std::vector<PartId> things;
  tracker_.go_to(before.route);
  for (PartId thing = 1; thing < tracker_.parts().size(); ++thing) {
    if (finder_.is_at_hand(thing) && !tracker_.parts()[thing].is_useless) things.push_back(thing);
  }
  std::vector<PartId> all = things;
  random_.shuffle(things);
  const std::vector<Code> places = [&] {
    std::vector<Code> found(tracker_.parts().size());
    for (const PartId thing : all) found[thing] = tracker_.parts()[thing].now;
    return found;
  }();
  tracker_.go_to(lost.route);
  WorldModel& world = tracker_.world();
  // What the last move has used up cannot be brought.
  std::erase_if(all, [&](PartId thing) {
    const Code now = tracker_.parts()[thing].now;
    return now != Tracker::kHeld && now != places[thing] && !lost.marks.has(tracker_.fact(kWhereabouts, now));
  });
  std::erase_if(things, [&](PartId thing) { return std::ranges::count(all, thing) == 0; });
  const auto suffices = [&](std::span<const PartId> brought) {
    const Result<bool> is_hopeful = guarded([&] {
      tracker_.edit([&] {
        for (const PartId thing : all) {
          const bool is_brought = std::ranges::count(brought, thing) > 0;
          if (is_brought != (tracker_.parts()[thing].now == Tracker::kHeld))
            must(world.move(tracker_.parts()[thing].thing, is_brought ? tracker_.actor() : Entity{}));
        }
      });
      return !forecaster_->is_hopeless(world);
    });
    tracker_.go_back_to(lost.route.size());
    return accepted(is_hopeful) && *is_hopeful;
  };
  if (!suffices(things)) return {};
  for (std::size_t i = things.size(); i-- > 0;) {
    std::swap(things[i], things.back());
    if (suffices(std::span(things).first(things.size() - 1))) things.pop_back();
  }
  return things;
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
MilestonePtr GuidedSearch::run_errands(Milestone& from, ErrandFinder::Look look, std::size_t dives) {
  std::vector<Errand> errands = errands_from(from, look);
  const bool loads_up = from.tries > 1 && random_.percent(30);
  for (Errand& errand : errands) {
    if (loads_up) add_cargo(errand, from);
    if (MilestonePtr next = run(from, errand); next || diver_.win) return next;
  }
  random_.shuffle(errands);
  for (std::size_t i = 0; i < std::min(dives, errands.size()); ++i) {
    if (MilestonePtr next = dive_for(from, std::move(errands[i])); next || diver_.win) return next;
  }
  return nullptr;
}

// First what lies near, then errands, and then anything at all.
MilestonePtr GuidedSearch::advance(Milestone& from) {
  using Look = ErrandFinder::Look;
  if (from.tries++ == 0) {
    MilestonePtr next = dive(from, {.effort = 2});
    if (next && !diver_.win) {
      tracker_.go_to(next->route);
      const Errand same_way{tracker_.whereabouts()};
      if (MilestonePtr better = repack(from, same_way, left_behind(*next, from))) return better;
    }
    if (!next && !diver_.win) next = run_errands(from, Look::known, 0);
    if (next || diver_.win || is_hopeless(from)) return next;
    next = run_errands(from, reads_rules_ ? Look::prepared : Look::everything, 0);
    return next || diver_.win ? next : dive(from, {.effort = 40});
  }
  const std::size_t draw = random_.below(100);
  if (draw < 15) {
    const bool is_thorough = random_.percent(30);
    return dive(from, {.effort = 300,
                       .taking = is_thorough ? 100 : random_.below(101),
                       .dropping = random_.below(is_thorough ? 101 : 30),
                       .waiting = 5,
                       .is_thorough = is_thorough});
  }
  const Look look = draw < (reads_rules_ ? 18 : 30) ? Look::everything : draw < 55 ? Look::prepared : Look::known;
  return run_errands(from, look, random_.percent(50) ? 1 : 0);
}

void GuidedSearch::climb(MilestonePtr from) {
  if (is_hopeless(*from)) return;
  while (from && !diver_.win && budget_.may_go_on()) {
    from = advance(*from);
    // What is nowhere the best is seldom worth going on from.
    if (from && from.use_count() <= 2 && random_.percent(30)) return;
  }
}

// Mending a walkthrough

void GuidedSearch::follow_guide(const Milestone& from, std::size_t position) {
  tracker_.go_to(from.route);
  auto here = std::make_shared<Milestone>(Milestone{from.route, from.marks});
  for (; position < guide_.size() && !has_ended(tracker_.world()) && budget_.may_go_on();
       ++position) {
    const std::optional<Route> steps = guide_.steps_for(position);
    if (!steps) {
      if (!break_ || position > break_->position) break_ = {position, here, tracker_.whereabouts()};
      return;
    }
    if (steps->empty()) continue;
    const MilestonePtr before =
        std::exchange(here, std::make_shared<Milestone>(Milestone{{}, here->marks}));
    for (const FactId fact : tracker_.play(steps->front()).facts) here->marks.add(fact);
    here->route = tracker_.playground().route();
    ++budget_.transitions;
    if (tracker_.playground().is_won()) {
      diver_.win = here->route;
      return;
    }
    if (!has_ended(tracker_.world())) welcome(here, *before);
  }
  break_.reset();
}

// It makes a few gains from where the walkthrough broke, comes back, and tries that move again.
void GuidedSearch::try_to_mend() {
  constexpr std::size_t kMostTries = 30;
  constexpr std::size_t kEffortToReturn = 300;
  const Break broken = *break_;
  if (++break_->tries > kMostTries) return follow_guide(*broken.milestone, broken.position + 1);
  MilestonePtr from = broken.milestone;
  for (std::size_t gains = 0; from && gains <= broken.tries && !diver_.win; ++gains) {
    from = advance(*from);
    if (!from) return;
    tracker_.go_to(from->route);
    const MilestonePtr back =
        tracker_.whereabouts() == broken.room
            ? from
            : dive(*from,
                   {.errand = {broken.room}, .effort = kEffortToReturn, .is_single_minded = true});
    if (back) follow_guide(*back, broken.position);
    if (!break_ || break_->position != broken.position) return;
  }
}

std::vector<Entity> GuidedSearch::rooms_never_entered() {
  if (std::getenv("DIO_MARKS")) {
    Marks seen;
    for (const Step step : furthest_) {
      auto& w = tracker_.world();
      std::string line = tracker_.playground().game().describe(w, step.move).text;
      for (const FactId f : tracker_.play(step).facts) {
        if (seen.has(f) || archive_->worth(f) == 0) continue;
        seen.add(f);
        auto x = tracker_.facts()[f];
        auto p = tracker_.parts()[x.part];
        line += fmt::format(" [{} {} w{} {}]", p.thing ? std::string(w.name(p.thing)) : std::to_string(x.part), x.code % 1000, (int)x.wish, archive_->worth(f));
      }
      std::fprintf(stderr, "%s\n", line.c_str());
    }
    tracker_.go_back_to(0);
  }
  if (std::getenv("DIO_EVER"))
    for (FactId f = 0; f < ever_.end(); ++f)
      if (ever_.has(f)) {
        auto x = tracker_.facts()[f];
        auto& w = tracker_.world();
        auto p = tracker_.parts()[x.part];
        std::fprintf(stderr, "EVER %s %s %d\n", x.part == 0 ? "you" : w.key(p.thing).data(),
                     x.code == Tracker::kHeld ? "held"
                     : x.part == 0            ? w.key(tracker_.holder_for(x.code)).data()
                                              : "moved",
                     (int)p.is_restless);
      }
  std::vector<Entity> rooms = must(tracker_.world().entities());
  std::erase_if(rooms, [&](Entity room) {
    const Code code = tracker_.code_of(room);
    return !tracker_.world().has<Room>(room) || code == tracker_.whereabouts() ||
           ever_.has(tracker_.fact(kWhereabouts, code));
  });
  return rooms;
}

}  // namespace diorama::explorer
