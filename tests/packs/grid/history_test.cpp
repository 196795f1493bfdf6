#include <deque>
#include <random>
#include <unordered_set>

#include "diorama/fiction.hpp"
#include "game.hpp"

namespace diorama::grid::test {
namespace {

Game random_game(std::mt19937& random, std::string_view movement) {
  constexpr std::string_view kThings = "........#$*kDBM^bsghvCS";
  std::string rows = "@....O/....../....../....../O....>";
  for (char& glyph : rows) {
    if (glyph == '.') glyph = kThings[random() % kThings.size()];
  }
  return Game(rows, R"(
      "@": {"proto": "agent", "traits": {"health": {"health": 60}}, "contents": ["key"]},
      "b": {"proto": "boots", "traits": {"time_limit": {"amount": 4}}},
      "g": {"proto": "ghost", "traits": {"usage_limit": {"amount": 3}}},
      "h": {"proto": "box", "traits": {"moving": {"axis": "horizontal", "direction": 1}}},
      "v": {"proto": "monster", "traits": {"moving": {"axis": "vertical", "direction": 1, "speed": 2}}},
      "C": {"proto": "monster", "traits": {"pathfinding": {"target": "agent"}}},
      "S": {"traits": {"pathfinding": {"target": "agent", "type": "straight_line"}}})",
              fmt::format(R"("movement": "{}", "seed": {})", movement, random() % 1000));
}

template <class Observe>
auto replay(Game& game, std::span<const Action> actions, Observe observe) {
  std::vector<decltype(observe(game))> seen;
  for (const Action action : actions) {
    must(game.world.checkpoint());
    must(step(game.world, game.agent, action));
    seen.push_back(observe(game));
  }
  return seen;
}

TEST_CASE("play goes on exactly as it would have after undo, a fork, a reload or an export") {
  const auto hash = [](const Game& game) { return game.world.hash(); };
  // An export has IDs of its own, so its hashes differ.
  const auto looks = [](const Game& game) {
    return fmt::format("{} {} {} {}", game.picture(), game.health(), game.score(), game.ending());
  };
  const auto movement = GENERATE("default", "wrap", "mirror", "slippery", "gravity", "windy");
  const unsigned seed = GENERATE(range(0U, 4U));
  CAPTURE(movement, seed);
  std::mt19937 random(seed);
  Game game = random_game(random, movement);
  std::vector<Action> actions(40);
  for (Action& action : actions) action = kActions[random() % kActions.size()];
  const std::size_t split = random() % 20;
  const auto rest = std::span(actions).subspan(split);
  replay(game, std::span(actions).first(split), hash);

  Game forked(must(game.world.fork()));
  Game watched(must(game.world.fork()));
  Game reloaded(must(open_memory(must(write_save(game.world)))));
  Game exported(must(open_memory(must(export_level(game.world, game.level)))));
  const auto expected = replay(game, rest, hash);
  for (std::size_t i = 0; i < rest.size(); ++i) must(game.world.undo());
  CHECK(replay(game, rest, hash) == expected);
  CHECK(replay(forked, rest, hash) == expected);
  CHECK(replay(reloaded, rest, hash) == expected);
  CHECK(replay(exported, rest, looks) == replay(watched, rest, looks));
  CHECK(code_of(game.world.verify()) == "ok");
}

TEST_CASE("a turn carries nothing over from the last") {
  // Stepping two worlds in turn leaves each nothing that the thread's last turn found out.
  std::mt19937 random(GENERATE(range(0U, 10U)));
  Game alone = random_game(random, "wrap");
  Game interrupted(must(alone.world.fork()));
  Game other("@.");
  std::vector<Action> actions(100);
  for (Action& action : actions) action = kActions[random() % kActions.size()];
  const auto hashes = replay(alone, actions, [](const Game& game) { return game.world.hash(); });
  CHECK(hashes == replay(interrupted, actions, [&](const Game& game) {
          other.play("wait");
          return game.world.hash();
        }));
}

TEST_CASE("forks that hash alike are played with their own handles") {
  const auto add_patrol = [](Game& game) {
    const Entity patrol = must(game.world.spawn("grid:stock:monster"));
    must(game.world.attach(patrol, Moving{}));
    must(place(game.world, patrol, game.level, {1, 0}));
  };
  Game one("@....");
  Game other(must(one.world.fork()));
  add_patrol(one);
  add_patrol(other);
  REQUIRE(one.play("wait").world.hash() == other.play("wait").world.hash());
  CHECK(one.play("wait").picture() == "@..M.");
}

TEST_CASE("a state's key leaves out only what no rule reads") {
  const auto waiting_changes_key = [](std::string_view grid) {
    Game game("@.", "", grid);
    const std::uint64_t before = must(state_key(game.world, game.level));
    const std::uint64_t hash = game.play("wait").world.hash();
    const std::uint64_t after = must(state_key(game.world, game.level));
    CHECK(game.world.hash() == hash);
    return before != after;
  };
  CHECK(!waiting_changes_key(""));
  CHECK(waiting_changes_key(R"("movement": "windy")"));
  CHECK(waiting_changes_key(R"("turn_limit": 9)"));
}

// Breadth first. -1 if it cannot be won.
std::int64_t fewest_turns_to_win(const Game& game) {
  std::unordered_set<std::uint64_t> seen;
  std::deque<WorldModel> frontier;
  for (frontier.push_back(must(game.world.fork())); !frontier.empty(); frontier.pop_front()) {
    for (const Action action : kActions) {
      WorldModel next = must(frontier.front().fork());
      must(step(next, game.agent, action));
      if (outcome(next, game.level) == Outcome::won)
        return next.peek(game.level, &Grid::turn).as_int();
      if (seen.insert(must(state_key(next, game.level))).second)
        frontier.push_back(std::move(next));
    }
  }
  return -1;
}

TEST_CASE("forks and state keys are enough to search a level") {
  CHECK(fewest_turns_to_win(Game("@.#>")) == -1);
  CHECK(fewest_turns_to_win(example("cellar")) == 13);
  CHECK(fewest_turns_to_win(example("rink")) == 5);
}

TEST_CASE("a board is a room of a story") {
  Game game(must(open_memory(R"({"diorama": 1, "packs": ["fiction", "grid"], "player": "you",
    "entities": [
      {"name": "Hall", "traits": {"room": {"exits": {"down": {"to": "level"}}}},
       "contents": [{"key": "you", "proto": "grid:stock:agent", "traits": {"actor": {}}}]},
      {"key": "level", "traits": {
        "room": {"exits": {"up": {"to": "Hall"}}},
        "layout": {"rows": [".B.", "#l>"], "legend": {
          "l": {"proto": "core", "name": "lamp", "traits": {"light": {"lit": true}}}}}}},
      {"name": "prop", "traits": {"container": {}}}]})")));
  WorldModel& world = game.world;
  const auto go = [&](const char* way) {
    must(perform(world, {.verb = verbs::go, .actor = game.agent, .word = way}));
  };
  CHECK(code_of(step(world, game.agent, Action::wait)) == "invalid_value");
  const std::uint64_t start = world.hash();
  must(world.checkpoint());
  go("down");
  CHECK(room_of(world, game.agent) == game.level);
  must(place(world, game.agent, game.level, {0, 0}));
  CHECK(game.play("right down pick_up right").ending() == "won");
  go("up");
  CHECK(room_of(world, game.the("lamp")) == game.the("Hall"));
  CHECK(game.picture() == "..B/#.>");
  CHECK(must(sweep(world)) == 0);
  CHECK(must(open_memory(must(write_source(world)))).hash() == world.hash());
  must(world.undo());
  CHECK(world.hash() == start);
}

}  // namespace
}  // namespace diorama::grid::test
