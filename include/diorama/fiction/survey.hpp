#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "diorama/world.hpp"

// What there is to describe. The words are the host's.

namespace diorama {

/// How a thing stands to its holder.
enum class Placement : std::uint8_t { in, on, carried, worn, part, under, behind };

/// "in", "on", "carried", "worn", "part", "under" or "behind". Followed by a NUL.
[[nodiscard]] std::string_view to_string(Placement placement) noexcept;

struct Sighting {
  Entity thing{};
  /// For a door or a backdrop, the room. For what lies under or behind something, that.
  Entity holder{};
  /// One more than its holder's, or 0 if its holder is not listed.
  std::size_t depth = 0;
  /// How many identical things it stands for, itself included.
  std::size_t count = 1;
  Placement placement = Placement::in;
  /// It is scenery or a backdrop, so a room's description would not list it.
  bool scenery = false;

  friend bool operator==(const Sighting&, const Sighting&) = default;
};

struct Survey {
  /// What bounds the view: the room, the opaque container that the actor is shut in, or none.
  Entity place{};
  bool lit = false;
  /// A nested list laid flat: each holder is followed by what it holds.
  std::vector<Sighting> things{};
};

/// `actor` and its scope, without `place` and without what scope rules add.
[[nodiscard]] Result<Survey> survey(const WorldModel& world, Entity actor);

/// Whether two things hold nothing, and differ in nothing but their IDs, keys, UUIDs and places.
[[nodiscard]] bool are_identical(const WorldModel& world, Entity a, Entity b) noexcept;

}  // namespace diorama
