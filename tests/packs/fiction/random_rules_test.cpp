// What must hold of any story whose rules are data.

#include <algorithm>
#include <random>

#include "content.hpp"
#include "diorama/fiction.hpp"
#include "diorama/progress.hpp"
#include "diorama/store.hpp"
#include "random_play.hpp"
#include "random_story.hpp"

namespace diorama::test {
namespace {

constexpr std::uint64_t kRandomStories = 36;

// Every third has rules that fail.
WorldModel random_world(std::uint64_t seed) {
  return must(open_memory(random_story(seed, {.faulty = seed % 3 == 2})));
}

// Each verb with each noun and word, whether or not they are at hand.
std::vector<Action> conceivable_actions(const WorldModel& world, Entity actor) {
  std::vector<Action> all;
  const Value described = must(describe_rules(world));
  for (const Value& verb : described["verbs"].items()) {
    const auto nouns = [&](std::string_view role) {
      return verb[role] == "none" ? std::vector<Entity>(1) : must(world.entities());
    };
    std::vector<Value> words(verb["words"].items().begin(), verb["words"].items().end());
    if (verb["name"] == "go") {
      words.insert(words.end(), standard_directions().begin(), standard_directions().end());
    } else if (words.empty() || verb["topic"].as_bool()) {
      words.emplace_back();
    }
    for (const Entity thing : verb["name"] == "go" ? std::vector<Entity>(1) : nouns("thing")) {
      for (const Entity other : nouns("other")) {
        for (const Value& word : words) all.push_back({verb["name"], actor, thing, other, word});
      }
    }
  }
  return all;
}

// It picks by position, so one seed makes the same moves in worlds that have other handles.
class RandomPlayer {
 public:
  explicit RandomPlayer(std::uint64_t seed) : generator_(seed) {}

  Action choose(const WorldModel& world) {
    if (!world.player() || generator_() % 10 == 0) return {};
    std::vector<Action> actions = must(possible_actions(world, world.player()));
    if (actions.empty() || generator_() % 10 == 0)
      actions = conceivable_actions(world, world.player());
    const Value verb = actions[generator_() % actions.size()].verb;
    // Or else a verb that takes any two nouns would crowd out the rest.
    if (generator_() % 4 != 0 && verb == "tie") return choose(world);
    return actions[generator_() % actions.size()];
  }

  /// All that the host is told of a turn, and the state that it leaves.
  std::string play(WorldModel& world) {
    const Action action = choose(world);
    std::string told = action.verb.is_null() ? "wait" : std::string(action.verb.as_string());
    const Result<Turn> turn = play_turn(world, action);
    if (!turn) return told + " " + code_of(turn);
    told.append(" ").append(turn->verdict.reason()).append(" ").append(turn->failed);
    for (const TurnEvent& event : turn->events)
      told.append(" ").append(event.rule.as_string()).append(event.text.as_string());
    return told + " " + std::to_string(turn->failures.size()) + " " + std::to_string(world.hash());
  }

  /// An ending is taken back, so that play goes on.
  void wander(WorldModel& world, int turns) {
    for (int i = 0; i < turns; ++i) {
      must(world.checkpoint());
      play(world);
      if (has_ended(world)) must(world.undo());
    }
  }

 private:
  std::mt19937_64 generator_;
};

void require_same_future(const WorldModel& world, WorldModel copy, std::uint64_t seed) {
  REQUIRE(copy.hash() == world.hash());
  WorldModel original = must(world.fork());
  RandomPlayer first(seed);
  RandomPlayer second(seed);
  for (int turn = 0; turn < 12; ++turn) REQUIRE(second.play(copy) == first.play(original));
}

}  // namespace

TEST_CASE("in a random story that is not faulty, no turn and no timer fails") {
  for (std::uint64_t seed = 0; seed < kRandomStories; ++seed) {
    INFO("seed " << seed);
    WorldModel world =
        must(open_memory(random_story(seed, seed % 2 == 0 ? kSmallFiniteStory : StoryShape{})));
    RandomPlayer player(seed);
    for (int turn = 0; turn < 40 && !has_ended(world); ++turn) {
      for (const TickFailure& failure : must(play_turn(world, player.choose(world))).failures)
        FAIL(failure.error.message());
    }
    must(world.verify());
  }
}

TEST_CASE("under random rules, listing, asking and doing agree") {
  for (std::uint64_t seed = 0; seed < kRandomStories; ++seed) {
    WorldModel world = random_world(seed);
    RandomPlayer player(seed);
    for (int round = 0; round < 4; ++round, player.wander(world, 6)) {
      const std::uint64_t before = world.hash();
      for (const Entity actor : must(world.query({.with = {"actor"}}))) {
        std::vector<Action> listed = must(possible_actions(world, actor));
        const std::vector<Action> all = conceivable_actions(world, actor);
        std::vector<Action> unmet = listed;
        for (const Action& action : all) {
          const Verdict asked = must(check_action(world, action));
          std::erase(unmet, action);
          must(world.begin());
          const Result<Verdict> done = perform(world, action);
          const bool agree = std::ranges::count(listed, action) == (asked.allowed() ? 1 : 0) &&
                             (done ? done->reason() == asked.reason() : asked.allowed()) &&
                             ((done && done->allowed()) || world.hash() == before);
          must(world.rollback());
          if (!agree) FAIL("seed " << seed << ": " << must(format_action(world, action)));
        }
        // Only what is rolled along is left.
        REQUIRE(std::ranges::all_of(unmet, [&](const Action& action) {
          return action.verb == "go" && must(check_action(world, action)).allowed();
        }));
      }
      REQUIRE(world.hash() == before);
    }
  }
}

TEST_CASE("under random rules, undo and redo are exact, and a failed turn leaves no trace") {
  for (std::uint64_t seed = 0; seed < kRandomStories; ++seed) {
    INFO("seed " << seed);
    WorldModel world = random_world(seed);
    RandomPlayer player(seed);
    std::vector<std::string> pictures{full_picture(world)};
    for (int turn = 0; turn < 20; ++turn) {
      must(world.checkpoint());
      const bool failed = !play_turn(world, player.choose(world));
      pictures.push_back(full_picture(world));
      if (failed) REQUIRE(pictures.back() == pictures[pictures.size() - 2]);
    }
    for (std::size_t turn = pictures.size() - 1; turn-- > 0;) {
      must(world.undo());
      REQUIRE(full_picture(world) == pictures[turn]);
    }
    for (std::size_t turn = 1; turn < pictures.size(); ++turn) {
      must(world.redo());
      REQUIRE(full_picture(world) == pictures[turn]);
    }
    must(world.verify());
  }
}

TEST_CASE("under random rules, a turn's chances are the luck that plays it again") {
  for (std::uint64_t seed = 0; seed < kRandomStories; ++seed) {
    INFO("seed " << seed);
    WorldModel world = must(open_memory(random_story(seed)));
    RandomPlayer player(seed);
    for (int round = 0; round < 20; ++round) {
      WorldModel again = must(world.fork());
      const Action action = player.choose(world);
      std::string luck;
      for (const TurnEvent& event : must(play_turn(world, action)).events) {
        if (event.kind == TurnEvent::Kind::chance) luck.append(event.text.as_string()) += '\n';
      }
      must(play_turn(again, action, luck_from(luck)));
      must(again.seed_random(world.random_state()));
      REQUIRE(again.hash() == world.hash());
    }
  }
}

TEST_CASE("under random rules, a game goes on the same from any file that it is kept in") {
  const ScratchFolder folder;
  for (std::uint64_t seed = 0; seed < kRandomStories; ++seed) {
    INFO("seed " << seed);
    WorldModel world = random_world(seed);
    RandomPlayer(seed).wander(world, 15);
    if (seed % 4 == 0) {
      must(define_rules(world, must(parse_rules(R"({"verbs": {"hum": {"say": "Hm."}}, "rules": [
        {"id": "rule0", "after": "hum", "then": [{"move": "toy0", "to": "$actor"}]}]})"))));
    }
    if (const Result<Entity> named = world.find("toy3"); named && seed % 2 == 0)
      must(world.rename(*named, "hat"));
    {
      INFO("a save");
      require_same_future(world, saved_and_opened(world), seed);
    }
    {
      INFO("an export, and an export of that");
      const WorldModel exported = must(open_memory(must(write_source(world))));
      require_same_future(world, must(exported.fork()), seed);
      require_same_future(world, must(open_memory(must(write_source(exported)))), seed);
    }
    {
      INFO("a progress save");
      WorldModel restored = random_world(seed);
      RandomPlayer(seed + 1).wander(restored, 5);
      must(restore_memory(restored, must(write_progress(world)),
                          {.strict = true, .keep_order = true}));
      require_same_future(world, std::move(restored), seed);
    }
    if (Store::available() && seed % 4 < 2) {
      INFO("a store");
      const std::string path = folder.file(std::to_string(seed) + ".db");
      must(must(Store::create(path, random_world(seed))).close(world));
      require_same_future(world, must(Store::read(path)), seed);
    }
  }
}

TEST_CASE("a game that is restored on an edition with other rules plays by those") {
  for (std::uint64_t seed = 0; seed < kRandomStories; ++seed) {
    INFO("seed " << seed);
    WorldModel old_game = must(open_memory(random_story(seed)));
    RandomPlayer(seed).wander(old_game, 15);
    const bool has_timers = seed % 2 == 0;
    const WorldModel edition = must(open_memory(random_story(seed + 1000, {.timers = has_timers})));
    WorldModel game = must(edition.fork());
    must(restore_memory(game, must(write_progress(old_game)), {.keep_order = true}));
    REQUIRE(must(describe_rules(game)) == must(describe_rules(edition)));
    if (has_timers) REQUIRE(game.hash() == old_game.hash());
    RandomPlayer player(seed);
    for (int turn = 0; turn < 12; ++turn) {
      for (const TickFailure& failure : must(play_turn(game, player.choose(game))).failures)
        FAIL(failure.error.message());
    }
  }
}

}  // namespace diorama::test
