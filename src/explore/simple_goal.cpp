#include "simple_goal.hpp"

namespace diorama::explorer {
namespace {

std::optional<Condition> simplified(const WorldModel& world, const language::Node& node) {
  using language::Op;
  if (node.op != Op::in && node.op != Op::equals) return std::nullopt;
  const auto value = [&](const language::Node& part) {
    return fiction::Condition::value_of(world, part);
  };
  const auto entity = [&](const language::Node& part) {
    return part.op == Op::reference || part.op == Op::player ? value(part).as_entity() : Entity{};
  };
  const auto& [first, second] = language::parts<2>(node);
  if (node.op == Op::in) {
    if (!entity(first) || !entity(second) || entity(first) == entity(second)) return std::nullopt;
    return Condition{entity(first), entity(second)};
  }
  bool is_constant = true;
  for_each_node(second,
                [&](const language::Node& part) { is_constant &= part.op <= Op::reference; });
  if (!is_constant) return std::nullopt;
  // The library itself writes the variables that have a colon.
  if (first.op == Op::variable && first.text().find(':') == std::string_view::npos)
    return Condition{.wanted = value(second)};
  if (first.op != Op::field || !entity(first.parts.front())) return std::nullopt;
  return Condition{entity(first.parts.front()), {}, first.field, value(second)};
}

}  // namespace

std::optional<Goal> simple_goal(const WorldModel& world, const fiction::Goal& goal) {
  Goal simple;
  for (const fiction::Condition& condition : goal.conditions) {
    std::optional<Condition> each = simplified(world, condition.node);
    if (!each) return std::nullopt;
    simple.push_back(*std::move(each));
  }
  return simple;
}

}  // namespace diorama::explorer
