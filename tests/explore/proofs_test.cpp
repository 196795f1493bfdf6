// What the explorer and the check call proven is held against plain play, which shares no code with
// either.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "diorama/check.hpp"
#include "diorama/fiction.hpp"
#include "diorama/walkthrough.hpp"
#include "random_story.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

/// All that can happen in a story's first few turns, under any luck.
class PlainSearch {
 public:
  PlainSearch(const WorldModel& story, std::size_t most_states) {
    play(story, {}, 0, true);
    for (std::size_t next = 0; next < states_.size() && states_.size() < most_states; ++next) {
      const WorldModel from = must(states_[next].world.fork());
      if (has_ended(from) || must(goal_met(from))) continue;
      std::vector<Action> actions = must(possible_actions(from, from.player()));
      actions.emplace_back();
      for (const Action& action : actions) play(from, action, next, false);
    }
  }

  std::set<std::string> fired;
  /// Every state on the way to each win.
  [[nodiscard]] std::vector<const WorldModel*> winnable() const {
    std::set<std::size_t> found;
    for (std::size_t at : wins_) {
      while (found.insert(at).second && states_[at].turns > 0) at = states_[at].parent;
    }
    std::vector<const WorldModel*> worlds;
    worlds.reserve(found.size());
    for (const std::size_t at : found) worlds.push_back(&states_[at].world);
    return worlds;
  }
  [[nodiscard]] std::optional<std::size_t> shortest_win() const {
    return wins_.empty() ? std::nullopt : std::optional(states_[wins_.front()].turns);
  }

 private:
  struct State {
    WorldModel world;
    std::size_t parent;
    std::size_t turns;
  };

  void play(const WorldModel& from, const Action& action, std::size_t parent, bool is_start) {
    std::vector<std::vector<bool>> fates{{}};
    while (!fates.empty()) {
      std::vector<bool> fate = std::move(fates.back());
      fates.pop_back();
      std::size_t taken = 0;
      const Luck luck = [&](std::string_view) -> bool {
        if (taken == fate.size()) {
          fates.emplace_back(fate).push_back(true);
          fate.push_back(false);
        }
        return fate[taken++];
      };
      WorldModel world = must(from.fork());
      const Turn turn = must(is_start ? begin_story(world, luck) : play_turn(world, action, luck));
      for (const TurnEvent& event : turn.events) fired.emplace(event.rule.as_string());
      if (!met_.insert(world.hash()).second) continue;
      if (must(goal_met(world))) wins_.push_back(states_.size());
      states_.push_back({std::move(world), parent, is_start ? 0 : states_[parent].turns + 1});
    }
  }

  std::vector<State> states_;
  std::set<std::uint64_t> met_;
  std::vector<std::size_t> wins_;
};

unsigned long stories_to_try(unsigned long usual) {
  const char* asked = std::getenv("DIORAMA_RANDOM_STORIES");
  return asked != nullptr ? std::stoul(asked) : usual;
}

std::size_t turns_in(const std::vector<Move>& moves) {
  return moves.size() - (!moves.empty() && moves.front().text == "start" ? 1 : 0);
}

}  // namespace

namespace {

WorldModel one_room(std::string_view members, std::string_view contents = "") {
  return must(open_memory(fmt::format(
      R"({{"diorama": 1, "player": "you", {}, "entities": [{{"key": "hall", "traits": {{"room": {{}}}},
          "contents": [{{"key": "you", "traits": {{"actor": {{}}}}}}{}]}}]}})",
      members, contents)));
}

}  // namespace

TEST_CASE("a host may read the tick count as a variable") {
  const auto is_late = [](const WorldModel& now) -> Result<bool> {
    return now.variable("clock:ticks").as_int() >= 3;
  };
  CHECK(must(explore(one_room(R"("title": "")"), {.gameplay = {.won = is_late}})).solution.size() ==
        3);
}

TEST_CASE("the order in which things were made tells states apart, if a rule goes by it") {
  const WorldModel story = one_room(R"(
    "state": {"last": 0}, "traits": {"egg": {"fields": {"size": "int"}}},
    "prototypes": {"hen": {"type": "actor", "traits": {"egg": {"size": 1}}},
                   "duck": {"type": "item", "traits": {"egg": {"size": 2}}}},
    "verbs": {"cluck": {}, "quack": {},
              "count": {"then": {"for_each": {"has": "egg"}, "then":
                         {"set": {"entity": "$each", "trait": "egg", "field": "size"}, "variable": "last"}}}},
    "rules": [{"id": "a", "after": "cluck", "once": true, "then": {"spawn": "hen", "to": null}},
              {"id": "b", "after": "quack", "once": true, "then": {"spawn": "duck", "to": null}},
              {"id": "c", "before": "count", "if": {"count": {"has": "egg"}, "below": 2}, "refuse": "few"}],
    "goal": [{"variable": "last", "equals": 1}])");
  CHECK(must(explore(story)).solution.size() == 3);
}

ExploreOptions until_blessed() {
  ExploreOptions options;
  options.gameplay.won = [](const WorldModel& world) -> Result<bool> {
    return world.variable("blessed") == Value(true);
  };
  return options;
}

TEST_CASE("a game that was saved under an older pack is blamed on the same thing") {
  WorldModel old = one_room(R"(
    "state": {"blessed": false},
    "verbs": {"pray": {"then": {"if": {"count": {"tagged": "holy"}, "at_least": 2},
                                "then": {"set": true, "variable": "blessed"}}}})",
                            R"(, {"key": "fly"}, {"key": "gem", "tags": ["holy"]},
                                 {"key": "opal", "tags": ["holy"]})");
  must(old.install({.name = "magic", .version = "1"}));
  for (const char* key : {"fly", "gem"}) must(old.remove(old.by_key(key)));
  const WorldModel game = must(
      open_memory(must(write_save(old)),
                  {.packs = {{.name = "magic", .version = "2", .traits = {{.name = "spell"}}}}}));
  CHECK(must(explore(game, until_blessed())).dead_ends.at(0).reason ==
        "gem is gone, and nothing brings it back");
}

TEST_CASE("a removed thing is not blamed for a game that was lost without that") {
  WorldModel game = one_room(R"(
    "state": {"blessed": false},
    "verbs": {"pray": {"then": {"set": true, "variable": "blessed"}}})",
                             R"(, {"key": "fly"})");
  must(game.remove(game.by_key("fly")));
  must(game.install({.rules = {{"ban", json(R"({"before": "pray", "refuse": "no"})")}}}));
  CHECK(must(explore(game, until_blessed())).dead_ends.at(0).reason == "no moves lead to a win");
}

TEST_CASE("one move can be both a death and a silent dead end") {
  const Exploration found =
      must(explore(one_room(R"(
    "state": {"safe": false}, "goal": [{"entity": "gem", "in": "you"}],
    "verbs": {"hide": {"then": {"set": true, "variable": "safe"}},
              "pull": {"then": {"if": {"variable": "safe", "equals": true},
                                "then": [{"remove": "fly"}, {"remove": "gem"}], "else": {"end": "lost"}}}})",
                            R"(, {"key": "fly", "traits": {"fixed": {}}}, {"key": "gem"})")));
  REQUIRE((found.exhaustive && found.dead_ends.size() == 2));
  CHECK(found.dead_ends[0].reason == "gem is gone, and nothing brings it back");
  CHECK(found.dead_ends[1].ending.has_value());
}

TEST_CASE("a budget holds within one state that has many outcomes") {
  std::string rules = R"("goal": [{"ending": "never"}], "state": {"n": 0}, "rules": [)";
  for (int i = 0; i < 10; ++i) {
    rules += fmt::format(R"({{"id": "r{}", "each_turn": true, "if": {{"chance": 50}},
                             "then": {{"add": {}, "variable": "n"}}}},)",
                         i, 1 << i);
  }
  std::string things;
  for (int i = 0; i < 50; ++i) things += fmt::format(R"(, {{"key": "t{}"}})", i);
  CHECK(must(explore(one_room(rules + "]", things), {.max_states = 100})).effort.states < 2'000);
}

TEST_CASE("a rule's error comes with the moves that lead to it") {
  const WorldModel story = one_room(R"("goal": [{"ending": "never"}], "rules": [
    {"id": "knot", "after": "drop", "then": {"move": "box", "to": "box"}}])",
                                    R"(, {"key": "box"})");
  CHECK_THAT(message_of(explore(story)), EndsWith("lead to it: take(you, box); drop(you, box)"));
  CHECK_THAT(message_of(explore(story, {.prune = false, .guide = "GET LAMP"})),
             Contains("no move of the walkthrough"));
}

TEST_CASE("no proof about a random story is belied by playing it") {
  std::map<std::string, unsigned> seen;
  for (unsigned seed = 0; seed < stories_to_try(40); ++seed) {
    const std::string source = random_story(seed, seed % 3 == 0 ? StoryShape() : kSmallFiniteStory);
    CAPTURE(seed, source);
    const WorldModel story = must(open_memory(source));
    const PlainSearch plain(story, 400);
    for (const Finding& finding : must(check_world(story))) {
      if (finding.code != "never_fires") continue;
      CHECK(!plain.fired.contains(finding.name));
      ++seen["never fires"];
    }
    for (const WorldModel* state : plain.winnable()) CHECK(must(can_win(*state, {}, 1)) != false);
    const Exploration found =
        must(explore(story, {.max_states = 3'000, .max_seconds = 0, .first_win = true}));
    if (found.winnable == true) must(replay(story, must(write_walkthrough(found))));
    if (found.winnable == false) ++seen["unwinnable"];
    if (!plain.shortest_win()) continue;
    CHECK(found.winnable == true);
    if (found.shortest) CHECK(turns_in(found.solution) <= plain.shortest_win());
    ++seen["winnable"];
  }
  for (const char* kind : {"never fires", "unwinnable", "winnable"}) CHECK(seen[kind] > 2);
}

TEST_CASE("with rules, timers and chance, pruning changes no verdict") {
  unsigned compared = 0;
  unsigned dead_ends = 0;
  for (unsigned seed = 0; seed < stories_to_try(40); ++seed) {
    const std::string source = random_story(seed, kSmallFiniteStory);
    CAPTURE(seed, source);
    const WorldModel story = must(open_memory(source));
    ExploreOptions options{.max_states = 4'000, .max_seconds = 0, .prune = false};
    const Exploration whole = must(explore(story, options));
    if (!whole.complete()) continue;
    ++compared;
    options.prune = true;
    const Exploration pruned = must(explore(story, options));
    CHECK(pruned.winnable == whole.winnable);
    CHECK(pruned.solution.size() == whole.solution.size());
    CHECK(pruned.dead_ends.empty() == whole.dead_ends.empty());
    for (const DeadEnd& dead_end : pruned.dead_ends) {
      WorldModel lost = must(story.fork());
      for (const Move& move : dead_end.moves) {
        std::string names = move.luck;
        std::ranges::replace(names, '!', '\n');
        std::erase(names, ' ');
        const Action action = move.text == "wait" || move.text == "start"
                                  ? Action()
                                  : must(parse_action(lost, move.text));
        must(move.text == "start" ? begin_story(lost, luck_from(names))
                                  : play_turn(lost, action, luck_from(names)));
      }
      CHECK(!PlainSearch(lost, 100).shortest_win());
      ++dead_ends;
    }
  }
  CHECK((compared > 10 && dead_ends > 10));
}

TEST_CASE("a win that needs something found or uncovered is never ruled out") {
  for (const char* condition :
       {R"({"entity": "key", "trait": "tucked", "field": "found", "equals": true})",
        R"({"entity": "key", "trait": "tucked", "field": "behind", "equals": null})",
        R"({"not": {"entity": "shiv", "has": "concealed"}})", R"({"verb": "look_behind"})"}) {
    CAPTURE(condition);
    const WorldModel world = must(open_memory(fmt::format(
        R"({{"diorama": 1, "player": "you",
        "rules": [{{"id": "win", "after": true, "if": [{}], "then": [{{"end": "won"}}]}}],
        "entities": [{{"name": "Cell", "traits": {{"room": {{}}}}, "contents": [
          {{"key": "you", "traits": {{"actor": {{}}}},
           "contents": [{{"name": "shiv", "traits": {{"concealed": {{}}}}}}]}},
          {{"name": "poster"}},
          {{"name": "key", "traits": {{"fixed": {{}}, "tucked": {{"behind": "poster"}}}}}}]}}]}})",
        condition)));
    CHECK(must(check_world(world)).empty());
    CHECK(must(explore(world, {.max_seconds = 0})).solution.size() == 1);
  }
}

}  // namespace diorama::test
