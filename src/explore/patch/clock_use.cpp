#include "clock_use.hpp"

#include "diorama/grid/board.hpp"
#include "diorama/grid/traits.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::explorer {

ClockUse clock_use(const WorldModel& world, const Game& game) {
  ClockUse use{.is_read = game.runs_code(world) || game.gameplay().won};
  const auto scan = [&](const language::Node& root) {
    ClockUse here;
    for_each_node(root, [&](const language::Node& node) {
      here.is_read |= node.op == language::Op::variable && node.text().starts_with("clock:");
      if (node.op == language::Op::literal) here.deadlines.insert(node.value.as_int());
    });
    if (here.is_read) use = either(std::move(use), here);
  };
  for (const language::Rule* rule : fiction::stated_rules(world.registry())) {
    for (const auto* root : {&rule->filter, &rule->condition, &rule->then, &rule->otherwise})
      scan(*root);
  }
  for (const fiction::Condition& condition : game.goal().conditions) scan(condition.node);
  const Entity level = grid::level_of(world, game.actor(world));
  // A level counts its own turns, in a field that any goal or rule might read.
  use.is_read |=
      level && (!game.goal().conditions.empty() || fiction::additions_to(world).change_play);
  if (const std::int64_t limit = world.peek(level, &grid::Grid::turn_limit).as_int(); limit > 0)
    use = either(std::move(use), {true, {limit}});
  return use;
}

ClockUse either(ClockUse one, const ClockUse& other) {
  one.is_read |= other.is_read;
  one.deadlines.insert(other.deadlines.begin(), other.deadlines.end());
  return one;
}

}  // namespace diorama::explorer
