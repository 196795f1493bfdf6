// The manual's C++ samples, each in the setting that its page assumes.

#include <iostream>

#include "diorama/diff.hpp"
#include "diorama/explore.hpp"
#include "diorama/fiction.hpp"
#include "diorama/grid.hpp"
#include "diorama/json.hpp"
#include "diorama/mud.hpp"
#include "diorama/progress.hpp"
#include "diorama/reload.hpp"
#include "diorama/store.hpp"
#include "diorama/systems.hpp"
#include "diorama/zones.hpp"
#include "support.hpp"

// clang-format off
#include "embedding-7.sample"
#include "testing-2.sample"
// clang-format on

namespace diorama::test {

// These need a whole game around them, so they are only compiled.

void add_own_rules(WorldModel& world, const ActionCheck& only_the_dial,
                   const ActionEffect& turn_the_dial){
#include "actions-1.sample"
}

std::vector<Entity> find_the_lamp(const WorldModel& world, Entity ann) {
#include "fiction-2.sample"
  return must(meant);
}

void play_one_turn(WorldModel& world, const Action& action) {
#include "turns-1.sample"
}

void hint_at_a_loss(const WorldModel& world) {
#include "searching-1.sample"
}

double fight(WorldModel& world, Entity ann, Entity spider, Entity sword) {
#include "mud-1.sample"
  return strength;
}

void burn_candles(Pack& pack) {
#include "packs-1.sample"
}

void set_timers(WorldModel& world, Entity lamp){
#include "packs-2.sample"
}

Result<> reload_the_north(WorldModel& world, std::string_view text) {
#include "prototypes-1.sample"
  return outcome;
}

void cross_the_ford(WorldModel& north_world, Entity room, Entity ann, WorldModel& south_world,
                    Zone& south, Inbox* south_inbox, void (*return_to_sender)(std::string_view)) {
#include "zones-1.sample"
}

namespace {

WorldModel study() { return must(open("study.world.json")); }

TEST_CASE("concepts") {
  const auto report = [](const Error& error) { FAIL(error.message()); };
#include "concepts-1.sample"
  CHECK(world.location(*lamp) == *kitchen);
  CHECK(world.has<Light>(*lamp));
}

TEST_CASE("embedding and changes") {
  const WorldModel before = study();
  WorldModel after = must(before.fork());
  must(stow_torch(after));
#include "changes-1.sample"
  CHECK(changes.size() == 2);
}

TEST_CASE("history") {
  WorldModel world = study();
  const Entity player = world.player();
  const Entity pedestal = must(world.find("oak chest"));
  const Entity idol = world.first_content(pedestal);
  const Entity sandbag = must(world.find("torch"));
#include "history-1.sample"
  CHECK(swapped);
  CHECK(world.location(idol) == player);
}

TEST_CASE("fiction") {
  WorldModel world =
      must(testing::build("Hall: room\n  Ann: actor\n"
                          "  case: container.transparent openable\n    gem"));
  const Entity ann = must(world.find("Ann"));
  const Entity gem = must(world.find("gem"));
#include "fiction-1.sample"
  CHECK(verdict.reason() == reasons::shut);
}

TEST_CASE("editions") {
  WorldModel world = study();
  must(stow_torch(world));
#include "saves-1.sample"
  CHECK(later->hash() == world.hash());
  const WorldModel& first = world;
  const WorldModel& second = *later;
#include "restoring-1.sample"
}

TEST_CASE("grid") {
#include "grid-1.sample"
  CHECK(world.peek(level, &grid::Grid::turn) == 1);
}

TEST_CASE("legacy saves") {
#include "legacy-saves-1.sample"
  REQUIRE(world);
  CHECK(report.new_ids.size() == world->count());
}

TEST_CASE("store") {
  std::filesystem::remove("town.db");
  bool running = true;
  const auto play_one_tick = [&](WorldModel& town) { running = !stow_torch(town); };
  const auto warn = [](const Error& error) { FAIL(error.message()); };
#include "store-1.sample"
  CHECK(world.hash() != fresh.hash());
}

}  // namespace
}  // namespace diorama::test
