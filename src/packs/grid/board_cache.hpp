#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "board.hpp"

namespace diorama::grid {

/// A cache of who is on a board, where they are, and what each cell holds. The next turn on this
/// thread reuses it only if the world's hash is unchanged, so an undo, a load or a host's write
/// rebuilds it. Within a turn, a system must report the changes that it makes.
class BoardCache {
 public:
  /// A `moving` thing's orders. Whoever writes its direction turns `heading` too.
  struct Patrol {
    Entity thing;
    Cell heading;
    std::int64_t speed = 0;
    bool bounce = false;
    bool blocking = false;
  };
  /// How many things of each kind a cell holds, or whether one thing is of that kind.
  struct Tally {
    std::uint32_t solid = 0;
    std::uint32_t collidable = 0;
    std::uint32_t costly = 0;
    std::uint32_t rewarding = 0;

    /// Counts the other's things in or, with a `sign` of -1, out.
    void add(const Tally& other, int sign) noexcept;
  };

  /// Begins a turn. Unless `close` follows, the next one trusts nothing.
  void open(const Board& board);
  void close(const Board& board) noexcept;

  void note_shift(const Board& board, Entity thing, Cell to);
  /// Things in the cell have changed their traits, or left the board.
  void note_change(const Board& board, Cell cell);

  [[nodiscard]] Cell cell(const Board& board, Entity thing) { return piece(board, thing).cell; }
  /// A cell off the board counts as holding one solid thing.
  [[nodiscard]] Tally tally(const Board& board, Cell cell) {
    if (!board.within(cell)) return {.solid = 1};
    Counted& counted = slot(board, cell);
    if (counted.tag != tag(board, cell)) counted = {tag(board, cell), count(board, cell)};
    return counted.tally;
  }

  // The things on the board, each list first to last.
  std::vector<Patrol> movers;
  std::vector<Entity> chasers;
  std::vector<Entity> effect_holders;
  std::vector<Entity> victims;
  std::vector<Entity> attackers;
  std::vector<Entity> portals;

 private:
  struct Piece {
    Entity thing;
    Cell cell;
    /// Worked out when it first moves.
    std::optional<Tally> share{};
  };
  struct Counted {
    std::uint64_t tag = 0;
    Tally tally;
  };

  [[nodiscard]] Piece& piece(const Board& board, Entity thing) {
    const auto place = std::ranges::lower_bound(pieces_, thing, {}, &Piece::thing);
    if (place != pieces_.end() && place->thing == thing) return *place;
    return *pieces_.insert(place, {thing, cell_of(board.world, thing)});
  }
  [[nodiscard]] Counted& slot(const Board& board, Cell cell) noexcept {
    return cells_[board.number(cell) % cells_.size()];
  }
  [[nodiscard]] std::uint64_t tag(const Board& board, Cell cell) const noexcept {
    return first_tag_ + board.number(cell);
  }
  [[nodiscard]] static Tally count(const Board& board, Cell cell);
  void list_things(const Board& board);

  /// None while a turn is open.
  Entity level_;
  std::uint64_t hash_ = 0;
  /// All in the lists, and any other that has been asked about. Sorted.
  std::vector<Piece> pieces_;
  /// Cells share slots. Giving them new tags forgets them all at once.
  std::array<Counted, 4096> cells_{};
  std::uint64_t first_tag_ = 0;
  std::uint64_t next_tag_ = 1;
};

}  // namespace diorama::grid
