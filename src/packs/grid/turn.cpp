#include "turn.hpp"

#include "diorama/grid/play.hpp"

// The order of a turn.

namespace diorama::grid {
namespace {

void act(Turn& turn, Action action) {
  switch (action) {
    case Action::up:
      return move_agent(turn, kUp);
    case Action::down:
      return move_agent(turn, kDown);
    case Action::left:
      return move_agent(turn, kLeft);
    case Action::right:
      return move_agent(turn, kRight);
    case Action::use_key:
      use_keys(turn);
      break;
    case Action::pick_up:
      pick_up(turn);
      break;
    case Action::wait:
      break;
  }
  settle(turn);
}

void declare(Turn& turn, bool Grid::*ending) {
  must(turn.world.set(turn.board.level, ending, true));
}

void count_turn(Turn& turn) {
  const auto field = [&](auto member) { return turn.world.peek(turn.board.level, member); };
  add_to(turn.world, turn.board.level, &Grid::turn, 1);
  const std::int64_t limit = field(&Grid::turn_limit).as_int();
  if (limit != 0 && field(&Grid::turn).as_int() >= limit && !field(&Grid::won).as_bool()) {
    declare(turn, &Grid::lost);
  }
}

void play(Turn& turn, Action action) {
  if (turn.world.has<Dead>(turn.agent)) declare(turn, &Grid::lost);
  if (turn.over()) return;
  run_movers(turn);
  run_chasers(turn);
  age_effects(turn);
  act(turn, action);
  if (!turn.over()) charge_costs(turn);
  count_turn(turn);
  remove_spent_effects(turn);
}

Entity level_for_agent(const WorldModel& world, Entity agent) {
  if (!world.has<Agent>(agent)) {
    must(world.check(agent));
    fail(ErrorCode::invalid_value, "{} cannot take a step: it has no trait agent",
         world.describe(agent));
  }
  const Entity level = level_of(world, agent);
  if (!level) {
    fail(ErrorCode::invalid_value,
         "{} is not on a board: it needs a position, and to be directly in an entity with grid",
         world.describe(agent));
  }
  return level;
}

}  // namespace

bool settle(Turn& turn) {
  turn.notes->extend_trail(turn.agent, turn.agent_cell());
  const bool teleported = run_portals(turn);
  deal_damage(turn);
  const bool dead = turn.world.has<Dead>(turn.agent);
  if (!dead) pay_rewards(turn);
  turn.notes->forget_motions();
  if (dead) {
    declare(turn, &Grid::lost);
  } else if (turn.rules.objective_holds(turn.agent)) {
    declare(turn, &Grid::won);
  }
  return teleported;
}

void Turn::shift(Entity thing, Cell to) {
  const Cell from = cell(thing);
  if (to == from) return;
  if (to.x != from.x) must(world.set(thing, &Position::x, to.x));
  if (to.y != from.y) must(world.set(thing, &Position::y, to.y));
  notes->note_motion(thing, from, to);
  cache->note_shift(board, thing, to);
}

bool Turn::over() const noexcept { return outcome(world, board.level) != Outcome::playing; }

Result<> step(WorldModel& world, Entity agent, Action action) {
  return world.transact([&] {
    if (action > Action::wait) fail(ErrorCode::invalid_value, "that is not an action");
    Turn turn(world, level_for_agent(world, agent), agent);
    turn.board.require_within(agent, turn.agent_cell());
    play(turn, action);
    turn.cache->close(turn.board);
  });
}

}  // namespace diorama::grid
