#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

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

  /// What is known of a state with the same future, or follows from a move to a winnable one.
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

  [[nodiscard]] std::uint64_t key(Playground& playground) const;
  void spread_loss(Playground& playground, std::size_t most);

  const Edition& edition_;
  std::unordered_map<std::uint64_t, Known> known_;
};

}  // namespace diorama::explorer
