#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "playground.hpp"

namespace diorama::explorer {

/// States are numbered in the order in which they were found. The start is 0.
using StateId = std::uint32_t;

struct State {
  std::uint64_t key = 0;
  /// How it was first reached, and in how many moves.
  StateId parent = 0;
  Step step{};
  std::uint32_t depth = 0;
  /// The ranks of the moves that are yet to be tried from it.
  std::uint8_t untried = kHelpful;
  bool won = false;
  /// As `Playground::ending` gives it.
  std::uint16_t ending = 0;
};

struct Transition {
  StateId from = 0;
  StateId to = 0;
  Step step{};
};

/// What the states and transitions so far prove.
struct Proofs {
  std::optional<Route> solution;
  /// The shortest route that ends in each losing move, with each ending or none, shortest first. Of
  /// moves that come to the same state, it has one.
  std::vector<Route> dead_ends;
  /// Whether any state is lost, even one that can be reached only after a win.
  bool any_lost = false;
};

class StateGraph {
 public:
  /// The state with this one's key, which is added if there is none.
  StateId find_or_add(const State& state);
  void add(const Transition& transition) { transitions_.push_back(transition); }

  [[nodiscard]] State& operator[](StateId state) { return states_[state]; }
  [[nodiscard]] StateId size() const noexcept { return static_cast<StateId>(states_.size()); }
  /// The most that it takes, while it grows or finds.
  [[nodiscard]] std::size_t bytes() const noexcept;

  /// It also leaves nothing to try from the states that are lost, which keeps them proven so.
  [[nodiscard]] Proofs review();

 private:
  class Index;
  [[nodiscard]] StateId& slot_for(std::uint64_t key);
  [[nodiscard]] std::vector<bool> leading_to(const Index& incoming,
                                             bool (*is_target)(const State&)) const;
  [[nodiscard]] Proofs shortest_routes(const std::vector<bool>& winnable,
                                       const std::vector<bool>& hopeful) const;

  std::deque<State> states_;
  std::deque<Transition> transitions_;
  /// Open-addressed by key: a state's number plus one.
  std::vector<StateId> slots_;
};

}  // namespace diorama::explorer
