#pragma once

#include <limits>

#include "board_cache.hpp"
#include "rule_book.hpp"
#include "turn_notes.hpp"

namespace diorama::grid {

/// One turn of one level, while it is played. Systems throw an `Error` to fail it.
struct Turn {
  Turn(WorldModel& in_world, Entity level, Entity of_agent)
      : world(in_world), board(in_world, level), rules(board), agent(of_agent) {
    notes->clear();
    cache->open(board);
  }

  /// Writes the thing's position, and notes where it came from.
  void shift(Entity thing, Cell to);
  [[nodiscard]] Cell cell(Entity thing) const { return cache->cell(board, thing); }
  [[nodiscard]] Cell agent_cell() const { return cell(agent); }
  [[nodiscard]] bool solid(Cell cell) const { return cache->tally(board, cell).solid != 0; }
  [[nodiscard]] bool crowded(Cell cell) const {
    const BoardCache::Tally tally = cache->tally(board, cell);
    return tally.solid + tally.collidable != 0;
  }
  [[nodiscard]] bool over() const noexcept;

  WorldModel& world;
  const Board board;
  const LevelRules rules;
  const Entity agent;
  Reused<TurnNotes> notes;
  Reused<BoardCache> cache;
};

/// Adds to a count or, with `Sign` -1, takes from it. It stops at the ends of the range.
template <int Sign = 1, class T>
void add_to(WorldModel& world, Entity entity, std::int64_t T::*member, std::int64_t amount) {
  using Range = std::numeric_limits<std::int64_t>;
  if (amount == 0) return;
  const std::int64_t old = world.peek(entity, member).as_int();
  // Unsigned, since only that may wrap.
  const auto sum = static_cast<std::int64_t>(static_cast<std::uint64_t>(old) +
                                             static_cast<std::uint64_t>(amount) *
                                                 static_cast<std::uint64_t>(Sign));
  const bool rising = (amount > 0) == (Sign > 0);
  const bool wrapped = (sum > old) != rising;
  must(world.set(entity, member, !wrapped ? sum : rising ? Range::max() : Range::min()));
}

// The systems, each in a file of systems/. turn.cpp has their order.

void run_movers(Turn& turn);
void run_chasers(Turn& turn);
void age_effects(Turn& turn);
void remove_spent_effects(Turn& turn);
void move_agent(Turn& turn, Cell heading);
/// Whether the things in `cell` gave way, and the agent may enter it.
bool push(Turn& turn, Cell from, Cell cell);
void use_keys(Turn& turn);
void pick_up(Turn& turn);
/// Whether the agent was among those teleported.
bool run_portals(Turn& turn);
void deal_damage(Turn& turn);
void pay_rewards(Turn& turn);
void charge_costs(Turn& turn);

/// What follows each attempt to enter a cell, and each other action. Gives what `run_portals` does.
bool settle(Turn& turn);

}  // namespace diorama::grid
