#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "fiction/rule_ways.hpp"
#include "outlook/hopes.hpp"

namespace diorama::checking {

/// How a story's verbs and rules change where the player can go, and what can be opened and lit.
/// Every rule counts: one that cannot fire has a warning of its own, and one fault should not make
/// many.
class RuleHelp {
 public:
  /// `granted` is as for `hopes_of`.
  RuleHelp(const WorldModel& world, std::span<const Entity> granted);

  /// The player's room; for one who has none, that in which the rules for the start leave them.
  [[nodiscard]] Entity start() const noexcept { return start_; }
  /// Whether a built-in verb is switched off, with no code that might stand in for it.
  [[nodiscard]] bool lacks(std::string_view verb) const { return off_.contains(verb); }
  /// The ways that may be made from a room; or, for none, from anywhere. Each has a destination.
  [[nodiscard]] std::span<const fiction::RuleWay> ways_from(Entity room) const noexcept;
  [[nodiscard]] bool unblocks(Entity room, std::string_view direction) const;
  /// Whether a rule or a host's code may make an exit through it.
  [[nodiscard]] bool may_hang(Entity door) const { return hangs_any_ || hung_.contains(door); }

  // Without rules these are false. With them, they count what the built-in verbs can do as well.

  [[nodiscard]] bool leads_to(Entity room) const {
    return hopes_ ? hopes_->rooms.contains(room) : leads_anywhere_;
  }
  [[nodiscard]] bool opens(Entity lock) const {
    return !hopes_ || hopes_->opened.contains(lock) || bypassed_.contains(lock);
  }
  [[nodiscard]] bool lights(Entity room) const { return !hopes_ || hopes_->lit.contains(room); }

 private:
  void note_verbs(const WorldModel& world);
  void note_ways(const WorldModel& world);

  Entity start_;
  std::set<std::string_view> off_;
  /// Empty if they cannot be worked out.
  std::optional<Hopes> hopes_ = Hopes();
  std::unordered_map<Entity, std::vector<fiction::RuleWay>> ways_;
  std::set<std::pair<Entity, std::string>> unblocked_;
  /// The doors whose exits a rule replaces.
  std::unordered_set<Entity> bypassed_;
  std::unordered_set<Entity> hung_;
  bool hangs_any_ = false;
  bool leads_anywhere_ = false;
};

/// Whether there is code that the check cannot read, which may do anything.
[[nodiscard]] bool has_unseen_code(const WorldModel& world);

}  // namespace diorama::checking
