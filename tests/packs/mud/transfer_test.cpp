#include "diorama/zones.hpp"
#include "keep.hpp"

namespace diorama::test {

TEST_CASE_METHOD(Keep, "9: a cooldown keeps its time left under another clock") {
  wait(100);
  must(mud::start_cooldown(world, ann, "kick", 12));
  wait(5);
  WorldModel left = must(world.fork());
  const std::string parcel = must(must(Zone::make("keep")).send(left, ann, {"moor"}));
  wait(6);
  CHECK(mud::cooldown_left(world, ann, "kick") == 1);
  wait(1);
  CHECK(mud::cooldown_left(world, ann, "kick") == 0);

  Keep moor;
  const Entity arrived = must(must(Zone::make("moor")).receive(moor.world, parcel));
  moor.wait(6);
  CHECK(mud::cooldown_left(moor.world, arrived, "kick") == 1);
  moor.wait(1);
  CHECK(mud::cooldown_left(moor.world, arrived, "kick") == 0);
}

TEST_CASE_METHOD(Keep, "a transfer ends fights, and keeps affects, their sources and claims") {
  const Entity key = make("key", orc);
  must(mud::kill(world, orc, ann));
  must(mud::start_fight(world, bo, ann));
  must(mud::damage(world, ann, "blood", 1, bo));
  affect("poison", {bo});
  wait(1);
  Keep moor;
  Zone here = must(Zone::make("keep"));
  Zone there = must(Zone::make("moor"));
  moor.ann = must(there.receive(moor.world, must(here.send(world, ann, {"moor"}))));
  CHECK(mud::position_of(world, bo) == "standing");
  moor.wait(1);
  CHECK(moor.amount("blood") == 98);
  ann = must(here.receive(world, must(there.send(moor.world, moor.ann, {"keep"})), hall));
  CHECK(mud::threat(world, ann, bo) == 0);
  affect("poison", {bo});
  CHECK(affects().at(0).stacks == 2);
  CHECK(attempt({"take", bo, key}) == "claimed");
  CHECK(act("take", key) == "done");
}

}  // namespace diorama::test
