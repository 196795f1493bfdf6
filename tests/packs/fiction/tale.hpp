#pragma once

#include <fmt/format.h>

#include "content.hpp"
#include "diorama/fiction.hpp"

namespace diorama::test {

/// A small house, with a test's own members added to its source on the first line.
struct Tale {
  static std::string source(std::string_view members) {
    return "{" + std::string(members) + (members.empty() ? "" : ",") + R"(
      "diorama": 1, "story": "tale", "player": "you",
      "state": {"n": 2, "m": 5, "text": "hi", "pet": {"$entity": "cat"}, "unset": null},
      "traits": {"cell": {"fields": {
        "power": {"type": "int", "default": 3, "min": 0, "max": 9}, "glow": "float",
        "owner": "entity", "marks": {"type": "list", "of": "int"},
        "label": {"type": "record", "fields": {"text": "string", "size": "int"}}}}},
      "entities": [
        {"key": "hall", "name": "Hall", "traits": {"room": {"exits": {
           "north": {"to": "crypt", "door": "gate"}, "east": {"to": "yard"}}}}, "contents": [
          {"key": "you", "name": "you", "traits": {"actor": {}}, "contents": [
            {"name": "hat", "traits": {"wearable": {"worn": true}}}]},
          {"name": "cat", "traits": {"actor": {}}},
          {"name": "lamp", "tags": ["brass"], "traits": {"cell": {"owner": "cat"}}},
          {"name": "coin", "tags": ["brass"]},
          {"name": "jar", "traits": {"container": {"transparent": true}, "openable": {}},
           "contents": [{"name": "water"}]}]},
        {"key": "crypt", "name": "Crypt", "traits": {"room": {"dark": true}},
         "contents": [{"name": "idol"}]},
        {"key": "yard", "name": "Yard", "traits": {"room": {"exits": {"west": {"to": "hall"}}}}},
        {"name": "gate", "traits": {"door": {}, "openable": {"open": true}}},
        {"name": "ghost"},
        {"name": "dusk", "traits": {"scene": {}}}]})";
  }

  explicit Tale(std::string_view members = {}) : world(must(open_memory(source(members)))) {}
  static Tale with_rules(std::string_view rules) {
    return Tale("\"rules\": [" + std::string(rules) + "]");
  }

  Entity operator[](std::string_view name) const { return must(world.find(name)); }
  [[nodiscard]] std::string_view where(std::string_view thing) const {
    return world.name(world.location((*this)[thing]));
  }
  [[nodiscard]] std::string variable(std::string_view name) const {
    return must(to_json(world, world.variable(name)));
  }

  /// With no action, it waits.
  Result<Turn> turn(std::string_view action = {}, const Luck& luck = {}) {
    return play_turn(world, action.empty() ? Action() : must(parse_action(world, action)), luck);
  }
  /// A turn in short: the rules that fired, 'what was said', !chances, and then (a refusal),
  /// <a failure> and [an ending]. Or else the error's message.
  std::string play(std::string_view action = {}, const Luck& luck = {}) {
    const Result<Turn> played = turn(action, luck);
    return played ? told(*played) : message_of(played);
  }
  static std::string told(const Turn& turn) {
    std::string text;
    for (const TurnEvent& event : turn.events) {
      text += event.kind == TurnEvent::Kind::rule  ? fmt::format(" {}", event.rule.as_string())
              : event.kind == TurnEvent::Kind::say ? fmt::format(" '{}'", event.text.as_string())
                                                   : fmt::format(" !{}", event.text.as_string());
    }
    if (turn.verdict.refused()) text += fmt::format(" ({})", turn.verdict.reason());
    if (!turn.failed.empty()) text += fmt::format(" <{}>", turn.failed);
    for (const TickFailure& failure : turn.failures) text += fmt::format(" <{}>", failure.name);
    if (turn.ending)
      text += fmt::format(" [{}:{}]", turn.ending->won ? "won" : "lost", turn.ending->name);
    return text.substr(text.empty() ? 0 : 1);
  }

  /// The player's possible actions with a verb.
  [[nodiscard]] std::string listed(std::string_view verb) const {
    std::string text;
    for (const Action& action : must(possible_actions(world, world.player()))) {
      if (action.verb == verb)
        text.append(text.empty() ? "" : "; ").append(must(format_action(world, action)));
    }
    return text;
  }

  WorldModel world;
};

}  // namespace diorama::test
