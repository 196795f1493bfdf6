#pragma once

#include <cstdint>
#include <vector>

#include "diorama/fiction/perception.hpp"
#include "rule_set.hpp"

namespace diorama::fiction {

enum class Sense : std::uint8_t { sight, touch };

/// The furthest that a sense goes up the tree.
struct Ceiling {
  enum class Kind : std::uint8_t {
    room,
    inside,  ///< a shut container, met from within
    top,     ///< something that is itself nowhere, met from without
  };
  Entity entity;
  Kind kind;
};

/// What one actor perceives. It is good until the world changes.
class Senses {
 public:
  /// Runs the scope rules. Throws if one fails, or if the handle is bad.
  Senses(const WorldModel& world, const RuleSet* rules, Entity actor);

  [[nodiscard]] bool lit() const noexcept { return lit_; }
  [[nodiscard]] Ceiling ceiling() const noexcept { return ceiling_; }

  /// Replaces `things` with the scope, or with what is reachable.
  void list(Sense sense, std::vector<Entity>& things) const;
  /// As `list`, with the actor in its place and without what rules add.
  void list_nearby(std::vector<Entity>& things) const;

  /// These agree with `list`, but look only along the path to `thing`.
  [[nodiscard]] Verdict sight(Entity thing) const;
  [[nodiscard]] Verdict reach(Entity thing) const;

 private:
  class Collector;

  [[nodiscard]] bool is_around_actor(Entity thing) const noexcept;
  [[nodiscard]] bool is_hidden(Entity thing) const noexcept;
  [[nodiscard]] bool is_felt_in_dark(Entity thing) const;
  [[nodiscard]] Ceiling own_view() const noexcept { return {actor_, Ceiling::Kind::top}; }
  [[nodiscard]] Verdict obstacle(Entity thing, Ceiling ceiling, Sense sense) const;
  [[nodiscard]] Verdict unaided_sight(Entity thing) const;
  [[nodiscard]] bool is_added(Entity thing, const std::vector<Entity>& roots, Sense sense) const;

  const WorldModel& world_;
  Entity actor_;
  Ceiling touch_ceiling_;
  Ceiling ceiling_;
  Entity room_;
  bool lit_;
  ScopeChanges changes_;
};

}  // namespace diorama::fiction
