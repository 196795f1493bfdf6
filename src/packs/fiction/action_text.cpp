#include <algorithm>

#include "diorama/fiction/actions.hpp"
#include "diorama/text.hpp"
#include "exits.hpp"
#include "fail.hpp"
#include "verbs.hpp"

namespace diorama {
namespace {

// None of its characters means anything in an action, or in the line of a walkthrough.
bool is_plain_reference(std::string_view text) {
  return !text.empty() && trim(text) == text &&
         text.find_first_of(",()\"#\\\r\n") == std::string_view::npos;
}

// A key or a name outlasts an edition, but an ID can always be read back.
std::string_view stable_reference(const WorldModel& world, Entity entity) {
  fiction::require_entity(world, entity);
  if (is_plain_reference(world.key(entity))) return world.key(entity);
  const std::string_view name = world.name(entity);
  const bool finds_it = is_plain_reference(name) && !world.by_key(name) && !world.by_id(name) &&
                        must(world.named(name)).size() == 1;
  return finds_it ? name : world.id(entity);
}

}  // namespace

Result<std::string> format_action(const WorldModel& world, const Action& action) {
  return guarded([&] {
    std::string text =
        fmt::format("{}({}", action.verb.as_string(), stable_reference(world, action.actor));
    for (const Entity noun : {action.thing, action.other}) {
      if (noun) text.append(", ").append(stable_reference(world, noun));
    }
    text += ')';
    if (!action.word.is_null()) text.append(" ").append(action.word.as_string());
    return text;
  });
}

Result<Action> parse_action(const WorldModel& world, std::string_view text) {
  return guarded([&] {
    const auto malformed = [&] {
      fail(ErrorCode::bad_request, "an action is written like take(you, lamp) or go(you) north");
    };
    const std::size_t open = text.find('(');
    const std::size_t close = text.find(')');
    if (close == std::string_view::npos || close < open) malformed();
    const fiction::RulesPtr rules = fiction::rules_of(world);
    const fiction::Verb& verb =
        fiction::or_plain(rules.get()).index.require(trim(text.substr(0, open)));
    Action action{verb.name};
    std::size_t start = open + 1;
    for (Entity* entity : {&action.actor, &action.thing, &action.other}) {
      if (start > close) break;
      const std::size_t end = std::min(text.find(',', start), close);
      const std::string_view reference = trim(text.substr(start, end - start));
      if (reference.empty()) malformed();
      *entity = must(world.find(reference));
      start = end + 1;
    }
    if (start <= close) malformed();
    if (const std::string_view word = trim(text.substr(close + 1)); !word.empty()) {
      action.word = verb.travels ? fiction::stored_direction(word) : word;
    }
    return action;
  });
}

}  // namespace diorama
