#include "diorama/comparison.hpp"

#include "diorama/diff.hpp"
#include "diorama/fiction.hpp"
#include "diorama/json.hpp"
#include "support.hpp"
#include "workshop.hpp"

namespace diorama::test {

TEST_CASE("stories are compared in words, without IDs") {
  const WorldModel before = must(open_memory(R"({"diorama": 1, "edition": 1, "entities": [
    {"name": "Hall", "traits": {"room": {}}, "contents": [
      {"key": "red", "name": "ball"}, {"key": "blue", "name": "ball"}, {"type": "item"}]}]})"));
  const WorldModel after = must(open_memory(R"({"diorama": 1, "edition": 2,
    "traits": {"cursed": {}}, "entities": [
    {"name": "Hall", "traits": {"room": {"dark": true}}, "contents": [{"key": "red", "name": "ball"}]},
    {"name": "Shed", "type": "room", "contents": [{"key": "blue", "name": "ball"}]}]})"));
  std::string words;
  for (const Difference& each : must(compare_stories(before, after))) words += each.text + '\n';
  CHECK(words ==
        "the edition changed from \"1\" to \"2\"\n"
        "the trait \"cursed\" was added\n"
        "Shed was created, of type room\n"
        "Hall: room.dark changed from false to true\n"
        "ball (key blue) moved from Hall to Shed\n"
        "an unnamed item was removed\n");
  CHECK(must(compare_stories(after, after)).empty());
}

TEST_CASE("a comparison follows what is declared under renamed") {
  const WorldModel before = must(open_memory(R"({"diorama": 1, "state": {"turns": 3},
    "goal": [{"entity": "lamp", "nowhere": true}],
    "rules": [{"id": "count", "after": "take", "thing": "lamp", "then": [{"add": 1, "variable": "turns"}]},
              {"id": "tell", "after": "drop", "say": "lamp"}],
    "traits": {"cursed": {"fields": {"power": "int", "age": "int",
                                     "kind": {"type": "enum", "values": ["mild", "dire"]}}}},
    "prototypes": {"torch": {}},
    "entities": [{"key": "lamp", "name": "lamp", "proto": "torch",
                  "traits": {"cursed": {"power": 2, "age": 1, "kind": "dire"}}}]})"));
  const WorldModel after = must(open_memory(R"({"diorama": 1, "state": {"moves": 3},
    "goal": [{"entity": "lantern", "nowhere": true}],
    "rules": [{"id": "count", "after": "take", "thing": "lantern", "then": [{"add": 1, "variable": "moves"}]},
              {"id": "tell", "after": "drop", "say": "lantern"}],
    "renamed": {"keys": {"lamp": "lantern"}, "traits": {"cursed": "hexed"},
                "fields": {"hexed": {"power": "might"}}, "values": {"hexed": {"kind": {"dire": "grim"}}},
                "variables": {"turns": "moves"}, "prototypes": {"torch": "brand"}},
    "traits": {"hexed": {"fields": {"might": "int", "age": "int",
                                    "kind": {"type": "enum", "values": ["mild", "grim"]}}}},
    "prototypes": {"brand": {}},
    "entities": [{"key": "lantern", "name": "lantern", "proto": "brand",
                  "traits": {"hexed": {"might": 2, "age": 9, "kind": "grim"}}}]})"));
  std::string words;
  for (const Difference& each : must(compare_stories(before, after))) words += each.text + '\n';
  CHECK(words ==
        "the trait \"cursed\" was renamed to \"hexed\"\n"
        "the prototype \"torch\" was renamed to \"brand\"\n"
        "the field \"power\" of \"hexed\" was renamed to \"might\"\n"
        "the value \"dire\" of \"hexed.kind\" was renamed to \"grim\"\n"
        "the variable \"turns\" was renamed to \"moves\"\n"
        "the rule \"tell\" changed in \"say\"\n"
        "lantern: name changed from \"lamp\" to \"lantern\"\n"
        "lantern: key changed from \"lamp\" to \"lantern\"\n"
        "lantern: hexed.age changed from 1 to 9\n");
  for (const Change& change : must(diff(before, after)))
    CHECK((change.kind != Change::Kind::created && change.kind != Change::Kind::removed));
}

TEST_CASE("verbs and rules are compared one by one") {
  const WorldModel before = must(open_memory(R"({"diorama": 1, "entities": [],
    "packs": ["fiction", {"pack": "bells", "rules": [{"id": "ring", "at_start": true}]}],
    "verbs": {"pull": {"thing": "seen"}, "sing": {}, "wear": false},
    "prototypes": {"bomb": {"rules": [{"id": "bang", "after": "drop"}]}},
    "rules": [{"id": "a", "after": "take"}, {"id": "old", "after": "take"},
              {"id": "b", "after": "take", "say": "Got it."}]})"));
  const WorldModel after = must(open_memory(R"({"diorama": 1, "entities": [],
    "packs": ["fiction", {"pack": "bells", "verbs": {"toll": {}}}],
    "verbs": {"eat": false, "sing": {}, "pull": {"thing": "held"}},
    "prototypes": {"bomb": {"rules": [{"id": "bang", "after": "take"}]},
                   "dud": {"rules": [{"id": "fizz", "after": "drop"}]}},
    "rules": [{"id": "new", "after": "take"}, {"id": "b", "after": "take", "once": true},
              {"after": "take", "id": "a"}]})"));
  std::string words;
  for (const Difference& each : must(compare_stories(before, after))) words += each.text + '\n';
  CHECK(words == R"(the prototype "dud" was added
the verb "pull" changed in "thing"
the verb "wear" is no longer switched off
the verb "eat" was switched off
the verb "toll" of the pack "bells" was added
the rule "b" changed in "once", "say"
the rule "old" was removed
the rule "new" was added
the order of the rules changed: "b" now comes before "a"
the rule "ring" of the pack "bells" was removed
the rule "bang" of the prototype "bomb" changed in "after"
)");
}

TEST_CASE("a story's first rule is a difference") {
  const WorldModel ruled = must(
      open_memory(R"({"diorama": 1, "entities": [], "rules": [{"id": "a", "at_start": true}]})"));
  const std::vector<Difference> found =
      must(compare_stories(must(open_memory(R"({"diorama": 1, "entities": []})")), ruled));
  REQUIRE(found.size() == 1);
  CHECK(found[0].text == "the rule \"a\" was added");
  const WorldModel renamed = must(
      open_memory(R"({"diorama": 1, "entities": [], "rules": [{"id": "b", "at_start": true}]})"));
  const std::vector<Change> changes = must(diff(ruled, renamed));
  CHECK((changes.size() == 1 && changes[0].kind == Change::Kind::definitions));
}

TEST_CASE("an entity with a new type is still itself") {
  const auto story = [](const std::string& type) {
    return must(open_memory(R"({"diorama": 1, "entities": [{"key": "crate", "type": ")" + type +
                            R"(", "contents": [{"name": "pin"}]}, {"name": "jar", "type": ")" +
                            type + R"("}]})"));
  };
  std::string words;
  for (const Difference& each : must(compare_stories(story("container"), story("item"))))
    words += each.text + '\n';
  CHECK(words ==
        "crate: type changed from \"container\" to \"item\"\n"
        "jar: type changed from \"container\" to \"item\"\n");
}

}  // namespace diorama::test
