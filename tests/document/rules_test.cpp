#include <fmt/format.h>

#include "diorama/document.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

std::string story_with(std::string_view members) {
  return fmt::format("{{{},\n{}}}", members, R"("diorama": 1, "player": "you", "state": {"v": 0},
    "entities": [{"key": "hall", "traits": {"room": {}}, "contents": [
      {"key": "you", "traits": {"actor": {}}}, {"key": "box", "contents": [{"name": "hat"}]}]}])");
}

void check_opens(const Document& document) {
  CAPTURE(document.bytes());
  CHECK(message_of(open_memory(document.bytes())) == "ok");
}

void check_without_hat(std::string_view members, std::string_view left) {
  Document document = must(Document::open_memory(story_with(members)));
  check_opens(document);
  must(document.remove(must(document.find("hat"))));
  CHECK(document.bytes().substr(1, document.bytes().find(",\n\"diorama\"") - 1) == left);
  check_opens(document);
}

// An empty `left` means that the rule goes.
void check_rule(std::string_view members, std::string_view left) {
  check_without_hat(
      fmt::format(R"("rules": [{{"id": "r", {}}}])", members),
      left.empty() ? R"("rules": [])" : fmt::format(R"("rules": [{{"id": "r", {}}}])", left));
}

void check_effects(std::string_view effects, std::string_view left) {
  const auto rule = [](std::string_view then) {
    return fmt::format(R"("after": "take", "then": [{}, {{"say": "Done."}}])", then);
  };
  check_rule(rule(effects),
             left.empty() ? R"("after": "take", "then": [{"say": "Done."}])" : rule(left));
}

TEST_CASE("rules follow an entity's name, even if it spells a pronoun") {
  const auto members = [](std::string_view bare, std::string_view name) {
    return fmt::format(R"("goal": [{{"not": {{"any": [{{"entity": {0}, "worn": true}}]}}}}],
      "packs": ["fiction", {{"pack": "p", "rules": [{{"id": "a", "after": "take", "thing": {0}}}]}}],
      "prototypes": {{"imp": {{"rules": [{{"id": "b", "at_start": true, "then": {{"remove": {0}}}}}]}}}},
      "verbs": {{"wish": {{"say": "hat", "with": [{0}], "then": [{{"set": "hat", "variable": "v"}},
        {{"set": [{{"$entity": "{1}"}}, {{"room_of": {0}}}], "variable": "v"}}]}}}})",
                       bare, name);
  };
  Document document = must(Document::open_memory(story_with(members("\"hat\"", "hat"))));
  const Node hat = must(document.find("hat"));
  must(document.rename(hat, "cap"));
  CHECK_THAT(document.bytes(), Contains(members("\"cap\"", "cap")));
  must(document.rename(hat, "$thing"));
  CHECK_THAT(document.bytes(), Contains(members(R"({"$entity": "$thing"})", "$thing")));
  check_opens(document);
}

TEST_CASE("a rule goes when a removal leaves it no way to apply") {
  check_rule(R"("after": "take", "thing": ["hat", "box"])", R"("after": "take", "thing": ["box"])");
  check_rule(R"("after": "take", "thing": ["hat"])", "");
  check_rule(R"("after": "take", "room": {"room_of": "hat"})", "");
  check_rule(R"("each_turn": true, "if": [{"chance": 5}, {"entity": "hat", "in": "you"}])", "");
  check_rule(R"("each_turn": true, "if": {"variable": "v", "equals": {"$entity": "hat"}})", "");
  check_rule(R"("each_turn": true, "if": {"count": {"in": "hat"}, "above": 0})", "");
  check_rule(
      R"("each_turn": true, "if": {"any": [{"entity": "hat", "worn": true}, {"chance": 5}]})",
      R"("each_turn": true, "if": {"any": [{"chance": 5}]})");
  check_rule(
      R"("each_turn": true, "if": {"not": {"entity": "you", "with": "hat"}}, "say": "Cold.", "else": [])",
      R"("each_turn": true, "say": "Cold.")");
  check_rule(R"("each_turn": true, "if": [{"entity": "hat", "nowhere": true}, {"chance": 5}])",
             R"("each_turn": true, "if": [{"chance": 5}])");
  check_rule(
      R"("each_turn": true, "once": true, "if": {"entity": "hat", "lit": true}, "say": "A", "else": {"say": "B"})",
      R"("each_turn": true, "then": {"say": "B"})");
  check_rule(R"("instead": "take", "then": {"remove": "hat"})", R"("instead": "take")");
}

TEST_CASE("a timer that is started keeps a rule") {
  check_rule(R"("timer": "t", "if": {"entity": "hat", "in": "you"}, "then": {"end": "won"})", "");
  check_without_hat(
      R"("rules": [{"id": "a", "at_start": true, "then": {"start_timer": "t", "after": 1}},
    {"id": "b", "timer": "t", "if": {"entity": "hat", "in": "you"}, "then": {"end": "won"}}])",
      R"("rules": [{"id": "a", "at_start": true, "then": {"start_timer": "t", "after": 1}},
    {"id": "b", "timer": "t"}])");
}

TEST_CASE("an effect on what is removed goes, and another does without it") {
  check_effects(R"({"move": "box", "to": "hat"})", "");
  check_effects(R"({"for_each": {"in": "hall"}, "then": {"move": "$each", "to": "hat"}})", "");
  check_effects(R"({"set": true, "entity": "hat", "trait": "light", "field": "lit"})", "");
  check_effects(R"({"set": {"$entity": "hat"}, "variable": "v"})",
                R"({"set": null, "variable": "v"})");
  check_effects(R"({"say": "{1}{2}", "with": ["hat", "box"]})",
                R"({"say": "{1}{2}", "with": [null, "box"]})");
  check_effects(R"({"attach": "lockable", "entity": "box", "fields": {"keys": ["hat", "you"]}})",
                R"({"attach": "lockable", "entity": "box", "fields": {"keys": ["you"]}})");
  check_effects(R"({"perform": "wear", "thing": "hat", "else": {"say": "No."}})",
                R"({"say": "No."})");
}

TEST_CASE("the effects that a decided condition leaves take its place, with their comments") {
  check_without_hat(R"("verbs": {"bow": {"then": [
    // Manners.
    {"if": [{"entity": "hat", "worn": true}],
     "then": [{"say": "You doff it."}],
     "else": [
       // Bareheaded.
       {"say": "You bow."}, // low
       {"remove": "hat"},
       {"add": 1,
        "variable": "v"}]},
    {"say": "Done."}]}})",
                    R"("verbs": {"bow": {"then": [
    // Manners.
    // Bareheaded.
    {"say": "You bow."}, // low
    {"add": 1,
     "variable": "v"},
    {"say": "Done."}]}})");
}

TEST_CASE("a goal loses only what it says of a removed entity") {
  check_without_hat(
      R"("goal": [{"all": [{"entity": "hat", "in": "you"}, {"score": true, "above": 1}]},
    {"any": [{"entity": "hat", "worn": true}, {"entity": "box", "in": "you"}]}, {"not": {"entity": "hat", "lit": true}}])",
      R"("goal": [{"all": [{"score": true, "above": 1}]},
    {"any": [{"entity": "box", "in": "you"}]}])");
}

}  // namespace
}  // namespace diorama::test
