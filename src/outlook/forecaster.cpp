#include "analysis.hpp"
#include "diorama/fiction/turns.hpp"
#include "fiction/goal.hpp"
#include "systems/searching.hpp"

namespace diorama {

Forecaster::Forecaster(const WorldModel& world, Entity mover) : mover_(mover) {
  if (fiction::additions_to(world).have_code || ticking::has_code(world) ||
      fiction::needs_host_rules(world))
    return;
  rules_ = std::make_shared<outlook::SortedRules>(world);
}

std::optional<Outlook> Forecaster::analyse(WorldModel& world, bool stops_at_a_win) const {
  if (has_ended(world)) return Outlook{.may_win = must(goal_met(world))};
  std::optional<Outlook> found;
  if (!rules_ || failures_ >= kMostFailures) return found;
  outlook::Analysis::with(world, *rules_, mover_, [&](outlook::Analysis& analysis) {
    while (analysis.advance() && !(stops_at_a_win && analysis.may_win())) {
    }
    found = std::move(analysis).outlook();
  });
  failures_ = found ? 0 : failures_ + 1;
  return found;
}

bool Forecaster::is_hopeless(WorldModel& world) const {
  const std::optional<Outlook> found = analyse(world, true);
  return found && !found->may_win;
}

}  // namespace diorama
