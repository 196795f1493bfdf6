#include "keep.hpp"

// Ten examples, whose figures were worked out from the rules and not from this code. The ninth is
// in transfer_test.cpp.

namespace diorama::test {

TEST_CASE_METHOD(Keep, "1: additions come before multipliers, and the clamp last") {
  const Entity gloves = make("gloves", ann);
  must(world.attach(gloves, mud::Quality{.affixes = {{"strength", 1}}}));
  CHECK(act("wear", gloves) == "done");
  affect("might");
  affect("rage");
  CHECK(strength() == 24);
  must(define("attribute:strength", R"({"attribute_def": {"max": 20}})"));
  CHECK(strength() == 20);
  must(define("attribute:strength", R"({"attribute_def": {}})"));
  CHECK(act("take_off", gloves) == "done");
  CHECK(strength() == 19.5);
}

TEST_CASE_METHOD(Keep, "2: a resource follows its maximum") {
  must(mud::set_base(world, ann, "con", 12));
  CHECK(amount("hp") == 120);
  affect("hardy");
  CHECK(amount("hp") == 150);
  must(mud::set_resource(world, ann, "hp", 140));
  wait(1);
  CHECK(amount("hp") == 120);
  CHECK(world.peek(ann, &mud::Living::resources)["hp"].as_int() == 140);
  must(mud::set_resource(world, ann, "hp", -5));
  CHECK(amount("hp") == 0);
}

TEST_CASE_METHOD(Keep, "3: regeneration goes by position") {
  Counts seen;
  const auto pulse = [&] {
    wait(1);
    seen.push_back(amount("hp"));
  };
  must(mud::set_resource(world, ann, "hp", 90));
  pulse();
  must(mud::start_fight(world, ann, orc));
  pulse();
  must(mud::stop_fight(world, ann));
  must(world.set(ann, &mud::Living::position, "resting"));
  pulse();
  pulse();
  CHECK(seen == Counts{93, 93, 99, 100});
}

TEST_CASE_METHOD(Keep, "4: poison stacks to its cap, ticks and expires") {
  Counts pulses_and_strengths;
  must(mud::set_listener(world, [&](WorldModel& now, const mud::Event& event) -> Result<> {
    if (event.kind != mud::EventKind::affect_tick) return {};
    pulses_and_strengths.insert(pulses_and_strengths.end(), {ticks(now), event.strength});
    return {};
  }));
  for (int i = 0; i < 4; ++i) affect("poison");
  CHECK(affects().at(0).stacks == 3);
  wait(5);
  CHECK(strength() == 4);
  wait(1);
  CHECK(pulses_and_strengths == Counts{2, 3, 4, 3, 6, 3});
  CHECK(affects().empty());
  CHECK(amount("blood") == 91);
}

TEST_CASE_METHOD(Keep, "5: applying again goes by the stacking rule") {
  for (const char* name : {"refresh", "extend", "ignore"}) affect(name);
  wait(4);
  for (const char* name : {"refresh", "extend", "ignore"}) affect(name);
  Counts remaining;
  for (const mud::AffectInstance& held : affects()) remaining.push_back(held.remaining);
  CHECK(remaining == Counts{10, 16, 6});
  wait(16);
  affect("refresh", {bo, 2});
  affect("refresh", {cy, 5});
  CHECK(strength() == 17);
  CHECK(must(mud::remove_affect(world, ann, "refresh")) == 2);
  affect("highest", {bo, 2});
  affect("highest", {cy, 5, 3});
  CHECK(strength() == 15);
  wait(3);
  CHECK(strength() == 12);
}

TEST_CASE_METHOD(Keep, "6: a tag is prevented while any affect lists it") {
  const Action leave{.verb = "go", .actor = ann, .word = "north"};
  affect("web");
  affect("root");
  wait(4);
  CHECK(attempt(leave) == "prevented");
  wait(1);
  CHECK(attempt(leave) == "done");
}

TEST_CASE_METHOD(Keep, "7: stacks are topped up in order, and split") {
  const Entity first = ingots(15, ann);
  ingots(18, ann);
  const Entity found = ingots(10, hall);
  CHECK(act("take", found) == "done");
  CHECK(carried() == Counts{20, 20, 3});
  must(mud::split_stack(world, first, 5));
  CHECK(carried() == Counts{15, 20, 3, 5});
  CHECK(code_of(mud::split_stack(world, found, 3)) == "invalid_value");
}

TEST_CASE_METHOD(Keep, "8: weight counts each of a stack, and capacity counts the stack once") {
  must(mud::set_base(world, ann, "carry_capacity", 50));
  ingots(10, ann);
  const Entity anvil = must(world.create({.parent = hall}));
  must(world.attach(anvil, Physical{11}));
  CHECK(act("take", anvil) == "too_heavy");
  must(world.attach(anvil, Physical{10}));
  CHECK(act("take", anvil) == "done");
  const Entity bag = make("bag", hall);
  CHECK(act("put_in", ingots(20, ann), bag) == "done");
  CHECK(act("put_in", ingots(20, ann), bag) == "done");
  CHECK(act("put_in", anvil, bag) == "full");
}

TEST_CASE_METHOD(Keep, "10: a mob turns to the highest threat, and its corpse is the killer's") {
  const Entity key = make("key", orc);
  must(mud::set_base(world, orc, "con", 20));
  must(mud::start_fight(world, orc, ann));
  for (const auto& [attacker, dealt] : {std::pair{ann, 30}, {cy, 45}, {bo, 20}, {bo, 25}}) {
    must(mud::damage(world, orc, "blood", dealt, attacker));
  }
  CHECK(mud::target_of(world, orc) == ann);
  must(world.move(ann, yard));
  CHECK(mud::target_of(world, orc) == bo);
  CHECK(must(mud::damage(world, orc, "blood", 80, bo)));
  wait(59 * 4);
  CHECK(must(check_action(world, {"take", bo, key})).allowed());
  CHECK(attempt({"take", cy, key}) == "claimed");
  CHECK(attempt({"take", cy, the("corpse of orc")}) == "claimed");
  wait(4);
  CHECK(attempt({"take", cy, key}) == "done");
}

}  // namespace diorama::test
