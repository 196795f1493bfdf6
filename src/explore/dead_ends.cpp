#include "dead_ends.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "core/labels.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/json.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"
#include "fiction/predicates.hpp"

namespace diorama::explorer {
namespace {

using Written = Loader::Written;

// Null if there is none.
Value value_at(const WorldModel& world, const Written& part, std::string_view variable) {
  if (part.kind == Written::Kind::place) return world.location(part.entity);
  if (part.kind == Written::Kind::variable) return world.variable(variable);
  const Value* value = world.peek(part.entity, world.registry().fields()[part.index].key);
  return value != nullptr ? *value : Value();
}

std::string in_words(const WorldModel& world, const Value& value) {
  return value.as_entity() ? label(world, value.as_entity()) : must(to_json(world, value));
}

std::string of_place(const WorldModel& world, const Outlook& outlook, Entity thing, Entity actor) {
  const Entity place = world.location(thing);
  if (!place || !outlook.may_meet.contains(thing))
    return fmt::format("{} is gone, and nothing brings it back", label(world, thing));
  return fmt::format("{} is {} {}, and nothing puts it back", label(world, thing),
                     place == actor || world.has<Actor>(place) ? "with" : "in",
                     label(world, place));
}

}  // namespace

template <class Change>
std::optional<bool> DeadEnds::has_hope_after(const Change& change) {
  if (!budget_.has_time()) return std::nullopt;
  const std::size_t length = playground_.route().size();
  playground_.begin_edit();
  std::optional<bool> has_hope;
  if (accepted(guarded(change))) has_hope = !forecaster_->is_hopeless(playground_.world());
  playground_.go_back_to(length);
  return has_hope;
}

std::string DeadEnds::what_is_left_behind(const Outlook& before) {
  constexpr std::size_t kMostTried = 200;
  WorldModel& world = playground_.world();
  const Entity actor = playground_.game().actor(world);
  const std::optional<Outlook> after = forecaster_->outlook_of(world);
  std::size_t tried = 0;
  for (const Entity thing : must(world.entities())) {
    if (!after || !before.may_meet.contains(thing) || after->may_meet.contains(thing) ||
        !fiction::is_takeable(world, thing) || !room_of(world, thing) || ++tried > kMostTried) {
      continue;
    }
    if (has_hope_after([&] { must(world.move(thing, actor)); }) == true)
      return fmt::format("{} is left behind, and there is no way back to it", label(world, thing));
  }
  return fmt::format("there is no way back from {}", label(world, room_of(world, actor)));
}

// The cause is a change without which the rules would leave some hope.
std::string DeadEnds::reason_for(const Route& route) {
  WorldModel& world = playground_.world();
  const std::optional<Outlook> after = forecaster_->outlook_of(world);
  if (!after || after->may_win) return {};
  std::vector<Written> parts;
  must(Loader::written(world, parts));
  std::erase_if(parts, [](const Written& part) { return part.kind == Written::Kind::trait; });
  std::vector<std::string> names;
  std::vector<Value> earlier;
  for (const Written& part : parts) names.emplace_back(part.variable);
  playground_.go_back_to(route.size() - 1);
  const std::optional<Outlook> before = forecaster_->outlook_of(world);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    earlier.push_back(value_at(world, parts[i], names[i]));
  }
  playground_.go_to(route);
  const Entity actor = playground_.game().actor(world);
  std::vector<Entity> removed;
  for (std::size_t i = 0; before && i < parts.size(); ++i) {
    const Written& part = parts[i];
    const Value now = value_at(world, part, names[i]);
    if (part.kind == Written::Kind::place && !world.exists(part.entity))
      removed.push_back(part.entity);
    if (now == earlier[i]) continue;
    if (part.kind == Written::Kind::place) {
      if (has_hope_after([&] { must(world.move(part.entity, earlier[i].as_entity())); }) != true)
        continue;
      return fiction::is_or_encloses(world, part.entity, actor)
                 ? what_is_left_behind(*before)
                 : of_place(world, *after, part.entity, actor);
    }
    const bool is_variable = part.kind == Written::Kind::variable;
    const FieldInfo& field = world.registry().fields()[is_variable ? 0 : part.index];
    if (has_hope_after([&] {
          must(is_variable ? world.set_variable(names[i], earlier[i])
                           : world.set(part.entity, field.key, earlier[i]));
        }) != true)
      continue;
    if (is_variable && names[i].starts_with("clock:")) return "no timer is left that could help";
    const std::string subject =
        is_variable ? names[i]
                    : fmt::format("\"{}\" of {}", field.schema->name, label(world, part.entity));
    if (now.kind() >= Value::Kind::list)
      return fmt::format("{} has changed, and nothing changes it back", subject);
    return fmt::format("{} is {}, and nothing makes it {} again", subject, in_words(world, now),
                       in_words(world, earlier[i]));
  }
  playground_.go_back_to(route.size() - 1);
  for (const Entity thing : removed) {
    if (has_hope_after([&] { must(world.remove(thing)); }) == false)
      return label(world, thing) + " is gone, and nothing brings it back";
  }
  return {};
}

void DeadEnds::add(const Route& route) {
  playground_.go_to(std::span(route).first(route.size() - 1));
  const std::string words =
      playground_.game().describe(playground_.world(), route.back().move).words;
  playground_.play(route.back());
  DeadEnd dead_end{.ending = must(ending(playground_.world()))};
  if (!dead_end.ending && forecaster_ != nullptr) dead_end.reason = reason_for(route);
  const std::string cause = !dead_end.ending
                                ? dead_end.reason.empty() ? "move " + words : dead_end.reason
                            : dead_end.ending->name.empty() ? "ending by " + words
                                                            : "ending as " + dead_end.ending->name;
  if (!causes_.insert(cause).second) return;
  dead_end.moves = playground_.describe(route);
  found_.push_back(std::move(dead_end));
}

// A host's game may go on after an ending.
bool DeadEnds::is_lost() {
  WorldModel& world = playground_.world();
  if (playground_.is_won()) return false;
  if (!has_ended(world)) return forecaster_ != nullptr && forecaster_->is_hopeless(world);
  std::vector<Choice> choices;
  playground_.game().list(world, choices);
  return choices.empty();
}

std::vector<Route> DeadEnds::losses_beside(const Route& solution) {
  std::vector<Route> losses;
  std::set<std::pair<MoveId, std::uint16_t>> losing;
  std::vector<Choice> choices;
  for (std::size_t at = 0; at < solution.size(); ++at) {
    const std::span<const Step> way_here = std::span(solution).first(at);
    playground_.go_to(way_here);
    choices.clear();
    playground_.game().list(playground_.world(), choices);
    std::set<std::uint64_t> outcomes;
    for (const Choice& choice : choices) {
      if (!budget_.has_time()) return losses;
      if (choice.move == solution[at].move) continue;
      playground_.go_to(way_here);
      playground_.play({choice.move});
      ++budget_.transitions;
      const std::pair loss{choice.move, playground_.ending()};
      if (losing.contains(loss) || !outcomes.insert(playground_.world().hash()).second ||
          !is_lost())
        continue;
      losing.insert(loss);
      losses.push_back(playground_.route());
    }
  }
  return losses;
}

std::vector<DeadEnd> DeadEnds::take() && {
  std::ranges::stable_sort(found_, {}, [](const DeadEnd& each) {
    return std::pair(each.ending.has_value(), each.moves.size());
  });
  return std::move(found_);
}

}  // namespace diorama::explorer
