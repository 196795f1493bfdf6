#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "fiction/rule_ways.hpp"
#include "outlook/outlook.hpp"

namespace diorama::checking {

/// The ways, keys and lights that a story's rules may give the player. Every rule counts: one that
/// cannot fire has a warning of its own, and one fault should not make many.
class RuleHelp {
 public:
  explicit RuleHelp(const WorldModel& world);

  /// Empty without rules or a player, or if it cannot be worked out.
  std::optional<Outlook> outlook;

  /// The ways that may be made from a room; or, for none, from anywhere. Each has a destination.
  [[nodiscard]] std::span<const fiction::RuleWay> ways_from(Entity room) const noexcept;
  [[nodiscard]] bool unblocks(Entity room, std::string_view direction) const;
  [[nodiscard]] bool opens(Entity lock) const { return opened_.has(lock); }
  [[nodiscard]] bool moves(Entity thing) const { return moved_.has(thing); }
  [[nodiscard]] bool may_be_played(Entity actor) const { return players_.named.contains(actor); }
  [[nodiscard]] bool lights(Entity room) const { return gives_light_ || lit_.has(room); }

 private:
  /// Some entities, or all.
  struct Subjects {
    std::unordered_set<Entity> named{};
    bool all = false;

    [[nodiscard]] bool has(Entity entity) const { return all || named.contains(entity); }
  };

  void note_ways();
  void note_effect(const language::Rule& rule, const language::Node& effect);
  void note_write(const language::Rule& rule, const language::Node& target);
  void note(Subjects& subjects, const language::Rule& rule, const language::Node& entity) const;

  const WorldModel& world_;
  std::unordered_map<Entity, std::vector<fiction::RuleWay>> ways_;
  std::set<std::pair<Entity, std::string>> unblocked_;
  Subjects opened_;
  Subjects moved_;
  Subjects lit_;
  Subjects players_;
  bool gives_light_ = false;
};

}  // namespace diorama::checking
