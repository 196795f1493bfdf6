#include "effects.hpp"

namespace diorama::grid {
namespace {

bool try_to_enter(Turn& turn, Cell cell) {
  if (!turn.board.within(cell)) return false;
  const Cell from = turn.agent_cell();
  const bool pushed = push(turn, from, cell);
  // A use of phasing is spent whether or not anything is in the way.
  const bool phased = static_cast<bool>(use_effect<Phasing>(turn.world, turn.agent));
  if (!pushed && !phased && turn.solid(cell)) return false;
  turn.shift(turn.agent, cell);
  return true;
}

// Whether the move goes on.
bool follow_path(Turn& turn, std::span<const Cell> path) {
  if (path.empty()) {
    settle(turn);
    return false;
  }
  for (const Cell cell : path) {
    const bool entered = try_to_enter(turn, cell);
    const bool teleported = settle(turn);
    if (!entered || turn.over()) return false;
    if (teleported) break;
  }
  return true;
}

}  // namespace

void move_agent(Turn& turn, Cell heading) {
  const Entity speed = use_effect<Speed>(turn.world, turn.agent);
  const std::int64_t rounds = speed ? turn.world.peek(speed, &Speed::multiplier).as_int() : 1;
  const Reused<std::vector<Cell>> path;
  // On a board that wraps, nothing else would end a move at an absurd speed.
  const std::size_t most_cells = turn.world.limits().board_cells;
  std::size_t cells = 0;
  for (std::int64_t round = 0; round < rounds; ++round) {
    if (cells > most_cells) {
      fail(ErrorCode::limit, "{}: its speed takes one move past the limit board_cells ({})",
           turn.world.describe(turn.agent), most_cells);
    }
    turn.rules.lay_path({turn.board.level, turn.agent, turn.agent_cell(), heading}, *path);
    cells += path->size();
    if (!follow_path(turn, *path)) return;
  }
}

}  // namespace diorama::grid
