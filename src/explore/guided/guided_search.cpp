#include "guided_search.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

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
      diver_(tracker_, budget, random_),
      finder_(tracker_, budget, random_, !options.gameplay.moves),
      guide_(tracker_, options.guide),
      patience_(kFirstPatience) {}

void GuidedSearch::restart() {
  if (std::getenv("DIO_DEBUG") && archive_)
    std::fprintf(stderr, "restart t=%.1f tr=%zu score=%ld len=%zu most=%zu parts=%zu\n",
                 budget_.effort().seconds, budget_.transitions, archive_->best()->score,
                 archive_->best()->route.size(), most_marks_, tracker_.parts().size());
  tracker_.go_back_to(0);
  archive_.emplace(tracker_, random_);
  last_gain_ = budget_.transitions;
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
    if (budget_.transitions - last_gain_ > patience_) {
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

MilestonePtr GuidedSearch::run_errand(Milestone& from) {
  constexpr std::size_t kEffort = 400;
  if (!from.errands || from.errands->empty()) from.errands = finder_.errands_from(from, *archive_);
  std::vector<Errand>& errands = *from.errands;
  if (errands.empty()) return nullptr;
  std::swap(errands[random_.below(errands.size())], errands.back());
  DivePlan plan{std::move(errands.back()), kEffort, random_.percent(50) ? 0 : 30U, 0, 2};
  errands.pop_back();
  return dive(from, plan);
}

// First what lies near with nothing more in hand, then errands, and then anything at all.
MilestonePtr GuidedSearch::advance(Milestone& from) {
  if (from.tries++ == 0) {
    if (MilestonePtr next = dive(from, {.effort = 80})) return next;
    if (is_hopeless(from)) return nullptr;
  } else if (random_.percent(35)) {
    return dive(
        from,
        {.effort = 400, .taking = random_.below(101), .dropping = random_.below(30), .waiting = 5});
  }
  for (int errand = 0; errand < 3 && !diver_.win; ++errand) {
    if (MilestonePtr next = run_errand(from)) return next;
    if (from.errands->empty()) break;
  }
  return nullptr;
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
