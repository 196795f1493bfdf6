#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "keys.hpp"
#include "rule_help.hpp"

namespace diorama::checking {

/// What a player can reach by trying every exit, opening all that opens, and keeping every key and
/// light. It overestimates: blocked exits count as open, and hidden or held things as takeable.
class Reachability {
 public:
  /// If `needs_light`, nothing is found in a dark room until there is light for it.
  Reachability(const WorldModel& world, const Keys& keys, const RuleHelp& rules, bool needs_light);

  /// Gets to a room or a thing by whatever means, and goes on from there.
  void start_from(Entity entity);
  /// Opens a lock without its key, and goes on.
  void force(Entity lock);

  [[nodiscard]] bool reached(Entity entity) const { return reached_.contains(entity); }
  /// The locks that were met and stay locked, and the rooms that were entered and stay dark.
  [[nodiscard]] const std::set<Entity>& stuck_locks() const noexcept { return stuck_; }
  [[nodiscard]] const std::set<Entity>& dark_rooms() const noexcept { return dark_; }
  /// Whether the player can come to hold it, once it is reached.
  [[nodiscard]] bool can_hold(Entity thing) const;

 private:
  void go_on();
  void visit(Entity entity);
  void visit_room(Entity room);
  void search(Entity room);
  void gain(Entity thing);
  void open(Entity lock);
  void reach_past(Entity lock, Entity beyond);
  [[nodiscard]] bool can_bring_along(Entity light) const;

  const WorldModel& world_;
  const RuleHelp& rules_;
  bool has_light_;
  std::vector<Entity> pending_;
  std::unordered_set<Entity> reached_;
  std::unordered_set<Entity> opened_;
  std::set<Entity> stuck_;
  std::set<Entity> dark_;
  /// By lock, by key and by room.
  std::unordered_map<Entity, std::vector<Entity>> behind_;
  std::unordered_map<Entity, std::vector<Keys::Group>> groups_;
  std::unordered_map<Entity, std::vector<Entity>> backdrops_;
  /// For each group of keys, the locks that wait for one of them.
  std::vector<std::vector<Entity>> awaiting_;
};

}  // namespace diorama::checking
