#pragma once

#include <optional>
#include <vector>

#include "tracker.hpp"

namespace diorama::explorer {

/// Where an errand wants a thing.
enum class Demand : std::uint8_t {
  held,
  present,   ///< held, or in the errand's room
  in_room,   ///< and not held
  in_place,  ///< directly in `place`
  not_held,
  absent,  ///< neither held nor in the errand's room
};

/// Where things must be for something to happen.
struct Errand {
  struct Requirement {
    PartId thing = 0;
    Demand kind = Demand::held;
    Code place = 0;

    friend bool operator==(const Requirement&, const Requirement&) = default;
  };

  /// Zero for any.
  Code room = 0;
  std::vector<Requirement> requirements{};
  /// The step that then does it, if that is known.
  std::optional<Step> step{};
  /// What must be done first, though it has been done before, such as putting a helmet on again.
  std::vector<Errand> preparations{};

  friend bool operator==(const Errand& a, const Errand& b) {
    return a.room == b.room && a.step == b.step && a.requirements == b.requirements;
  }
};

}  // namespace diorama::explorer
