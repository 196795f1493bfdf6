#include "fiction/goal.hpp"

#include <algorithm>

#include "audit.hpp"
#include "diorama/fiction/turns.hpp"
#include "fail.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/language/reading.hpp"
#include "prepared.hpp"

namespace diorama {
namespace fiction {
namespace {

template <class Body>
void about_condition(std::size_t position, const Body& body) {
  if (const Result<> outcome = guarded(body); !outcome) {
    fail(outcome.error().code(), "goal, condition {}: {}", position + 1, outcome.error().message());
  }
}

std::shared_ptr<const Goal> read_goal(const WorldModel& world, const Value& json) {
  if (!json.is_null() && json.items().empty())
    fail(ErrorCode::invalid_value, "\"goal\" must be a list of one or more conditions");
  const auto goal = std::make_shared<Goal>(Goal{json});
  for (const Value& item : json.items()) {
    about_condition(goal->conditions.size(),
                    [&] { goal->conditions.push_back(read_condition(world, item)); });
  }
  return goal;
}

}  // namespace

bool Condition::holds(const WorldModel& world) const {
  return language::holds(node, {world, {.actor = world.player()}});
}

Value Condition::value_of(const WorldModel& world, const language::Node& part) {
  return language::value_of(part, {world, {.actor = world.player()}});
}

Condition read_condition(const WorldModel& world, const Value& json) {
  language::Notes notes;
  Condition condition{json, language::read_condition(world.registry(), json, notes)};
  if (!notes.problems.empty())
    throw Error(notes.problems.front().code, notes.problems.front().message);
  for (const language::Mention& mention : notes.mentions) {
    check_against_world(world, mention);
    if (mention.kind == language::Mention::Kind::entity)
      condition.names.push_back({language::Op::reference, mention.text});
  }
  return condition;
}

bool Goal::is_met(const WorldModel& world) const {
  if (has_ended(world)) return world.variable(kEndingVariable)["won"].as_bool();
  return !conditions.empty() &&
         std::ranges::all_of(conditions, [&](const Condition& each) { return each.holds(world); });
}

std::shared_ptr<const Goal> goal_of(const WorldModel& world) {
  const Value& json = world.story().declarations["goal"];
  const Prepared* prepared = prepared_for(world.registry());
  if (prepared == nullptr) return read_goal(world, json);
  std::unique_lock lock(prepared->mutex);
  const std::shared_ptr<const Goal> last = prepared->goal;
  lock.unlock();
  // Another story may share the registry and the goal, but lack what it names.
  const auto names_something = [&](const Condition& condition) {
    return std::ranges::all_of(condition.names,
                               [&](const language::Node& name) { return is_named(world, name); });
  };
  if (last && last->json == json && std::ranges::all_of(last->conditions, names_something))
    return last;
  std::shared_ptr<const Goal> goal = read_goal(world, json);
  lock.lock();
  return prepared->goal = std::move(goal);
}

bool needs_host_rules(const WorldModel& world) {
  const Value& declared = world.story().declarations["host_rules"];
  if (!declared.is_null() && declared.kind() != Value::Kind::boolean)
    fail(ErrorCode::invalid_value, "\"host_rules\" must be true or false");
  return declared.as_bool();
}

}  // namespace fiction

Result<bool> goal_met(const WorldModel& world) {
  return guarded([&] { return fiction::goal_of(world)->is_met(world); });
}

}  // namespace diorama
