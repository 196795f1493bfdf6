#include "diorama/json.hpp"
#include "manor.hpp"

// What play defined, and what it wrote where no schema lists the names.

namespace diorama::test {

TEST_CASE("of many packs that play installed, only the definition that clashes is left out") {
  WorldModel game = manor();
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const std::string name(3, letter);
    must(game.install({.name = name, .types = {{name, letter}}, .traits = {{.name = name}}}));
  }
  WorldModel world = manor();
  must(world.define(TypeDef{"mmm", 'x'}));
  const RestoreReport report = must(restore_memory(world, must(write_progress(game))));
  REQUIRE(report.notes.size() == 1);
  CHECK_THAT(report.notes.front().message, StartsWith(R"(the type "mmm")"));
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const std::string name(3, letter);
    CHECK(world.registry().find_trait(name));
    CHECK(world.registry().prefix(name) == (letter == 'm' ? 'x' : letter));
  }
}

TEST_CASE("a pack that play installed is restored without the pack of code that it needs") {
  WorldModel game = manor();
  must(game.install({.name = "code"}));
  must(game.install({.name = "data", .dependencies = {"code"}, .traits = {{.name = "wet"}}}));
  must(game.attach(game.player(), "wet"));
  WorldModel world = manor();
  CHECK(must(restore_memory(world, must(write_progress(game)))).notes.empty());
  CHECK(world.has(world.player(), "wet"));
}

TEST_CASE("an open trait's extra fields are restored together, beside an edition's own") {
  const auto edition = [](const std::string& extras) {
    return must(open_memory(R"({"diorama": 1, "story": "s", "traits": {"t": {"open": true}},
        "entities": [{"key": "top", "traits": {"t": {)" +
                            extras + "}}}]}"));
  };
  WorldModel game = edition(R"("gone": 1, "changed": 1, "kept": 1)");
  must(game.attach(game.by_key("top"), "t", json(R"({"changed": 2, "kept": 1, "added": 2})")));
  WorldModel world = edition(R"("gone": 1, "changed": 1, "kept": 3, "new": 3)");
  CHECK(must(restore_memory(world, must(write_progress(game)))).notes.empty());
  const TraitInfo& trait = *world.registry().info(world.registry().find_trait("t"));
  CHECK(*world.peek(world.by_key("top"), trait.extras) ==
        json(R"({"changed": 2, "kept": 3, "added": 2, "new": 3})"));
}

}  // namespace diorama::test
