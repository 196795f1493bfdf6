#include "diorama/grid/play.hpp"

#include "rule_book.hpp"

namespace diorama::grid {
namespace {

constexpr std::array<std::string_view, kActions.size()> kActionNames{
    "up", "down", "left", "right", "use_key", "pick_up", "wait"};

}  // namespace

std::string_view to_string(Action action) noexcept {
  return action <= Action::wait ? kActionNames[static_cast<std::size_t>(action)] : "";
}

Result<Action> parse_action(std::string_view word) {
  return guarded([&] {
    for (const Action action : kActions) {
      if (to_string(action) == word) return action;
    }
    fail(ErrorCode::invalid_value,
         "there is no action \"{}\"; they are up, down, left, right, use_key, pick_up and wait",
         word);
  });
}

std::string_view to_string(Outcome outcome) noexcept {
  return outcome == Outcome::playing ? "playing" : outcome == Outcome::won ? "won" : "lost";
}

Outcome outcome(const WorldModel& world, Entity level) noexcept {
  if (world.peek(level, &Grid::lost).as_bool()) return Outcome::lost;
  return world.peek(level, &Grid::won).as_bool() ? Outcome::won : Outcome::playing;
}

Result<std::uint64_t> state_key(WorldModel& world, Entity level) {
  return guarded([&] {
    const Board board(world, level);
    const LevelRules rules(board);
    const detail::RollbackGuard rollback(world);
    must(world.begin());
    if (!rules.may_read_score()) must(world.set(level, &Grid::score, 0));
    if (!rules.may_read_turn() && world.peek(level, &Grid::turn_limit).as_int() == 0) {
      must(world.set(level, &Grid::turn, 0));
    }
    return world.hash();
  });
}

}  // namespace diorama::grid
