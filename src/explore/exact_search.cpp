#include "exact_search.hpp"

namespace diorama::explorer {

ExactSearch::ExactSearch(Playground& playground, Budget& budget, const ExploreOptions& options)
    : playground_(playground),
      budget_(budget),
      options_(options),
      assurance_(options.prune ? playground.game().prune(playground.world()) : Assurance::none) {
  start();
}

void ExactSearch::start() {
  playground_.go_back_to(0);
  graph_ = {};
  frontier_ = 0;
  path_ = {0};
  findings_ = {};
  reviewed_states_ = 0;
  enough_.reset();
  any_won_ = false;
  arrive({});
}

bool ExactSearch::restart_if_misled() {
  if (!playground_.has_begun_to_read_ticks()) return false;
  start();
  return true;
}

void ExactSearch::seek_win(std::size_t steps) {
  // Another search may have used the playground.
  playground_.go_back_to(0);
  path_ = {0};
  const std::size_t limit = transitions_ + steps;
  while (!any_won_ && transitions_ < limit && !is_exhausted() && may_go_on()) {
    expand(frontier_++, kHelpful);
    restart_if_misled();
  }
}

void ExactSearch::seek_dead_ends() {
  playground_.go_back_to(0);
  path_ = {0};
  do {
    try_helpful_moves();
    review();
    if (!any_won_ || assurance_ == Assurance::harmless) continue;
    try_moves(kSuspect);
    if (assurance_ != Assurance::suspects_suffice || findings_.any_lost)
      try_moves(kSuspect | kOther);
  } while (restart_if_misled());
}

StateId ExactSearch::arrive(State how) {
  how.key = playground_.key();
  const StateId known = graph_.size();
  const StateId id = graph_.find_or_add(how);
  if (id != known) return id;
  ++budget_.states;
  graph_[id].ending = playground_.ending();
  if (playground_.is_won()) {
    graph_[id].won = any_won_ = true;
    if (assurance_ != Assurance::suspects_suffice) graph_[id].untried = 0;
  }
  return id;
}

void ExactSearch::go_to(StateId target) {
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

void ExactSearch::expand(StateId from, unsigned ranks) {
  ranks &= graph_[from].untried;
  if (ranks == 0) return;
  go_to(from);
  choices_.clear();
  playground_.game().list(playground_.world(), choices_);
  unsigned untried = graph_[from].untried;
  std::size_t last_look = transitions_;
  for (const Choice& choice : choices_) {
    if ((ranks & kHelpful) != 0) untried |= choice.rank;
    pruned_ |= choice.rank != kHelpful;
    if ((ranks & choice.rank) == 0) continue;
    // A state that is cut short keeps all its moves as untried, so nothing is proven from it.
    constexpr std::size_t kBetweenLooks = 64;
    if (transitions_ - last_look > kBetweenLooks) {
      last_look = transitions_;
      budget_.exact_bytes = graph_.bytes();
      if (!budget_.may_go_on()) return;
    }
    playground_.for_each_outcome(choice.move, [&](Step step) {
      const StateId to = arrive({.parent = from, .step = step, .depth = graph_[from].depth + 1});
      ++transitions_;
      ++budget_.transitions;
      if (to != from) graph_.add({from, to, step});
    });
  }
  graph_[from].untried = static_cast<std::uint8_t>(untried & ~ranks);
}

void ExactSearch::try_helpful_moves() {
  while (!is_exhausted() && may_go_on()) expand(frontier_++, kHelpful);
}

void ExactSearch::try_moves(unsigned ranks) {
  for (StateId state = 0; state < graph_.size() && may_go_on(); ++state) {
    expand(state, ranks);
    try_helpful_moves();
    if (!enough_ && graph_.size() > reviewed_states_ + reviewed_states_ / 2) review();
  }
  review();
}

void ExactSearch::review() {
  if (reviewed_states_ > 0 && reviewed_transitions_ == transitions_) return;
  findings_ = graph_.review();
  reviewed_states_ = graph_.size();
  reviewed_transitions_ = transitions_;
  if (!enough_ && !findings_.dead_ends.empty()) enough_ = graph_.size();
}

bool ExactSearch::may_go_on() {
  if (any_won_ && assurance_ == Assurance::harmless) return false;
  if (enough_ && graph_.size() - *enough_ > options_.extra_states) return false;
  budget_.exact_bytes = graph_.bytes();
  return budget_.may_go_on();
}

const Proofs& ExactSearch::proofs() {
  review();
  return findings_;
}

std::string_view ExactSearch::untried(bool was_stopped) {
  bool any = !any_won_ && pruned_;
  for (StateId state = 0; !any && state < graph_.size(); ++state) any = graph_[state].untried != 0;
  if (!any) return {};
  if (was_stopped) return "All that the search had not come to when it stopped.";
  if (!any_won_) return "Moves that no win could need, such as shutting a door again.";
  if (enough_) return "Further ways to lose, once dead ends were proven: there may be others.";
  if (assurance_ == Assurance::harmless)
    return "Moves that no shortest win needs: in this story, every move can be mended.";
  return "Moves that no win needs, but for dropping things before a one-way passage: the others "
         "can be mended, or do no more harm than that.";
}

}  // namespace diorama::explorer
