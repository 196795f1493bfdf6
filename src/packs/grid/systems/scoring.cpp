#include "turn.hpp"

namespace diorama::grid {
namespace {

// What can be collected counts when it is picked up, and not before.
template <int Sign, class Tile>
void score_agents_cell(Turn& turn, std::uint32_t BoardCache::Tally::*tiles) {
  const Cell cell = turn.agent_cell();
  if (turn.cache->tally(turn.board, cell).*tiles == 0) return;
  for (const Entity thing : turn.board.at(cell)) {
    if (!turn.world.has<Tile>(thing) || turn.world.has<Collectible>(thing)) continue;
    add_to<Sign>(turn.world, turn.board.level, &Grid::score,
                 turn.world.peek(thing, &Tile::amount).as_int());
  }
}

}  // namespace

void pay_rewards(Turn& turn) {
  score_agents_cell<1, Rewardable>(turn, &BoardCache::Tally::rewarding);
}

void charge_costs(Turn& turn) { score_agents_cell<-1, Cost>(turn, &BoardCache::Tally::costly); }

}  // namespace diorama::grid
