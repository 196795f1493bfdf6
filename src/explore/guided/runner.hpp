#pragma once

#include <functional>

#include "atlas.hpp"
#include "budget.hpp"
#include "errand.hpp"
#include "random.hpp"

namespace diorama::explorer {

/// Runs an errand by the atlas, without a search. That is quick, and often enough.
class Runner {
 public:
  /// How much a thing seems to be needed, which decides what full hands let go of.
  using Need = std::function<std::size_t(PartId)>;

  Runner(Tracker& tracker, Atlas& atlas, Budget& budget, Random& random) noexcept
      : tracker_(tracker), atlas_(atlas), budget_(budget), random_(random) {}

  /// Plays on from where the tracker is, and says whether it came to the errand's end, or to a win.
  bool run(const Errand& errand, const Need& need);
  /// About how many steps it would take to begin it.
  [[nodiscard]] std::size_t distance_to(const Errand& errand, std::span<const Atlas::Leg> legs);
  /// How much the mover held when it last had to make room.
  [[nodiscard]] std::size_t most_held() const noexcept { return most_held_; }

 private:
  /// Taking or dropping one thing in one room.
  struct Chore {
    PartId thing = 0;
    Code room = 0;
    bool takes = false;
    /// For a thing that is to go in or on something in the room.
    Code holder = 0;
  };

  [[nodiscard]] std::vector<Chore> chores(const Errand& errand);
  bool play(Step step);
  bool follow(Atlas::WayId id);
  bool walk_to(Code room);
  bool take(PartId thing, const Errand& errand, const Need& need);
  bool drop(PartId thing);
  bool bring(PartId thing, Code place, std::optional<MoveId> known);

  Tracker& tracker_;
  Atlas& atlas_;
  Budget& budget_;
  Random& random_;
  std::size_t most_held_ = SIZE_MAX;
  /// The ways that have failed on this walk.
  std::vector<Atlas::WayId> shut_;
};

}  // namespace diorama::explorer
