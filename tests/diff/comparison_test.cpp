#include "diorama/comparison.hpp"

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
