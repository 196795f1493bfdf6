#pragma once

#include <string_view>

#include "diorama/fiction/map.hpp"
#include "fiction/predicates.hpp"
#include "fiction/room_walk.hpp"

namespace diorama::fiction {

/// As `direction_word`. It does not allocate for a standard direction that is spelt as stored.
[[nodiscard]] Value stored_direction(const Value& word);
[[nodiscard]] bool is_standard_direction(std::string_view stored) noexcept;
[[nodiscard]] Way stored_way(const WorldModel& world, Entity room,
                             std::string_view stored) noexcept;

/// Does nothing unless it is a room.
void mark_visited(WorldModel& world, Entity room);
/// Throws unless it is a room.
void require_room(const WorldModel& world, Entity room);

}  // namespace diorama::fiction
