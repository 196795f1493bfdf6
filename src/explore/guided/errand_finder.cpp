#include "errand_finder.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "diorama/fiction/map.hpp"

namespace diorama::explorer {

using Demand = Errand::Requirement::Kind;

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

void ErrandFinder::arrange(const Errand& errand) {
  WorldModel& world = tracker_.world();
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
    if (!is_clear && world.location(thing) != holder) must(world.move(thing, holder));
  }
}

std::vector<ErrandFinder::Gain> ErrandFinder::gains_of(const Errand& errand, const Gain* only) {
  std::vector<Gain> gains;
  const std::size_t length = tracker_.length();
  Playground& playground = tracker_.playground();
  // No play may lead to this state, so an error in it is no fault of the story's.
  (void)accepted(guarded([&] {
    tracker_.edit([&] { arrange(errand); });
    choices_.clear();
    playground.game().list(tracker_.world(), choices_);
    for (const Choice& choice : choices_) {
      if (only != nullptr && only->move != choice.move && !only->wins) continue;
      const Effect& effect = tracker_.play({choice.move});
      ++budget_.transitions;
      if (playground.is_won()) {
        gains.push_back({choice.move, 0, true});
      } else if (!has_ended(tracker_.world()) &&
                 (effect.kind == Effect::Kind::other || effect.kind == Effect::Kind::walk)) {
        for (const FactId fact : effect.facts) {
          if (!from_->marks.has(fact) && archive_->worth(fact) > 0)
            gains.push_back({choice.move, fact});
        }
      }
      tracker_.go_back_to(length + 1);
    }
  }));
  tracker_.go_back_to(length);
  if (only != nullptr)
    std::erase_if(gains, [&](const Gain& gain) {
      return gain.fact != only->fact || gain.wins != only->wins;
    });
  return gains;
}

void ErrandFinder::remember(const Errand& errand, const Gain& gain) {
  for (const auto& [thing, kind, place] : errand.requirements) {
    if (kind >= Demand::not_held) continue;
    if (gain.wins && kind == Demand::in_room && !reads_rules_)
      tracker_.want(tracker_.parts()[thing].thing, tracker_.holder_for(errand.room),
                    Tracker::Wish::of_the_goal);
    uses_.resize(tracker_.parts().size());
    if (!gain.wins && std::ranges::count(uses_[thing], gain.fact) == 0)
      uses_[thing].push_back(gain.fact);
  }
}

std::size_t ErrandFinder::need_for(PartId thing, const Marks& marks) const {
  constexpr std::size_t kUnknown = 3;
  constexpr std::size_t kStillToDo = 8;
  if (tracker_.parts()[thing].is_useless) return 0;
  if (thing >= uses_.size() || uses_[thing].empty()) return kUnknown;
  return std::ranges::all_of(uses_[thing], [&](FactId fact) { return marks.has(fact); })
             ? 1
             : kStillToDo;
}

void ErrandFinder::try_all_things(Code room, std::vector<Errand>& errands,
                                  std::vector<FactId>& explained) {
  const std::size_t way = random_.below(4);
  Errand all{room};
  for (PartId thing = 1; thing < tracker_.parts().size(); ++thing) {
    // What is not at hand yet may still show what the goal is.
    if (!is_at_hand(thing) && !(way == 1 && tracker_.parts()[thing].is_portable &&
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
    if (!gain.wins && std::ranges::count(explained, gain.fact) > 0) continue;
    explained.push_back(gain.fact);
    // First without each thing, so that one which happens to be held is seen to be needed.
    Errand least = all;
    for (Errand::Requirement& each : least.requirements) {
      const Demand was = std::exchange(each.kind, Demand::absent);
      if (was == Demand::absent || !gains_of(least, &gain).empty()) continue;
      each.kind = Demand::held;
      if (was != Demand::held && gains_of(least, &gain).empty()) each.kind = was;
    }
    Errand plain = least;
    std::erase_if(plain.requirements, [](const auto& each) { return each.kind == Demand::absent; });
    if (gains_of(plain, &gain).empty()) {
      for (std::size_t i = least.requirements.size(); i-- > 0;) {
        plain = least;
        if (plain.requirements[i].kind != Demand::absent) continue;
        plain.requirements.erase(plain.requirements.begin() + static_cast<std::ptrdiff_t>(i));
        if (!gains_of(plain, &gain).empty()) least = plain;
      }
      plain = least;
    }
    plain.move = gain.move;
    remember(plain, gain);
    if (std::ranges::all_of(plain.requirements,
                            [&](const auto& each) { return is_at_hand(each.thing); }) &&
        std::ranges::count(errands, plain) == 0)
      errands.push_back(std::move(plain));
  }
}

void ErrandFinder::try_occasion(Occasion& occasion, std::vector<Errand>& errands) {
  constexpr std::size_t kSecondLooks = 10;
  constexpr std::size_t kFairTries = 5;
  const auto is_marked = [&](FactId fact) { return from_->marks.has(fact); };
  const bool is_spent = occasion.gains.empty() ? occasion.failures > kFairTries
                                               : std::ranges::all_of(occasion.gains, is_marked);
  if ((is_spent && !random_.percent(kSecondLooks)) || !budget_.may_go_on()) return;
  std::optional<Errand> errand = errand_for(occasion);
  if (!errand) return;
  const std::vector<Gain> gains = gains_of(*errand);
  const bool delivers = std::ranges::any_of(errand->requirements, [&](const auto& each) {
    return each.kind == Demand::in_place && !is_marked(tracker_.fact(each.thing, each.place));
  });
  occasion.failures = gains.empty() ? occasion.failures + 1 : 0;
  if (gains.empty() && !delivers) return;
  if (!gains.empty()) errand->move = gains[random_.below(gains.size())].move;
  for (const Gain& gain : gains) {
    remember(*errand, gain);
    if (std::ranges::count(occasion.gains, gain.fact) == 0) occasion.gains.push_back(gain.fact);
  }
  if (std::ranges::count(errands, *errand) == 0) errands.push_back(*std::move(errand));
}

// One errand brings all that it can to where the goal wants it.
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
  if (!delivery.requirements.empty()) errands.push_back(std::move(delivery));
}

std::vector<Errand> ErrandFinder::errands_from(const Milestone& milestone, const Archive& archive) {
  from_ = &milestone;
  archive_ = &archive;
  std::vector<Errand> errands;
  tracker_.go_to(milestone.route);
  if (!tracker_.world().location(tracker_.actor())) return errands;
  for (Occasion& occasion : occasions_) try_occasion(occasion, errands);
  std::vector<FactId> explained;
  constexpr std::size_t kTrialsBesideRules = 10;
  const bool tries_all = !reads_rules_ || random_.percent(kTrialsBesideRules);
  for (FactId id = 0; tries_all && id < milestone.marks.end() && budget_.may_go_on(); ++id) {
    const Tracker::Fact fact = tracker_.facts()[id];
    if (fact.part == kWhereabouts && milestone.marks.has(id))
      try_all_things(fact.code, errands, explained);
  }
  add_deliveries(errands);
  return errands;
}

}  // namespace diorama::explorer
