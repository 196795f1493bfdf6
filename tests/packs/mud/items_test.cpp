#include <set>

#include "keep.hpp"

namespace diorama::test {

TEST_CASE_METHOD(Keep, "gear takes the first free slot of the verb's kind") {
  const Entity first = make("charm", ann);
  const Entity second = make("charm", ann);
  const Entity third = make("charm", ann);
  act("wear", first);
  act("wear", second);
  CHECK(act("wear", third) == "slot_taken");
  CHECK(act("wield", third) == "no_slot");
  CHECK(act("hold", third) == "done");
  CHECK(mud::equipped(world, ann, "head") == first);
  CHECK(mud::equipped(world, ann, "body") == second);
  CHECK(world.has<mud::Bound>(third));
  must(world.move(third, bo));
  CHECK(must(world.get(third, &mud::Gear::slot)).empty());
}

TEST_CASE_METHOD(Keep, "gear's affects tick only while it is equipped") {
  const Entity charm = make("charm", ann);
  must(mud::set_resource(world, ann, "blood", 50));
  act("hold", charm);
  wait(4);
  must(world.move(charm, hall));
  wait(4);
  CHECK(amount("blood") == 60);
  CHECK_FALSE(world.has<mud::Affected>(ann));
}

TEST_CASE_METHOD(Keep, "what is bound or kept stays with its holder") {
  const Entity bag = make("bag", ann);
  const Entity sword = make("sword", bag);
  const Entity key = make("key", ann);
  act("take", sword);
  act("keep", key);
  for (const auto& [verb, other] : {std::pair{"drop", Entity{}}, {"put_in", bag}, {"give", bo}}) {
    CHECK(act(verb, sword, other) == "bound");
    CHECK(act(verb, key, other) == "kept");
  }
  must(world.move(sword, bag));
  CHECK(act("drop", bag) == "bound");
  act("unkeep", key);
  CHECK(act("drop", key) == "done");
}

TEST_CASE_METHOD(Keep, "only like stacks merge, and a piece is like its whole") {
  const Entity bound = ingots(4, ann);
  must(world.attach(bound, mud::Bound{}));
  act("keep", bound);
  must(world.attach(ingots(5, ann), mud::Quality{2}));
  ingots(6, ann);
  const Entity found = make("ingot", hall);
  act("take", found);
  CHECK(carried() == Counts{4, 5, 7});
  CHECK_FALSE(world.exists(found));
  const Entity piece = must(mud::split_stack(world, bound, 1));
  CHECK((world.has<mud::Bound>(piece) && world.has<mud::Kept>(piece)));
}

TEST_CASE_METHOD(Keep, "one of a stack is eaten") {
  const Entity buns = ingots(3, ann);
  must(world.attach(buns, Edible{}));
  act("eat", buns);
  act("eat", buns);
  CHECK(carried() == Counts{1});
  act("eat", buns);
  CHECK(carried().empty());
}

TEST_CASE_METHOD(Keep, "what is in a bag weighs on its bearer") {
  must(mud::set_base(world, ann, "carry_capacity", 50));
  const Entity bag = make("bag", ann);
  const Entity inside = ingots(12, bag);
  CHECK(act("take", make("ingot", hall)) == "too_heavy");
  CHECK(attempt({"give", bo, make("ingot", bo), ann}) == "too_heavy");
  CHECK(act("take", inside) == "done");
  must(world.set(bag, &Capacity::weight, 47));
  CHECK(act("put_in", inside, bag) == "too_heavy");
}

TEST_CASE_METHOD(Keep, "any instance of the key's prototype opens the lock") {
  CHECK(act("unlock", the("chest"), make("bag", ann)) == "wrong_key");
  CHECK(act("unlock", the("chest"), make("key", ann)) == "done");
  CHECK(act("lock", the("chest"), make("key", ann)) == "done");
}

TEST_CASE_METHOD(Keep, "rolls cover their ranges, and undo takes them back") {
  std::set<std::int64_t> levels;
  std::set<double> affixes;
  std::set<std::int64_t> blows;
  for (int i = 0; i < 100; ++i) {
    const Entity sword = must(mud::deliver(world, make("sword", {}), ann));
    const auto quality = must(world.get<mud::Quality>(sword));
    levels.insert(quality.level);
    affixes.insert(quality.affixes.at("strength"));
    blows.insert(must(mud::roll_damage(world, sword)));
  }
  CHECK(levels == std::set<std::int64_t>{4, 5, 6});
  CHECK(affixes == std::set<double>{1, 2});
  CHECK(blows == std::set<std::int64_t>{2, 3, 4, 5, 6});
  const std::uint64_t before = world.random_state();
  must(world.checkpoint());
  must(mud::roll_quality(world, world.first_content(ann)));
  CHECK(world.random_state() != before);
  must(world.undo());
  CHECK(world.random_state() == before);
}

}  // namespace diorama::test
