#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/fiction/turns.hpp"

// Can the story be won, how quickly, and how can it be lost for good? See docs/explorer.md.

namespace diorama {

/// What the moves are, and what wins. The callbacks are given a fork, inside a transaction, and
/// must keep all their state in it. One that fails, fails the call.
struct Gameplay {
  /// Who moves. None means the player, or else the one agent of a grid level.
  Entity actor{};
  /// In place of the story's `goal`.
  std::function<Result<bool>(const WorldModel& world)> won{};
  /// Both or neither: the host's own moves, in place of a pack's. `play` is given one of `moves`.
  std::function<Result<std::vector<std::string>>(const WorldModel& world)> moves{};
  std::function<Result<>(WorldModel& world, std::string_view move)> play{};
};

struct SearchEffort {
  std::size_t states = 0;
  std::size_t transitions = 0;
  double seconds = 0;
};

struct ExploreOptions {
  Gameplay gameplay{};

  /// Budgets. Zero means none.
  std::size_t max_states = 5'000'000;
  std::size_t max_bytes = std::size_t{1} << 30U;
  double max_seconds = 60;
  /// Once it knows of a dead end, a pruned search spends this many states on finding others.
  std::size_t extra_states = 50'000;
  /// How many to list. Zero means all that are found.
  std::size_t max_dead_ends = 20;

  /// False tries every move in every state.
  bool prune = true;
  /// A host's code may read what the hash leaves out: the order of siblings and of creation, and
  /// `unhashed` fields. So where there is such code, states that differ in those are told apart. A
  /// host that gives a `key` says instead that its code reads only what that digests, and the order
  /// if this is set.
  bool order_matters = false;
  std::function<Result<std::uint64_t>(const WorldModel& world)> key{};

  /// Called at the start, and then about ten times a second or more. False cancels the search.
  std::function<bool(const SearchEffort& so_far)> progress{};

  /// Stops at a win, and looks for neither a shorter one nor dead ends. Five moves tried then count
  /// as at least one of `max_states`.
  bool first_win = false;
  /// For the guided search. One seed and one budget of states always give the same result.
  std::uint64_t seed = 0;
  /// A walkthrough to start from. It need not win, and moves that no longer work are mended.
  std::string guide{};
};

struct Move {
  /// As a walkthrough has it: `unlock(you, gate, iron-key)`.
  std::string text{};
  /// For people: `unlock garden gate with iron key`.
  std::string words{};
  /// How its chances fall, as a walkthrough has it after the move: `!storm`. Empty if it has none.
  std::string luck{};

  friend bool operator==(const Move&, const Move&) = default;
};

struct DeadEnd {
  /// The story can be won before the last of these, and not after it. There are none if it cannot
  /// be won from the start.
  std::vector<Move> moves{};
  /// The story has ended, lost. Otherwise it is silent: the player plays on, and cannot win.
  std::optional<Ending> ending{};
  /// Why, in the story's words, if the rules show it: `the mirror is gone, and nothing brings it
  /// back`.
  std::string reason{};
};

/// Why a search ended before it was complete.
enum class SearchStop : std::uint8_t {
  none,
  states,
  memory,
  time,
  cancelled,
  host_rules,  ///< the story needs a host's rules, and the world has none
  first_win,   ///< that option was set, and a win was found
  too_large,   ///< a win was found, and the exact search is far from its end
  unlisted,    ///< some move has more outcomes than can be tried
};

/// As the enumerator is spelt. Followed by a NUL.
[[nodiscard]] std::string_view to_string(SearchStop stop) noexcept;

/// All that it lists is proven, even if the search was stopped.
struct Exploration {
  /// Empty if it is not known.
  std::optional<bool> winnable{};
  /// A way to win.
  std::vector<Move> solution{};
  /// One for each cause that was found to lose the game: the silent ones, and then the endings.
  std::vector<DeadEnd> dead_ends{};
  /// No losing move is missing from `dead_ends`, and none can be reached more quickly.
  bool exhaustive = false;
  SearchStop stopped = SearchStop::none;
  /// The moves that were not tried, and why, as sentences.
  std::vector<std::string> left_out{};
  SearchEffort effort{};
  /// No win has fewer moves than `solution`.
  bool shortest = false;
  /// With other luck than its moves give, `solution` was seen to fail.
  bool needs_luck = false;
  /// If it is not known whether the story can be won: the play that came furthest, and the names of
  /// the rooms that no play entered.
  std::vector<Move> furthest{};
  std::vector<std::string> never_reached{};

  /// Both questions are settled: whether it can be won, and whether it has any dead end.
  [[nodiscard]] bool complete() const noexcept { return stopped == SearchStop::none; }
};

/// Searches from the present state, on a fork. Running out of a budget, or being cancelled, is a
/// result and not an error. Fails with `invalid_value` if there is no goal or nobody to move, and
/// with `busy` inside a transaction.
[[nodiscard]] Result<Exploration> explore(const WorldModel& world,
                                          const ExploreOptions& options = {});

/// Whether the player can still win from here; empty if that is not known. It is `explore` with a
/// budget that suits one turn of play: `max_states` states, and no limit on time. A no is a proof,
/// and a yes has been played out.
[[nodiscard]] Result<std::optional<bool>> can_win(const WorldModel& world,
                                                  const Gameplay& gameplay = {},
                                                  std::size_t max_states = 2'000);

/// The report of `diorama explore --json`. Throws `std::bad_alloc` if memory runs out.
[[nodiscard]] Value to_value(const Exploration& exploration);

}  // namespace diorama
