#include <array>
#include <cstdlib>
#include <optional>

#include "effects.hpp"

namespace diorama::grid {
namespace {

constexpr std::array kChaseOrder{kDown, kUp, kRight, kLeft};

Cell straight_step(Cell from, Cell goal) {
  const Cell gap = goal - from;
  const auto progress = [&](Cell step) { return step.x * gap.x + step.y * gap.y; };
  return *std::ranges::max_element(kChaseOrder, {}, progress);
}

// A*. A step changes cost plus estimate by 0 or 2, so two queues pop in a heap's order: the lowest
// sum, and the earliest pushed among equals.
class RouteSearch {
 public:
  /// The first step of a shortest route between two cells of the board.
  std::optional<Cell> first_step(const Turn& turn, Cell from, Cell goal) {
    const Board& board = turn.board;
    if (from == goal || turn.solid(goal)) return std::nullopt;
    begin(board, from);
    for (; !lowest_.empty(); lowest_.swap(higher_), higher_.clear()) {
      // By position, since expanding appends.
      for (std::size_t next = 0; next != lowest_.size();) {
        if (expand(turn, lowest_[next++], goal)) return kChaseOrder[nodes_[board.number(goal)].way];
      }
    }
    return std::nullopt;
  }

 private:
  struct Node {
    /// The rest means nothing unless this is the present search's number.
    std::uint64_t search = 0;
    /// Zero for a solid cell too, so that no way there is cheaper.
    std::uint32_t cost = 0;
    /// The route's first step, in `kChaseOrder`.
    std::uint8_t way = 0;
  };

  void begin(const Board& board, Cell from) {
    nodes_.resize(std::max(nodes_.size(), static_cast<std::size_t>(board.width * board.height)));
    nodes_[board.number(from)] = {++search_, 0, 0};
    lowest_.assign(1, from);
    higher_.clear();
  }

  // True on reaching the goal: no later way there can be strictly cheaper.
  bool expand(const Turn& turn, Cell cell, Cell goal) {
    const Board& board = turn.board;
    const auto estimate = [&](Cell from) {
      return std::abs(goal.x - from.x) + std::abs(goal.y - from.y);
    };
    const Node here = nodes_[board.number(cell)];
    for (std::uint8_t way = 0; way < std::uint8_t{kChaseOrder.size()}; ++way) {
      const Cell next = cell + kChaseOrder[way];
      if (!board.within(next)) continue;
      Node& node = nodes_[board.number(next)];
      if (node.search != search_) {
        node = {search_, turn.solid(next) ? 0 : std::numeric_limits<std::uint32_t>::max(), 0};
      }
      if (here.cost + 1 >= node.cost) continue;
      node = {search_, here.cost + 1, here.cost == 0 ? way : here.way};
      if (next == goal) return true;
      (estimate(next) < estimate(cell) ? lowest_ : higher_).push_back(next);
    }
    return false;
  }

  std::vector<Node> nodes_;
  std::vector<Cell> lowest_;
  std::vector<Cell> higher_;
  std::uint64_t search_ = 0;
};

void chase(Turn& turn, Entity chaser) {
  const Board& board = turn.board;
  const Entity target = turn.world.peek(chaser, &Pathfinding::target).as_entity();
  if (!board.carries(target) || ready_effect<Phasing>(turn.world, target)) return;
  const Cell from = turn.cell(chaser);
  const Cell goal = turn.cell(target);
  if (turn.world.peek(chaser, &Pathfinding::type).as_string() == "straight_line") {
    const Cell next = from + straight_step(from, goal);
    if (!turn.solid(next)) turn.shift(chaser, next);
  } else if (board.within(from)) {
    const std::optional<Cell> step = Reused<RouteSearch>()->first_step(turn, from, goal);
    if (step) turn.shift(chaser, from + *step);
  }
}

}  // namespace

void run_chasers(Turn& turn) {
  for (const Entity chaser : turn.cache->chasers) chase(turn, chaser);
}

}  // namespace diorama::grid
