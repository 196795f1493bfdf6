#include "turn.hpp"

namespace diorama::grid {
namespace {

// A patrol keeps to a few cells, so their values are shared and not built for every turn.
class CellValues {
 public:
  const Value& of(Cell cell) {
    Entry& entry = entries_[static_cast<std::size_t>(cell.y * kStride + cell.x) % entries_.size()];
    if (entry.value.is_null() || entry.cell != cell) {
      entry = {cell, Value::map({{"x", cell.x}, {"y", cell.y}})};
    }
    return entry.value;
  }

 private:
  static constexpr std::int64_t kStride = 17;
  struct Entry {
    Cell cell;
    Value value;
  };
  std::array<Entry, 256> entries_;
};

// Nothing else moves meanwhile and it never meets itself, so only its last cell is written.
void patrol(Turn& turn, BoardCache::Patrol& mover, CellValues& values) {
  if (mover.speed <= 0) return;
  Cell cell = turn.cell(mover.thing);
  Cell last_tried_from = cell;
  bool stopped = false;
  for (std::int64_t tried = 0; tried < mover.speed && !stopped; ++tried) {
    last_tried_from = cell;
    const Cell next = cell + mover.heading;
    stopped = mover.blocking ? turn.crowded(next) : turn.solid(next);
    if (!stopped) cell = next;
    turn.notes->extend_trail(mover.thing, cell);
  }
  turn.shift(mover.thing, cell);
  if (const Value& previous = values.of(last_tried_from);
      previous != turn.world.peek(mover.thing, &Moving::prev_position)) {
    must(turn.world.set(mover.thing, &Moving::prev_position, previous));
  }
  if (stopped && mover.bounce) {
    mover.heading = Cell{} - mover.heading;
    must(turn.world.set(mover.thing, &Moving::direction, mover.heading.x + mover.heading.y));
  }
}

}  // namespace

void run_movers(Turn& turn) {
  const Reused<CellValues> values;
  for (BoardCache::Patrol& mover : turn.cache->movers) patrol(turn, mover, *values);
}

}  // namespace diorama::grid
