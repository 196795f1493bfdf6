#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "edition.hpp"
#include "playground.hpp"

namespace diorama::explorer {

/// What is known of one state in one edition.
struct Prospect {
  std::optional<bool> winnable{};
  Moves win{};
};

/// All that has been proven of one edition's states, so that no proof is sought twice.
class Verdicts {
 public:
  /// It borrows the edition.
  explicit Verdicts(const Edition& edition) noexcept : edition_(edition) {}

  /// What is known of a state with the same future, or follows from those after it.
  [[nodiscard]] Prospect recall(const WorldModel& world);
  /// Also learns that the states along a win are winnable, and that those after a lost one are
  /// lost: about as many of those as the proof took, which is `effort`.
  void learn(const WorldModel& world, const Prospect& proven, std::size_t effort);

 private:
  struct Known {
    Prospect prospect{};
    /// For a lost state: whether the next ones are known to be lost.
    bool has_spread = false;
  };

  /// A move from a state that is not settled.
  struct Way {
    std::uint64_t from = 0;
    Move move{};
  };

  /// Whether all that can follow is listed and holds no win. If so, all of it is lost.
  bool is_enclosed(std::uint64_t state);
  void spread_win(std::uint64_t state, Moves win);
  [[nodiscard]] std::uint64_t key(Playground& playground) const;
  void spread_loss(Playground& playground, std::size_t most);

  const Edition& edition_;
  std::unordered_map<std::uint64_t, Known> known_;
  /// By the state that they lead to.
  std::unordered_map<std::uint64_t, std::vector<Way>> ways_;
  /// The states whose moves are in `ways_`.
  std::unordered_set<std::uint64_t> expanded_;
  /// For each of those whose outcomes could all be listed: the states that they are.
  std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> onward_;
};

}  // namespace diorama::explorer
