#include "geometry.hpp"

#include <algorithm>
#include <limits>

namespace diorama::mapping {

std::vector<Cell> cells_crossed(Cell from, Cell from_side, Cell to, Cell to_side) {
  // Samples lie closer together than the margin is wide, so that no corner is missed.
  constexpr int kSamplesInCell = 16;
  constexpr double kMargin = 0.05;
  const MapPoint start = port(from, from_side);
  const MapPoint end = port(to, to_side);
  const int samples = kSamplesInCell * (steps(to - from) + 1);
  std::vector<Cell> crossed;
  for (int i = 1; i < samples; ++i) {
    const double x = start.x + (end.x - start.x) * i / samples;
    const double y = start.y + (end.y - start.y) * i / samples;
    const Cell cell{static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y))};
    if (cell == from || cell == to || (!crossed.empty() && crossed.back() == cell)) continue;
    if (std::abs(x - cell.x) < kMapBoxWidth / 2 + kMargin &&
        std::abs(y - cell.y) < kMapBoxHeight / 2 + kMargin) {
      crossed.push_back(cell);
    }
  }
  return crossed;
}

Cell nearest_cell(Cell around, const std::function<bool(Cell)>& fits,
                  const std::function<double(Cell)>& cost) {
  Cell best;
  double least = std::numeric_limits<double>::infinity();
  for (int ring = 1, last = std::numeric_limits<int>::max(); ring <= last; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const Cell cell = around + Cell{x, y};
        if (!fits(cell)) continue;
        last = std::min(last, ring + 1);
        if (const double price = cost(cell); price < least) {
          least = price;
          best = cell;
        }
      }
    }
  }
  return best;
}

Cell close_gaps(std::vector<Cell>& cells) {
  Cell size;
  for (int Cell::*axis : {&Cell::x, &Cell::y}) {
    std::vector<int> used;
    used.reserve(cells.size());
    for (const Cell cell : cells) used.push_back(cell.*axis);
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (Cell& cell : cells) {
      cell.*axis =
          static_cast<int>(std::lower_bound(used.begin(), used.end(), cell.*axis) - used.begin());
    }
    size.*axis = static_cast<int>(used.size());
  }
  return size;
}

}  // namespace diorama::mapping
