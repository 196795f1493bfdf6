#include <array>

#include "digest.hpp"
#include "rule_book.hpp"

namespace diorama::grid {
namespace {

void straight_path(const Board& /*board*/, const Stride& stride, std::vector<Cell>& path) {
  path.push_back(stride.from + stride.heading);
}

void wrapping_path(const Board& board, const Stride& stride, std::vector<Cell>& path) {
  path.push_back(board.wrapped(stride.from + stride.heading));
}

void mirrored_path(const Board& /*board*/, const Stride& stride, std::vector<Cell>& path) {
  path.push_back(stride.from + Cell{-stride.heading.x, stride.heading.y});
}

void slippery_path(const Board& board, const Stride& stride, std::vector<Cell>& path) {
  for (Cell cell = stride.from + stride.heading; board.within(cell) && !board.holds<Blocking>(cell);
       cell = cell + stride.heading) {
    path.push_back(cell);
  }
}

void falling_path(const Board& board, const Stride& stride, std::vector<Cell>& path) {
  for (Cell cell = stride.from + stride.heading; !board.crowded(cell); cell = cell + kDown) {
    path.push_back(cell);
  }
}

// The wind follows from saved fields and not from the world's generator, so that a level plays the
// same whatever else in the story draws numbers.
void windy_path(const Board& board, const Stride& stride, std::vector<Cell>& path) {
  constexpr std::array kGusts{kUp, kDown, kLeft, kRight};
  const Cell next = stride.from + stride.heading;
  if (!board.within(next)) return;
  path.push_back(next);
  const auto field = [&](std::int64_t Grid::*member) {
    return static_cast<std::uint64_t>(board.world.peek(board.level, member).as_int());
  };
  std::uint64_t state = (field(&Grid::seed) << 32U) + field(&Grid::turn);
  const auto draw = [&] { return mix(state += kGoldenGamma); };
  if (draw() % 10 >= 3) return;
  const Cell blown = next + kGusts[draw() % kGusts.size()];
  if (board.within(blown)) path.push_back(blown);
}

constexpr std::array kStockMovements{
    StockMovement{"default", straight_path},
    StockMovement{.name = "wrap", .lay_path = wrapping_path, .wraps = true},
    StockMovement{"mirror", mirrored_path},
    StockMovement{"slippery", slippery_path},
    StockMovement{"gravity", falling_path},
    StockMovement{.name = "windy", .lay_path = windy_path, .reads_turn = true},
};

}  // namespace

std::span<const StockMovement> stock_movements() noexcept { return kStockMovements; }

}  // namespace diorama::grid
