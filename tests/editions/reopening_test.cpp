#include "diorama/loader.hpp"
#include "diorama/progress.hpp"
#include "diorama/systems.hpp"
#include "manor.hpp"

// What is story and what is play, across processes, saves and loads.

namespace diorama::test {
namespace {

WorldModel with_endings(std::string_view story = "s") {
  return must(open_memory(R"({"diorama": 1, "state": {"endings": 0}, "lasting": ["endings"],
      "entities": [{"name": "bomb"}], "story": ")" +
                          std::string(story) + "\"}"));
}

WorldModel built_by_calls() {
  WorldModel world = must(new_world());
  must(world.create("Hall", "room"));
  must(world.create("lamp", "item"));
  return world;
}

WorldModel reopened(const WorldModel& world) { return must(open_memory(must(write_save(world)))); }

}  // namespace

TEST_CASE("a lasting variable takes the saved value only until it has been changed") {
  const bool by_load = GENERATE(false, true);
  WorldModel played = with_endings();
  must(played.set_variable("endings", 3));
  const std::string saved = must(by_load ? write_save(played) : write_progress(played));
  const auto after_going_back = [&](WorldModel& world) {
    by_load ? must(load_memory(world, saved)) : (void)must(restore_memory(world, saved));
    return world.variable("endings").as_int();
  };

  WorldModel fresh = with_endings();
  CHECK(after_going_back(fresh) == 3);
  must(played.set_variable("endings", 4));
  CHECK(after_going_back(played) == 4);
  CHECK(after_going_back(played) == 4);
  WorldModel next_day = reopened(played);
  CHECK(after_going_back(next_day) == 4);
  must(played.set_variable("endings", 0));
  CHECK(after_going_back(played) == 0);
  CHECK(after_going_back(played) == 0);

  WorldModel rolled_back = with_endings();
  must(rolled_back.begin());
  must(rolled_back.set_variable("endings", 9));
  must(rolled_back.rollback());
  CHECK(after_going_back(rolled_back) == 3);
}

TEST_CASE("of two saves, a lasting variable keeps the newer value") {
  const bool by_load = GENERATE(false, true);
  WorldModel played = with_endings();
  std::vector<std::string> saves;
  for (const int endings : {1, 3, 0}) {
    const bool marks_late = saves.empty();
    must(played.set_lasting("endings", !marks_late));
    must(played.set_variable("endings", endings));
    must(played.set_lasting("endings", true));
    saves.push_back(must(by_load ? write_save(played) : write_progress(played)));
  }
  const auto after = [&](std::initializer_list<std::size_t> order) {
    WorldModel world = with_endings();
    for (const std::size_t i : order) {
      by_load ? must(load_memory(world, saves[i])) : (void)must(restore_memory(world, saves[i]));
    }
    return world.variable("endings").as_int();
  };
  CHECK(after({0, 1}) == 3);
  CHECK(after({1, 0}) == 3);
  CHECK(after({1, 2}) == 0);
  CHECK(after({2, 1}) == 0);
}

TEST_CASE("a first value that the host gives a lasting variable gives way to a saved one") {
  const auto started = [] {
    WorldModel world = with_endings();
    must(world.set_variable("volume", 5));
    must(world.set_lasting("volume", true));
    return world;
  };
  WorldModel played = started();
  must(played.set_variable("volume", 7));
  WorldModel loaded = started();
  must(load_memory(loaded, must(write_save(played))));
  CHECK(loaded.variable("volume") == 7);
  WorldModel restored = started();
  must(restore_memory(restored, must(write_progress(played))));
  CHECK(restored.variable("volume") == 7);
}

TEST_CASE("a story built by calls is not erased after a save of format 1 either") {
  WorldModel world = must(open_memory(R"({"diorama_save": 1, "opened": {"entities": []},
    "played": {"entities": [{"id": "r01", "type": "room", "name": "Attic"}]}})"));
  CHECK(code_of(restore_memory(world, must(write_progress(built_by_calls())))) == "bad_request");
}

TEST_CASE("loading keeps a host's lasting marks, but not for another story") {
  WorldModel world = with_endings();
  const std::string saved = must(write_save(world));
  must(world.set_lasting("volume", true));
  must(world.set_variable("volume", 7));
  must(load_memory(world, saved));
  CHECK((world.variable("volume") == 7 && world.lasting_variables().size() == 2));
  must(load_memory(world, must(write_save(with_endings("other")))));
  CHECK((world.variable("volume").is_null() && world.lasting_variables().size() == 1));
}

TEST_CASE("a restore does not erase a story that was never marked as opened") {
  WorldModel first = built_by_calls();
  const std::string unmarked = must(write_progress(first));
  must(Loader(first).mark_opened());
  must(first.move(must(first.find("lamp")), must(first.find("Hall"))));
  const std::string saved = must(write_progress(first));

  WorldModel second = built_by_calls();
  must(second.create("Attic", "room"));
  if (GENERATE(false, true)) second = reopened(second);
  CHECK_THAT(message_of(restore_memory(second, unmarked)), Contains("call mark_opened"));
  CHECK(code_of(restore_memory(second, saved)) == "bad_request");
  must(Loader(second).mark_opened());
  must(restore_memory(second, saved, {.strict = true}));
  CHECK((second.count() == 3 && second.location(must(second.find("lamp")))));
  CHECK_THAT(message_of(restore_memory(second, unmarked, {.strict = true})),
             Contains("restore it into an empty world"));

  WorldModel renumbered = must(new_world());
  for (const char* type : {"room", "item"}) must(renumbered.create("new", type));
  must(Loader(renumbered).mark_opened());
  CHECK(code_of(restore_memory(renumbered, unmarked, {.strict = true})) == "conflict");

  WorldModel empty = must(new_world());
  for (int time = 0; time < 2; ++time) {
    must(restore_memory(empty, unmarked, {.strict = true}));
    CHECK(empty.hash() == built_by_calls().hash());
  }
}

TEST_CASE("a progress save has the packs that play installed, even after a reopening") {
  WorldModel world = with_endings();
  must(set_timer_handler(world, "boom",
                         [](WorldModel&, Entity, const Value&) { return Result<>(); }));
  must(set_timer(world, must(world.find("bomb")), {"boom", 5}));
  const bool of_format_1 = GENERATE(false, true);
  if (of_format_1) {
    const std::string save = must(write_save(world));
    world = must(
        open_memory(rewritten(save.substr(0, save.rfind(",\"spelling\"")) + '}',
                              {{"save\":2", "save\":1"}, {R"("played_packs":["clock"],)", ""}})));
  }
  must(world.install({.name = "magic", .traits = {{.name = "glowing"}}}));
  must(world.attach(must(world.find("bomb")), "glowing"));

  WorldModel later = with_endings();
  must(restore_memory(later, must(write_progress(reopened(reopened(world)))), {.strict = true}));
  CHECK(later.hash() == world.hash());
  CHECK(must(timers(later, must(later.find("bomb")))) == std::vector<Timer>{{"boom", 5}});
  CHECK_FALSE(later.registry().find_pack("clock")->stand_in);
}

}  // namespace diorama::test
