#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "diorama/fiction/actions.hpp"
#include "pruning_facts.hpp"

namespace diorama::explorer {

/// Ranks the fiction pack's actions. Unless a capacity can fill up, holding a thing is never worse
/// than dropping it, and open, unlocked or lit is never worse than the opposite. So a shortest win
/// does the opposite only where the goal asks, and touches only the goal's things, the doors ahead,
/// lights, whatever holds those, and their keys. If a capacity can fill up, any way of putting
/// things down may help.
class Pruner {
 public:
  explicit Pruner(PruningFacts facts) : facts_(std::move(facts)) {}

  [[nodiscard]] const PruningFacts& facts() const noexcept { return facts_; }
  /// Gives `ranks` one for each of the actions that are possible in `world`.
  void rank(const WorldModel& world, std::span<const Action> actions, std::vector<Rank>& ranks);

 private:
  void find_needs(const WorldModel& world);
  void need(const WorldModel& world, Entity thing);
  void need_holders_and_keys(const WorldModel& world, std::size_t from);
  [[nodiscard]] bool is_needed(Entity thing) const;

  [[nodiscard]] bool may_hit_a_limit(const WorldModel& world) const;
  [[nodiscard]] bool may_fill_hands(const WorldModel& world) const;
  [[nodiscard]] bool may_fill(const WorldModel& world, Entity holder) const;
  [[nodiscard]] bool asks_for_delivery(const Condition& condition) const;
  [[nodiscard]] bool is_in_the_way(const WorldModel& world, Entity thing) const;

  [[nodiscard]] bool helps(const WorldModel& world, const Action& action) const;
  [[nodiscard]] bool delivers(const WorldModel& world, const Action& action) const;
  [[nodiscard]] bool is_suspect(const WorldModel& world, const Action& action) const;
  [[nodiscard]] bool follows_unlocking(const Action& action) const;

  PruningFacts facts_;

  // Of the state that is being ranked.
  Entity room_;
  bool may_hit_a_limit_ = false;
  std::vector<Entity> needed_;
  /// The last turn of `rank` in which each was needed, so that nothing has to be cleared.
  std::unordered_map<Entity, std::uint64_t> needed_in_;
  std::uint64_t turn_ = 0;
};

}  // namespace diorama::explorer
