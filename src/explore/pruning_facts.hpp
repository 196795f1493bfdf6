#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "game.hpp"
#include "room_graph.hpp"

namespace diorama::explorer {

/// What stays true of a story for as long as only one actor moves, by the fiction pack's own rules.
/// Every condition on which pruning rests, unless it depends on the state, is checked here.
class PruningFacts {
 public:
  PruningFacts(const WorldModel& world, Entity actor, const Goal& goal);

  /// If it is not, nothing else here is known, and no move may be left out.
  [[nodiscard]] bool is_regular() const noexcept { return regular_; }
  [[nodiscard]] Assurance assurance() const noexcept { return assurance_; }

  [[nodiscard]] Entity actor() const noexcept { return actor_; }
  [[nodiscard]] const Goal& goal() const noexcept { return goal_; }
  [[nodiscard]] RoomGraph& rooms() noexcept { return rooms_; }
  [[nodiscard]] const RoomGraph& rooms() const noexcept { return rooms_; }
  [[nodiscard]] const std::vector<Entity>& lights() const noexcept { return lights_; }
  [[nodiscard]] const std::vector<Entity>& receptacles() const noexcept { return receptacles_; }

  /// The actor might get shut inside something.
  [[nodiscard]] bool can_be_shut_in() const noexcept { return can_be_shut_in_; }
  [[nodiscard]] bool has_weight_limit() const noexcept { return weight_limit_; }
  /// A room can fill up, or the goal is one that may take any arrangement of things.
  [[nodiscard]] bool needs_every_move() const noexcept { return needs_every_move_; }
  /// Its limit on weight is one that a choice of what to bring can meet or pass.
  [[nodiscard]] bool can_overload(Entity holder) const { return overloadable_.contains(holder); }
  [[nodiscard]] bool starts_locked(Entity thing) const { return locked_.contains(thing); }
  /// The goal asks for a value in one of its fields.
  [[nodiscard]] bool has_goal_field(Entity thing) const;

  /// Nothing that is done with it bears on the goal.
  [[nodiscard]] bool is_idle(Entity thing) const { return idle_.contains(thing); }
  [[nodiscard]] std::size_t idle_count() const noexcept { return idle_things_.size(); }
  [[nodiscard]] std::string idle_names(const WorldModel& world) const;

 private:
  void note_thing(const WorldModel& world, Entity thing);
  void note_limit(const WorldModel& world, Entity holder, const std::vector<Entity>& all);
  void note_idle(const WorldModel& world, const std::vector<Entity>& all);
  [[nodiscard]] bool needs_every_move(const WorldModel& world, const Condition& condition) const;
  [[nodiscard]] bool matters(const WorldModel& world, Entity thing) const;
  [[nodiscard]] bool is_hazard(const WorldModel& world, Entity thing) const;
  [[nodiscard]] bool is_hazard(const WorldModel& world, const Condition& condition) const;
  [[nodiscard]] Assurance assess(const WorldModel& world, const std::vector<Entity>& all) const;

  Entity actor_;
  const Goal& goal_;
  RoomGraph rooms_;
  std::vector<Entity> lights_;
  std::vector<Entity> receptacles_;
  std::vector<Entity> limited_;
  /// Those of `idle_` that could be carried about, in order.
  std::vector<Entity> idle_things_;
  std::unordered_set<Entity> idle_;
  std::unordered_set<Entity> keys_;
  /// Something lies under or behind each.
  std::unordered_set<Entity> covers_;
  std::unordered_set<Entity> locked_;
  std::unordered_set<Entity> overloadable_;
  Assurance assurance_ = Assurance::none;
  bool regular_;
  bool darkness_ = false;
  bool can_be_shut_in_ = false;
  bool weight_limit_ = false;
  bool needs_every_move_ = false;
};

}  // namespace diorama::explorer
