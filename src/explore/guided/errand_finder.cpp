#include "errand_finder.hpp"

#include <algorithm>
#include <numeric>

#include "accepted.hpp"
#include "diorama/fiction/map.hpp"

namespace diorama::explorer {

/// Among the uses of a thing. No milestone has this mark.
constexpr FactId kWinning = UINT32_MAX;

ErrandFinder::ErrandFinder(Tracker& tracker, Budget& budget, Random& random, bool reads_rules)
    : tracker_(tracker),
      budget_(budget),
      random_(random),
      reads_rules_(reads_rules),
      goal_(fiction::goal_of(tracker.world())) {
  read_rules();
}

bool ErrandFinder::has_been_to(Code room) {
  return from_->marks.has(tracker_.fact(kWhereabouts, room));
}

bool ErrandFinder::is_at_hand(PartId thing) {
  const StatePart part = tracker_.parts()[thing];
  if (!part.is_portable || !tracker_.world().exists(part.thing)) return false;
  return part.now == Tracker::kHeld || has_been_to(part.now) ||
         has_been_to(tracker_.code_of(room_of(tracker_.world(), part.thing)));
}

// Puts the mover and the things in their places by force, and takes all that back afterwards.
template <class Visit>
void ErrandFinder::with_arranged(const Errand& errand, const Visit& visit) {
  WorldModel& world = tracker_.world();
  const auto arrange = [&] {
    const Entity actor = tracker_.actor();
    const Entity room = errand.room != 0 ? tracker_.holder_for(errand.room) : world.location(actor);
    must(world.move(actor, room));
    for (const auto& [part, kind, place] : errand.requirements) {
      const Entity holder = kind == Demand::held || kind == Demand::present ? actor
                            : kind == Demand::in_room                       ? room
                            : kind == Demand::in_place ? tracker_.holder_for(place)
                                                       : Entity{};
      const Entity thing = tracker_.parts()[part].thing;
      const bool is_clear = kind >= Demand::not_held && world.location(thing) != actor &&
                            (kind == Demand::not_held || world.location(thing) != room);
      if (kind == Demand::present && errand.room != 0 && room_of(world, thing) == room) continue;
      if (!is_clear && world.location(thing) != holder) must(world.move(thing, holder));
    }
  };
  const std::size_t length = tracker_.length();
  // No play may lead to this state, so an error in it is no fault of the story's.
  (void)accepted(guarded([&] {
    tracker_.edit(arrange);
    visit();
  }));
  tracker_.go_back_to(length);
}

// Taking a thing shows nothing if it was put there by force.
bool ErrandFinder::is_eventful(const Effect& effect) const {
  if (effect.kind != Effect::Kind::take)
    return effect.kind == Effect::Kind::other || effect.kind == Effect::Kind::walk;
  return std::ranges::count(arranged_->requirements, effect.thing, &Errand::Requirement::thing) ==
         0;
}

// If nothing comes of an occasion's step, it is tried with better luck.
void ErrandFinder::try_step(Step step, bool is_listed, std::vector<Gain>& gains,
                            Occasion* occasion) {
  constexpr std::size_t kMostRolls = 16;
  Playground& playground = tracker_.playground();
  const std::size_t length = tracker_.length();
  const std::size_t known = gains.size();
  const Effect* effect = is_listed ? &tracker_.play(step) : tracker_.try_to_play(step);
  ++budget_.transitions;
  if (effect == nullptr) return;
  const bool fires = occasion != nullptr && playground.game().has_fired(occasion->rule);
  if (playground.is_won()) {
    gains.push_back({step, 0, true});
  } else if (!has_ended(tracker_.world()) && is_eventful(*effect)) {
    if (fires && !occasion->step) occasion->step = step;
    for (const FactId fact : effect->facts) {
      const bool is_its = fires || occasion == nullptr || occasion->rule.is_null();
      if (is_its && !from_->marks.has(fact) && archive_->worth(fact) > 0)
        gains.push_back({step, fact});
    }
  }
  tracker_.go_back_to(length);
  if (occasion == nullptr || step.fate != 0 || gains.size() > known) return;
  std::vector<FateId> fates;
  const std::span<const Dice::Roll> rolls = playground.dice().rolls();
  for (std::size_t i = 0; i < std::min(rolls.size(), kMostRolls); ++i) {
    const bool is_its_own = !rolls[i].chance.is_null() && rolls[i].chance == occasion->rule;
    if (rolls[i].options > 1 && (is_its_own || (fires && occasion->is_an_action)))
      fates.push_back(playground.dice().with_option(i, rolls[i].options - 1));
  }
  for (const FateId fate : fates) try_step({step.move, fate}, true, gains, occasion);
}

// Of its step, or without one of every move.
std::vector<ErrandFinder::Gain> ErrandFinder::gains_of(const Errand& errand, Occasion* occasion) {
  std::vector<Gain> gains;
  arranged_ = &errand;
  with_arranged(errand, [&] {
    if (errand.step) return try_step(*errand.step, false, gains, occasion);
    choices_.clear();
    tracker_.playground().game().list(tracker_.world(), choices_);
    // Waiting comes last in a list, and is the plainest way to set off a rule for each turn.
    for (auto choice = choices_.rbegin(); choice != choices_.rend(); ++choice)
      try_step({choice->move}, true, gains, occasion);
  });
  return gains;
}

// Any move may be the one that wins.
bool ErrandFinder::brings_about(Errand errand, const Gain& gain) {
  if (!gain.wins) errand.step = gain.step;
  return std::ranges::any_of(gains_of(errand), [&](const Gain& each) {
    return each.fact == gain.fact && each.wins == gain.wins;
  });
}

void ErrandFinder::remember(const Errand& errand, const Gain& gain) {
  for (const auto& [thing, kind, place] : errand.requirements) {
    if (kind >= Demand::not_held) continue;
    if (gain.wins && kind == Demand::in_room && !reads_rules_)
      tracker_.want(tracker_.parts()[thing].thing, tracker_.holder_for(errand.room),
                    Tracker::Wish::of_the_goal);
    uses_.resize(tracker_.parts().size());
    const FactId use = gain.wins ? kWinning : gain.fact;
    if (std::ranges::count(uses_[thing], use) == 0) uses_[thing].push_back(use);
  }
}

std::size_t ErrandFinder::need_for(PartId thing, const Marks& marks) const {
  constexpr std::size_t kUnknown = 2;
  if (tracker_.parts()[thing].is_useless) return 0;
  if (thing >= uses_.size() || uses_[thing].empty()) return kUnknown;
  if (std::ranges::count(uses_[thing], kWinning) > 0) return 4 * kStillToDo;
  const auto is_done = [&](FactId fact) { return marks.has(fact); };
  if (std::ranges::none_of(uses_[thing], is_done)) return 2 * kStillToDo;
  return std::ranges::all_of(uses_[thing], is_done) ? 1 : kStillToDo;
}

// First without each thing, so that one which happens to be held is seen to be needed.
Errand ErrandFinder::least_of(Errand errand, const Gain& gain) {
  for (Errand::Requirement& each : errand.requirements) {
    const Demand was = std::exchange(each.kind, Demand::absent);
    if (was == Demand::absent || brings_about(errand, gain)) continue;
    each.kind = Demand::held;
    if (was != Demand::held && !brings_about(errand, gain)) each.kind = was;
  }
  Errand plain = errand;
  std::erase_if(plain.requirements, [](const auto& each) { return each.kind == Demand::absent; });
  if (brings_about(plain, gain)) return plain;
  for (std::size_t i = errand.requirements.size(); i-- > 0;) {
    plain = errand;
    if (plain.requirements[i].kind != Demand::absent) continue;
    plain.requirements.erase(plain.requirements.begin() + static_cast<std::ptrdiff_t>(i));
    if (brings_about(plain, gain)) errand = plain;
  }
  return errand;
}

void ErrandFinder::try_all_things(Code room, std::vector<Errand>& errands,
                                  std::vector<FactId>& explained) {
  const std::size_t way = random_.below(4);
  // What is not at hand may still show what it is for, and what the goal is.
  const bool takes_all = random_.percent(way == 1 ? 70 : 30);
  Errand all{room};
  for (PartId thing = 1; thing < tracker_.parts().size(); ++thing) {
    if (!is_at_hand(thing) && !(takes_all && tracker_.parts()[thing].is_portable &&
                                tracker_.world().exists(tracker_.parts()[thing].thing)))
      continue;
    constexpr std::array kMixed{Demand::held, Demand::held, Demand::held, Demand::in_room,
                                Demand::absent};
    all.requirements.push_back({thing, way == 1   ? Demand::in_room
                                       : way == 2 ? kMixed.at(random_.below(kMixed.size()))
                                                  : Demand::held});
  }
  random_.shuffle(all.requirements);
  for (const Gain& gain : gains_of(all)) {
    if (std::ranges::count(explained, gain.fact) > 0) continue;
    explained.push_back(gain.fact);
    Errand least = least_of(all, gain);
    std::ranges::sort(least.requirements, {}, &Errand::Requirement::thing);
    least.step = gain.step;
    remember(least, gain);
    auto known = std::ranges::find(occasions_, least, &Occasion::found);
    if (known == occasions_.end() && occasions_.size() < kMostOccasions)
      known = occasions_.insert(known, {.found = least, .step = gain.step});
    if (known == occasions_.end()) continue;
    if (!gain.wins && std::ranges::count(known->gains, gain.fact) == 0)
      known->gains.push_back(gain.fact);
    least.preparations = preparations_;
    if (errand_for(*known) && std::ranges::count(errands, least) == 0)
      errands.push_back(std::move(least));
  }
}

void ErrandFinder::add_way(Code from, Step step, FactId arrival) {
  const Errand way{.room = from, .step = step};
  if (occasions_.size() < kMostOccasions &&
      std::ranges::count(occasions_, way, &Occasion::found) == 0)
    occasions_.push_back({.found = way, .step = step, .gains = {arrival}});
}

std::vector<Code> ErrandFinder::rooms_entered() const {
  std::vector<Code> rooms;
  for (FactId id = 0; id < from_->marks.end(); ++id) {
    const Tracker::Fact& fact = tracker_.facts()[id];
    if (fact.part == kWhereabouts && from_->marks.has(id)) rooms.push_back(fact.code);
  }
  return rooms;
}

void ErrandFinder::try_all_rooms(std::vector<Errand>& errands) {
  std::vector<Code> rooms = rooms_entered();
  random_.shuffle(rooms);
  std::vector<FactId> explained;
  for (const Code room : rooms) {
    if (budget_.may_go_on()) try_all_things(room, errands, explained);
  }
}

bool ErrandFinder::is_spent(const Occasion& occasion) const {
  constexpr std::size_t kFairTries = 5;
  if (occasion.is_general) return false;
  if (occasion.gains.empty()) return occasion.failures > kFairTries && !occasion.wins;
  return std::ranges::all_of(occasion.gains, [&](FactId fact) {
    return from_->marks.has(fact) || archive_->worth(fact) == 0;
  });
}

void ErrandFinder::try_occasion(Occasion& occasion, std::vector<Errand>& errands) {
  constexpr std::size_t kOtherSteps = 20;
  std::optional<Errand> errand = errand_for(occasion);
  if (!errand) return;
  if (!occasion.is_general && !random_.percent(kOtherSteps)) errand->step = occasion.step;
  const std::vector<Gain> gains = gains_of(*errand, &occasion);
  const bool delivers = std::ranges::any_of(errand->requirements, [&](const auto& each) {
    return each.kind == Demand::in_place &&
           !from_->marks.has(tracker_.fact(each.thing, each.place));
  });
  occasion.failures = gains.empty() ? occasion.failures + 1 : 0;
  if (gains.empty() && !delivers) return;
  if (!gains.empty())
    errand->step = gains[occasion.rule.is_null() ? random_.below(gains.size()) : 0].step;
  for (const Gain& gain : gains) {
    remember(*errand, gain);
    if (!gain.wins && std::ranges::count(occasion.gains, gain.fact) == 0)
      occasion.gains.push_back(gain.fact);
  }
  errand->preparations = preparations_;
  if (std::ranges::count(errands, *errand) == 0) errands.push_back(*std::move(errand));
}

// Does again, by force, each thing that has been done before, and sees what that opens up.
void ErrandFinder::try_preparations(std::size_t depth, std::vector<Errand>& errands) {
  constexpr std::size_t kEnough = 8;
  std::vector<std::size_t> order(occasions_.size());
  std::iota(order.begin(), order.end(), 0);
  random_.shuffle(order);
  for (const std::size_t index : order) {
    if (errands.size() >= kEnough || !budget_.may_go_on()) return;
    const std::optional<Step> step = occasions_[index].step;
    std::optional<Errand> errand = step ? errand_for(occasions_[index]) : std::nullopt;
    if (!errand) continue;
    errand->step = step;
    with_arranged(*errand, [&] {
      const Effect* effect = tracker_.try_to_play(*step);
      ++budget_.transitions;
      if (effect == nullptr || effect->kind != Effect::Kind::other || has_ended(tracker_.world()))
        return;
      const std::size_t known = prepared_facts_.size();
      for (const FactId fact : effect->facts) {
        if (tracker_.facts()[fact].part != kWhereabouts) prepared_facts_.insert(fact);
      }
      if (prepared_facts_.size() == known) return;
      preparations_.push_back(*errand);
      std::erase_if(waiting_, [&](std::size_t each) {
        const std::size_t count = errands.size();
        try_occasion(occasions_[each], errands);
        return errands.size() > count;
      });
      if (!reads_rules_ && random_.below(order.size()) == 0) try_all_rooms(errands);
      if (depth > 1) try_preparations(depth - 1, errands);
      preparations_.pop_back();
    });
  }
}

// One errand brings all that it can to where the goal wants it. One thing may hold up the rest, so
// some go alone as well.
void ErrandFinder::add_deliveries(std::vector<Errand>& errands) {
  Errand delivery;
  for (FactId id = 0; id < tracker_.facts().size(); ++id) {
    const Tracker::Fact fact = tracker_.facts()[id];
    if (fact.wish != Tracker::Wish::of_the_goal || tracker_.parts()[fact.part].now == fact.code ||
        !is_at_hand(fact.part))
      continue;
    delivery.requirements.push_back(
        {fact.part, fact.code == Tracker::kHeld ? Demand::held : Demand::in_place, fact.code});
  }
  random_.shuffle(delivery.requirements);
  for (const Errand::Requirement& each : delivery.requirements) {
    if (from_->tries > 1 && delivery.requirements.size() > 1)
      errands.push_back({.requirements = {each}});
  }
  if (!delivery.requirements.empty()) errands.push_back(std::move(delivery));
}

std::vector<Errand> ErrandFinder::errands_from(const Milestone& milestone, const Archive& archive,
                                               Look look) {
  constexpr std::size_t kSecondLooks = 10;
  from_ = &milestone;
  archive_ = &archive;
  preparations_.clear();
  prepared_facts_.clear();
  waiting_.clear();
  std::vector<Errand> errands;
  tracker_.go_to(milestone.route);
  if (!tracker_.world().location(tracker_.actor())) return errands;
  if (look == Look::everything) {
    try_all_rooms(errands);
    return errands;
  }
  for (std::size_t i = 0; i < occasions_.size() && budget_.may_go_on(); ++i) {
    if (is_spent(occasions_[i]) && !random_.percent(kSecondLooks)) continue;
    const std::size_t count = errands.size();
    if (look == Look::known || occasions_[i].found) try_occasion(occasions_[i], errands);
    if (errands.size() == count && (occasions_[i].found || !errand_for(occasions_[i])))
      waiting_.push_back(i);
  }
  if (look == Look::prepared) {
    errands.clear();
    try_preparations(1 + random_.below(3), errands);
  } else {
    add_deliveries(errands);
  }
  return errands;
}

}  // namespace diorama::explorer
