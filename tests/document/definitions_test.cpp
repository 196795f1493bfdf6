#include <algorithm>

#include "diorama/document.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

// Each <NAME> is a use of a definition. The same word without brackets must be left alone.
constexpr std::string_view kUses = R"({
  "diorama": 1, // cursed, power, torch
  "packs": ["fiction", "grid", {"pack": "bells", "dependencies": ["fiction"], "rules": [
    {"id": "ring", "after": "<tug>", "then": [{"set": 0, "variable": "<tugs>"},
      {"spawn": "<torch>", "to": null}, {"set": 1, "variable": "rung"}]}]}],
  "state": {"cursed": "torch", "power": {"due": 1}, "<tugs>": 0, "tug": null},
  "lasting": ["<tugs>"],
  "verbs": {"<tug>": {"thing": "seen", "say": "tug", "then": {"add": 1, "variable": "<tugs>"}},
            "eat": false},
  "rules": [
    {"id": "tug", "after": ["take", "<tug>"], "trait": "<cursed>", "room": "<den>",
     "if": [{"verb": "<tug>"}, {"not": {"entity": "$thing", "has": "<cursed>"}},
            {"count": {"has": "<cursed>"}, "above": {"variable": "<tugs>"}},
            {"entity": "$thing", "tagged": "cursed"}, {"variable": "tug", "equals": "tugs"}],
     "then": [
       {"attach": "<cursed>", "entity": "idol", "fields": {"<power>": {"variable": "power"},
        "drops": "<torch>", "<debts>": {"due": {"<due>": 1}}}},
       {"attach": "blessed", "entity": "idol", "fields": {"power": 1}},
       {"set": {"<due>": {"variable": "<tugs>"}}, "entity": "idol", "trait": "<cursed>",
        "field": "<debts>/due"},
       {"say": "{1}", "with": {"entity": "idol", "trait": "<cursed>", "field": "<power>"}},
       {"spawn": "<torch>", "to": "$room"}, {"detach": "<cursed>", "entity": "idol"},
       {"perform": "<tug>", "thing": "idol"}]}],
  "goal": [
    {"entity": "idol", "trait": "<cursed>", "field": "<power>", "equals": 2},
    {"entity": "idol", "trait": "<cursed>", "field": "<debts>/due/<due>", "equals": 2},
    {"entity": "idol", "trait": "<cursed>", "field": "<debts>/due", "equals": {"<due>": 2}},
    {"entity": "idol", "trait": "<cursed>", "field": "drops", "equals": "<torch>"},
    {"entity": "idol", "trait": "blessed", "field": "power", "equals": 0},
    {"any": [{"entity": "idol", "has": "<cursed>"}, {"variable": "<tugs>", "at_least": 1}]},
    {"entity": "idol", "in": "<den>"}],
  "renamed": {
    "traits": {"jinxed": "<cursed>"}, "prototypes": {"brand": "<torch>"},
    "variables": {"pulls": "<tugs>"},
    "fields": {"<cursed>": {"force": "<power>", "<debts>/late": "<due>"}},
    "values": {"<cursed>": {"<debts>/kind": {"torch": "power"}}}},
  "traits": {
    "<cursed>": {"open": true, "index": {"fields": ["<power>"]}, "fields": {
      "<power>": "int",
      "drops": {"type": "proto", "default": "<torch>"},
      "<debts>": {"type": "map", "default": {"due": {"<due>": 1}}, "of": {"type": "record", "fields": {
        "<due>": "int", "kind": {"type": "enum", "values": ["power"]},
        "to": {"type": "entity", "required": true, "unless": "<due>"}}}}}},
    "blessed": {"requires": ["<cursed>"], "fields": {"power": "int"}},
    "holy": {"excludes": ["<cursed>"]}},
  "prototypes": {
    "<torch>": {"name": "torch", "traits": {"<cursed>": {"<power>": 1}}},
    "flare": {"extends": "<torch>", "rules": [
      {"id": "spark", "after": "<tug>", "then": {"spawn": "<torch>", "to": "$room"}}]},
    "<den>": {"name": "Den of thieves", "traits": {"room": {}}}},
  "entities": [
    {"name": "Hall", "traits": {"room": {"exits": {"in": {"proto": "<den>"}, "up": {"to": "<den>"}}}},
     "contents": [
       {"name": "idol", "tags": ["cursed"], "traits": {"blessed": {"power": 3},
        "<cursed>": {"<power>": 5, "note": "torch", "<debts>": {"due": {"<due>": 4}}}}},
       {"proto": "<torch>", "traits": {"<cursed>": null}}]},
    {"proto": "<den>"},
    {"name": "Yard", "traits": {"layout": {"rows": ["tuv"], "floor": [], "legend": {
      "t": "<torch>", "u": [{"proto": "<torch>", "contents": ["<torch>"]}],
      "v": {"traits": {"<cursed>": {"<power>": 7, "drops": "<torch>"}}}}}}}
  ]
})";

std::string source_with(std::string_view old_name = {}, std::string_view new_name = {}) {
  std::string text(kUses);
  for (std::size_t at = 0; (at = text.find('<')) != std::string::npos;) {
    const std::string name = text.substr(at + 1, text.find('>', at) - at - 1);
    text.replace(at, name.size() + 2, name == old_name ? new_name : name);
  }
  return text;
}

TEST_CASE("a renamed definition takes its uses along, and nothing else") {
  Document document = must(Document::open_memory(source_with()));
  for (const Finding& finding : document.findings()) CHECK(finding.message.empty());
  const Node idol = must(document.find("idol"));
  for (const std::string_view path :
       {"traits/cursed", "traits/cursed/fields/power", "traits/cursed/fields/debts",
        "traits/cursed/fields/debts/of/fields/due", "prototypes/torch", "prototypes/den",
        "verbs/tug", "state/tugs"}) {
    CAPTURE(path);
    must(document.rename_definition(path, "other"));
    CHECK(document.bytes() == source_with(path.substr(path.rfind('/') + 1), "other"));
    CHECK(document.findings().empty());
    CHECK(must(document.find("idol")) == idol);
    must(document.undo());
    CHECK(document.bytes() == source_with());
  }
}

TEST_CASE("a rename that would change the story is refused") {
  Document document = must(Document::open_memory(source_with()));
  const auto rename = [&](std::string_view path, std::string_view name) {
    return code_of(document.rename_definition(path, name));
  };
  CHECK(rename("traits/cursed", "blessed") == "conflict");
  CHECK(rename("traits/cursed", "light") == "conflict");
  CHECK(rename("traits/cursed/fields/power", "drops") == "conflict");
  CHECK(rename("traits/cursed/fields/power", "note") == "conflict");
  CHECK(rename("prototypes/torch", "flare") == "conflict");
  CHECK(rename("prototypes/torch", "floor") == "conflict");
  CHECK(rename("traits/cursed", "") == "invalid_value");
  CHECK(rename("traits/cursed/fields/power", "a/b") == "invalid_value");
  CHECK(rename("traits/light", "glow") == "not_found");
  CHECK(rename("traits/cursed/fields/debts/of", "for") == "bad_request");
  CHECK(rename("traits/cursed/open", "shut") == "bad_request");
  CHECK(rename("state/power/due", "late") == "bad_request");
  CHECK(rename("rules/0", "pull") == "bad_request");
  CHECK(rename("prototypes/den", "$room") == "invalid_value");
  CHECK(rename("verbs/tug", "take") == "conflict");
  CHECK(rename("verbs/tug", " pull") == "invalid_value");
  CHECK(rename("verbs/eat", "dine") == "invalid_value");
  CHECK(rename("state/tugs", "tug") == "conflict");
  CHECK(rename("state/tugs", "rung") == "conflict");
  CHECK(rename("state/tugs", "clock:ticks") == "invalid_value");
  CHECK(document.bytes() == source_with());
}

TEST_CASE("a variable keeps the name by which a pack's file knows it") {
  const ScratchFolder folder;
  must(write_file(folder.file("bells.json"), R"({"diorama_pack": 1, "pack": "bells",
    "rules": [{"id": "ring", "each_turn": true, "then": {"add": 1, "variable": "rung"}}]})"));
  Document document = must(Document::open_memory(
      R"({"diorama": 1, "packs": ["fiction", "bells.json"], "state": {"rung": 0}, "entities": []})",
      {}, folder.file("story.json")));
  CHECK_THAT(message_of(document.rename_definition("state/rung", "peals")),
             Contains("is not written in this source"));
}

TEST_CASE("a prototype keeps the name that it defines for the mud pack") {
  Document document = must(Document::open_memory(R"({"diorama": 1, "packs": ["mud"], "entities": [],
    "prototypes": {"a:luck": {"traits": {"attribute_def": {}}}}})"));
  CHECK(code_of(document.rename_definition("prototypes/a:luck", "a:fate")) == "invalid_value");
  must(document.rename_definition("prototypes/a:luck", "b:luck"));
  CHECK(document.world()->registry().find_prototype("b:luck"));
}

TEST_CASE("a room's new ref does not take over a reference to a name") {
  Document document = must(Document::open_memory(R"({"diorama": 1, "player": "Ann",
    "prototypes": {"den": {"traits": {"room": {}}}},
    "entities": [{"proto": "den", "contents": [{"name": "Ann"}]}]})"));
  must(document.rename_definition("prototypes/den", "Ann"));
  CHECK(document.world()->name(document.world()->player()) == "Ann");
}

}  // namespace
}  // namespace diorama::test
