#pragma once

#include <memory>
#include <optional>
#include <unordered_set>

#include "diorama/world.hpp"
#include "fiction/language/tree.hpp"

// What may yet happen in a story, worked out from its rules without playing it.
//
// Each place, field and variable is given the set of values that it may ever have, and the sets
// grow until no action or rule adds to them. Nothing is ever taken out of one, and darkness, limits
// on carrying and the order of events are ignored. So all that can happen is found, and more
// besides: what is not found is proven impossible. All here throws an `Error`.

namespace diorama {

namespace outlook {
struct SortedRules;
}

struct Outlook {
  bool may_win = false;
  std::unordered_set<const language::Rule*> may_fire{};
  /// The rooms that the player may come to, and the things that the player may see.
  std::unordered_set<Entity> may_meet{};
};

/// Works out the outlooks of the states of one story.
class Forecaster {
 public:
  /// `mover` is who moves; none means the player.
  explicit Forecaster(const WorldModel& world, Entity mover = {});

  /// False if play runs code, which may do anything.
  [[nodiscard]] bool is_usable() const noexcept { return rules_ != nullptr; }
  /// Empty if it is not usable, if a rule rewrites a room's exits wholesale, or if the story is too
  /// large to work out. It writes and rolls back.
  [[nodiscard]] std::optional<Outlook> outlook_of(WorldModel& world) const {
    return analyse(world, false);
  }
  /// Whether the outlook proves that the story cannot be won. It stops as soon as it may be.
  [[nodiscard]] bool is_hopeless(WorldModel& world) const;

 private:
  [[nodiscard]] std::optional<Outlook> analyse(WorldModel& world, bool stops_at_a_win) const;

  std::shared_ptr<const outlook::SortedRules> rules_;
  Entity mover_;
  /// Giving up takes long, so after so many in a row it no longer tries.
  static constexpr std::size_t kMostFailures = 2;
  mutable std::size_t failures_ = 0;
};

}  // namespace diorama
