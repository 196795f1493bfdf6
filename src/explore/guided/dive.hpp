#pragma once

#include <functional>
#include <queue>
#include <unordered_set>
#include <vector>

#include "archive.hpp"
#include "atlas.hpp"
#include "budget.hpp"

namespace diorama::explorer {

/// What one dive may do.
struct DivePlan {
  Errand errand{};
  /// How many states it may expand.
  std::size_t effort = 0;
  /// How often in a hundred it takes, or drops, a thing that the errand does not name.
  std::size_t taking = 0;
  std::size_t dropping = 0;
  /// How often it waits a long while in a state.
  std::size_t waiting = 0;
  /// It looks only for the end of the errand, and passes over whatever else is new.
  bool is_single_minded = false;
  /// When nothing else is left, it goes on to states that are new only as a whole.
  bool is_thorough = false;
};

/// Searches near one milestone for the next. It expands first the states with a fact that it has
/// not met, then those with a fact that it has not met in that room, and drops the rest.
class Diver {
 public:
  /// Is given each new milestone while the tracker is at it, and says whether it will do.
  using Welcome = std::function<bool(const MilestonePtr&)>;

  Diver(Tracker& tracker, Atlas& atlas, Budget& budget, Random& random) noexcept
      : tracker_(tracker), atlas_(atlas), budget_(budget), random_(random) {}

  /// Null if it finds none.
  [[nodiscard]] MilestonePtr dive(const Milestone& from, const DivePlan& plan,
                                  const Archive& archive, const Welcome& welcome);

  /// Plays a route that goes on from a milestone, and learns its ways.
  [[nodiscard]] MilestonePtr milestone_at(Route route, const Milestone& from);

  /// Set once some step has won.
  std::optional<Route> win;
  /// For each thing, how much it seems to be needed, which decides what full hands let go of.
  std::function<std::size_t(PartId)> need_for;

 private:
  struct Visit {
    std::size_t parent = 0;
    Step step{};
    std::size_t depth = 0;
    /// The facts that it has and the milestone had not.
    std::vector<FactId> news{};
    std::size_t distance = 0;
  };
  /// What is known of a move from all the times that it was tried.
  struct Habit {
    Effect::Kind kind = Effect::Kind::other;
    PartId thing = 0;
    /// How many times in a row it has been of that kind.
    std::size_t streak = 0;
  };
  /// Novelty, distance from the errand's end, depth and the visit. The least comes first.
  using Rank = std::tuple<std::size_t, std::size_t, std::size_t, std::size_t>;

  void go_to(std::size_t visit);
  void expand(std::size_t visit);
  void try_move(std::size_t from, MoveId move);
  void try_luck(std::size_t from, MoveId move, std::vector<Dice::Roll> rolls);
  void make_room(std::size_t from);
  void wait_a_while(std::size_t from, MoveId move);
  [[nodiscard]] bool is_worth_trying(MoveId move);
  [[nodiscard]] bool is_invited(Effect::Kind kind, PartId thing) const;
  /// For the state that the tracker is in. Says whether it is kept, or is a milestone.
  bool arrive(std::size_t from, Step step, const Effect& effect, bool is_forced);
  [[nodiscard]] bool is_new(FactId fact) const noexcept;
  [[nodiscard]] Route without_detours(Route route, FactId fact);
  bool reach_milestone(const Effect& effect);
  [[nodiscard]] std::size_t novelty(const Visit& visit, const Effect& effect);
  [[nodiscard]] std::size_t distance() const;
  [[nodiscard]] Habit& habit_of(MoveId move);
  [[nodiscard]] bool is_drawn(PartId thing, std::size_t percent) const noexcept;

  Tracker& tracker_;
  Atlas& atlas_;
  Budget& budget_;
  Random& random_;
  std::vector<Habit> habits_;
  /// For each chance: how often it was made to come up, and how often that changed something.
  std::unordered_map<std::uint64_t, std::pair<std::size_t, std::size_t>> chances_;
  /// How much the mover held when it last could not take a portable thing.
  std::size_t full_hands_ = 0;

  // Of the dive in progress
  const Milestone* from_ = nullptr;
  const DivePlan* plan_ = nullptr;
  const Archive* archive_ = nullptr;
  const Welcome* welcome_ = nullptr;
  std::uint64_t salt_ = 0;
  /// Where the state that is being expanded is.
  Code room_ = 0;
  std::vector<Visit> visits_;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> queue_;
  std::unordered_set<std::uint64_t> met_;
  std::vector<MilestonePtr> found_;
  /// Each is offered once in a dive, even if it is not welcome.
  std::unordered_set<FactId> gains_;
  std::vector<Choice> choices_;
  Route route_;
};

}  // namespace diorama::explorer
