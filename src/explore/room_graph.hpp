#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "fiction/room_walk.hpp"

namespace diorama::explorer {

/// The map, which none of the fiction pack's verbs can change.
class RoomGraph {
 public:
  /// What can still be met from a room, if every door gives way.
  struct Ahead {
    std::vector<Entity> doors;
    bool darkness = false;
  };

  explicit RoomGraph(const WorldModel& world);

  [[nodiscard]] const Ahead& ahead(const WorldModel& world, Entity room);

  /// No room is inside anything, exits lead to rooms, and doors stay where they are.
  [[nodiscard]] bool is_regular() const noexcept { return regular_; }
  /// Every step can be taken straight back.
  [[nodiscard]] bool is_two_way() const noexcept { return two_way_; }
  /// Whether the room has an exit from which there may be no way back.
  [[nodiscard]] bool is_point_of_no_return(Entity room) const {
    return points_of_no_return_.contains(room);
  }
  [[nodiscard]] bool has_points_of_no_return() const noexcept {
    return !points_of_no_return_.empty();
  }
  /// Whether a room or a door from before a point of no return can be met again after it.
  [[nodiscard]] bool has_loops() const noexcept { return loops_; }

 private:
  void add_room(const WorldModel& world, Entity room);
  void note_way_back(const WorldModel& world, const fiction::Passage& passage);
  [[nodiscard]] bool shares_a_door(const fiction::RoomWalk& walk) const;

  /// The doors in each room's scope, even those of exits that cannot be taken.
  std::unordered_map<Entity, std::vector<Entity>> doors_;
  std::unordered_map<Entity, Ahead> ahead_;
  std::unordered_set<Entity> points_of_no_return_;
  bool regular_ = true;
  bool two_way_ = true;
  bool loops_ = false;
};

}  // namespace diorama::explorer
