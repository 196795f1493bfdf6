#if __has_include(<pthread.h>)

#include <pthread.h>

#include "diorama/check.hpp"
#include "diorama/diff.hpp"
#include "diorama/fiction.hpp"
#include "diorama/progress.hpp"
#include "diorama/zones.hpp"
#include "readers.hpp"

namespace diorama::test {
namespace {

constexpr std::size_t kLevels = 100'000;

// Catch2 takes assertions from any one thread at a time.
void on_a_small_stack(std::function<void()> body) {
  constexpr std::size_t kStackBytes = std::size_t{256} << 10U;
  const auto run = [](void* function) -> void* {
    CHECK(message_of(guarded(*static_cast<std::function<void()>*>(function))) == "ok");
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread;
  REQUIRE(pthread_attr_init(&attributes) == 0);
  REQUIRE(pthread_attr_setstacksize(&attributes, kStackBytes) == 0);
  REQUIRE(pthread_create(&thread, &attributes, run, &body) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

// A dark room, with a player and a chain of open boxes. The innermost holds a lit lamp.
WorldModel deep_story() {
  std::string source = R"({"diorama": 1, "ids": "wide", "player": "you", "prototypes": {
      "box": {"name": "box", "tags": ["no-warn:indistinguishable"], "traits": {"container": {}, "physical": {"weight": 1}}}},
      "entities": [{"key": "hall", "traits": {"room": {"dark": true}}, "contents": [
      {"key": "you", "traits": {"actor": {}}}, {"key": "top", "proto": "box", "contents": [)";
  for (std::size_t i = 1; i < kLevels; ++i) source += R"({"proto": "box", "contents": [)";
  source += R"({"key": "lamp", "name": "lamp", "traits": {"light": {"lit": true}}})";
  for (std::size_t i = 0; i < kLevels + 2; ++i) source += "]}";
  return must(open_memory(source));
}

void ask_fiction(const WorldModel& world) {
  const Entity you = world.player();
  const Entity lamp = world.by_key("lamp");
  CHECK(room_of(world, lamp) == world.by_key("hall"));
  CHECK((is_lit(world, you) && is_lit(world, lamp)));
  CHECK(must(scope(world, you)).size() == kLevels + 1);
  CHECK(must(reachable(world, you)).size() == kLevels + 1);
  CHECK(must(survey(world, you)).things.back().depth == kLevels);
  CHECK((must(check_sight(world, you, lamp)).allowed() &&
         must(check_reach(world, you, lamp)).allowed()));
  CHECK(must(check_action(world, {verbs::take, you, lamp})).allowed());
  CHECK(must(total_weight(world, world.by_key("top"))) == kLevels);
}

void ask_core(WorldModel& world) {
  const Entity top = world.by_key("top");
  const Entity lamp = world.by_key("lamp");
  CHECK(world.encloses(top, lamp));
  CHECK(must(world.descendants(top)).size() == kLevels);
  CHECK(code_of(world.move(top, lamp)) == "cycle");
  CHECK(code_of(world.verify()) == "ok");
  CHECK(must(check_world(world)).empty());
}

void save_and_load(const WorldModel& world) {
  CHECK(must(open_memory(must(write_save(world)))).hash() == world.hash());
  const std::string source = must(write_source(world));
  const WorldModel exported = must(open_memory(source));
  CHECK(exported.hash() == world.hash());
  CHECK(must(diff(world, exported)).empty());
  CHECK(must(check_memory(source)).empty());
}

void play_and_restore(const WorldModel& story) {
  WorldModel game = must(story.fork());
  must(game.tag(game.by_key("lamp"), "seen"));
  must(game.clone(game.by_key("top")));
  CHECK(must(diff(story, game)).size() > kLevels);
  WorldModel restored = must(story.fork());
  CHECK(must(restore_memory(restored, must(write_progress(game)))).notes.empty());
  CHECK(restored.hash() == game.hash());
}

void send_and_remove(WorldModel& world) {
  Zone zone = must(Zone::make("here"));
  const std::string parcel = must(zone.send(world, world.by_key("top"), {"here"}));
  CHECK(world.count() == 2);
  const Entity top = must(zone.receive(world, parcel));
  CHECK(must(world.descendants(top)).size() == kLevels);
  const std::uint64_t before = world.hash();
  must(world.checkpoint());
  must(world.remove(top));
  CHECK(world.count() == 2);
  must(world.undo());
  CHECK(world.hash() == before);
}

TEST_CASE("containment 100,000 deep needs no more than 256 KB of stack", "[deep]") {
  on_a_small_stack([] {
    WorldModel world = deep_story();
    ask_core(world);
    ask_fiction(world);
    save_and_load(world);
    play_and_restore(world);
    send_and_remove(world);
  });
}

}  // namespace
}  // namespace diorama::test

#endif
