#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "diorama/fiction/map.hpp"
#include "diorama/map_layout.hpp"

namespace diorama::mapping {

/// A place on the grid, or the way from one to another.
struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
  Cell operator-() const { return {-x, -y}; }
};

struct CellHash {
  std::size_t operator()(Cell cell) const noexcept {
    return static_cast<std::size_t>(cell.x) * 1'000'003U + static_cast<std::size_t>(cell.y);
  }
};
using CellSet = std::unordered_set<Cell, CellHash>;

template <class Number>
int sign(Number number) {
  return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0);
}
inline Cell heading(Cell way) { return {sign(way.x), sign(way.y)}; }
inline int dot(Cell a, Cell b) { return a.x * b.x + a.y * b.y; }
/// Not with `hypot`, whose last bit differs between platforms.
inline double length(Cell way) { return std::sqrt(1.0 * way.x * way.x + 1.0 * way.y * way.y); }
/// In a king's moves.
inline int steps(Cell way) { return std::max(std::abs(way.x), std::abs(way.y)); }
inline Cell cell_of(const MapRoom& room) { return {room.column, room.row}; }

/// The sides and corners of a box, in the order of `standard_directions`.
inline constexpr std::array<Cell, 8> kSides{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// Zero for a direction that is not a point of the compass.
inline Cell compass_step(std::string_view direction) {
  for (std::size_t i = 0; i < kSides.size(); ++i) {
    if (standard_directions()[i] == direction) return kSides[i];
  }
  return {};
}

/// Where a line meets one side of the box in a cell.
inline MapPoint port(Cell cell, Cell side) {
  return {cell.x + side.x * kMapBoxWidth / 2, cell.y + side.y * kMapBoxHeight / 2};
}

/// The other cells in which a box would touch the straight line between two ports.
std::vector<Cell> cells_crossed(Cell from, Cell from_side, Cell to, Cell to_side);

/// The cell nearest to `around` that `fits`, of which there must be one. Among those nearly as
/// near, it is the one of least `cost`.
Cell nearest_cell(Cell around, const std::function<bool(Cell)>& fits,
                  const std::function<double(Cell)>& cost);

/// Takes out the columns and rows that have no cell, so that both count from zero. Gives the size.
Cell close_gaps(std::vector<Cell>& cells);

}  // namespace diorama::mapping
