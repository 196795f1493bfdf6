#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "diorama/world.hpp"

namespace diorama::authoring {

/// The keys of each lock: those that it lists, and those that a key rule says will fit.
class Keys {
 public:
  /// The number of some keys that fit the same locks. A thousand locks can share a thousand
  /// instances of one prototype without making a million pairs.
  using Bunch = std::size_t;

  Keys(const WorldModel& world, std::span<const Entity> entities);

  /// None of them is empty, and a key may be in several.
  [[nodiscard]] std::span<const Bunch> of(Entity lock) const noexcept;
  [[nodiscard]] std::span<const Entity> in(Bunch bunch) const { return bunches_.at(bunch); }
  [[nodiscard]] std::size_t bunch_count() const noexcept { return bunches_.size(); }
  /// Whether the world has key rules, which may let any trait of a lock say what fits it.
  [[nodiscard]] bool by_rules() const noexcept { return by_rules_; }

 private:
  void add(Entity lock, std::vector<Entity> keys);
  void add_by_keyholes(const WorldModel& world, std::span<const Entity> locks,
                       std::span<const Entity> things);
  void add_by_trial(const WorldModel& world, std::span<const Entity> locks,
                    std::span<const Entity> things);

  bool by_rules_ = false;
  std::vector<std::vector<Entity>> bunches_;
  std::unordered_map<Entity, std::vector<Bunch>> by_lock_;
};

}  // namespace diorama::authoring
