#include <fmt/format.h>

#include <algorithm>

#include "diorama/loader.hpp"
#include "diorama/walkthrough.hpp"
#include "manor.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

WorldModel the_thaw() { return must(open(project_file("examples/story/thaw.world.json"))); }

/// The manor, behind a host's callbacks, with a verb that does nothing.
Gameplay hosted() {
  return {.moves =
              [](const WorldModel& world) {
                return guarded([&] {
                  std::vector<std::string> moves{"look"};
                  for (const Action& action : must(possible_actions(world, world.player())))
                    moves.push_back(must(format_action(world, action)));
                  return moves;
                });
              },
          .play =
              [](WorldModel& world, std::string_view move) {
                return guarded([&] {
                  if (move != "look") must(perform(world, must(parse_action(world, move))));
                });
              }};
}

WorldModel manor_with(std::string_view rules) {
  WorldModel world = manor(true);
  must(define_rules(world, must(parse_rules(rules))));
  must(Loader(world).mark_opened());
  return world;
}

// A rule that changes play takes away the pruning that would settle the manor.
constexpr std::string_view kFragileIdol = R"({"rules": [
  {"id": "shatter", "after": "drop", "thing": "idol", "then": {"remove": "idol"}},
  {"id": "curse", "after": "take", "thing": "trinket 17", "then": {"end": "lost", "as": "cursed"}}]})";

}  // namespace

TEST_CASE("The Thaw is won, and one seed gives one result") {
  const WorldModel story = the_thaw();
  const ExploreOptions options{.max_states = 1'000'000, .max_seconds = 0, .first_win = true};
  const Exploration found = must(explore(story, options));
  REQUIRE(found.winnable == true);
  CHECK((found.stopped == SearchStop::first_win && !found.shortest));
  CHECK(replay(story, must(write_walkthrough(found))) == found.solution.size());
  CHECK(to_value(must(explore(story, options))) == to_value(found));
}

TEST_CASE("a large game is won through a host's callbacks alone") {
  const WorldModel story = manor(true);
  const Exploration found =
      must(explore(story, {.gameplay = hosted(), .max_seconds = 0, .first_win = true}));
  REQUIRE(found.winnable == true);
  CHECK(replay(story, must(write_walkthrough(found)), "win", hosted()) == found.solution.size());
  // Shortening has taken out all that does nothing.
  CHECK(std::ranges::count(found.solution, "look", &Move::text) == 0);
}

TEST_CASE("a verb that does nothing leaves a story settled") {
  const Exploration plain = must(explore(manor(false), {.max_seconds = 0}));
  WorldModel world = manor(false);
  must(add_rules(world, {.verbs = {{.name = "examine", .thing = Need::seen}}}));
  const Exploration found = must(explore(world, {.max_seconds = 0}));
  CHECK((found.complete() && found.shortest && found.solution == plain.solution));
}

TEST_CASE("in a large story, dead ends are proven from the rules, and the silent ones come first") {
  const Exploration found =
      must(explore(manor_with(kFragileIdol), {.max_states = 30'000, .max_seconds = 0}));
  REQUIRE((found.winnable == true && !found.complete() && !found.dead_ends.empty()));
  const auto has = [&](std::string_view reason) {
    return std::ranges::count(found.dead_ends, reason, &DeadEnd::reason) == 1;
  };
  CHECK(has("idol is gone, and nothing brings it back"));
  CHECK(std::ranges::is_partitioned(found.dead_ends, [](auto& each) { return !each.ending; }));
}

TEST_CASE("a host can ask whether its player can still win") {
  WorldModel world = manor_with(kFragileIdol);
  const Entity idol = must(world.find("idol"));
  CHECK(must(can_win(world, {}, 10)) == std::nullopt);
  must(world.move(idol, world.player()));
  must(world.move(world.player(), must(world.find("Room 19"))));
  CHECK(must(can_win(world)) == true);
  must(play_turn(world, {verbs::drop, world.player(), idol}));
  CHECK(must(can_win(world, {}, 10)) == false);
}

TEST_CASE("play may remove what the goal names, in a world that was built by calls") {
  WorldModel world =
      with_goal(must(testing::build("Hall: room\n  you: actor\n    idol\n  gem")),
                R"([{"entity": "idol", "in": "you"}, {"entity": "gem", "in": "you"}])");
  must(define_rules(
      world,
      must(parse_rules(
          R"({"rules": [{"id": "shatter", "after": "drop", "thing": "idol", "then": {"remove": "idol"}}]})"))));
  CHECK(must(explore(world)).dead_ends.at(0).reason == "idol is gone, and nothing brings it back");
}

TEST_CASE("a walkthrough that an edit has broken is mended") {
  const std::string old_win =
      must(write_walkthrough(must(explore(manor(true), {.first_win = true}))));
  const WorldModel edited =
      manor_with(R"({"rules": [{"id": "toll", "before": "take", "thing": "idol",
    "if": {"not": {"entity": "trinket 9", "in": "you"}}, "refuse": "toll"}]})");
  REQUIRE_THAT(message_of(replay(edited, old_win)), Contains("toll"));
  ExploreOptions options{
      .max_states = 100'000, .max_seconds = 0, .first_win = true, .guide = old_win};
  const Exploration mended = must(explore(edited, options));
  REQUIRE(mended.winnable == true);
  CHECK(std::ranges::count(mended.solution, "take trinket 9", &Move::words) == 1);
  options.guide = {};
  CHECK(mended.effort.states < must(explore(edited, options)).effort.states);
}

TEST_CASE("a search that finds no win says how far it came") {
  WorldModel world = manor(true);
  const auto is_barred = [](const WorldModel& now, const Action& action) -> Result<Verdict> {
    return now.name(action.thing) == "door 5" ? Verdict("barred") : Verdict();
  };
  must(add_rules(world,
                 {.actions = {{.stage = Stage::before, .verb = "open", .check = is_barred}}}));
  const Exploration found = must(explore(world, {.max_states = 20'000, .max_seconds = 0}));
  CHECK((!found.winnable && found.furthest.size() > 40));
  CHECK(found.never_reached == std::vector<std::string>{"Room 19", "Room 39"});
}

TEST_CASE("luck, time and visits are all ways to win") {
  const auto found_in = [](std::string_view rules) {
    const WorldModel world = must(open_memory(fmt::format(
        R"({{"diorama": 1, "player": "you", "rules": [{}], "entities": [
          {{"key": "hall", "traits": {{"room": {{"exits": {{"north": {{"to": "yard"}}}}}}}},
            "contents": [{{"key": "you", "traits": {{"actor": {{}}}}}}]}},
          {{"key": "yard", "traits": {{"room": {{"exits": {{"south": {{"to": "hall"}}}}}}}}}}]}})",
        rules)));
    const Exploration found = must(explore(world, {.max_seconds = 0}));
    must(replay(world, must(write_walkthrough(found))));
    return fmt::format("{}{}", found.solution.size(), found.needs_luck ? " with luck" : "");
  };
  CHECK(found_in(R"({"id": "a", "after": "go", "if": {"chance": 1}, "then": {"end": "won"},
                     "else": {"end": "lost"}})") == "1 with luck");
  CHECK(found_in(R"({"id": "a", "at_start": true, "then": {"start_timer": "dawn", "after": 7}},
                    {"id": "b", "timer": "dawn", "then": {"end": "won"}})") == "7");
  CHECK(found_in(R"({"id": "a", "after": "go", "room": "hall", "then": {"end": "won"},
        "if": {"entity": "yard", "trait": "room", "field": "visited", "equals": true}})") == "2");
}

}  // namespace diorama::test
