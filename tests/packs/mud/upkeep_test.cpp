#include "keep.hpp"

// Ticks act on an entity however it came to need them.

namespace diorama::test {

TEST_CASE_METHOD(Keep, "a hurt mob heals, whatever hurt it") {
  wait(1);
  Entity mob = orc;
  SECTION("its prototype") {
    must(define("mob:rat", R"({"living": {"resources": {"hp": 2}}})"));
    wait(1);
    mob = must(world.spawn("keep:mob:rat"));
  }
  SECTION("a write") { must(world.set(orc, "living", "resources/hp", 2)); }
  SECTION("a refresh") {
    must(define("mob:orc", R"({"living": {"resources": {"hp": 2}}})"));
    wait(1);
    must(world.refresh(orc));
  }
  must(world.begin());
  wait(1);
  must(world.rollback());
  wait(2);
  CHECK(must(mud::resource(world, mob, "hp")) == 8);
}

TEST_CASE_METHOD(Keep, "a reload that gives a resource regen reaches those who are hurt") {
  must(mud::set_resource(world, orc, "blood", 10));
  wait(2);
  must(define("resource:blood", R"({"resource_def": {"max_attribute": "max_hp", "regen": 4}})"));
  wait(2);
  CHECK(must(mud::resource(world, orc, "blood")) == 18);
}

TEST_CASE_METHOD(Keep, "affects and gear that were written directly tick") {
  affect("might");
  must(mud::set_resource(world, ann, "blood", 50));
  wait(2);
  SECTION("an affect") {
    must(world.set(ann, "affected", "affects/-", json(R"({"affect": "mending"})")));
  }
  SECTION("gear") { must(world.set(make("charm", ann), "wearable", "worn", true)); }
  wait(2);
  CHECK(amount("blood") == 55);
}

TEST_CASE_METHOD(Keep, "a fight that was written directly ends when the target leaves") {
  wait(1);
  must(world.set(orc, "living", "fighting", ann));
  must(world.move(ann, yard));
  wait(1);
  CHECK(world.peek(orc, &mud::Living::fighting).is_null());
}

}  // namespace diorama::test
