#include "turn.hpp"

namespace diorama::grid {

bool push(Turn& turn, Cell from, Cell cell) {
  const Board& board = turn.board;
  if (!turn.solid(cell) || !board.holds<Pushable>(cell)) return false;
  const Cell onward = cell + (cell - from);
  const Cell beyond = turn.rules.wraps() ? board.wrapped(onward) : onward;
  if (turn.crowded(beyond)) return false;
  for (const Entity thing : board.at(cell)) {
    if (turn.world.has<Pushable>(thing)) turn.shift(thing, beyond);
  }
  return true;
}

}  // namespace diorama::grid
