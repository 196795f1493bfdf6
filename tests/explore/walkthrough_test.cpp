#include "diorama/walkthrough.hpp"

#include "diorama/fiction.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kBeach = R"({"diorama": 1, "player": "you", "state": {"tide": 0},
  "goal": [{"entity": "pearl", "in": "you"}],
  "verbs": {"dig": {"say": "You dig in the sand."}},
  "rules": [
    {"id": "find", "after": "dig", "if": [{"chance": 1}], "then": [{"move": "pearl", "to": "beach"}]},
    {"id": "nip", "instead": "take", "thing": "crab", "then": [{"fail": "nipped"}]},
    {"id": "tide", "each_turn": true, "then": [
      {"add": 1, "variable": "tide"},
      {"if": [{"variable": "tide", "at_least": 3}], "then": [{"end": "lost", "as": "drowned"}]}]}],
  "entities": [
    {"key": "beach", "traits": {"room": {}},
     "contents": [{"key": "you", "traits": {"actor": {}}}, {"key": "crab"}]},
    {"key": "pearl"}]})";

std::string outcome_of(std::string_view walkthrough) {
  return message_of(replay(must(open_memory(kBeach)), walkthrough, "w"));
}

}  // namespace

TEST_CASE("a walkthrough expects words, rules, conditions and endings") {
  CHECK(outcome_of(R"(
    dig(you) !
    expect said "in the sand"
    expect not said "pearl"
    expect fired "tide"
    expect not fired "find"
    take(you, crab)
    expect failed "nipped"
    expect {"any": [{"variable": "tide", "above": 1}, {"entity": "pearl", "in": "you"}]}
    expect not lost
    wait
    expect lost
    expect ending "drowned"
    refuse dig(you): ended)") == "ok");
}

TEST_CASE("an expectation that fails says what happened instead") {
  const std::pair<const char*, const char*> cases[] = {
      {"dig(you)\nexpect said \"gold\"",
       R"(w:2: expected "gold" to be said, but the turn said "You dig in the sand.")"},
      {"wait\nexpect not fired \"tide\"", R"(expected "tide" not to fire)"},
      {"wait\nexpect not fired \"tyde\"", R"(there is no rule "tyde"; did you mean "tide"?)"},
      {"dig(you) !find\ntake(you, pearl)\nexpect ending \"won\"",
       "won, with no name for its ending"},
      {"wait\nexpect failed \"nipped\"", "but it did not fail"},
      {"wait\nexpect {\"variable\": \"tide\", \"above\": 1}", "to hold, but it is 1"},
      {"expect lost", "but it has not ended"},
      {"wait\nwait\nwait\nexpect ending \"eaten\"", R"(but it is lost, as "drowned")"},
      {"wait\nwait\nwait\nwait\ndig(you)", "is refused: ended"}};
  for (const auto& [text, message] : cases) CHECK_THAT(outcome_of(text), Contains(message));
}

TEST_CASE("a walkthrough can name a host's rule") {
  WorldModel world = must(open_memory(kBeach));
  ActionRule gulls{.stage = Stage::after, .verb = "dig"};
  gulls.name = "gulls";
  gulls.effect = [](WorldModel&, const Action&) { return Result<>(); };
  must(add_rules(world, {.actions = {gulls}}));
  CHECK(message_of(replay(world, "wait\nexpect not fired \"gulls\"")) == "ok");
}

TEST_CASE("a walkthrough decides how chances fall") {
  CHECK(outcome_of("dig(you) !find\ntake(you, pearl)\nexpect won") == "ok");
  CHECK_THAT(outcome_of("dig(you) !\ntake(you, pearl)"), Contains("is refused: not_here"));
  CHECK_THAT(outcome_of("dig(you) !fnid"), Contains(R"(takes no chance "fnid")"));
}

TEST_CASE("refuse works on a grid") {
  const WorldModel level = must(open_memory(R"({"diorama": 1, "packs": ["grid"], "entities": [
    {"name": "Lane", "traits": {"layout": {"rows": ["#@>"]}}}]})"));
  CHECK(message_of(replay(level, "refuse left: blocked\nright\nexpect won")) == "ok");
  CHECK_THAT(message_of(replay(level, "refuse right: blocked")), Contains("but it is allowed"));
}

TEST_CASE("a host's moves replay whatever they are called, and need not be listed") {
  const std::string name =
      GENERATE("expect rain", "# 1", "refuse it: no", " go ", "wait", "shout !");
  const WorldModel world = must(open_memory(kBeach));
  const Gameplay game{
      .won = [](const WorldModel& now) -> Result<bool> { return now.variable("tide") == Value(1); },
      .moves = [&](const WorldModel&) -> Result<std::vector<std::string>> { return {{name}}; },
      .play =
          [&](WorldModel& now, std::string_view move) {
            return move == name ? now.set_variable("tide", 1) : Result<>();
          }};
  const std::string win = must(write_walkthrough(must(explore(world, {.gameplay = game}))));
  CAPTURE(win);
  CHECK(replay(world, win, "w", game) == 1U);
  CHECK(replay(world, "look\n" + win, "w", game) == 2U);
}

}  // namespace diorama::test
