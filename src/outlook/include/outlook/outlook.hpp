#pragma once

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

struct Outlook {
  bool may_win = false;
  std::unordered_set<const language::Rule*> may_fire{};
  /// The rooms that the player may come to, and the things that the player may see.
  std::unordered_set<Entity> may_meet{};
};

/// Empty if play runs code, rewrites a room's exits wholesale, or is too large to work out. It
/// writes and rolls back. `actor` is who moves; none means the player.
[[nodiscard]] std::optional<Outlook> outlook_of(WorldModel& world, Entity actor = {});
/// Whether the outlook proves that the story cannot be won. It stops as soon as it may be.
[[nodiscard]] bool is_hopeless(WorldModel& world, Entity actor = {});

}  // namespace diorama
