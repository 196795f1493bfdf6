#include "content.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kArmoury = R"(
  "traits": {
    "blade": {"protocols": ["damageable"], "fields": {"edge": "int", "weight": "int",
      "runes": {"type": "list", "of": {"type": "list", "of": "string"}},
      "sheath": "proto", "owner": "entity"}},
    "pane": {"protocols": ["damageable"]}},
  "prototypes": {
    "keep:obj:blade": {"name": "blade", "type": "item", "tags": ["metal"],
                       "traits": {"blade": {"edge": 1, "weight": 4, "runes": [["fe"]]}}},
    "keep:obj:sword": {"extends": "keep:obj:blade", "name": "sword", "tags": ["long"],
                       "traits": {"blade": {"edge": 3, "sheath": "keep:obj:sheath"}}},
    "keep:obj:sheath": {"name": "sheath"},
    "keep:room:hall": {"name": "Hall", "type": "room", "traits": {"room": {}}}},
  "entities": [])";

void sharpen_prototype(WorldModel& world) {
  must(world.define(must(parse_prototype("keep:obj:sword", R"(
    {"extends": "keep:obj:blade", "traits": {"blade": {"edge": 5, "weight": 6}, "pane": {}}})"))));
}

Field blade_field(const WorldModel& world, std::string_view name) {
  return must(world.registry().field("blade", name));
}

}  // namespace

TEST_CASE("a spawn reads what its prototype inherits, and owns nothing") {
  WorldModel world = world_of(kArmoury);
  const Entity sword = must(world.spawn("keep:obj:sword"));
  CHECK(shown(world, sword, "blade") ==
        R"({"edge":3,"weight":4,"runes":[["fe"]],"sheath":"keep:obj:sheath","owner":null})");
  CHECK((world.name(sword) == "sword" && world.type(sword) == "item"));
  CHECK((world.has_tag(sword, "metal") && world.has_tag(sword, "long")));
  CHECK(must(world.overrides(sword)).empty());

  WorldModel other = must(WorldModel::make(must(world.options())));
  const Field runes = blade_field(world, "runes");
  CHECK(other.peek(must(other.spawn("keep:obj:sword")), runes) == world.peek(sword, runes));
}

TEST_CASE("a write inside a nested list reaches neither the prototype nor a sibling") {
  WorldModel world = world_of(kArmoury);
  const Entity written = must(world.spawn("keep:obj:sword"));
  const Entity sibling = must(world.spawn("keep:obj:sword"));
  must(world.set(written, "blade", "runes/0/-", "ur"));
  CHECK(shown(world, written, "blade", "runes") == R"([["fe","ur"]])");
  for (const Entity other :
       {sibling, must(world.spawn("keep:obj:sword")), must(world.spawn("keep:obj:blade"))}) {
    CHECK(shown(world, other, "blade", "runes") == R"([["fe"]])");
  }
}

TEST_CASE("a bad prototype is refused by name, and changes nothing") {
  const auto [ref, text, code, part] =
      GENERATE(table<const char*, const char*, const char*, const char*>({
          {"keep:obj:blade", R"({"extends": "keep:obj:sword"})", "cycle",
           R"("keep:obj:blade" extends "keep:obj:sword" extends "keep:obj:blade")"},
          {"a", R"({"extends": "a"})", "cycle", R"("a" extends "a")"},
          {"a", R"({"extends": "b"})", "not_found", R"("a" extends "b")"},
          {"a", R"({"traits": {"blade": {"sheath": "nothing"}}})", "not_found", "nothing"},
          {"a", R"({"traits": {"blade": {"owner": "i01"}}})", "invalid_value", "owner"},
      }));
  WorldModel world = world_of(kArmoury);
  const Registry* before = &world.registry();
  const Result<> outcome = world.define(must(parse_prototype(ref, text)));
  CHECK(code_of(outcome) == code);
  CHECK_THAT(message_of(outcome), Contains(part));
  CHECK(&world.registry() == before);
}

TEST_CASE("overrides are listed, saved alone, reset and undone") {
  WorldModel world = world_of(kArmoury);
  const Field edge = blade_field(world, "edge");
  const Entity sword =
      must(world.create({.proto = "keep:obj:sword", .traits = json(R"({"blade": {"edge": 9}})")}));
  CHECK(must(world.overrides(sword)) == std::vector{edge});
  CHECK_THAT(must(write_save(world)),
             Contains(R"({"id":"i01","proto":"keep:obj:sword","traits":{"blade":{"edge":9}}})"));
  const WorldModel opened = saved_and_opened(world);
  CHECK(opened.hash() == world.hash());
  CHECK(must(opened.overrides(the(opened, "i01"))) == std::vector{blade_field(opened, "edge")});

  must(world.checkpoint());
  must(world.reset(sword, edge));
  CHECK((must(world.get(sword, edge)) == 3 && must(world.overrides(sword)).empty()));
  must(world.undo());
  CHECK((must(world.get(sword, edge)) == 9 && must(world.overrides(sword)).size() == 1));
}

TEST_CASE("a room's prototype has one instance at a time") {
  WorldModel world = world_of(kArmoury);
  const Entity hall = must(world.spawn("keep:room:hall"));
  CHECK(world.instance_of("keep:room:hall") == hall);
  CHECK(code_of(world.spawn("keep:room:hall")) == "conflict");
  must(world.remove(hall));
  CHECK(!world.instance_of("keep:room:hall"));
  CHECK(code_of(world.spawn("keep:room:hall")) == "ok");
}

TEST_CASE("an instance keeps its version, across a save too, until it is refreshed") {
  WorldModel world = world_of(kArmoury);
  must(world.set(must(world.spawn("keep:obj:sword")), "blade", "weight", 2));
  sharpen_prototype(world);
  if (GENERATE(false, true)) world = saved_and_opened(world);
  const Entity old = the(world, "i01");
  CHECK(shown(world, old, "blade", "edge") == "3");
  CHECK(shown(world, must(world.spawn("keep:obj:sword")), "blade", "edge") == "5");

  const std::uint64_t before = world.hash();
  must(world.checkpoint());
  CHECK(must(world.refresh()) == 1);
  CHECK(shown(world, old, "blade", "edge") + shown(world, old, "blade", "weight") == "52");
  CHECK(world.has(old, "pane"));
  CHECK(must(world.refresh(old)) == 0);
  must(world.undo());
  CHECK((world.hash() == before && !world.has(old, "pane")));
  must(world.verify());
}

TEST_CASE("undo takes back a new version and its spawns") {
  WorldModel world = world_of(kArmoury);
  must(world.checkpoint());
  sharpen_prototype(world);
  const Entity sharp = must(world.spawn("keep:obj:sword"));
  must(world.undo());
  CHECK(!world.exists(sharp));
  WorldModel fork = must(world.fork());
  CHECK(shown(fork, must(fork.spawn("keep:obj:sword")), "blade", "edge") == "3");
  must(world.redo());
  CHECK(shown(world, sharp, "blade", "edge") == "5");
}

TEST_CASE("a protocol finds entities, and names the trait that provides it") {
  WorldModel world = world_of(kArmoury);
  const Entity sword = must(world.spawn("keep:obj:sword"));
  const Entity sheath = must(world.spawn("keep:obj:sheath"));
  const Entity window = must(world.create({.name = "window", .traits = json(R"({"pane": {}})")}));
  CHECK(must(world.query({.providing = {"damageable"}})) == std::vector{sword, window});
  CHECK(must(world.query({.providing = {"damageable", "edible"}})).empty());
  CHECK(world.provider(window, "damageable") == world.registry().find_trait("pane"));
  CHECK(!world.provider(sheath, "damageable"));
}

}  // namespace diorama::test
