#include <algorithm>
#include <chrono>
#include <limits>

#include "digest.hpp"
#include "diorama/json.hpp"
#include "fail.hpp"
#include "graph.hpp"

namespace diorama {
namespace explorer {
namespace {

/// Helpful moves come first, breadth first, which settles the shortest win. Every other move is
/// followed by all the helpful ones after it, which settles whether it has lost the game.
class Search {
 public:
  Search(Playground& playground, const ExploreOptions& options)
      : playground_(playground),
        world_(playground.world()),
        game_(playground.game()),
        options_(options),
        assurance_(options.prune ? game_.prune(world_) : Assurance::none) {}

  Exploration run() {
    arrive({});
    try_helpful_moves();
    review();
    if (any_won_ && assurance_ != Assurance::harmless) {
      try_moves(kSuspect);
      if (assurance_ != Assurance::suspects_suffice || findings_.any_lost) {
        try_moves(kSuspect | kOther);
      }
    }
    return report();
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// The state that the world is in. If it is new, `how` says how it was reached.
  StateId arrive(State how) {
    how.key = playground_.key();
    const StateId known = graph_.size();
    const StateId id = graph_.find_or_add(how);
    if (id == known && game_.won(world_)) {
      graph_[id].won = any_won_ = true;
      if (assurance_ != Assurance::suspects_suffice) graph_[id].untried = 0;
    }
    return id;
  }

  void go_to(StateId target) {
    while (graph_[target].depth >= path_.size() || path_[graph_[target].depth] != target) {
      descent_.push_back(target);
      target = graph_[target].parent;
    }
    path_.resize(graph_[target].depth + 1);
    playground_.go_back_to(path_.size() - 1);
    for (; !descent_.empty(); descent_.pop_back()) {
      playground_.play(graph_[descent_.back()].step);
      path_.push_back(descent_.back());
    }
  }

  void expand(StateId from, unsigned ranks) {
    ranks &= graph_[from].untried;
    if (ranks == 0) return;
    go_to(from);
    choices_.clear();
    game_.list(world_, choices_);
    unsigned untried = graph_[from].untried;
    for (const Choice& choice : choices_) {
      if ((ranks & kHelpful) != 0) untried |= choice.rank;
      pruned_ |= choice.rank != kHelpful;
      if ((ranks & choice.rank) == 0) continue;
      playground_.for_each_outcome(choice.move, [&](Step step) {
        const StateId to = arrive({.parent = from, .step = step, .depth = graph_[from].depth + 1});
        ++transitions_;
        if (to != from) graph_.add({from, to, step});
      });
    }
    graph_[from].untried = static_cast<std::uint8_t>(untried & ~ranks);
  }

  void try_helpful_moves() {
    while (frontier_ < graph_.size() && may_go_on()) expand(frontier_++, kHelpful);
  }

  void try_moves(unsigned ranks) {
    for (StateId state = 0; state < graph_.size() && may_go_on(); ++state) {
      expand(state, ranks);
      try_helpful_moves();
      if (!enough_ && graph_.size() > reviewed_states_ + reviewed_states_ / 2) review();
    }
    review();
  }

  void review() {
    if (reviewed_states_ > 0 && reviewed_transitions_ == transitions_) return;
    findings_ = graph_.review();
    reviewed_states_ = graph_.size();
    reviewed_transitions_ = transitions_;
    if (!enough_ && !findings_.dead_ends.empty()) enough_ = graph_.size();
  }

  [[nodiscard]] SearchEffort effort() const {
    return {graph_.size(), transitions_,
            std::chrono::duration<double>(Clock::now() - started_).count()};
  }

  [[nodiscard]] SearchStop spent_budget() {
    constexpr std::size_t kClockEvery = 16;
    constexpr std::size_t kProgressEvery = 1024;
    constexpr std::size_t kMostStates = std::numeric_limits<StateId>::max() / 2;
    const auto over = [](auto amount, auto budget) { return budget > 0 && amount > budget; };
    if (over(std::size_t{graph_.size()}, options_.max_states) || graph_.size() > kMostStates) {
      return SearchStop::states;
    }
    if (over(graph_.bytes(), options_.max_bytes)) return SearchStop::memory;
    const std::size_t step = steps_++;
    if (step % kClockEvery == 0 && over(effort().seconds, options_.max_seconds)) {
      return SearchStop::time;
    }
    const bool report = options_.progress && step % kProgressEvery == 0;
    return report && !options_.progress(effort()) ? SearchStop::cancelled : SearchStop::none;
  }

  [[nodiscard]] bool may_go_on() {
    if (any_won_ && assurance_ == Assurance::harmless) return false;
    if (enough_ && graph_.size() - *enough_ > options_.extra_states) return false;
    if (stopped_ == SearchStop::none) stopped_ = spent_budget();
    return stopped_ == SearchStop::none;
  }

  [[nodiscard]] std::vector<Move> describe(const Route& route) {
    go_to(0);
    std::vector<Move> moves = playground_.describe(route);
    playground_.go_back_to(0);
    return moves;
  }

  [[nodiscard]] bool tried_everything() {
    for (StateId state = 0; state < graph_.size(); ++state) {
      if (graph_[state].untried != 0) return false;
    }
    return true;
  }

  [[nodiscard]] std::string_view why_untried() const {
    if (stopped_ != SearchStop::none) return "All that the search had not come to when it stopped.";
    if (!any_won_) return "Moves that no win could need, such as shutting a door again.";
    if (enough_) return "Further ways to lose, once dead ends were proven: there may be others.";
    if (assurance_ == Assurance::harmless) {
      return "Moves that no shortest win needs: in this story, every move can be mended.";
    }
    return "Moves that no win needs, but for dropping things before a one-way passage: the others "
           "can be mended, or do no more harm than that.";
  }

  Exploration report() {
    Exploration result{.stopped = stopped_};
    if (findings_.solution) {
      result.winnable = true;
      result.solution = describe(*findings_.solution);
    } else if (result.complete()) {
      result.winnable = false;
      result.dead_ends.emplace_back();
    }
    const std::size_t found = findings_.dead_ends.size();
    const std::size_t listed = options_.max_dead_ends > 0 ? options_.max_dead_ends : found;
    for (std::size_t i = 0; i < std::min(found, listed); ++i) {
      result.dead_ends.push_back({describe(findings_.dead_ends[i])});
    }
    go_to(0);
    result.left_out = game_.left_out(world_);
    const bool untried = !tried_everything() || (!any_won_ && pruned_);
    if (untried) result.left_out.emplace_back(why_untried());
    result.exhaustive = result.complete() && found <= listed && (found == 0 || !untried);
    result.effort = effort();
    return result;
  }

  Clock::time_point started_ = Clock::now();
  Playground& playground_;
  WorldModel& world_;
  Game& game_;
  const ExploreOptions& options_;
  Assurance assurance_;

  StateGraph graph_;
  /// The first state whose helpful moves have not been tried.
  StateId frontier_ = 0;
  /// The states from the start to the one that the world is in.
  std::vector<StateId> path_{0};
  std::vector<StateId> descent_;
  std::vector<Choice> choices_;

  Proofs findings_;
  std::size_t reviewed_states_ = 0;
  std::size_t reviewed_transitions_ = 0;
  /// How many states there were when a dead end was first proven.
  std::optional<std::size_t> enough_;
  std::size_t transitions_ = 0;
  std::size_t steps_ = 0;
  SearchStop stopped_ = SearchStop::none;
  bool any_won_ = false;
  bool pruned_ = false;
};

}  // namespace
}  // namespace explorer

Result<Exploration> explore(const WorldModel& world, const ExploreOptions& options) {
  return guarded([&] {
    if (!(options.max_seconds >= 0))
      fail(ErrorCode::invalid_value, "max_seconds must be 0 or more");
    if (explorer::lacks_host_rules(world, options.gameplay)) {
      return Exploration{.stopped = SearchStop::host_rules,
                         .left_out = {"All moves: the story needs its host's rules."}};
    }
    explorer::Playground playground(world, options);
    return explorer::Search(playground, options).run();
  });
}

}  // namespace diorama
