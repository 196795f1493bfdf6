#include <fmt/format.h>

#include "diorama/map_layout.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

WorldModel with_rules(std::string_view rules) {
  return must(
      open_memory(fmt::format(R"({{"diorama": 1, "player": "you", "rules": [{}], {}}})", rules, R"(
    "verbs": {"pray": {}}, "state": {"home": null}, "entities": [
    {"key": "hall", "traits": {"room": {"exits": {"east": {"to": "yard"}}}},
     "contents": [{"key": "you", "traits": {"actor": {}}}, {"key": "cat", "traits": {"actor": {}}},
                  {"key": "boat", "traits": {"container": {}, "enterable": {}}}]},
    {"key": "attic", "traits": {"room": {}}, "contents": [{"key": "bed"}]},
    {"key": "yard", "traits": {"room": {"exits": {"west": {"to": "hall"}}}}},
    {"key": "crypt", "traits": {"room": {}}}])")));
}

// Each link that a rule makes, as in "hall north crypt south".
std::string ways_of(std::string_view members) {
  const WorldModel world = with_rules(fmt::format(R"({{"id": "r", {}}})", members));
  const MapLayout map = must(lay_out_map(world));
  std::string text;
  for (const MapLink& link : map.links) {
    if (link.rule.empty()) continue;
    for (const MapEnd& end : {link.from, link.to.value_or(MapEnd())}) {
      text.append(world.key(map.rooms[end.room].entity)).append(" ");
      if (!end.direction.empty()) text += end.direction + ' ';
    }
    text.back() = ';';
  }
  return text;
}

}  // namespace

TEST_CASE("a map has the exits that rules make") {
  CHECK(ways_of(R"("at_start": true, "then": {"connect": "N", "room": "hall", "to": "crypt"})") ==
        "hall north crypt south;");
  CHECK(ways_of(R"("after": "pray", "room": ["hall", "yard"],
    "then": {"connect": "down", "room": "$room", "to": "crypt", "one_way": true})") ==
        "hall down crypt;yard down crypt;");
  CHECK(ways_of(R"("at_start": true,
    "then": {"set": "crypt", "entity": "hall", "trait": "room", "field": "exits/east/to"})") ==
        "hall east crypt;");
  CHECK(ways_of(R"("at_start": true,
    "then": {"set": {"U": {"to": "attic"}}, "entity": "hall", "trait": "room", "field": "exits"})") ==
        "hall up attic;");
  CHECK(ways_of(R"("at_start": true, "then": [{"connect": "east", "room": "hall", "to": "yard"},
    {"unblock": "east", "room": "hall"}, {"connect": "up", "room": "$room", "to": "attic"}])")
            .empty());
}

TEST_CASE("a map has the moves that rules make from one known room to another") {
  CHECK(ways_of(R"("instead": "go", "word": "s", "room": "yard",
    "then": {"move": "$actor", "to": "crypt"})") == "yard south crypt;");
  CHECK(ways_of(R"("after": "pray", "then": {"move": "boat", "to": "crypt"})") == "hall crypt;");
  CHECK(ways_of(R"("after": "go", "word": "east", "room": "yard",
    "then": [{"move": "you", "to": "crypt"}, {"move": "$player", "to": "bed"}])") ==
        "yard crypt;crypt attic;");
  CHECK(ways_of(R"("each_turn": true,
    "if": {"any": [{"entity": "you", "in": "hall"}, {"entity": "$room", "is": "yard"}]},
    "then": {"if": {"not": {"entity": "$player", "in": "yard"}},
             "else": {"move": "$player", "to": "crypt"}})") == "yard crypt;");
  for (
      const char* unknown :
      {R"("after": "pray", "then": {"move": "$player", "to": "crypt"})",
       R"("after": "pray", "room": "hall", "then": {"move": "you", "to": {"variable": "home"}})",
       R"("after": "pray", "room": "hall", "then": {"move": "cat", "to": "crypt"})",
       R"("after": "pray", "actor": "cat", "room": "hall", "then": {"move": "$actor", "to": "crypt"})",
       R"("each_turn": true, "if": {"entity": "you", "in": "hall"},
              "else": {"move": "you", "to": "crypt"})",
       R"("each_turn": true, "if": {"any": [{"entity": "you", "in": "hall"}, {"chance": 5}]},
              "then": {"move": "you", "to": "crypt"})"}) {
    CAPTURE(unknown);
    CHECK(ways_of(unknown).empty());
  }
}

TEST_CASE("a rule's way places its rooms, and is marked with its name as text") {
  const WorldModel world = with_rules(R"(
    {"id": "<lever>", "after": "pray", "then": {"connect": "north", "room": "yard", "to": "crypt"}},
    {"id": "dream", "after": "pray", "room": "hall", "then": {"move": "you", "to": "attic"}})");
  const MapLayout map = must(lay_out_map(world));
  const auto apart = [&](std::size_t a, std::size_t b) {
    return std::pair(map.rooms[b].column - map.rooms[a].column,
                     map.rooms[b].row - map.rooms[a].row);
  };
  CHECK(apart(2, 3) == std::pair(0, -1));
  CHECK(std::abs(apart(0, 1).first) + std::abs(apart(0, 1).second) == 1);
  const Value links = json(must(map_to_json(world)))["links"];
  REQUIRE(links.items().size() == 3);
  CHECK(links.items()[0].find("rule") == nullptr);
  CHECK(links.items()[1]["rule"] == Value("<lever>"));
  CHECK_THAT(must(map_to_svg(world)),
             Contains("link by-rule") && Contains(">&#60;lever&#62;</text>"));
  CHECK_THAT(must(map_to_svg(with_rules(""))), !Contains("rule"));
}

}  // namespace diorama::test
