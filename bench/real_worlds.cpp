#include "comparison.hpp"
#include "diorama/fiction.hpp"
#include "diorama/open.hpp"
#include "diorama/progress.hpp"

// Sharpee's figures were taken on its own world model, with dungeo.json, on the same kind of
// machine. It cannot be run from here, so they are stated.

namespace diorama::bench {
namespace {

using OnWorld = void (*)(benchmark::State& state, WorldModel& world);

void scope_after_change(benchmark::State& state, WorldModel& world) {
  must(world.move(world.player(), must(world.find("Living Room"))));
  const Entity trophy_case = must(world.find("trophy case"));
  must(world.attach(trophy_case, Openable{}));
  std::vector<Entity> seen;
  bool open = false;
  for ([[maybe_unused]] auto iteration : state) {
    must(world.set(trophy_case, &Openable::open, open = !open));
    must(scope(world, world.player(), seen));
  }
}

void long_route(benchmark::State& state, WorldModel& world) {
  const Entity from = world.by_id("r01");
  const Entity to = world.by_id("r4g");
  std::vector<Entity> rooms;
  for ([[maybe_unused]] auto iteration : state) {
    must(route(world, from, to, {.doors = Doors::unlocked}, rooms));
  }
  if (rooms.size() != 35) throw Error(ErrorCode::expectation, "the route should have 35 rooms");
}

void save_to_memory(benchmark::State& state, WorldModel& world) {
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(must(write_save(world)));
}

void load_own_save(benchmark::State& state, WorldModel& world) {
  const std::string saved = must(write_save(world));
  for ([[maybe_unused]] auto iteration : state) must(load_memory(world, saved));
}

void turn_and_undo(benchmark::State& state, WorldModel& world) {
  const Entity room = must(world.find("Living Room"));
  const Entity trophy_case = must(world.find("trophy case"));
  const Entity sword = must(world.find("elvish sword"));
  must(world.attach(trophy_case, Openable{}));
  for ([[maybe_unused]] auto iteration : state) {
    must(world.checkpoint());
    must(world.move(world.player(), room));
    must(world.move(sword, world.player()));
    must(world.set(trophy_case, &Openable::open, true));
    must(world.undo());
  }
}

// They are picked in a fixed order from those that are possible.
void play_fifty_moves(WorldModel& world) {
  constexpr std::size_t kMoves = 50;
  must(world.move(world.player(), must(world.find("Living Room"))));
  for (std::size_t move = 0; move < kMoves; ++move) {
    const std::vector<Action> actions = must(possible_actions(world, world.player()));
    must(perform(world, actions.at(move * move % actions.size())));
  }
}

void restore_progress(benchmark::State& state, WorldModel& world) {
  const WorldModel story = must(world.fork());
  play_fifty_moves(world);
  const std::string saved = must(write_progress(world));
  for ([[maybe_unused]] auto iteration : state) {
    WorldModel fresh = must(story.fork());
    must(restore_memory(fresh, saved));
  }
}

void load_played_save(benchmark::State& state, WorldModel& world) {
  play_fifty_moves(world);
  load_own_save(state, world);
}

const Suite kRealWorlds([] {
  if (const std::string dungeo = shared_world("sharpee/dungeo.json"); !dungeo.empty()) {
    const auto story = std::make_shared<const WorldModel>(must(open(dungeo)));
    const auto on_story = [&](OnWorld work) -> Timed {
      return [=](benchmark::State& state) {
        WorldModel world = must(story->fork());
        work(state, world);
      };
    };
    const auto against_sharpee = [&](const char* name, OnWorld work, double sharpee, double times) {
      compare(
          {std::string("dungeo: ") + name, on_story(work), sharpee, times != 0 ? 1 / times : 0});
    };
    compare({"dungeo: restore 50 moves, over loading their save", on_story(restore_progress),
             on_story(load_played_save), 0.1});
    against_sharpee("scope, just after a change", scope_after_change, 5'200, 20);
    against_sharpee("route of 35 rooms", long_route, 33'000, 10);
    against_sharpee("save to memory", save_to_memory, 1'570'000, 5);
    against_sharpee("load own save", load_own_save, 1'780'000, 0);
    against_sharpee("a turn of three changes, and its undo", turn_and_undo, 3'350'000, 5'000);
  }
  if (const std::string mud = shared_world("tbamud/tbamud.world.json.gz"); !mud.empty()) {
    const std::string source = unzipped(mud);
    const Timed opening = [=](benchmark::State& state) {
      for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(must(open_memory(source)));
    };
    compare({"tbaMUD: open the source", opening, 300e6});
  }
});

}  // namespace
}  // namespace diorama::bench
