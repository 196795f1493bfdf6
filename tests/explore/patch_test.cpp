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
      "rules": [{2}], "entities": [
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
    for (const Move& move : moves) text += ' ' + move.words + ',';
    text += ' ' + cause;
  }
  CHECK((report.stranded > 0) == !report.strandings.empty());
  return text;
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
