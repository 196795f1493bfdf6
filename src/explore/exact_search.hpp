#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "budget.hpp"
#include "graph.hpp"

namespace diorama::explorer {

/// Visits every state that matters, each once.
///
/// Helpful moves come first, breadth first, which settles the shortest win. Every other move is
/// followed by all the helpful ones after it, which settles whether it has lost the game.
class ExactSearch {
 public:
  ExactSearch(Playground& playground, Budget& budget, const ExploreOptions& options);

  /// Goes on until it has a win, has tried that many more steps, or must stop.
  void seek_win(std::size_t steps);
  /// Goes on from a win, until the dead ends are settled or it must stop.
  void seek_dead_ends();

  [[nodiscard]] bool has_win() const noexcept { return any_won_; }
  /// No state is left that could lead to a win.
  [[nodiscard]] bool is_exhausted() const noexcept { return frontier_ == graph_.size(); }
  /// No win has fewer moves than this.
  [[nodiscard]] std::size_t depth() { return graph_[std::min(frontier_, graph_.size() - 1)].depth; }
  [[nodiscard]] std::size_t size() const noexcept { return graph_.size(); }

  [[nodiscard]] const Proofs& proofs();
  /// A sentence on the moves that were not tried, or nothing.
  [[nodiscard]] std::string_view untried(bool was_stopped);

 private:
  void start();
  /// The state that the world is in. If it is new, `how` says how it was reached.
  StateId arrive(State how);
  void go_to(StateId target);
  void expand(StateId from, unsigned ranks);
  void try_helpful_moves();
  void try_moves(unsigned ranks);
  void review();
  [[nodiscard]] bool may_go_on();
  /// Starts again if code has turned out to read the time, and says whether it did.
  bool restart_if_misled();

  Playground& playground_;
  Budget& budget_;
  const ExploreOptions& options_;
  Assurance assurance_;

  StateGraph graph_;
  /// The first state whose helpful moves have not been tried.
  StateId frontier_ = 0;
  /// The states from the start to the one that the world is in.
  std::vector<StateId> path_;
  std::vector<StateId> descent_;
  std::vector<Choice> choices_;

  Proofs findings_;
  std::size_t transitions_ = 0;
  std::size_t reviewed_states_ = 0;
  std::size_t reviewed_transitions_ = 0;
  /// How many states there were when a dead end was first proven.
  std::optional<std::size_t> enough_;
  bool any_won_ = false;
  bool pruned_ = false;
};

}  // namespace diorama::explorer
