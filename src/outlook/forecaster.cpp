#include "accepted.hpp"
#include "analysis.hpp"
#include "diorama/fiction/traits.hpp"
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
  constexpr std::size_t kMostEntities = 8192;
  if (has_ended(world)) return Outlook{.may_win = must(goal_met(world))};
  if (!rules_ || world.count() > kMostEntities) return std::nullopt;
  const detail::RollbackGuard guard(world);
  must(world.begin());
  std::vector<Entity> unborn;
  for (const std::string_view prototype : rules_->spawned) {
    const Result<Entity> made = world.spawn(prototype);
    if (!accepted(made) || world.has<Room>(*made)) return std::nullopt;
    unborn.push_back(*made);
  }
  try {
    outlook::Analysis analysis(world, *rules_, mover_, unborn);
    while (analysis.advance() && !(stops_at_a_win && analysis.may_win())) {
    }
    return std::move(analysis).outlook();
  } catch (const outlook::GivingUp&) {
    return std::nullopt;
  }
}

bool Forecaster::is_hopeless(WorldModel& world) const {
  const std::optional<Outlook> found = analyse(world, true);
  return found && !found->may_win;
}

}  // namespace diorama
