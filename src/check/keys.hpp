#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "diorama/world.hpp"

namespace diorama::checking {

/// The keys of each lock: those that it lists, and those that a key rule says will fit.
class Keys {
 public:
  /// Identifies a set of keys that fit the same locks, so that a thousand locks with the same
  /// thousand keys do not make a million pairs.
  using Group = std::size_t;

  Keys(const WorldModel& world, std::span<const Entity> entities);

  /// None of them is empty, and a key may be in several.
  [[nodiscard]] std::span<const Group> of(Entity lock) const noexcept;
  [[nodiscard]] std::span<const Entity> in(Group group) const { return groups_.at(group); }
  [[nodiscard]] std::size_t group_count() const noexcept { return groups_.size(); }
  /// Whether the world has key rules, which may let any trait of a lock say what fits it.
  [[nodiscard]] bool by_rules() const noexcept { return by_rules_; }

 private:
  void add(Entity lock, std::vector<Entity> keys);
  void add_by_prototype(const WorldModel& world, std::span<const Field> fields,
                        std::span<const Entity> locks, std::span<const Entity> things);
  void add_by_trial(const WorldModel& world, std::span<const Entity> locks,
                    std::span<const Entity> things);

  bool by_rules_ = false;
  std::vector<std::vector<Entity>> groups_;
  std::unordered_map<Entity, std::vector<Group>> by_lock_;
};

}  // namespace diorama::checking
