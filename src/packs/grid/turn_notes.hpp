#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "diorama/grid/board.hpp"

namespace diorama::grid {

/// What one turn remembers and never saves. A thing that stands still costs nothing here.
class TurnNotes {
 public:
  /// A thing that has moved since previous cells were last brought up to date.
  struct Motion {
    Entity thing;
    Cell previous;
    Cell present;
    bool teleported = false;
  };
  /// A thing, and a cell of its trail.
  using Footprint = std::pair<Entity, Cell>;

  void clear() noexcept {
    motions_.clear();
    footprints_.clear();
    meetings_.clear();
  }

  void note_motion(Entity thing, Cell from, Cell to) {
    const auto place = std::ranges::lower_bound(motions_, thing, {}, &Motion::thing);
    if (place != motions_.end() && place->thing == thing) {
      place->present = to;
    } else {
      motions_.insert(place, {thing, from, to});
    }
  }
  /// First to last. Moving one of these again leaves the span good.
  [[nodiscard]] std::span<Motion> motions() noexcept { return motions_; }
  [[nodiscard]] Cell previous(Entity thing, Cell present) const noexcept {
    const auto found = std::ranges::lower_bound(motions_, thing, {}, &Motion::thing);
    return found != motions_.end() && found->thing == thing ? found->previous : present;
  }
  /// Every thing's previous cell becomes its present one.
  void forget_motions() noexcept { motions_.clear(); }

  void extend_trail(Entity thing, Cell cell) { add(footprints_, {thing, cell}); }
  /// Sorted by cell.
  [[nodiscard]] std::span<const Footprint> trail(Entity thing) const noexcept {
    return {std::ranges::lower_bound(footprints_, thing, {}, &Footprint::first),
            std::ranges::upper_bound(footprints_, thing, {}, &Footprint::first)};
  }

  /// False if they have already met this turn.
  bool note_meeting(Entity victim, Entity attacker) { return add(meetings_, {victim, attacker}); }

 private:
  template <class T>
  static bool add(std::vector<T>& sorted, const T& item) {
    const auto place = std::lower_bound(sorted.begin(), sorted.end(), item);
    if (place != sorted.end() && *place == item) return false;
    sorted.insert(place, item);
    return true;
  }

  std::vector<Motion> motions_;
  std::vector<Footprint> footprints_;
  std::vector<std::pair<Entity, Entity>> meetings_;
};

}  // namespace diorama::grid
