#include "guided_search.hpp"

#include <algorithm>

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
  tracker_.go_back_to(0);
  archive_.emplace(tracker_, random_, ++starts_ % 3 == 0);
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
    if (budget_.transitions - last_gain_ >
        patience_ + (last_gain_ - last_restart_) / (reads_rules_ ? 3 : 1)) {
      patience_ += patience_ / 8;
      restart();
    }
    if (break_ && random_.percent(75)) {
      try_to_mend();
    } else {
      climb(archive_->pick());
    }
    budget_.guided_bytes = archive_->bytes();
  }
  tracker_.go_back_to(0);
  return diver_.win;
}

bool GuidedSearch::is_hopeless(Milestone& milestone) {
  if (forecaster_ != nullptr && !milestone.is_hopeless) {
    tracker_.go_to(milestone.route);
    budget_.transitions += kCostOfAnOutlook;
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
  constexpr std::size_t kRarestLook = 16;
  if (risk.survivals == 0 && !milestone.is_hopeless &&
      random_.below(std::min(risk.losses + 1, kRarestLook)) > 1)
    return true;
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

// What lies at hand, then errands, and then what lies a little further.
MilestonePtr GuidedSearch::advance_afresh(Milestone& from) {
  using Look = ErrandFinder::Look;
  MilestonePtr next = dive(from, {.effort = 2});
  if (diver_.win) return nullptr;
  if (next) {
    const std::vector<PartId> luggage = left_behind(*next, from);
    const MilestonePtr better = repack(from, {tracker_.whereabouts()}, luggage);
    return better ? better : next;
  }
  next = run_errands(from, Look::known, 0);
  if (next || diver_.win || is_hopeless(from)) return next;
  next = run_errands(from, reads_rules_ ? Look::prepared : Look::everything, 0);
  return next || diver_.win ? next : dive(from, {.effort = 40});
}

MilestonePtr GuidedSearch::advance(Milestone& from) {
  using Look = ErrandFinder::Look;
  if (from.tries++ == 0) return advance_afresh(from);
  if (random_.percent(15)) {
    const bool is_thorough = random_.percent(30);
    return dive(from, {.effort = 300,
                       .taking = is_thorough ? 100 : random_.below(101),
                       .dropping = random_.below(is_thorough ? 101 : 30),
                       .waiting = 5,
                       .is_thorough = is_thorough});
  }
  const Look look = random_.percent(reads_rules_ ? 4 : 18) ? Look::everything
                    : random_.percent(40)                  ? Look::prepared
                                                           : Look::known;
  return run_errands(from, look, random_.below(2));
}

void GuidedSearch::climb(MilestonePtr from) {
  if (is_hopeless(*from)) return;
  while (from && !diver_.win && budget_.may_go_on()) {
    from = advance(*from);
    // What is nowhere the best is seldom worth going on from.
    if (from && from.use_count() <= 2 && random_.percent(30)) return;
  }
}

std::vector<Entity> GuidedSearch::rooms_never_entered() {
  std::vector<Entity> rooms = must(tracker_.world().entities());
  std::erase_if(rooms, [&](Entity room) {
    const Code code = tracker_.code_of(room);
    return !tracker_.world().has<Room>(room) || code == tracker_.whereabouts() ||
           ever_.has(tracker_.fact(kWhereabouts, code));
  });
  return rooms;
}

}  // namespace diorama::explorer
