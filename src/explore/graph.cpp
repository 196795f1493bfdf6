#include "graph.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <unordered_set>

namespace diorama::explorer {

/// The transitions by one of their ends.
class StateGraph::Index {
 public:
  Index(const StateGraph& graph, StateId Transition::*end)
      : starts_(graph.states_.size() + 2), items_(graph.transitions_.size()) {
    for (const Transition& each : graph.transitions_) ++starts_[each.*end + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Transition& each : graph.transitions_) items_[starts_[each.*end + 1]++] = &each;
  }

  [[nodiscard]] std::span<const Transition* const> at(StateId state) const {
    return std::span(items_).subspan(starts_[state], starts_[state + 1] - starts_[state]);
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<const Transition*> items_;
};

StateId& StateGraph::slot_for(std::uint64_t key) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = key & mask;
  while (slots_[at] != 0 && states_[slots_[at] - 1].key != key) at = (at + 1) & mask;
  return slots_[at];
}

StateId StateGraph::find_or_add(const State& state) {
  if (states_.size() * 2 >= slots_.size()) {
    constexpr std::size_t kFewestSlots = 256;
    slots_.assign(std::max(kFewestSlots, slots_.size() * 2), 0);
    for (StateId each = 0; each < size(); ++each) slot_for(states_[each].key) = each + 1;
  }
  StateId& slot = slot_for(state.key);
  if (slot == 0) {
    states_.push_back(state);
    slot = size();
  }
  return slot - 1;
}

std::size_t StateGraph::bytes() const noexcept {
  constexpr std::size_t kWord = sizeof(void*);
  return states_.size() * (sizeof(State) + 3 * kWord) + 3 * slots_.size() * sizeof(StateId) +
         transitions_.size() * (sizeof(Transition) + kWord);
}

std::vector<bool> StateGraph::leading_to(const Index& incoming,
                                         bool (*is_target)(const State&)) const {
  std::vector<bool> leads(size());
  std::vector<StateId> pending;
  const auto mark = [&](StateId state) {
    if (!leads[state]) pending.push_back(state);
    leads[state] = true;
  };
  for (StateId state = 0; state < size(); ++state) {
    if (is_target(states_[state])) mark(state);
  }
  while (!pending.empty()) {
    const StateId state = pending.back();
    pending.pop_back();
    for (const Transition* each : incoming.at(state)) mark(each->from);
  }
  return leads;
}

Proofs StateGraph::review() {
  std::vector<bool> winnable;
  std::vector<bool> hopeful;
  {
    const Index incoming(*this, &Transition::to);
    winnable = leading_to(incoming, [](const State& state) { return state.won; });
    hopeful = leading_to(
        incoming, [](const State& state) { return state.won || (state.untried & kHelpful) != 0; });
  }
  Proofs found = shortest_routes(winnable, hopeful);
  for (StateId state = 0; state < size(); ++state) {
    if (hopeful[state]) continue;
    states_[state].untried = 0;
    found.any_lost = true;
  }
  return found;
}

// Breadth first again, since the search took some moves out of their turn.
Proofs StateGraph::shortest_routes(const std::vector<bool>& winnable,
                                   const std::vector<bool>& hopeful) const {
  Proofs found;
  const Index outgoing(*this, &Transition::from);
  std::vector<const Transition*> arrival(size());
  const auto route_to = [&](StateId state) {
    Route route;
    for (; state != 0; state = arrival[state]->from) route.push_back(arrival[state]->step);
    std::reverse(route.begin(), route.end());
    return route;
  };
  std::set<std::pair<MoveId, std::uint16_t>> losing;
  std::unordered_set<StateId> lost;
  std::vector<StateId> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const StateId state = queue[next];
    if (states_[state].won) {
      if (!found.solution) found.solution = route_to(state);
      continue;
    }
    for (const Transition* each : outgoing.at(state)) {
      if (!hopeful[each->to] && winnable[state]) {
        if (!losing.emplace(each->step.move, states_[each->to].ending).second ||
            !lost.insert(each->to).second)
          continue;
        found.dead_ends.emplace_back(route_to(state)).push_back(each->step);
      } else if (winnable[each->to] && each->to != 0 && arrival[each->to] == nullptr) {
        arrival[each->to] = each;
        queue.push_back(each->to);
      }
    }
  }
  return found;
}

}  // namespace diorama::explorer
