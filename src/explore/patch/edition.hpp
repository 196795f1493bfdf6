#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "clock_use.hpp"
#include "game.hpp"

namespace diorama::explorer {

using Moves = std::vector<Move>;

/// Plays one edition by the words of its moves, which mean the same in another.
class Edition {
 public:
  Edition(const WorldModel& world, ExploreOptions options);
  Edition(const Edition&) = delete;
  Edition& operator=(const Edition&) = delete;

  [[nodiscard]] const WorldModel& start() const noexcept { return start_; }
  [[nodiscard]] const ExploreOptions& options() const noexcept { return options_; }
  [[nodiscard]] Game& game() noexcept { return *game_; }
  [[nodiscard]] const ClockUse& clock() const noexcept { return clock_; }
  [[nodiscard]] bool is_over(const WorldModel& world) const;
  [[nodiscard]] Moves moves_in(const WorldModel& world);
  /// The text itself, unless it is spelt as a possible move is.
  [[nodiscard]] std::string words_for(const WorldModel& world, const std::string& text);

  /// The move with the marks of each way in which its chances may fall, or of the first few.
  [[nodiscard]] Moves with_each_luck(const WorldModel& world, const Move& move);

  /// False, with nothing changed, if it is refused or means nothing in this edition.
  bool play(WorldModel& world, const Move& move);
  /// Tries the win of a state that is much like this one, as it is and after each possible move.
  [[nodiscard]] std::optional<Moves> adapt(const WorldModel& world, std::span<const Move> win);

 private:
  [[nodiscard]] std::optional<Moves> follow(const WorldModel& from, Moves played,
                                            std::span<const Move> win);

  ExploreOptions options_;
  WorldModel start_;
  std::unique_ptr<Game> game_;
  ClockUse clock_;
};

}  // namespace diorama::explorer
