#include "routes.hpp"

namespace diorama::explorer {
namespace {

// Plays those of the steps that can be played, until the story is won.
bool wins_with(Playground& playground, std::span<const Step> steps) {
  for (const Step step : steps) {
    if (playground.is_won() || has_ended(playground.world())) break;
    playground.try_to_play(step);
  }
  return playground.is_won();
}

}  // namespace

// Without one step, those that rested on it cannot be played, and so a whole detour falls away.
Route shortened(Playground& playground, Budget& budget, Route route) {
  for (std::size_t length = route.size() + 1; route.size() < length;) {
    length = route.size();
    for (std::size_t at = 0; at < route.size() && budget.has_time();) {
      const std::span<const Step> steps = route;
      playground.go_to(steps.first(at));
      budget.transitions += steps.size() - at;
      if (wins_with(playground, steps.subspan(at + 1))) {
        route = playground.route();
        continue;
      }
      playground.go_back_to(at);
      if (steps[at].fate != 0 && playground.try_to_play({steps[at].move}) &&
          wins_with(playground, steps.subspan(at + 1)))
        route = playground.route();
      ++at;
    }
  }
  return route;
}

bool needs_luck(Playground& playground, const Route& route) {
  constexpr std::size_t kMostSteps = 500'000;
  const std::span<const Step> steps = route;
  std::size_t played = 0;
  bool fails = false;
  for (std::size_t at = 0; at < steps.size() && !fails; ++at) {
    playground.go_to(steps.first(at));
    playground.for_each_outcome(steps[at].move, [&](Step step) {
      if (fails || step == steps[at] || played > kMostSteps) return;
      played += steps.size() - at;
      fails = !wins_with(playground, steps.subspan(at + 1));
      playground.go_back_to(at + 1);
    });
  }
  return fails;
}

}  // namespace diorama::explorer
