#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "tracker.hpp"

namespace diorama::explorer {

/// The ways from room to room, and the moves that take and drop each thing, as play has shown them.
/// Any may fail in another state.
class Atlas {
 public:
  using WayId = std::size_t;

  struct Way {
    Code from = 0;
    Code to = 0;
    /// More than one if something had to be done first, such as opening a door.
    Route steps{};
    std::size_t successes = 0;
    std::size_t failures = 0;
  };
  struct Handling {
    std::optional<MoveId> take{};
    std::optional<MoveId> drop{};
  };
  /// How each room is best reached from one, by its code.
  struct Leg {
    std::size_t cost = SIZE_MAX;
    WayId last_way = 0;
  };

  /// From one step, taken in that room.
  void learn(Code from, Step step, const Effect& effect, const Tracker& tracker);
  /// From all that was done in a room before leaving it.
  void learn(Code from, std::span<const Step> steps, Code to);

  [[nodiscard]] Way& way(WayId id) noexcept { return ways_[id]; }
  [[nodiscard]] std::span<const WayId> exits(Code room) const noexcept {
    return exits_[static_cast<std::size_t>(room)];
  }
  [[nodiscard]] Handling handling(PartId thing) const noexcept;
  /// Every room that the mover has ever been in, and some beyond, has an entry.
  [[nodiscard]] std::vector<Leg> legs_from(Code room, std::span<const WayId> shut = {}) const;
  /// `SIZE_MAX` if no way is known.
  [[nodiscard]] static std::size_t cost_of(Code room, std::span<const Leg> legs) noexcept {
    return room < legs.size() ? legs[static_cast<std::size_t>(room)].cost : SIZE_MAX;
  }

 private:
  void add_way(Code from, std::span<const Step> steps, Code to);

  std::vector<Way> ways_;
  /// By the code of the room that they leave.
  std::vector<std::vector<WayId>> exits_;
  std::vector<Handling> handlings_;
  /// By move: it has taken or dropped something.
  std::vector<bool> carries_;
};

}  // namespace diorama::explorer
