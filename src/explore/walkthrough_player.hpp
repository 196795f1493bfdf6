#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "diorama/walkthrough.hpp"
#include "game.hpp"

// All here throws an `Error`.

namespace diorama::explorer {

/// A line of a walkthrough that is not blank, without its comment.
struct WalkthroughLine {
  /// For messages, as in `win.txt:4`.
  std::string place{};
  Position position{};
  enum class Kind : std::uint8_t { move, refusal, expectation } kind = Kind::move;
  /// For a move or a refusal.
  Move move{};
  /// The reason for a refusal, or what follows `expect`.
  std::string claim{};
};

/// Runs `step`, and gives an error that it throws the line's place.
template <class Step>
void at_line(const WalkthroughLine& line, const Step& step) {
  if (const Result<> done = guarded(step); !done) {
    throw Error(done.error().code(), line.place + ": " + std::string(done.error().message()),
                line.position);
  }
}

/// Takes a text of lines, or an exploration's JSON. Messages call it `name`.
[[nodiscard]] std::vector<WalkthroughLine> read_walkthrough(std::string_view bytes,
                                                            std::string_view name,
                                                            const Limits& limits);

/// Plays a move with the luck that it states, unless it is refused.
[[nodiscard]] Turn try_move(WorldModel& world, Game& game, const Move& move);

/// Plays a walkthrough on a world.
class WalkthroughPlayer {
 public:
  /// It borrows the world and the game.
  WalkthroughPlayer(WorldModel& world, Game& game, TurnListener listener = {}) noexcept
      : world_(world), game_(game), listener_(std::move(listener)) {}

  void follow(const WalkthroughLine& line);
  [[nodiscard]] std::size_t moves() const noexcept { return moves_; }

 private:
  void follow_unplaced(const WalkthroughLine& line);

  WorldModel& world_;
  Game& game_;
  TurnListener listener_;
  Turn last_;
  bool has_begun_ = false;
  std::size_t moves_ = 0;
};

}  // namespace diorama::explorer
