#include "board.hpp"

#include <array>

namespace diorama::grid {

Board::Board(const WorldModel& of_world, Entity of_level)
    : world(of_world),
      level(of_level),
      width(world.peek(level, &Grid::width).as_int()),
      height(world.peek(level, &Grid::height).as_int()) {
  if (width < 1 || height < 1) {
    must(world.check(level));
    fail(ErrorCode::invalid_value, "{} is not a level: it needs the trait grid, with a size",
         world.describe(level));
  }
  require_board_size(world, level, width, height);
}

void Board::require_within(Entity thing, Cell cell) const {
  if (within(cell)) return;
  fail(ErrorCode::invalid_value,
       "{}: the position ({}, {}) is off the board of {}, which is {} by {}", world.describe(thing),
       cell.x, cell.y, world.describe(level), width, height);
}

std::span<const Entity> Board::at(Cell cell) const {
  if (!within(cell)) return {};
  const std::array<Value, 2> coordinates{cell.x, cell.y};
  must(world.lookup(trait_of<Position>, coordinates, level, buffers_->in_cell));
  return buffers_->in_cell;
}

std::span<const Entity> Board::matches() const {
  must(world.query(buffers_->query, buffers_->matches));
  std::erase_if(buffers_->matches, [&](Entity thing) { return !carries(thing); });
  return buffers_->matches;
}

void require_board_size(const WorldModel& world, Entity level, std::int64_t width,
                        std::int64_t height) {
  const std::size_t most = world.limits().board_cells;
  if (static_cast<std::uint64_t>(width) <= most / static_cast<std::uint64_t>(height)) return;
  fail(ErrorCode::limit, "{}: a board of {} by {} would pass the limit board_cells ({})",
       world.describe(level), width, height, most);
}

Cell heading_of(const WorldModel& world, Entity mover) {
  const std::int64_t direction = world.peek(mover, &Moving::direction).as_int();
  if (direction == 0) {
    fail(ErrorCode::invalid_value, "{}: moving.direction: it must be 1 or -1",
         world.describe(mover));
  }
  const bool vertical = world.peek(mover, &Moving::axis).as_string() == "vertical";
  return vertical ? Cell{0, direction} : Cell{direction, 0};
}

Entity level_of(const WorldModel& world, Entity thing) noexcept {
  const Entity parent = world.location(thing);
  return world.has<Position>(thing) && world.has<Grid>(parent) ? parent : Entity{};
}

Cell cell_of(const WorldModel& world, Entity thing) noexcept {
  return {world.peek(thing, &Position::x).as_int(), world.peek(thing, &Position::y).as_int()};
}

Result<std::vector<Entity>> things_at(const WorldModel& world, Entity level, Cell cell) {
  return guarded([&] {
    const Board board(world, level);
    const auto things = board.at(cell);
    return std::vector<Entity>(things.begin(), things.end());
  });
}

Result<bool> is_solid(const WorldModel& world, Entity level, Cell cell) {
  return guarded([&] { return Board(world, level).solid(cell); });
}

Result<bool> is_crowded(const WorldModel& world, Entity level, Cell cell) {
  return guarded([&] { return Board(world, level).crowded(cell); });
}

Result<> place(WorldModel& world, Entity thing, Entity level, Cell cell) {
  return world.transact([&] {
    must(world.check(thing));
    Board(world, level).require_within(thing, cell);
    if (world.location(thing) != level) must(world.move(thing, level));
    must(world.attach(thing, Position{cell.x, cell.y}));
  });
}

}  // namespace diorama::grid
