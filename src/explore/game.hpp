#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "diorama/explore.hpp"
#include "simple_goal.hpp"

namespace diorama::explorer {

/// A game's number for a move. It means the same in every state.
using MoveId = std::uint32_t;

/// A story's moves that are no actions. `pass` is `wait` where a grid has a move of that name.
inline constexpr std::string_view kStartMove = "start";
inline constexpr std::string_view kWaitMove = "wait";
inline constexpr std::string_view kPassMove = "pass";

/// How soon a search must try a move. Each is one bit, so that they make sets.
enum Rank : std::uint8_t {
  kIdle = 0,     ///< it has no bearing on whether the game can be won
  kHelpful = 1,  ///< from any state, these alone give a shortest win if there is one
  kSuspect = 2,  ///< no win needs it, and it is a likely way to lose
  kOther = 4,    ///< no win needs it
};

/// What is known of a game's dead ends before any search.
enum class Assurance : std::uint8_t {
  none,
  /// If there are any, helpful and suspect moves lead to one, provided play goes on after a win.
  suspects_suffice,
  /// No move can lose the game.
  harmless,
};

struct Choice {
  MoveId move = 0;
  Rank rank = kHelpful;
};

/// Rules of play, as a search and a walkthrough see them. Its calls throw on failure.
class Game {
 public:
  Game(const WorldModel& world, const Gameplay& gameplay);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  /// Runs the rules for the start of play, unless that has been done.
  virtual Turn begin(WorldModel& /*world*/, const Luck& /*luck*/) { return {}; }
  /// Appends the moves that can be made now, without the idle ones.
  virtual void list(const WorldModel& world, std::vector<Choice>& choices) = 0;
  virtual void play(WorldModel& world, MoveId move, const Luck& luck) = 0;
  /// As `play`, for a move that was listed in another state. False if it cannot be made here.
  virtual bool try_to_play(WorldModel& world, MoveId move, const Luck& luck);
  /// Tries a move as `describe` writes it, which may be refused.
  virtual Turn play_text(WorldModel& world, std::string_view text, const Luck& luck) = 0;
  /// `world` is in the state before the move.
  [[nodiscard]] virtual Move describe(const WorldModel& world, MoveId move) const = 0;
  /// Equal for states that have the same future, if nothing reads the tick count or what the hash
  /// leaves out.
  [[nodiscard]] virtual std::uint64_t key(WorldModel& world) const;
  /// Whether play runs code that may read anything.
  [[nodiscard]] virtual bool runs_code(const WorldModel& /*world*/) const { return false; }

  /// Whether the story's rules, with the built-in verbs, are all that happens in it.
  [[nodiscard]] virtual bool follows_rules() const noexcept { return false; }
  /// Whether that rule fired in the last move that was played.
  [[nodiscard]] virtual bool has_fired(const Value& /*rule*/) const noexcept { return false; }
  /// Whoever moves, if that is known.
  [[nodiscard]] virtual Entity actor(const WorldModel& world) const {
    return gameplay_.actor ? gameplay_.actor : world.player();
  }

  [[nodiscard]] virtual bool has_goal() const { return has_goal_; }
  [[nodiscard]] virtual bool won(const WorldModel& world) const;

  /// From now on, ranks moves below `kHelpful` where that is sound for play from this state.
  virtual Assurance prune(const WorldModel& /*world*/) { return Assurance::none; }
  /// Sentences on what `list` never gives.
  [[nodiscard]] virtual std::vector<std::string> left_out(const WorldModel& /*world*/) const {
    return {};
  }

  [[nodiscard]] const Gameplay& gameplay() const noexcept { return gameplay_; }
  /// It has no conditions if the host decides what wins.
  [[nodiscard]] const fiction::Goal& goal() const noexcept { return *goal_; }
  /// Throws unless there is a way to tell a win.
  void require_goal() const;

 private:
  const Gameplay& gameplay_;
  std::shared_ptr<const fiction::Goal> goal_;
  bool has_goal_;
};

/// The host's game if it gives moves, else a grid level's, else the fiction pack's. It borrows
/// `gameplay`.
[[nodiscard]] std::unique_ptr<Game> make_game(const WorldModel& world, const Gameplay& gameplay);
/// Without an `actor`, whoever is the player moves.
[[nodiscard]] std::unique_ptr<Game> fiction_game(const WorldModel& world, const Gameplay& gameplay,
                                                 Entity actor);
/// Null unless the one who moves is an agent.
[[nodiscard]] std::unique_ptr<Game> grid_game(const WorldModel& world, const Gameplay& gameplay);

/// A fork to play on. If the host decides what wins, it has no `goal` that could end the story.
[[nodiscard]] WorldModel fork_for_play(const WorldModel& world, const Gameplay& gameplay);
/// Whether the story has a goal, or a rule that ends it in a win.
[[nodiscard]] bool declares_a_win(const WorldModel& world);
/// Whether the story says that it needs a host's rules, and none have been given.
[[nodiscard]] bool lacks_host_rules(const WorldModel& world, const Gameplay& gameplay);

}  // namespace diorama::explorer
