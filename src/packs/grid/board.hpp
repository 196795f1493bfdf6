#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "diorama/grid/board.hpp"
#include "diorama/grid/traits.hpp"
#include "fail.hpp"
#include "reused.hpp"

namespace diorama::grid {

inline constexpr Cell kUp{0, -1};
inline constexpr Cell kDown{0, 1};
inline constexpr Cell kLeft{-1, 0};
inline constexpr Cell kRight{1, 0};

/// Reads one level's board, for the length of a call. Its members throw an `Error` to fail.
class Board {
 public:
  Board(const WorldModel& of_world, Entity of_level);

  [[nodiscard]] bool within(Cell cell) const noexcept {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
  }
  [[nodiscard]] Cell wrapped(Cell cell) const noexcept {
    return {(cell.x % width + width) % width, (cell.y % height + height) % height};
  }
  /// Counts cells row by row.
  [[nodiscard]] std::size_t number(Cell cell) const noexcept {
    return static_cast<std::size_t>(cell.y * width + cell.x);
  }
  void require_within(Entity thing, Cell cell) const;

  [[nodiscard]] bool carries(Entity thing) const noexcept {
    return world.location(thing) == level && world.has<Position>(thing);
  }
  /// The things in a cell, first to last. Good until the next question about a cell.
  [[nodiscard]] std::span<const Entity> at(Cell cell) const;
  template <class... Traits>
  [[nodiscard]] bool has_any(Entity thing) const noexcept {
    return (world.has<Traits>(thing) || ...);
  }
  /// Whether the cell holds a thing with any of the traits.
  template <class... Traits>
  [[nodiscard]] bool holds(Cell cell) const {
    return std::ranges::any_of(at(cell), [&](Entity thing) { return has_any<Traits...>(thing); });
  }
  [[nodiscard]] bool solid(Cell cell) const {
    return !within(cell) || holds<Blocking, Pushable>(cell);
  }
  [[nodiscard]] bool crowded(Cell cell) const {
    return !within(cell) || holds<Blocking, Pushable, Collidable>(cell);
  }

  /// The things on the board that have all the traits, first to last. Good until the next call.
  template <class... Traits>
  [[nodiscard]] std::span<const Entity> with() const {
    buffers_->query.with.assign({trait_of<Traits>...});
    return matches();
  }

  const WorldModel& world;
  const Entity level;
  const std::int64_t width;
  const std::int64_t height;

 private:
  struct Buffers {
    Query query;
    std::vector<Entity> matches;
    std::vector<Entity> in_cell;
  };
  [[nodiscard]] std::span<const Entity> matches() const;

  Reused<Buffers> buffers_;
};

/// Throws `limit` if a board of that size is more than the world allows.
void require_board_size(const WorldModel& world, Entity level, std::int64_t width,
                        std::int64_t height);
/// The step that a `moving` thing takes. Throws if its direction is 0, which a schema cannot bar.
[[nodiscard]] Cell heading_of(const WorldModel& world, Entity mover);

}  // namespace diorama::grid
