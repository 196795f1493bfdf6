#include "keep.hpp"

namespace diorama::test {

TEST_CASE_METHOD(Keep, "a mob keeps its new target when the old one returns") {
  must(mud::damage(world, orc, "blood", 9, ann));
  must(mud::damage(world, orc, "blood", 1, bo));
  must(world.move(ann, yard));
  wait(1);
  must(world.move(ann, hall));
  CHECK(mud::target_of(world, orc) == bo);
  must(world.remove(bo));
  CHECK(mud::target_of(world, orc) == ann);
}

TEST_CASE_METHOD(Keep, "a player respawns whole, with its money and its blessings") {
  must(mud::set_resource(world, ann, "gold", 5));
  must(mud::damage(world, orc, "blood", 9, ann));
  affect("poison");
  affect("might");
  CHECK(must(mud::damage(world, ann, "blood", 500, orc)));
  CHECK(world.location(ann) == yard);
  CHECK(Counts{amount("blood"), amount("gold"), mud::threat(world, orc, ann),
               mud::threat(world, ann, orc)} == Counts{100, 5, 0, 0});
  CHECK(strength() == 13);
  CHECK(mud::position_of(world, orc) == "standing");
}

TEST_CASE_METHOD(Keep, "death waits while an affect suspends it") {
  must(mud::apply_affect(world, orc, "undying"));
  CHECK_FALSE(must(mud::damage(world, orc, "blood", 500)));
  wait(1);
  CHECK(world.exists(orc));
  wait(1);
  CHECK_FALSE(world.exists(orc));
}

TEST_CASE_METHOD(Keep, "each player in the table gets a roll, and the corpse decays") {
  must(define("corpse", R"({"corpse_def": {"name": "{} bones", "decay": 3}})"));
  std::vector<Entity> looters;
  must(mud::set_listener(world, [&](WorldModel&, const mud::Event& event) -> Result<> {
    if (event.name == "keep:mob:orc") looters.push_back(event.other);
    return {};
  }));
  const Entity key = make("key", orc);
  must(mud::damage(world, orc, "blood", 99, cy));
  must(mud::apply_affect(world, orc, "poison", {bo}));
  wait(2);
  CHECK(looters == std::vector{cy, bo});
  CHECK(world.peek(the("orc bones"), &mud::CorpseOwner::owner).as_entity() == bo);
  wait(3);
  CHECK(world.location(key) == hall);
}

TEST_CASE_METHOD(Keep, "a listener that fails or never ends takes the death back") {
  const std::uint64_t before = world.hash();
  must(mud::set_listener(world, [](WorldModel& now, const mud::Event& event) {
    return now.set(event.subject, &mud::Living::position, "standing")
        .and_then([&] { return mud::kill(now, event.subject); })
        .map([](Entity) {});
  }));
  CHECK(code_of(mud::damage(world, orc, "blood", 500, ann)) == "limit");
  CHECK(world.hash() == before);
}

TEST_CASE_METHOD(Keep, "removing a room saves its players") {
  CHECK(code_of(mud::remove_room(world, yard)) == "invalid_value");
  must(mud::remove_room(world, hall));
  CHECK(world.contents(yard).to_vector() == std::vector{ann, cy, bo});
  CHECK_FALSE(world.exists(orc));
}

}  // namespace diorama::test
