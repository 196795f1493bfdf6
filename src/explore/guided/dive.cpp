#include "dive.hpp"

#include <algorithm>

namespace diorama::explorer {

constexpr std::size_t kStale = 4;

MilestonePtr Diver::dive(const Milestone& from, const DivePlan& plan, const Archive& archive,
                         const Welcome& welcome) {
  from_ = &from;
  plan_ = &plan;
  archive_ = &archive;
  welcome_ = &welcome;
  salt_ = mix(random_.below(UINT32_MAX));
  met_.clear();
  found_.clear();
  gains_.clear();
  queue_ = {};
  tracker_.go_to(from.route);
  visits_.assign(1, {.distance = distance()});
  (void)novelty(visits_.front(), {.facts = {tracker_.fact(kWhereabouts, tracker_.whereabouts())}});
  queue_.emplace();
  for (std::size_t spent = 0; spent < plan.effort && !queue_.empty() && found_.empty() && !win &&
                              !from.is_hopeless.value_or(false) && budget_.may_go_on();
       ++spent) {
    const std::size_t next = std::get<3>(queue_.top());
    queue_.pop();
    expand(next);
  }
  return found_.empty() ? nullptr : found_[random_.below(found_.size())];
}

void Diver::go_to(std::size_t visit) {
  route_ = from_->route;
  route_.resize(route_.size() + visits_[visit].depth);
  for (auto step = route_.rbegin(); visit != 0; visit = visits_[visit].parent)
    *step++ = visits_[visit].step;
  tracker_.go_to(route_);
}

void Diver::expand(std::size_t visit) {
  go_to(visit);
  room_ = tracker_.whereabouts();
  ++budget_.states;
  choices_.clear();
  tracker_.playground().game().list(tracker_.world(), choices_);
  random_.shuffle(choices_);
  bool can_take = false;
  std::optional<MoveId> idle;
  for (const Choice& choice : choices_) {
    if (is_worth_trying(choice.move)) try_move(visit, choice.move);
    const Habit& habit = habit_of(choice.move);
    can_take |= habit.kind == Effect::Kind::take;
    if (habit.kind == Effect::Kind::idle && (!idle || habit.streak > habit_of(*idle).streak))
      idle = choice.move;
    if (win) return;
  }
  if (!found_.empty()) return;
  if (!can_take) make_room(visit);
  if (idle && random_.percent(plan_->waiting)) wait_a_while(visit, *idle);
}

Diver::Habit& Diver::habit_of(MoveId move) {
  if (move >= habits_.size()) habits_.resize(move + 1);
  return habits_[move];
}

// The same for one thing throughout a dive.
bool Diver::is_drawn(PartId thing, std::size_t percent) const noexcept {
  return mix(salt_ + thing) % 100 < percent;
}

bool Diver::is_invited(Effect::Kind kind, PartId thing) const {
  const std::vector<Errand::Requirement>& all = plan_->errand.requirements;
  const auto named = std::ranges::find(all, thing, &Errand::Requirement::thing);
  if (named == all.end())
    return (kind == Effect::Kind::drop || !tracker_.parts()[thing].is_useless) &&
           is_drawn(thing, kind == Effect::Kind::take ? plan_->taking : plan_->dropping);
  return kind == Effect::Kind::take ? named->kind != Demand::not_held
                                    : named->kind != Demand::held && named->kind != Demand::present;
}

// A move that has always done the same is only tried again now and then, unless that is wanted.
bool Diver::is_worth_trying(MoveId move) {
  constexpr std::size_t kSure = 40;
  constexpr std::size_t kSecondLooks = 12;
  const Habit& habit = habit_of(move);
  if (habit.kind == Effect::Kind::walk || habit.kind == Effect::Kind::other || habit.streak < kSure)
    return true;
  if (plan_->errand.step && move == plan_->errand.step->move) return true;
  if (habit.kind == Effect::Kind::take && is_new(tracker_.fact(habit.thing, Tracker::kHeld)))
    return true;
  if (habit.kind != Effect::Kind::idle && is_invited(habit.kind, habit.thing)) return true;
  return random_.percent(kSecondLooks);
}

void Diver::try_move(std::size_t from, MoveId move) {
  const std::size_t length = tracker_.length();
  const Effect& effect = tracker_.play({move});
  Habit& habit = habit_of(move);
  const bool is_usual = effect.kind == habit.kind &&
                        (effect.kind == Effect::Kind::idle || effect.thing == habit.thing);
  habit = {effect.kind, effect.thing, is_usual ? habit.streak + 1 : 0};
  const bool is_idle = effect.kind == Effect::Kind::idle;
  const bool is_kept = arrive(from, {move}, effect, false);
  const std::span<const Dice::Roll> rolled = tracker_.playground().dice().rolls();
  constexpr std::size_t kLuckForOthers = 5;
  std::vector<Dice::Roll> rolls;
  if (is_kept || has_ended(tracker_.world()) || (is_idle && random_.percent(kLuckForOthers)))
    rolls.assign(rolled.begin(), rolled.end());
  tracker_.go_back_to(length);
  if (!rolls.empty() && !win) try_luck(from, move, std::move(rolls));
}

void Diver::try_luck(std::size_t from, MoveId move, std::vector<Dice::Roll> rolls) {
  constexpr std::size_t kMostRolls = 32;
  constexpr std::size_t kFairTries = 30;
  constexpr std::size_t kSecondLooks = 3;
  Dice& dice = tracker_.playground().dice();
  const std::size_t length = tracker_.length();
  const Habit usual = habit_of(move);
  rolls.resize(std::min(rolls.size(), kMostRolls));
  for (std::size_t i = 0; i < rolls.size() && !win; ++i) {
    const Dice::Roll& roll = rolls[i];
    if (roll.options < 2) continue;
    auto& [tries, changes] =
        chances_[roll.chance.is_null() ? chain(chain(rolls.size(), i), tracker_.whereabouts())
                                       : digest_text(roll.chance.as_string())];
    if (tries > kFairTries && !random_.percent(changes > 0 ? 50 : kSecondLooks)) continue;
    dice.load(0);
    const std::size_t last = roll.options - 1;
    const Step step{move,
                    dice.with_option(i, random_.percent(50) ? last : 1 + random_.below(last))};
    const Effect& effect = tracker_.play(step);
    ++tries;
    if (!has_ended(tracker_.world()) &&
        (effect.kind != usual.kind || effect.kind == Effect::Kind::other))
      ++changes;
    arrive(from, step, effect, false);
    tracker_.go_back_to(length);
  }
}

// With full hands beside something that is wanted, it puts down what is least needed.
void Diver::make_room(std::size_t from) {
  const WorldModel& world = tracker_.world();
  const Entity actor = tracker_.actor();
  const std::size_t held = tracker_.held_count();
  if (held == 0) return;
  bool is_tempted = false;
  for (const Entity thing : world.contents(world.location(actor))) {
    if (thing == actor) continue;
    constexpr std::size_t kCuriosity = 50;
    const PartId part = tracker_.place_of(thing);
    const bool is_portable = tracker_.parts()[part].is_portable;
    const bool is_wanted = is_invited(Effect::Kind::take, part) ||
                           (plan_->errand.requirements.empty() && !plan_->is_single_minded &&
                            is_new(tracker_.fact(part, Tracker::kHeld)));
    if (is_portable) full_hands_ = held;
    is_tempted |= is_wanted && (is_portable || (held == full_hands_ && is_drawn(part, kCuriosity)));
  }
  if (!is_tempted) return;
  std::optional<std::pair<std::size_t, MoveId>> least;
  for (const Choice& choice : choices_) {
    const Habit& habit = habit_of(choice.move);
    const std::vector<Errand::Requirement>& all = plan_->errand.requirements;
    const auto named = std::ranges::find(all, habit.thing, &Errand::Requirement::thing);
    if (habit.kind != Effect::Kind::drop || (named != all.end() && named->kind < Demand::not_held))
      continue;
    const std::pair need{(need_for(habit.thing) + 1) * (1 + random_.below(8)), choice.move};
    if (!least || need < *least) least = need;
  }
  if (!least) return;
  const std::size_t length = tracker_.length();
  const Effect& effect = tracker_.play({least->second});
  const std::uint64_t once = chain(chain(tracker_.whereabouts(), visits_[from].distance), salt_);
  if (effect.kind == Effect::Kind::drop && met_.insert(once).second) {
    std::vector<Choice> now;
    tracker_.playground().game().list(tracker_.world(), now);
    const auto is_fresh = [&](const Choice& each) {
      return std::ranges::count(choices_, each.move, &Choice::move) == 0;
    };
    // One new move only takes it back again.
    if (std::ranges::count_if(now, is_fresh) > 1) arrive(from, {least->second}, effect, true);
  }
  tracker_.go_back_to(length);
}

void Diver::wait_a_while(std::size_t from, MoveId move) {
  constexpr std::size_t kLongestWait = 60;
  const std::size_t length = tracker_.length();
  for (std::size_t turn = 0; turn < kLongestWait && found_.empty() && !win; ++turn) {
    const Effect* effect = tracker_.try_to_play({move});
    if (effect == nullptr || arrive(from, {move}, *effect, false) || has_ended(tracker_.world()))
      break;
    visits_.push_back(
        {from, {move}, visits_[from].depth + 1, visits_[from].news, visits_[from].distance});
    from = visits_.size() - 1;
  }
  tracker_.go_back_to(length);
}

bool Diver::arrive(std::size_t from, Step step, const Effect& effect, bool is_forced) {
  ++budget_.transitions;
  if (tracker_.playground().is_won()) {
    win = tracker_.playground().route();
    return true;
  }
  if (effect.kind == Effect::Kind::idle || has_ended(tracker_.world())) return false;
  atlas_.learn(room_, step, effect, tracker_);
  const bool is_carrying = effect.kind == Effect::Kind::take || effect.kind == Effect::Kind::drop;
  const bool is_there = plan_->errand.room == 0 || plan_->errand.room == tracker_.whereabouts();
  if (plan_->is_single_minded
          ? is_there && distance() == 0
          : std::ranges::any_of(effect.facts, [&](FactId fact) { return is_new(fact); })) {
    // On an errand, what lies by the way can wait.
    const bool is_aside = effect.kind == Effect::Kind::take &&
                          !plan_->errand.requirements.empty() && !plan_->is_single_minded;
    if (!is_aside) return reach_milestone(effect);
  }
  if (is_carrying && !is_forced && !is_invited(effect.kind, effect.thing)) return false;
  Visit visit{from, step, visits_[from].depth + 1, visits_[from].news, distance()};
  for (const FactId fact : effect.facts) {
    const PartId part = tracker_.facts()[fact].part;
    std::erase_if(visit.news, [&](FactId old) { return tracker_.facts()[old].part == part; });
    if (part != kWhereabouts && !is_forced) visit.news.push_back(fact);
  }
  const std::size_t how_new = is_forced ? 0 : novelty(visit, effect);
  if (how_new == kStale) return false;
  queue_.emplace(how_new, visit.distance, visit.depth, visits_.size());
  visits_.push_back(std::move(visit));
  return true;
}

bool Diver::is_new(FactId fact) const noexcept {
  return !from_->marks.has(fact) && archive_->worth(fact) > 0;
}

// Leaves out the steps since the last milestone without which it still gains `fact`.
Route Diver::without_detours(Route route, FactId fact) {
  Playground& playground = tracker_.playground();
  for (std::size_t at = from_->route.size(); at + 1 < route.size();) {
    tracker_.go_to(std::span(route).first(at));
    for (std::size_t next = at + 1; next + 1 < route.size(); ++next)
      tracker_.try_to_play(route[next]);
    budget_.transitions += route.size() - at;
    const Effect* last = tracker_.try_to_play(route.back());
    if (last != nullptr && !has_ended(tracker_.world()) &&
        std::ranges::count(last->facts, fact) > 0) {
      route = playground.route();
    } else {
      ++at;
    }
  }
  return route;
}

MilestonePtr Diver::milestone_at(Route route, const Milestone& from) {
  auto milestone = std::make_shared<Milestone>(Milestone{std::move(route), from.marks});
  const std::span<const Step> steps = milestone->route;
  tracker_.go_to(from.route);
  for (std::size_t arrival = tracker_.arrival(); tracker_.length() < steps.size();) {
    const Code room = tracker_.whereabouts();
    for (const FactId fact : tracker_.play(steps[tracker_.length()]).facts)
      milestone->marks.add(fact);
    if (tracker_.whereabouts() == room) continue;
    atlas_.learn(room, steps.first(tracker_.length()).subspan(arrival), tracker_.whereabouts());
    arrival = tracker_.length();
  }
  return milestone;
}

// It ends where it began.
bool Diver::reach_milestone(const Effect& effect) {
  const Route route = tracker_.playground().route();
  const auto gain = std::ranges::find_if(effect.facts, [&](FactId fact) { return is_new(fact); });
  constexpr std::size_t kLongestTrimmed = 80;
  const bool trims =
      !plan_->is_single_minded && route.size() - from_->route.size() < kLongestTrimmed;
  if (trims && !gains_.insert(*gain).second) return false;
  const MilestonePtr milestone =
      milestone_at(trims ? without_detours(route, *gain) : route, *from_);
  const bool is_welcome = (*welcome_)(milestone);
  if (is_welcome) found_.push_back(milestone);
  tracker_.go_to(std::span(route).first(route.size() - 1));
  tracker_.play(route.back());
  return is_welcome;
}

// Each step nearer the errand's end makes all facts new again.
std::size_t Diver::novelty(const Visit& visit, const Effect& effect) {
  const std::uint64_t level = mix(visit.distance);
  const std::uint64_t here = chain(level, tracker_.whereabouts());
  std::uint64_t whole = here;
  for (const FactId fact : visit.news) {
    const PartId part = tracker_.facts()[fact].part;
    whole += chain(part, tracker_.parts()[part].now);
  }
  std::size_t least = plan_->is_thorough && met_.insert(whole).second ? 3 : kStale;
  for (const FactId fact : effect.facts) {
    if (met_.insert(level + fact).second) least = 1;
  }
  for (const FactId fact : visit.news) {
    if (met_.insert(here + fact).second) least = std::min<std::size_t>(least, 2);
  }
  return least;
}

std::size_t Diver::distance() const {
  const Code room = plan_->errand.room;
  std::size_t sum = 0;
  for (const auto& [thing, kind, place] : plan_->errand.requirements) {
    const Code now = tracker_.parts()[thing].now;
    const bool is_held = now == Tracker::kHeld;
    if (kind == Demand::held || kind == Demand::present) {
      sum += is_held || (kind == Demand::present && now == room) ? 0 : 1;
    } else if (kind == Demand::in_room || kind == Demand::in_place) {
      sum += now == (kind == Demand::in_room ? room : place) ? 0 : is_held ? 1 : 2;
    } else {
      sum += is_held ? 1 : kind == Demand::absent && now == room ? 2 : 0;
    }
  }
  return sum;
}

}  // namespace diorama::explorer
