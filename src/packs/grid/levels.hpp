#pragma once

#include <vector>

#include "board.hpp"

namespace diorama::grid {

/// Turns the level's `layout` into things, and gives those that it put on the board.
std::vector<Entity> expand_layout(WorldModel& world, Entity level);
/// Throws for a thing that is off the board, has a bad pair, or moves in no direction.
void check_board(const Board& board);
/// The pack's `finish_source`.
[[nodiscard]] Result<> finish_levels(WorldModel& world);

}  // namespace diorama::grid
