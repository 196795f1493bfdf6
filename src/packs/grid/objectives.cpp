#include <array>

#include "rule_book.hpp"

namespace diorama::grid {
namespace {

bool at_exit(const Board& board, Entity thing) {
  return board.holds<Exit>(cell_of(board.world, thing));
}

bool all_collected(const Board& board, Entity /*agent*/) {
  return board.with<Required, Collectible>().empty();
}

bool at_exit_with_all_collected(const Board& board, Entity agent) {
  return at_exit(board, agent) && all_collected(board, agent);
}

bool all_unlocked(const Board& board, Entity /*agent*/) { return board.with<Locked>().empty(); }

bool all_pushed_home(const Board& board, Entity /*agent*/) {
  return std::ranges::all_of(board.with<Pushable>(),
                             [&](Entity box) { return at_exit(board, box); });
}

constexpr std::array kStockObjectives{
    StockObjective{"default", at_exit_with_all_collected},
    StockObjective{"exit", at_exit},
    StockObjective{"collect", all_collected},
    StockObjective{"unlock", all_unlocked},
    StockObjective{"push", all_pushed_home},
};

}  // namespace

std::span<const StockObjective> stock_objectives() noexcept { return kStockObjectives; }

}  // namespace diorama::grid
