#include "effects.hpp"

namespace diorama::grid {
namespace {

Entity first_fitting_key(const WorldModel& world, Entity holder, Entity lock) {
  const Value& wanted = world.peek(lock, &Locked::key_id);
  Entity first;
  for (const Entity item : world.contents(holder)) {
    if (world.peek(item, &Key::key_id) != wanted || is_effect(world, item)) continue;
    if (!first || item < first) first = item;
  }
  return first;
}

}  // namespace

void use_keys(Turn& turn) {
  WorldModel& world = turn.world;
  if (!world.has<Inventory>(turn.agent)) return;
  const Cell cell = turn.agent_cell();
  for (const Cell side : {kLeft, kRight, kUp, kDown}) {
    for (const Entity lock : turn.board.at(cell + side)) {
      const Entity key =
          world.has<Locked>(lock) ? first_fitting_key(world, turn.agent, lock) : Entity{};
      if (!key) continue;
      must(world.remove(key));
      must(world.detach(lock, trait_of<Locked>));
      must(world.detach(lock, trait_of<Blocking>));
      turn.cache->note_change(turn.board, cell + side);
    }
  }
}

}  // namespace diorama::grid
