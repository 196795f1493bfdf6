#include "turn.hpp"

namespace diorama::grid {

// Only what has just moved can be teleported, so this looks among the motions and not in cells.
bool run_portals(Turn& turn) {
  const Board& board = turn.board;
  bool agent_teleported = false;
  for (const Entity portal : turn.cache->portals) {
    const Cell cell = turn.cell(portal);
    const auto arrives = [&](const TurnNotes::Motion& motion) {
      return motion.present == cell && motion.previous != cell && !motion.teleported &&
             turn.world.has<Collidable>(motion.thing) && board.carries(motion.thing);
    };
    if (std::ranges::none_of(turn.notes->motions(), arrives)) continue;
    const Entity pair = turn.world.peek(portal, &Portal::pair_entity).as_entity();
    const Cell far_end = cell_of(turn.world, pair);
    if (!board.carries(pair) || turn.crowded(far_end)) continue;
    for (TurnNotes::Motion& motion : turn.notes->motions()) {
      if (!arrives(motion)) continue;
      motion.teleported = true;
      turn.shift(motion.thing, far_end);
      agent_teleported = agent_teleported || motion.thing == turn.agent;
    }
  }
  return agent_teleported;
}

}  // namespace diorama::grid
