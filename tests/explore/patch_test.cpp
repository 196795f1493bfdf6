#include "diorama/patch.hpp"

#include <fmt/format.h>

#include "diorama/walkthrough.hpp"
#include "random_story.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

struct Shape {
  std::string_view door{};
  std::string_view more{};
  std::string_view rules{};
  std::string_view cake = "cake";
};

// The idol must be brought from the Shrine to the Camp.
WorldModel temple(const Shape& shape) {
  return must(open_memory(fmt::format(
      R"({{"diorama": 1, "story": "temple", "player": "you", "goal": [{{"entity": "idol", "in": "Camp"}}],
      "state": {{"alarm": false, "ready": false, "n": 0}}, "rules": [{2}], "entities": [
        {{"name": "Camp", "traits": {{"room": {{"exits": {{"north": {{"to": "Shrine"{0}}}}}}}}},
          "contents": [{{"key": "you", "traits": {{"actor": {{}}}}}}, {{"name": "key"}},
                       {{"name": "{3}", "traits": {{"edible": {{}}}}}}]}},
        {{"name": "Shrine", "traits": {{"room": {{"exits": {{"south": {{"to": "Camp"{0}}}}}}}}},
          "contents": [{{"name": "idol", "traits": {{"edible": {{}}}}}}]}}{1}]}})",
      shape.door, shape.more, shape.rules, shape.cake)));
}

std::string summary(const WorldModel& old_edition, const WorldModel& new_edition,
                    PatchOptions options = {}) {
  options.search.max_seconds = 0;
  const PatchReport report = must(try_patch(old_edition, new_edition, options));
  std::string text = fmt::format("{} unknown", report.unknown);
  for (const auto& [moves, cause, notes] : report.strandings) {
    text += ';';
    for (const Move& move : moves) text += ' ' + move.words + move.luck + ',';
    text += ' ' + cause;
  }
  CHECK((report.stranded > 0) == !report.strandings.empty());
  return text;
}

std::string dawn_at(int ticks) {
  return fmt::format(R"({{"id": "dawn", "each_turn": true, "then": [{{"end": "lost"}}],
                         "if": {{"variable": "clock:ticks", "at_least": {}}}}})",
                     ticks);
}

/// A rule for taking the key, and one that keeps the idol back if `condition` holds.
std::string key_rule(std::string_view rule, std::string_view condition = {}) {
  const std::string first =
      fmt::format(R"({{"id": "p", "after": "take", "thing": "key", {}}})", rule);
  if (condition.empty()) return first;
  return fmt::format(
      R"({}, {{"id": "need", "before": "take", "thing": "idol", "refuse": "no", "if": {}}})", first,
      condition);
}

WorldModel cellar(std::string_view last_row) {
  return must(open_memory(fmt::format(
      R"({{"diorama": 1, "title": "Cellar", "packs": ["grid"], "entities": [{{"key": "level", "traits": {{
            "grid": {{"width": 7, "height": 6, "objective": "push"}},
            "layout": {{"rows": ["#######", "#...#>#", "#@B...#", "#.#B..#", "{}", "#######"]}}}}}}]}})",
      last_row)));
}

constexpr Shape kGated{R"(, "door": "gate")",
                       R"(, {"name": "gate", "traits": {"door": {}, "openable": {},
                                               "lockable": {"locked": true, "keys": ["key"]}}})"};

}  // namespace

TEST_CASE("a gate that is locked behind a player strands them") {
  CHECK_THAT(
      summary(temple({}), temple(kGated)),
      StartsWith(
          "0 unknown; go north from Camp, key is in Camp, and cannot be fetched from Shrine"));
}

TEST_CASE("a new use for what a player may have eaten strands them") {
  const WorldModel hungry =
      temple({.rules = R"({"id": "offering", "before": "take", "thing": "idol",
      "if": {"not": {"entity": "cake", "with": "idol"}}, "refuse": "no_offering"})"});
  CHECK(summary(temple({}), hungry) ==
        "0 unknown; take cake, eat cake, cake is gone, and nothing brings it back");
}

TEST_CASE("a player who was lost already is not stranded by a patch") {
  const PatchReport report = must(try_patch(temple({}), temple({.more = R"(, {"name": "moth"})"})));
  CHECK((report.winnable > 0 && report.already_lost > 0));
  CHECK((report.stranded == 0 && report.unknown == 0 && report.unsure.empty()));
}

TEST_CASE("a patch lists what it cannot match for certain") {
  const PatchReport report = must(try_patch(temple({}), temple({.cake = "bun"})));
  REQUIRE(report.unsure.size() == 1);
  CHECK((report.unsure[0].name == "cake" && report.noted > 0));
  CHECK_THAT(must(write_report(report)), Contains(": cake, in Camp"));
}

TEST_CASE("each step of a walkthrough is tried, however few other states are") {
  const WorldModel hungry =
      temple({.rules = R"({"id": "offering", "before": "take", "thing": "idol",
      "if": {"entity": "cake", "nowhere": true}, "refuse": "no_offering"})"});
  CHECK(summary(temple({}), hungry, {.max_plays = 0}) == "0 unknown");
  const std::string feast = "take(you, key)\ntake(you, cake)\neat(you, cake)\nexpect not won";
  CHECK_THAT(summary(temple({}), hungry, {.walkthroughs = {feast}, .max_plays = 0}),
             Contains("; take cake, eat cake, cake is gone"));
}

TEST_CASE("what a budget leaves unsettled is counted, and another story is refused") {
  const PatchReport report =
      must(try_patch(temple({}), temple(kGated), {.search = {.max_states = 1}}));
  CHECK((report.unknown > 0 && report.stopped == SearchStop::states));
  const WorldModel other = must(open(project_file("examples/story/cloak.world.json")));
  CHECK(code_of(try_patch(temple({}), other)) == "bad_save");
}

TEST_CASE("an edition that cannot be won is reported, even if the old one is not settled") {
  const WorldModel sealed =
      temple({.rules = R"({"id": "no", "before": "take", "thing": "idol", "refuse": "never"})"});
  const PatchReport report = must(try_patch(temple(kGated), sealed, {.search = {.max_states = 1}}));
  CHECK((report.unwinnable && report.stranded == 0 && report.maybe_stranded == 1));
  CHECK_THAT(must(write_report(report)),
             Contains("cannot be won, even from its start") && Contains("states ran out"));
  CHECK_FALSE(must(try_patch(sealed, sealed, {.max_plays = 5})).unwinnable);
}

TEST_CASE("a new or a tighter deadline strands those who have waited") {
  const std::string late = dawn_at(2000);
  const std::string early = dawn_at(300);
  for (const std::string_view rules : {std::string_view(), std::string_view(late)}) {
    const PatchReport report = must(try_patch(temple({.rules = rules}), temple({.rules = early}),
                                              {.search = {.max_seconds = 0}, .max_plays = 0}));
    CHECK_THAT(must(write_report(report)),
               Contains("299 moves: too little time is left.\n    wait (299 times)\n"));
  }
}

TEST_CASE("steps of a walkthrough that differ only in the time are all tried") {
  const auto tried = [](const std::string& walkthrough) {
    return must(try_patch(temple({}), temple({}), {.walkthroughs = {walkthrough}, .max_plays = 0}))
        .winnable;
  };
  CHECK(tried("wait\nwait\nwait\nwait") == tried("wait") + 3);
}

TEST_CASE("each chance is tried both ways, and a play has its marks") {
  const std::string rule =
      R"("then": [{"if": {"chance": 1}, "then": [{"set": true, "variable": "alarm"}]}])";
  CHECK_THAT(summary(temple({.rules = key_rule(rule)}),
                     temple({.rules = key_rule(rule, R"({"variable": "alarm", "equals": true})")}),
                     {.max_plays = 20}),
             Contains("; take key!p, alarm is true"));
}

TEST_CASE("a cause is told in the story's words") {
  const auto cause = [](const std::string& old_rules, const std::string& new_rules) {
    return summary(temple({.rules = old_rules}), temple({.rules = new_rules}), {.max_plays = 30});
  };
  const std::string unset = R"({"not": {"variable": "ready", "equals": true}})";
  const std::string sets = R"("then": [{"set": true, "variable": "ready"}])";
  const std::string once = R"("once": true, "say": "Click.")";
  CHECK_THAT(cause(key_rule(once), key_rule(once + ", " + sets, unset)),
             Contains("take key, the rule \"p\" has fired"));
  CHECK_THAT(cause("", key_rule(once, unset) + R"(, {"id": "s", "at_start": true, )" + sets + "}"),
             Contains("the rules for the start never run"));
  const std::string lights =
      key_rule(R"("once": true, "then": [{"start_timer": "fuse", "after": 2}])") +
      R"(, {"id": "t", "timer": "fuse", )";
  CHECK_THAT(cause(lights + R"("say": "Fizz."})", lights + R"("then": [{"end": "lost"}]})"),
             Contains("take key, too little time is left before the timer \"fuse\" fires"));
  const std::string counts = R"("once": true, "then": [{"set": 3, "variable": "n"}])";
  CHECK_THAT(cause(key_rule(counts), key_rule(counts, R"({"variable": "n", "equals": 3})")),
             Contains("n is too high"));
  const Shape worn{.more = R"(, {"name": "rope", "traits": {"openable": {}}})"};
  const std::string opens =
      R"("then": [{"set": true, "entity": "rope", "trait": "openable", "field": "open"}])";
  const std::string is_open =
      R"({"equals": true, "entity": "rope", "trait": "openable", "field": "open"})";
  CHECK_THAT(
      summary(temple({.more = worn.more, .rules = key_rule(opens)}),
              temple({.more = worn.more, .rules = key_rule(opens, is_open)}), {.max_plays = 30}),
      Contains("\"open\" of rope is true"));
  const std::string_view down = R"(}, "down": {"to": "Pit")";
  const std::string pit =
      R"(, {"name": "gate", "traits": {"door": {}, "openable": {}, "lockable": {"locked": true}}},
                               {"name": "Pit", "traits": {"room": {"exits": {"up": {"to": "Camp")";
  CHECK_THAT(summary(temple({down, pit + "}}}}}"}),
                     temple({down, pit + R"(, "door": "gate"}}}}})"}), {.max_plays = 30}),
             Contains("from Pit: gate is locked"));
}

TEST_CASE("what is proven of one state of a level serves for the others") {
  const PatchReport report =
      must(try_patch(cellar("#>....#"), cellar("#>...##"),
                     {.search = {.max_states = 100'000, .max_seconds = 0}, .max_plays = 2'000}));
  CHECK(report.unknown == 0);
  CHECK((report.winnable > 0 && report.already_lost > 0));
  CHECK_THAT(must(write_report(report)), Contains(" at (5, 4)."));
}

TEST_CASE("no random story strands its own players") {
  std::size_t tried = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    const WorldModel story = must(open_memory(random_story(seed, kSmallFiniteStory)));
    CAPTURE(seed);
    const PatchReport report = must(try_patch(
        story, story, {.search = {.max_states = 5'000, .max_seconds = 0}, .max_plays = 30}));
    CHECK((report.stranded == 0 && report.noted == 0));
    tried += report.winnable + report.already_lost;
  }
  CHECK(tried > 50);
}

}  // namespace diorama::test
