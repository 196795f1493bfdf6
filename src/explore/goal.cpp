#include "explore/goal.hpp"

#include <algorithm>

#include "diorama/explore.hpp"
#include "diorama/json.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "json/writer.hpp"

namespace diorama {
namespace explorer {
namespace {

bool has_exactly(const Value& map, std::initializer_list<std::string_view> names) {
  return map.members().size() == names.size() &&
         std::ranges::all_of(names, [&](auto name) { return map.find(name) != nullptr; });
}

std::string_view text_member(const Value& declared, std::string_view name) {
  const std::string_view text = trim(declared[name].as_string());
  if (text.empty()) fail(ErrorCode::invalid_value, "\"{}\" must be a name", name);
  return text;
}

Entity entity_called(const WorldModel& world, std::string_view reference) {
  const Entity room = world.by_key(reference) ? Entity{} : world.instance_of(reference);
  return room ? room : must(world.find(reference));
}

// Declarations are kept as plain JSON, in which {"$entity": ...} is still a map.
Value with_entities(const WorldModel& world, const Value& plain) {
  JsonWriter json;
  json.value(plain);
  return must(parse_json(world, json.text()));
}

Condition read_place(const WorldModel& world, const Value& declared) {
  Condition place{entity_called(world, text_member(declared, "entity")),
                  entity_called(world, text_member(declared, "in"))};
  if (place.entity == place.holder) {
    fail(ErrorCode::invalid_value, "{} cannot be in itself", world.describe(place.entity));
  }
  return place;
}

Condition read_field(const WorldModel& world, const Value& declared) {
  const std::string_view trait = text_member(declared, "trait");
  const std::string_view path = text_member(declared, "field");
  const std::string_view field = path.substr(0, path.find('/'));
  Condition condition{.entity = entity_called(world, text_member(declared, "entity")),
                      .field = must(world.registry().field(trait, field)),
                      .path = std::string(path),
                      .wanted = with_entities(world, declared["equals"])};
  Value& wanted = condition.wanted;
  if (must(world.schema_at(trait, path))->type == FieldType::entity &&
      wanted.kind() == Value::Kind::string) {
    wanted = entity_called(world, wanted.as_string());
  }
  if (field == path) wanted = must(world.validate(condition.field, wanted));
  return condition;
}

bool is_number(const Value& value) noexcept {
  return value.kind() == Value::Kind::integer || value.kind() == Value::Kind::real;
}

}  // namespace

const Value& Condition::actual(const WorldModel& world) const {
  static const Value kNone;
  if (!field) return world.variable(path);
  const Value* value = world.peek(entity, field);
  if (value != nullptr && path.find('/') != std::string::npos) {
    value = world.peek(entity, world.registry().info(field)->trait, path).value_or(nullptr);
  }
  return value != nullptr ? *value : kNone;
}

bool Condition::holds(const WorldModel& world) const {
  if (holder) return world.encloses(holder, entity);
  const Value& value = actual(world);
  if (value.kind() == wanted.kind()) return value == wanted;
  return is_number(value) && is_number(wanted) && value.as_float() == wanted.as_float();
}

Condition read_condition(const WorldModel& world, const Value& declared) {
  if (has_exactly(declared, {"entity", "in"})) return read_place(world, declared);
  if (has_exactly(declared, {"entity", "trait", "field", "equals"})) {
    return read_field(world, declared);
  }
  if (has_exactly(declared, {"variable", "equals"})) {
    return {.path = std::string(text_member(declared, "variable")),
            .wanted = with_entities(world, declared["equals"])};
  }
  fail(ErrorCode::invalid_value,
       "a condition has \"entity\" and \"in\"; or \"entity\", \"trait\", "
       "\"field\" and \"equals\"; or \"variable\" and \"equals\"");
}

Goal declared_goal(const WorldModel& world) {
  const Value& declared = world.story().declarations["goal"];
  if (!declared.is_null() && declared.items().empty()) {
    fail(ErrorCode::invalid_value, "\"goal\" must be a list of one or more conditions");
  }
  Goal goal;
  for (const Value& item : declared.items()) {
    Result<Condition> condition = guarded([&] { return read_condition(world, item); });
    if (!condition) {
      fail(condition.error().code(), "goal, condition {}: {}", goal.size() + 1,
           condition.error().message());
    }
    goal.push_back(std::move(*condition));
  }
  return goal;
}

bool needs_host_rules(const WorldModel& world) {
  const Value& declared = world.story().declarations["host_rules"];
  if (!declared.is_null() && declared.kind() != Value::Kind::boolean) {
    fail(ErrorCode::invalid_value, "\"host_rules\" must be true or false");
  }
  return declared.as_bool();
}

bool all_hold(const WorldModel& world, const Goal& goal) {
  return std::ranges::all_of(goal, [&](const Condition& each) { return each.holds(world); });
}

}  // namespace explorer

Result<bool> goal_met(const WorldModel& world) {
  return guarded([&] {
    const explorer::Goal goal = explorer::declared_goal(world);
    return !goal.empty() && explorer::all_hold(world, goal);
  });
}

}  // namespace diorama
