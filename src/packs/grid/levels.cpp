#include "levels.hpp"

#include "diorama/grid/authoring.hpp"

namespace diorama::grid {
namespace {

void check_pair(const WorldModel& world, Entity portal) {
  const Entity pair = world.peek(portal, &Portal::pair_entity).as_entity();
  if (pair == portal) {
    fail(ErrorCode::invalid_value, "{}: portal.pair_entity: it cannot be its own pair",
         world.describe(portal));
  }
  if (pair && !world.has<Portal>(pair)) {
    fail(ErrorCode::invalid_value, "{}: portal.pair_entity: {} is not a portal",
         world.describe(portal), world.describe(pair));
  }
}

void point_back(WorldModel& world, std::span<const Entity> portals) {
  for (const Entity portal : portals) {
    check_pair(world, portal);
    const Entity pair = world.peek(portal, &Portal::pair_entity).as_entity();
    if (pair && world.peek(pair, &Portal::pair_entity).is_null()) {
      must(world.set(pair, &Portal::pair_entity, portal));
    }
  }
}

// A source cannot name as its player what its rows have yet to make.
void adopt_sole_agent(WorldModel& world, std::vector<Entity> laid_out) {
  std::erase_if(laid_out, [&](Entity thing) { return !world.has<Agent>(thing); });
  if (!world.player() && laid_out.size() == 1) must(world.set_player(laid_out.front()));
}

}  // namespace

void check_board(const Board& board) {
  for (const Entity thing : board.world.contents(board.level)) {
    if (!board.carries(thing)) continue;
    board.require_within(thing, cell_of(board.world, thing));
    check_pair(board.world, thing);
    if (board.world.has<Moving>(thing)) (void)heading_of(board.world, thing);
  }
}

Result<> finish_levels(WorldModel& world) {
  return world.transact([&] {
    const auto having = [&](TraitRef trait) { return must(world.query({.with = {trait}})); };
    std::vector<Entity> laid_out;
    for (const Entity level : having(trait_of<Layout>)) {
      const std::vector<Entity> things = expand_layout(world, level);
      laid_out.insert(laid_out.end(), things.begin(), things.end());
    }
    adopt_sole_agent(world, std::move(laid_out));
    for (const Entity level : having(trait_of<Grid>)) check_board(Board(world, level));
    point_back(world, having(trait_of<Portal>));
  });
}

Result<> lay_out(WorldModel& world, Entity level) {
  return world.transact([&] {
    if (world.has<Layout>(level)) expand_layout(world, level);
    const Board board(world, level);
    check_board(board);
    point_back(world, board.with<Portal>());
  });
}

}  // namespace diorama::grid
