// The order in which the searches run, and the report that comes of them.

#include <algorithm>

#include "accepted.hpp"
#include "core/labels.hpp"
#include "dead_ends.hpp"
#include "diorama/walkthrough.hpp"
#include "exact_search.hpp"
#include "fail.hpp"
#include "guided/guided_search.hpp"
#include "move_line.hpp"
#include "routes.hpp"
#include "searches.hpp"

namespace diorama {
namespace explorer {
namespace {

/// A story that the exact search wins within so many steps needs no other.
constexpr std::size_t kFirstSteps = 40'000;

class Explorer {
 public:
  Explorer(const WorldModel& world, const ExploreOptions& options, Purpose purpose)
      : original_(world),
        options_(options),
        purpose_(purpose),
        budget_(options),
        playground_(world, options),
        exact_(playground_, budget_, options) {
    constexpr double kForSearching = 0.9;
    budget_.share_of_time = kForSearching;
  }

  // A rule's error is no use without the moves that lead to it. Code might only fail again.
  Exploration run() && {
    Result<Exploration> result = guarded([&] { return search(); });
    const Route route = playground_.route();
    if (accepted(result) || route.empty() || playground_.game().runs_code(playground_.world()))
      return must(std::move(result));
    std::vector<Move> moves = playground_.describe({route.begin(), route.end() - 1});
    moves.push_back(playground_.game().describe(playground_.world(), route.back().move));
    std::string lines;
    for (const Move& move : moves) lines += (lines.empty() ? "" : "; ") + line_of(move);
    fail(result.error().code(), "{}. These moves lead to it: {}", result.error().message(), lines);
  }

 private:
  Exploration search() {
    seek_win();
    if (guided_win_ && purpose_ == Purpose::report)
      guided_win_ = shortened(playground_, budget_, *std::move(guided_win_));
    if (options_.first_win || is_hopeless_) return report();
    // These come first, since the exact search may well take all the time and prove nothing.
    if (guided_win_ && !exact_.has_win())
      losses_ = DeadEnds(playground_, budget_, forecaster()).losses_beside(*guided_win_);
    settle();
    return report();
  }

  [[nodiscard]] const Forecaster* forecaster() {
    if (!options_.prune || !playground_.game().follows_rules()) return nullptr;
    if (!forecaster_) forecaster_.emplace(playground_.world(), options_.gameplay.actor);
    return forecaster_->is_usable() ? &*forecaster_ : nullptr;
  }

  // The two take turns, so that a story that cannot be won is still proven so.
  void seek_win() {
    constexpr std::size_t kShares = 16;
    const std::size_t first =
        options_.max_states > 0 ? std::min(kFirstSteps, options_.max_states / 2 + 1) : kFirstSteps;
    if (options_.guide.empty()) exact_.seek_win(first);
    if (exact_.has_win() || (exact_.is_exhausted() && playground_.blind_spot().empty())) return;
    playground_.go_back_to(0);
    is_hopeless_ = forecaster() != nullptr && forecaster()->is_hopeless(playground_.world());
    if (is_hopeless_ || (purpose_ != Purpose::report && !budget_.may_go_on())) return;
    guided_.emplace(playground_, budget_, options_, forecaster());
    while (!guided_win_ && !exact_.has_win() && budget_.may_go_on()) {
      guided_win_ = guided_->seek_win(first * 2);
      if (exact_.is_exhausted()) return;
      if (!guided_win_) exact_.seek_win(first * 2 / kShares + 1);
      if (exact_.is_exhausted() && playground_.blind_spot().empty()) return;
    }
  }

  // The exact search cannot hope to finish if it is still far short of a known win's length.
  void settle() {
    constexpr std::size_t kFairTrial = 500'000;
    while (guided_win_ && !exact_.has_win() && !exact_.is_exhausted() && budget_.may_go_on()) {
      is_too_large_ = exact_.size() > kFairTrial && exact_.depth() < guided_win_->size() / 2;
      if (is_too_large_) return;
      exact_.seek_win(kFirstSteps);
    }
    if (exact_.has_win()) exact_.seek_dead_ends();
  }

  [[nodiscard]] SearchStop stop(bool has_solution) const {
    if (is_hopeless_) return SearchStop::none;
    if (has_solution && options_.first_win) return SearchStop::first_win;
    if (budget_.stopped() != SearchStop::none) return budget_.stopped();
    if (is_too_large_) return SearchStop::too_large;
    return playground_.blind_spot().empty() ? SearchStop::none : SearchStop::unlisted;
  }

  void report_solution(const Route& route, Exploration& result) {
    result.winnable = true;
    if (purpose_ == Purpose::verdict) return;
    result.shortest =
        playground_.blind_spot().empty() && (exact_.has_win() || route.size() <= exact_.depth());
    result.solution = playground_.describe(route);
    if (purpose_ == Purpose::win) return;
    const auto has_luck = [](const Move& move) { return !move.luck.empty(); };
    result.needs_luck =
        std::ranges::any_of(result.solution, has_luck) && needs_luck(playground_, route);
    // As an author's test will, on a fork that no search has touched.
    if (!exact_.has_win())
      must(replay(original_, must(write_walkthrough(result)), "the solution", options_.gameplay));
  }

  // Gives whether all that were found are listed.
  bool report_dead_ends(const Route& solution, Exploration& result) {
    DeadEnds dead_ends(playground_, budget_, forecaster());
    if (playground_.blind_spot().empty()) {
      for (const Route& route : exact_.proofs().dead_ends) dead_ends.add(route);
    }
    if (!result.complete()) {
      if (!losses_) losses_ = dead_ends.losses_beside(solution);
      for (const Route& route : *losses_) dead_ends.add(route);
    }
    result.dead_ends = std::move(dead_ends).take();
    if (options_.max_dead_ends == 0 || result.dead_ends.size() <= options_.max_dead_ends)
      return true;
    result.dead_ends.resize(options_.max_dead_ends);
    return false;
  }

  void report_progress(Exploration& result) {
    if (!guided_ || purpose_ != Purpose::report) return;
    result.furthest = playground_.describe(guided_->furthest());
    playground_.go_back_to(0);
    for (const Entity room : guided_->rooms_never_entered())
      result.never_reached.push_back(label(playground_.world(), room));
  }

  Exploration report() {
    const std::optional<Route> solution = exact_.has_win() ? exact_.proofs().solution : guided_win_;
    Exploration result{.stopped = stop(solution.has_value())};
    bool lists_all = true;
    if (solution) {
      report_solution(*solution, result);
      if (!options_.first_win) lists_all = report_dead_ends(*solution, result);
    } else if (result.complete()) {
      result.winnable = false;
      result.dead_ends.push_back({.ending = must(ending(original_))});
      if (purpose_ == Purpose::report && !has_ended(original_))
        result.dead_ends.back().reason = why_lost(original_, options_);
    } else {
      report_progress(result);
    }
    playground_.go_back_to(0);
    result.left_out = playground_.game().left_out(playground_.world());
    const std::string_view untried = is_hopeless_ ? "" : exact_.untried(!result.complete());
    for (const std::string_view note : {untried, is_hopeless_ ? "" : playground_.blind_spot()}) {
      if (!note.empty()) result.left_out.emplace_back(note);
    }
    result.exhaustive = result.complete() && lists_all &&
                        (!solution || result.dead_ends.empty() || untried.empty());
    result.effort = budget_.effort();
    return result;
  }

  const WorldModel& original_;
  const ExploreOptions& options_;
  Purpose purpose_;
  Budget budget_;
  Playground playground_;
  ExactSearch exact_;
  std::optional<Forecaster> forecaster_;
  std::optional<GuidedSearch> guided_;
  std::optional<Route> guided_win_;
  std::optional<std::vector<Route>> losses_;
  bool is_hopeless_ = false;
  bool is_too_large_ = false;
};

}  // namespace

void check_budgets(const ExploreOptions& options) {
  if (!(options.max_seconds >= 0)) fail(ErrorCode::invalid_value, "max_seconds must be 0 or more");
}

Exploration explore_for(Purpose purpose, const WorldModel& world, const ExploreOptions& options) {
  check_budgets(options);
  if (!lacks_host_rules(world, options.gameplay)) return Explorer(world, options, purpose).run();
  return {.stopped = SearchStop::host_rules,
          .left_out = {"All moves: the story needs its host's rules."}};
}

}  // namespace explorer

Result<Exploration> explore(const WorldModel& world, const ExploreOptions& options) {
  return guarded([&] { return explorer::explore_for(explorer::Purpose::report, world, options); });
}

Result<std::optional<bool>> can_win(const WorldModel& world, const Gameplay& gameplay,
                                    std::size_t max_states) {
  return guarded([&] {
    const ExploreOptions options{
        .gameplay = gameplay, .max_states = max_states, .max_seconds = 0, .first_win = true};
    return explorer::explore_for(explorer::Purpose::verdict, world, options).winnable;
  });
}

}  // namespace diorama
