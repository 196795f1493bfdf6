#include "effects.hpp"

namespace diorama::grid {
namespace {

bool can_hold(const WorldModel& world, Entity agent, Entity thing) {
  if (!is_effect(world, thing)) return world.has<Inventory>(agent);
  return world.has<Status>(agent) && !is_spent(world, thing);
}

}  // namespace

void pick_up(Turn& turn) {
  WorldModel& world = turn.world;
  const Cell cell = turn.agent_cell();
  bool disturbed = false;
  for (const Entity thing : turn.board.at(cell)) {
    if (thing == turn.agent || !world.has<Collectible>(thing)) continue;
    disturbed = true;
    add_to(world, turn.board.level, &Grid::score, world.peek(thing, &Rewardable::amount).as_int());
    if (can_hold(world, turn.agent, thing)) {
      must(world.detach(thing, trait_of<Position>));
      must(world.detach(thing, trait_of<Collectible>));
      must(world.move(thing, turn.agent));
    } else if (world.has<Rewardable>(thing)) {
      must(world.remove(thing));
    }
  }
  if (disturbed) turn.cache->note_change(turn.board, cell);
}

}  // namespace diorama::grid
