#include <algorithm>

#include "diorama/loader.hpp"
#include "diorama/text.hpp"
#include "random_play.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

using Entities = std::vector<Entity>;

TEST_CASE("IDs count in base 36 for each prefix, and overflow names the way out") {
  WorldModel world = must(new_world());
  must(world.define(TypeDef{"vessel", 'v'}));
  CHECK(world.id(must(world.create("", EntityType("vessel")))) == "v01");
  CHECK(world.id(must(world.create("", EntityType("idea")))) == "o01");
  CHECK(code_of(world.define(TypeDef{"room", 'x'})) == "conflict");
  Entity last;
  for (int i = 0; i < 1295; ++i) last = must(world.create("", types::room));
  CHECK(world.id(last) == "rzz");
  const auto overflow = world.create("one more", types::room);
  CHECK(code_of(overflow) == "id_overflow");
  CHECK(message_of(overflow).find(R"("ids": "wide")") != std::string::npos);
  world.widen_ids();
  CHECK(world.id(must(world.create("one more", types::room))) == "r100");
  CHECK_FALSE(world.by_id("r001"));
  CHECK_FALSE(world.by_id("R01"));
}

TEST_CASE("keys and IDs never collide") {
  WorldModel world = must(new_world());
  const Entity first = must(world.create({.name = "first", .key = "o02"}));
  const Entity second = must(world.create("second"));
  CHECK(world.id(second) == "o03");
  CHECK(must(world.find("o02")) == first);
  CHECK(code_of(world.set_key(second, "o01")) == "conflict");
  CHECK(code_of(world.set_key(second, "o02")) == "conflict");
}

TEST_CASE("a handle never means another entity") {
  WorldModel world = must(new_world());
  WorldModel other = must(new_world());
  const Entity foreign = must(other.create("theirs"));
  const Entity stale = must(world.create("ours"));
  must(world.remove(stale));
  must(world.create("in the same slot"));
  for (const Entity bad : {foreign, stale, Entity{}, Entity{~0ULL}}) {
    CHECK(code_of(world.rename(bad, "x")) == "not_found");
    CHECK(world.name(bad).empty());
    CHECK(world.contents(bad).empty());
  }
}

TEST_CASE("queries keep creation order once slots are reused") {
  WorldModel world = must(new_world({.ids = IdStyle::wide}));
  Entities kept;
  Entity passing = must(world.create(""));
  for (int i = 0; i < 9000; ++i) {
    must(world.remove(std::exchange(passing, must(world.create("")))));
    if (i % 1000 == 0) kept.push_back(must(world.create("kept", types::item)));
  }
  CHECK(must(world.query({.type = "item"})) == kept);
  must(world.verify());
}

TEST_CASE("the display name falls back in order, and lookups follow it") {
  WorldModel world = must(new_world());
  const Entity thing = must(world.create(""));
  const auto goes_by = [&](std::string_view name, std::string_view spelt) {
    return world.name(thing) == name && must(world.named(spelt)) == Entities{thing};
  };
  CHECK(goes_by("o01", "O01"));
  must(world.set_attribute(thing, "name", "Straße"));
  CHECK(goes_by("Straße", "STRASSE"));
  must(world.attach(thing, Identity{.name = "Café"}));
  CHECK(goes_by("Café", "CAFE\u0301"));
  must(world.rename(thing, "\ufb01le"));
  CHECK(goes_by("\ufb01le", "File"));
  CHECK(must(world.named("café")).empty());
  CHECK(must(world.named("o01")).empty());
  CHECK(code_of(world.rename(thing, "caf\xe9")) == "invalid_value");
}

TEST_CASE("folding puts marks in their canonical order, however long the run") {
  CHECK(fold("A\u0301\u0323 E\u0323\u0302") == "\u1ea1\u0301 \u1ec7");
  // Marks of one class keep their order, which changes the letter.
  CHECK(fold("u\u0308\u0301") == "\u01d8");
  CHECK(fold("u\u0301\u0308") == "\u00fa\u0308");
  CHECK(fold("\u00ad").empty());
  std::string above;
  std::string below;
  std::string ligatures;
  for (int i = 0; i < 50'000; ++i) {
    above += "\u0301";
    below += "\u0323";
    ligatures += "\ufdfa";
  }
  CHECK((fold("Q" + above + below + "Z") == "q" + below + above + "z"));
  CHECK(fold(ligatures).size() == 50'000 * fold("\ufdfa").size());
}

TEST_CASE("a miss suggests spellings, and an ambiguity says where each is") {
  WorldModel world = sample_story();
  must(world.create("brass lamp"));
  CHECK(message_of(world.find("chets")) == R"(nothing is named "chets"; did you mean "chest"?)");
  CHECK(message_of(world.find("lamp")) == R"(nothing is named "lamp"; did you mean "brass lamp"?)");
  CHECK(message_of(world.find("Torch")) ==
        R"(2 entities are named "Torch": torch (i01) in yourself (a01), )"
        R"(torch (i02) with the key "i04" in yourself (a01))");
}

TEST_CASE("create_with_id keeps the chosen ID as the key, and warns once") {
  std::vector<std::string> log;
  WorldModel world =
      must(new_world({.log = [&](std::string_view line) { log.emplace_back(line); }}));
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  const Entity kitchen = must(world.create_with_id("kitchen", "The Kitchen"));
  must(world.create_with_id("hall", "The Hall"));
  CHECK(code_of(world.create_with_id("hall", "Another")) == "conflict");
#pragma GCC diagnostic pop
  CHECK(world.by_key("kitchen") == kitchen);
  CHECK(world.id(kitchen) == "o01");
  CHECK(log.size() == 1);
}

TEST_CASE("a UUID is given once, on request, and is unique") {
  WorldModel world = sample_story();
  const Entity chest = must(world.find("chest"));
  CHECK(world.uuid(chest).empty());
  const std::string uuid(must(world.ensure_uuid(chest)));
  CHECK(must(world.ensure_uuid(chest)) == uuid);
  CHECK(world.by_uuid(uuid) == chest);
  CHECK(code_of(world.set(world.player(), intrinsic::uuid, uuid)) == "conflict");
  CHECK(code_of(world.set(world.player(), intrinsic::uuid, "not one")) == "invalid_value");
}

TEST_CASE("spilt contents take their holder's place, and the player is never removed") {
  WorldModel world = sample_story();
  const Entity hall = must(world.find("Hall"));
  const Entity chest = must(world.find("chest"));
  const Entity coin = must(world.create({.name = "coin", .parent = chest}));
  const Entity rug = must(world.create({.name = "rug", .parent = hall}));
  must(world.remove(chest, Removal::spill));
  CHECK(world.contents(hall).to_vector() == Entities{world.player(), coin, rug});
  CHECK(code_of(world.remove(hall)) == "invalid_value");
  must(world.remove(hall, Removal::spill));
  CHECK_FALSE(world.location(world.player()));
}

TEST_CASE("a clone's inner references lead to the copies, and its outer ones stay") {
  WorldModel world = sample_story();
  const Entity chest = must(world.find("chest"));
  const Entity coin = must(world.create({.name = "coin", .key = "coin", .parent = chest}));
  must(world.set(chest, "charm", "marks/-", coin));
  const Entity copy = must(world.clone(chest));
  CHECK_FALSE(world.location(copy));
  CHECK(must(world.get(copy, "charm", "marks/0")) == world.first_content(copy));
  CHECK(must(world.get(copy, "charm", "caster")) == world.player());
  CHECK(world.name(world.first_content(copy)) == "coin");
  CHECK(world.key(world.first_content(copy)).empty());
}

TEST_CASE("relations are one-way, and can be asked from both ends") {
  WorldModel world = sample_story();
  const Entity you = world.player();
  const Entity chest = must(world.find("chest"));
  must(world.relate(you, "owns", chest));
  must(world.relate(you, "owns", chest));
  CHECK(must(world.related(you, "owns")) == Entities{chest});
  CHECK(must(world.relating("owns", chest)) == Entities{you});
  CHECK(must(world.relating("fears", chest)).empty());
  CHECK(must(world.related(chest, "owns")).empty());
}

TEST_CASE("the generator is SplitMix64, and stays within its bounds") {
  WorldModel world = must(new_world());
  must(world.seed_random(1234567));
  // The first output of the reference implementation for this seed.
  CHECK(static_cast<std::uint64_t>(must(world.random(INT64_MIN, INT64_MAX))) ==
        6457827717110365317ULL + (1ULL << 63U));
  std::array<int, 3> counts{};
  for (int i = 0; i < 300; ++i)
    ++counts.at(static_cast<std::size_t>(must(world.random(-1, 1)) + 1));
  CHECK(std::ranges::min(counts) > 70);
  CHECK(code_of(world.random(2, 1)) == "invalid_value");
}

TEST_CASE("an ID with a very high number is found, and freed by undo") {
  WorldModel world = must(read_source(R"({"diorama": 1, "packs": [], "ids": "wide",
      "entities": [{"name": "far", "type": "item", "id": "izzzzz0"}]})"));
  CHECK(world.by_id("izzzzz0") == must(world.find("far")));
  must(world.checkpoint());
  CHECK(world.by_id("izzzzz1") == Entity{});
  const Entity next = must(world.create("next", types::item));
  CHECK(world.by_id("izzzzz1") == next);
  must(world.undo());
  CHECK(world.by_id("izzzzz1") == Entity{});
  must(world.verify());
}

TEST_CASE("the limits on entities and text name themselves") {
  WorldModel world = must(new_world({.limits = {.entities = 1, .text_bytes = 20}}));
  CHECK(message_of(world.create(std::string(21, 'x'))).find("text_bytes") != std::string::npos);
  must(world.create("one"));
  CHECK(message_of(world.create("two")) == "another entity would pass the limit entities (1)");
}

}  // namespace
}  // namespace diorama::test
