#include "diorama/fiction.hpp"
#include "diorama/json.hpp"
#include "diorama/source_schema.hpp"
#include "diorama/starter.hpp"
#include "support.hpp"
#include "workshop.hpp"

namespace diorama::test {

TEST_CASE("the starter story can be won, but only with the key and the sandbag") {
  WorldModel world = must(open_memory(must(starter_story("A \"Title\""))));
  CHECK(world.story().title == "A \"Title\"");
  CHECK(world.story().id != must(read_info(must(starter_story()))).story.id);
  for (const Entity entity : must(world.entities())) CHECK(!world.key(entity).empty());
  const auto act = [&](std::string_view verb, const char* thing, const char* other = "") {
    must(play_turn(world, {verb, world.player(), world.by_key(thing), world.by_key(other)}));
  };
  const auto go = [&](const char* way) {
    must(play_turn(world, {.verb = verbs::go, .actor = world.player(), .word = way}));
  };
  act(verbs::open, "crate");
  act(verbs::take, "bronze-key");
  act(verbs::take, "sandbag");
  go("north");
  act(verbs::open, "stone-door");
  go("east");
  CHECK(world.location(world.player()) == world.by_key("steps"));
  act(verbs::unlock, "stone-door", "bronze-key");
  act(verbs::open, "stone-door");
  go("east");
  act(verbs::take, "idol");
  go("west");
  CHECK(world.location(world.player()) == world.by_key("shrine"));
  act(verbs::put_on, "sandbag", "pedestal");
  CHECK_FALSE(has_ended(world));
  go("west");
  CHECK(must(ending(world)).value_or(Ending{}).won);
}

TEST_CASE("a starter story never takes a file's place") {
  const ScratchFolder folder;
  const std::string path = folder.file("story.world.json");
  must(write_starter_story(path));
  const std::string first = must(read_file(path));
  CHECK(code_of(write_starter_story(path)) == "conflict");
  CHECK(must(read_file(path)) == first);
}

TEST_CASE("the JSON Schema has a story's own traits, and every member of its source") {
  const WorldModel world = must(open_memory(R"({"diorama": 1, "entities": [], "traits": {
    "light": {"fields": {"watts": {"type": "int", "min": 5, "default": 5}}}}})"));
  const Value schema = json(must(source_schema(world.registry())));
  const Value& traits = schema["definitions"]["traits"];
  const auto fields = [&](const char* trait) {
    const std::string_view pointer = traits["properties"][trait]["$ref"].as_string();
    return schema["definitions"][pointer.substr(pointer.rfind('/') + 1)]["properties"];
  };
  CHECK(fields("light")["watts"] == json(R"({"type": "integer", "minimum": 5, "default": 5})"));
  CHECK(fields("fiction:light")["lit"]["type"] == Value("boolean"));
  CHECK(traits["additionalProperties"] == Value(false));
  for (const std::string& text : {must(write_source(open_workshop())), must(starter_story())}) {
    const Value source = json(text);
    for (const Member& member : source.members()) CHECK(schema["properties"].find(member.name()));
  }
}

// validate_schema.py tries it with a validator.
TEST_CASE("the JSON Schema offers conditions and effects with their help") {
  const Value definitions = json(must(source_schema()))["definitions"];
  CHECK(definitions["condition"]["properties"]["worn"]["description"] ==
        Value("It is being worn."));
  CHECK(definitions["effect"]["properties"]["become"]["description"] ==
        Value("Makes it the player."));
  CHECK(definitions["prototype"]["properties"].find("rules"));
}

}  // namespace diorama::test
