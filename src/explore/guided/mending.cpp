// How the guided search follows a walkthrough, and gets round a move that no longer works.

#include <algorithm>

#include "guided_search.hpp"

namespace diorama::explorer {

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

}  // namespace diorama::explorer
