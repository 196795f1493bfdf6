#include <algorithm>

#include "content.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kEmbers = R"(
  "traits": {"hot": {}, "wet": {}},
  "prototypes": {"fuse": {"traits": {"hot": {}}}},
  "entities": [{"name": "a", "traits": {"hot": {}}}, {"name": "b", "traits": {"hot": {}}},
               {"name": "c", "traits": {"hot": {}}}, {"name": "d", "traits": {"hot": {}, "wet": {}}}])";

// The trail is state, so it shows what was taken back as well as what ran.
Result<> leave_trail(WorldModel& world, std::string_view mark) {
  return world.set_variable("trail", std::string(world.variable("trail").as_string()).append(mark));
}
std::string trail(const WorldModel& world) {
  return std::string(world.variable("trail").as_string());
}

SystemDef marking(const std::string& name, std::int32_t priority) {
  return {name, priority, {}, {}, [name](WorldModel& world, Entity) {
            return leave_trail(world, name);
          }};
}

Result<> ring(WorldModel& world, Entity owner, const Value& data) {
  return leave_trail(world, std::string(world.name(owner)).append(data.as_string()) +
                                std::to_string(ticks(world)) + ' ');
}

WorldModel ringing_world() {
  WorldModel world = world_of(kEmbers);
  must(set_timer_handler(world, "ring", ring));
  return world;
}

}  // namespace

TEST_CASE("a timer that is written into the trait or the variable fires") {
  WorldModel world = ringing_world();
  const Entity a = the(world, "a");
  must(set_timer(world, a, {"late", 100, 0, "ring"}));
  must(set_timer(world, {}, {"late", 100, 0, "ring"}));
  run_ticks(world, 1);
  const Value soon = json(R"({"after": 2, "handler": "ring"})");
  std::string expected = "a3 ";
  SECTION("beside a running one") { must(world.set(a, "timers", "pending/soon", soon)); }
  SECTION("as a new wait") { must(world.set(a, "timers", "pending/late/after", 2)); }
  SECTION("as a new due tick") { must(world.set(a, "timers", "pending/late/due", 3)); }
  SECTION("with a wrong index") {
    must(world.attach(a, "timers", json(R"({"next": 77, "pending": {"ring": {"due": 3}}})")));
  }
  SECTION("of the world's") {
    const Value own = world.variable("clock:timers");
    must(
        world.set_variable("clock:timers", own.with("pending", own["pending"].with("soon", soon))));
    expected = "3 ";
  }
  WorldModel loaded = must(world.fork());
  must(load_memory(loaded, must(write_save(world))));
  must(world.checkpoint());
  run_ticks(world, 1);
  must(world.undo());
  for (WorldModel* each : {&world, &loaded}) {
    run_ticks(*each, 5);
    CHECK(trail(*each) == expected);
  }
  CHECK(loaded.hash() == world.hash());
}

TEST_CASE("systems run by priority, then as installed, unless they are off") {
  WorldModel world = world_of(kEmbers);
  const Pack pack{.name = "p", .systems = {marking("x", 5), marking("y", -1), marking("z", 5)}};
  must(world.install(pack));
  run_ticks(world, 1);
  must(world.checkpoint());
  must(enable_system(world, "x", false));
  WorldModel opened = saved_and_opened(world, {.packs = {pack}});
  run_ticks(opened, 1);
  CHECK(trail(opened) == "yxzyz");
  CHECK(ticks(opened) == 2);
  must(world.undo());
  CHECK((is_system_enabled(world, "x") && !is_system_enabled(opened, "x")));
  CHECK(code_of(enable_system(world, "w", true)) == "not_found");
}

TEST_CASE("a system may create and remove what it iterates over") {
  WorldModel world = world_of(kEmbers);
  const auto spread = [](WorldModel& w, Entity entity) {
    if (w.name(entity) == "a") must(w.remove(the(w, "b")));
    must(w.create({.name = "n", .proto = "fuse"}));
    must(leave_trail(w, w.name(entity)));
    return w.remove(entity);
  };
  must(world.install({.systems = {{"spread", 0, {"hot"}, {"wet"}, spread}}}));
  run_ticks(world, 2);
  CHECK(trail(world) == "acnn");
  must(world.verify());
}

TEST_CASE("a system that fails is taken back and reported, and the rest run") {
  WorldModel world = world_of(kEmbers);
  std::string logged;
  must(world.set_log([&](std::string_view message) { logged = message; }));
  const auto nested = [](WorldModel& w, Entity entity) {
    must(leave_trail(w, "!"));
    return w.name(entity) == "b" ? tick(w).map([](auto&&) {}) : Result<>();
  };
  must(world.install(
      {.systems = {marking("x", 0), {"bad", 1, {"hot"}, {}, nested}, marking("y", 2)}}));
  const TickReport report = must(tick(world));
  CHECK(trail(world) == "xy");
  REQUIRE(report.failures.size() == 1);
  CHECK(report.failures[0].entity == the(world, "b"));
  CHECK(report.failures[0].error.code() == ErrorCode::busy);
  CHECK_THAT(logged, Contains("the system \"bad\" failed for b (o02)"));
}

TEST_CASE("running out of memory takes back the whole tick") {
  WorldModel world = world_of(kEmbers);
  const auto greedy = [](WorldModel&, Entity) -> Result<> { throw std::bad_alloc(); };
  must(world.install({.systems = {marking("x", 0), {"greedy", 1, {}, {}, greedy}}}));
  const std::uint64_t before = world.hash();
  CHECK(code_of(tick(world)) == "out_of_memory");
  CHECK(world.hash() == before);
}

TEST_CASE("timers fire when due and in a defined order") {
  WorldModel world = ringing_world();
  must(set_timer(world, the(world, "b"), {.name = "ring", .every = 2}));
  must(
      set_timer(world, the(world, "a"), {.name = "z", .after = 2, .handler = "ring", .data = "z"}));
  must(set_timer(world, the(world, "a"), {.name = "ring", .after = 2, .every = 3}));
  must(set_timer(world, {}, {.name = "ring", .after = 2, .data = "w"}));
  run_ticks(world, 5);
  CHECK(trail(world) == "w2 a2 az2 b2 b4 a5 ");
  CHECK(must(timers(world, the(world, "a"))) == std::vector<Timer>{{"ring", 3, 3}});
  CHECK(must(timers(world)).empty());
}

TEST_CASE("timers are saved, exported, forked and undone") {
  WorldModel world = ringing_world();
  must(set_timer(world, the(world, "a"), {.name = "ring", .after = 3}));
  must(set_timer(world, {}, {.name = "ring", .every = 2}));
  run_ticks(world, 1);
  WorldModel fork = must(world.fork());
  WorldModel saved = ringing_world();
  WorldModel exported = ringing_world();
  must(load_memory(saved, must(write_save(world))));
  must(load_memory(exported, must(write_source(world))));
  must(world.checkpoint());
  run_ticks(world, 4);
  must(world.undo());
  for (WorldModel* each : {&world, &fork, &saved, &exported}) {
    run_ticks(*each, 3);
    CHECK(trail(*each) == "2 a3 4 ");
  }
}

TEST_CASE("a timer that is cancelled, or whose owner is removed, does not fire") {
  WorldModel world = ringing_world();
  const std::uint64_t before = world.hash();
  must(set_timer(world, the(world, "a"), {.name = "ring", .after = 1}));
  CHECK(must(cancel_timer(world, the(world, "a"), "ring")));
  CHECK(!must(cancel_timer(world, the(world, "a"), "ring")));
  CHECK(world.hash() == before);

  must(set_timer_handler(world, "douse", [](WorldModel& w, Entity, const Value& data) {
    must(cancel_timer(w, the(w, "b"), "ring"));
    return w.remove(data.as_entity());
  }));
  must(set_timer(world, {}, {.name = "douse", .after = 1, .data = the(world, "a")}));
  for (const char* name : {"a", "b", "c"}) must(set_timer(world, the(world, name), {"ring", 1}));
  run_ticks(world, 2);
  CHECK(trail(world) == "c1 ");
}

TEST_CASE("a timer waits for its handler, and a bad one is refused") {
  WorldModel world = ringing_world();
  CHECK(code_of(set_timer(world, {}, {"ring", 0, 0})) == "invalid_value");
  CHECK(code_of(set_timer(world, {}, {"ring", -1, 2})) == "invalid_value");
  CHECK_THAT(message_of(set_timer(world, {}, {"rinng", 1})), Contains("\"ring\""));
  must(set_timer(world, the(world, "a"), {"ring", 1}));
  must(set_timer(world, the(world, "b"), {"ring", INT64_MAX}));
  WorldModel opened = saved_and_opened(world);
  CHECK(must(tick(opened)).failures.size() == 1);
  must(opened.install({.name = "bells", .handlers = {{"ring", ring}}}));
  run_ticks(opened, 2);
  CHECK(trail(opened) == "a2 ");
}

TEST_CASE("a prototype's timer starts with each instance") {
  WorldModel world = world_of(R"("packs": ["clock"], "entities": [{"name": "a", "proto": "bell"}],
    "prototypes": {"bell": {"traits": {"timers": {"pending": {"ring": {"after": 2}}}}}})");
  must(set_timer_handler(world, "ring", ring));
  run_ticks(world, 1);
  must(world.create({.name = "b", .proto = "bell"}));
  run_ticks(world, 4);
  CHECK(trail(world) == "a2 b3 ");
}

TEST_CASE("a tick writes only to the entities whose timers are due") {
  WorldModel world = ringing_world();
  for (const Entity entity : must(world.entities())) must(set_timer(world, entity, {"ring", 9}));
  must(set_timer(world, the(world, "c"), {.name = "ring", .every = 1}));
  FeedCursor cursor = must(world.open_feed());
  run_ticks(world, 1);
  const std::vector<Change> changes = must(world.read_feed(cursor));
  const auto of = [&](Entity entity) {
    return std::ranges::count(changes, entity, &Change::entity);
  };
  CHECK(of(the(world, "c")) > 0);
  CHECK(of(the(world, "c")) + of({}) == std::ssize(changes));
}

}  // namespace diorama::test
