#pragma once

#include <optional>
#include <span>
#include <unordered_set>

#include "diorama/world.hpp"

namespace diorama {

/// How far a player may get, given the benefit of every doubt: each rule fires, each comparison can
/// hold, and any light that is seen can be lit. Unlike an `Outlook` it heeds darkness and overlooks
/// code, so it proves nothing.
struct Hopes {
  /// The rooms that the player may come to, if no lock or darkness is in the way.
  std::unordered_set<Entity> rooms{};
  /// The locks that may be opened, and the rooms that may have light.
  std::unordered_set<Entity> opened{};
  std::unordered_set<Entity> lit{};
};

/// `granted` are rooms that the player gets to, and locks that open, by unseen means. Empty if the
/// story is too large to work out. It writes and rolls back, and throws an `Error`.
[[nodiscard]] std::optional<Hopes> hopes_of(WorldModel& world, std::span<const Entity> granted);

}  // namespace diorama
