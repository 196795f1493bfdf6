#include "diorama/loader.hpp"
#include "support.hpp"

// What a host gets that has changed no setting.

namespace diorama::test {

TEST_CASE("two texts are a name and a type") {
  WorldModel world = must(new_world());
  const Entity kitchen = must(world.create("Kitchen", "room"));
  CHECK(world.describe(kitchen) == "Kitchen (r01)");
  CHECK((world.type(kitchen) == "room" && world.key(kitchen).empty()));
}

TEST_CASE("what must throws is a standard exception") {
  const WorldModel world = must(new_world());
  CHECK_THROWS_AS(must(world.find("lamp")), std::exception);
  CHECK(std::string(world.find("lamp").error().what()) == R"(nothing is named "lamp")");
}

TEST_CASE("classic IDs count only the entities that exist") {
  WorldModel world = must(new_world());
  for (std::uint32_t i = 1; i < kClassicIds; ++i)
    must(world.remove(must(world.create("", "item"))));
  CHECK(world.id(must(world.create("", "item"))) == "izz");
  CHECK(world.id(must(world.create("", "item"))) == "i100");
  while (world.count() < kClassicIds) must(world.create("", "item"));
  CHECK(code_of(world.create("", "item")) == "id_overflow");
  CHECK(code_of(world.create("", "room")) == "ok");

  for (const std::string& file : {must(write_save(world)), must(write_source(world))}) {
    WorldModel again = must(open_memory(file));
    CHECK((again.hash() == world.hash() && again.id_style() == IdStyle::classic));
    CHECK(code_of(again.create("", "item")) == "id_overflow");
    must(again.remove(again.by_id("i100")));
    CHECK(again.id(must(again.create("", "item"))) == make_id('i', 2 * kClassicIds));
    must(again.verify());
  }
}

TEST_CASE("history is capped until the host says otherwise") {
  WorldModel world = must(new_world());
  const auto play = [&] {
    for (int turn = 0; turn < 100; ++turn) {
      must(world.checkpoint());
      must(world.set_variable("page", std::string(1'000'000, 'x')));
    }
  };
  play();
  CHECK(world.undo_depth() == 32);
  must(world.limit_history({}));
  play();
  CHECK(world.undo_depth() == 132);
}

TEST_CASE("the names of unset variables are reused, but not while undo or redo needs them") {
  WorldModel world = must(new_world());
  const auto churn = [&](std::string_view stem) {
    for (int i = 0; i < 5000; ++i) {
      must(world.set_variable(std::string(stem) + std::to_string(i), i));
      must(world.set_variable(std::string(stem) + std::to_string(i), {}));
    }
  };
  churn("before");
  must(world.set_variable("quest", "begun"));
  const WorldModel fork = must(world.fork());
  must(world.checkpoint());
  must(world.set_variable("quest", {}));
  churn("during");
  must(world.undo());
  CHECK((world.variable("quest") == "begun" && world.hash() == fork.hash()));
  must(world.redo());
  must(world.clear_history());
  churn("after");
  CHECK((must(world.variables()).empty() && world.hash() == 0));
  CHECK(must(fork.variables()) == std::vector<std::string_view>{"quest"});
  must(world.verify());
}

TEST_CASE("a query finds instances by any of many inherited tags") {
  WorldModel world = must(new_world());
  PrototypeDef def{.ref = "p"};
  for (int i = 0; i < 100; ++i) def.tags.push_back("t" + std::to_string(i));
  must(world.define(def));
  const Entity plain = must(world.spawn("p"));
  const Entity changed = must(world.spawn("p"));
  const Entity other = must(world.create("other"));
  must(world.tag(other, "t7"));
  must(world.checkpoint());
  must(world.untag(changed, "t7"));
  CHECK(must(world.query({.tags = {"t7"}})) == std::vector{plain, other});
  CHECK(must(world.query({.tags = {"t8", "t99"}})) == std::vector{plain, changed});
  CHECK(must(world.query({.tags = {""}})).empty());
  must(world.verify());
  must(world.undo());
  CHECK(must(world.query({.tags = {"t7"}})) == std::vector{plain, changed, other});
  must(world.verify());
}

}  // namespace diorama::test
