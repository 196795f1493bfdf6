#include "board_cache.hpp"

#include <algorithm>
#include <utility>

namespace diorama::grid {
namespace {

BoardCache::Tally share_of(const Board& board, Entity thing) {
  return {board.has_any<Blocking, Pushable>(thing), board.has_any<Collidable>(thing),
          board.has_any<Cost>(thing), board.has_any<Rewardable>(thing)};
}

}  // namespace

void BoardCache::Tally::add(const Tally& other, int sign) noexcept {
  const auto factor = static_cast<std::uint32_t>(sign);
  solid += factor * other.solid;
  collidable += factor * other.collidable;
  costly += factor * other.costly;
  rewarding += factor * other.rewarding;
}

void BoardCache::open(const Board& board) {
  const bool same_state = std::exchange(level_, {}) == board.level && hash_ == board.world.hash();
  // The hash goes by IDs, and two forks can give one ID to things with different handles.
  const auto exists = [&](const Piece& known) { return board.world.exists(known.thing); };
  if (same_state && std::ranges::all_of(pieces_, exists)) return;
  first_tag_ = next_tag_;
  next_tag_ += static_cast<std::uint64_t>(board.width * board.height);
  list_things(board);
}

void BoardCache::close(const Board& board) noexcept {
  level_ = board.level;
  hash_ = board.world.hash();
}

void BoardCache::list_things(const Board& board) {
  const WorldModel& world = board.world;
  const auto list = [&](std::vector<Entity>& things, std::span<const Entity> found) {
    things.insert(things.end(), found.begin(), found.end());
    for (const Entity thing : found) pieces_.push_back({thing, {}});
  };
  pieces_.clear();
  movers.clear();
  for (auto* things : {&chasers, &effect_holders, &victims, &attackers, &portals}) things->clear();
  for (const Entity mover : board.with<Moving>()) {
    movers.push_back({mover, heading_of(world, mover), world.peek(mover, &Moving::speed).as_int(),
                      world.peek(mover, &Moving::bounce).as_bool(), world.has<Blocking>(mover)});
    pieces_.push_back({mover, {}});
  }
  list(chasers, board.with<Pathfinding>());
  list(effect_holders, board.with<Status>());
  list(victims, board.with<Health>());
  list(attackers, board.with<Damage>());
  list(attackers, board.with<LethalDamage>());
  list(portals, board.with<Portal>());
  std::ranges::sort(attackers);
  attackers.erase(std::unique(attackers.begin(), attackers.end()), attackers.end());
  std::ranges::sort(pieces_, {}, &Piece::thing);
  const auto same = [](const Piece& a, const Piece& b) { return a.thing == b.thing; };
  pieces_.erase(std::unique(pieces_.begin(), pieces_.end(), same), pieces_.end());
  for (Piece& known : pieces_) known.cell = cell_of(world, known.thing);
}

BoardCache::Tally BoardCache::count(const Board& board, Cell cell) {
  Tally total;
  for (const Entity thing : board.at(cell)) total.add(share_of(board, thing), 1);
  return total;
}

void BoardCache::note_shift(const Board& board, Entity thing, Cell to) {
  Piece& moved = piece(board, thing);
  if (!moved.share) moved.share = share_of(board, thing);
  const auto recount = [&](Cell cell, int sign) {
    Counted& counted = slot(board, cell);
    if (board.within(cell) && counted.tag == tag(board, cell))
      counted.tally.add(*moved.share, sign);
  };
  recount(std::exchange(moved.cell, to), -1);
  recount(to, 1);
}

void BoardCache::note_change(const Board& board, Cell cell) {
  slot(board, cell) = {};
  list_things(board);
}

}  // namespace diorama::grid
