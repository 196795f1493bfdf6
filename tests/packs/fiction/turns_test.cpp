// Turns, their events, luck and endings; and the bounds on what rules may do in one.

#include "tale.hpp"

namespace diorama::test {
namespace {

// Effects that run `inner` 14 to the power of `depth` times, since a tale has 14 entities.
std::string nested_loops(int depth, std::string inner) {
  while (depth-- > 0) inner = R"({"for_each": {}, "then": [)" + inner + "]}";
  return inner;
}

std::string many_copies(int count, std::string_view text) {
  std::string all;
  for (int i = 0; i < count; ++i) {
    std::string one(text);
    if (const std::size_t mark = one.find('@'); mark != std::string::npos)
      one.replace(mark, 1, std::to_string(i));
    all.append(i > 0 ? "," : "").append(one);
  }
  return all;
}

}  // namespace

TEST_CASE("a turn tells each event with its stage, in order") {
  Tale tale = Tale::with_rules(R"(
    {"id": "ring", "timer": "ring", "then": [{"perform": "drop", "thing": "coin"}]},
    {"id": "tock", "each_turn": true}, {"id": "clink", "after": ["take", "drop"]},
    {"id": "grab", "instead": "take", "say": "Got it.", "then": [{"move": "$thing", "to": "you"}]},
    {"id": "wake", "at_start": true, "each_turn": true, "once": true,
     "then": [{"start_timer": "ring", "after": 1}]},
    {"id": "bar", "before": "go", "refuse": "no"})");
  std::string stages;
  for (const char* action : {"take(you, coin)", "go(you) east"}) {
    for (const TurnEvent& event : must(tale.turn(action)).events)
      stages += fmt::format("{}/{} ", to_string(event.stage), event.rule.as_string());
  }
  CHECK(stages ==
        "at_start/wake instead/grab instead/grab after/clink each_turn/tock timer/ring "
        "timer/clink before/bar ");
}

TEST_CASE("the story begins once, and perform lets no time pass") {
  Tale tale = Tale::with_rules(R"({"id": "wake", "at_start": true, "each_turn": true},
    {"id": "clink", "after": "take", "say": "Clink.", "then": [{"add": 1, "variable": "n"}]})");
  CHECK(Tale::told(must(begin_story(tale.world))) == "wake");
  CHECK(must(begin_story(tale.world)).events.empty());
  CHECK(must(perform(tale.world, must(parse_action(tale.world, "take(you, coin)")))).allowed());
  CHECK(tale.variable("n") == "3");
  CHECK(ticks(tale.world) == 0);
  CHECK(must(tale.turn()).took_time);
  CHECK(code_of(play_turn(tale.world, {.thing = tale["coin"]})) == "bad_request");
}

TEST_CASE("the first action is refused if a rule for the start removes its noun") {
  Tale tale =
      Tale::with_rules(R"({"id": "thief", "at_start": true, "then": [{"remove": "coin"}]})");
  const Action action = must(parse_action(tale.world, "take(you, coin)"));
  CHECK(Tale::told(must(play_turn(tale.world, action))) == "thief (not_here)");
  CHECK(code_of(play_turn(tale.world, action)) == "not_found");
}

TEST_CASE("an ending stops the turn at once, bars every action, and can be undone") {
  Tale tale = Tale::with_rules(R"(
    {"id": "trap", "after": "take", "then": [
      {"for_each": {}, "then": [{"perform": "go", "word": "east"}, {"say": "unsaid"}]}]},
    {"id": "fall", "after": "go", "then": [{"end": "lost", "as": "pit"}, {"say": "unsaid"}]},
    {"id": "later", "after": true}, {"id": "tock", "each_turn": true})");
  must(tale.world.checkpoint());
  CHECK(tale.play("take(you, coin)") == "trap fall [lost:pit]");
  CHECK(ticks(tale.world) == 0);
  CHECK(tale.play("drop(you, coin)") == "(ended) [lost:pit]");
  CHECK(tale.play() == "(ended) [lost:pit]");
  CHECK(must(possible_actions(tale.world, tale["you"])).empty());
  must(end_story(tale.world, {.won = true}));
  CHECK_FALSE(must(goal_met(tale.world)));
  CHECK(must(ending(saved_and_opened(tale.world))).value_or(Ending()).name == "pit");
  must(tale.world.undo());
  CHECK(tale.play() == "tock");
}

TEST_CASE("the goal is looked at after the action, and again when time has passed") {
  const std::string_view members = R"(
    "goal": [{"any": [{"entity": "coin", "in": "you"}, {"variable": "n", "at_least": 4}]}],
    "rules": [{"id": "tock", "each_turn": true, "then": [{"add": 1, "variable": "n"}]}])";
  CHECK(Tale(members).play("take(you, coin)") == "[won:]");
  Tale patient(members);
  CHECK(patient.play() == "tock");
  CHECK(patient.play() == "tock [won:]");
  CHECK(must(goal_met(patient.world)));
}

TEST_CASE("luck decides chances by name, and leaves the generator alone") {
  Tale tale = Tale::with_rules(R"(
    {"id": "storm", "each_turn": true, "if": [{"chance": 30}], "then": [
      {"if": [{"chance": 100}, {"not": {"chance": 0}}, {"chance": 0.5}], "then": [{"say": "Crack!"}]}]})");
  const std::uint64_t generator = tale.world.random_state();
  CHECK(tale.play("", luck_from("")).empty());
  CHECK(tale.play("", luck_from("storm")) == "!storm storm");
  CHECK(tale.play("", luck_from(" storm*2\r\nstorm\n")) == "!storm storm !storm*2 'Crack!'");
  CHECK(tale.world.random_state() == generator);
  int storms = 0;
  for (int i = 0; i < 1000; ++i) storms += tale.play().empty() ? 0 : 1;
  CHECK((storms > 250 && storms < 350));
}

TEST_CASE("what is said is taken back with a rollback, or with a timer that fails") {
  Tale tale = Tale::with_rules(R"(
    {"id": "light", "at_start": true,
     "then": [{"start_timer": "bad", "after": 1}, {"start_timer": "good", "after": 1}]},
    {"id": "bad", "timer": "bad", "say": "unsaid", "then": [{"move": "jar", "to": "jar"}]},
    {"id": "good", "timer": "good"},
    {"id": "hot", "before": "take", "refuse": "hot", "say": "unsaid"})");
  const WorldModel bystander = must(tale.world.fork());
  const ActionEffect effect = [&](WorldModel& world, const Action&) {
    must(say(world, "one"));
    must(world.begin());
    must(say(world, "unsaid"));
    must(world.rollback());
    must(check_action(world, must(parse_action(world, "take(you, coin)"))));
    must(possible_actions(world, world.player()));
    must(say(bystander, "unsaid"));
    CHECK(Tale().play().empty());
    CHECK(code_of(play_turn(world, {})) == "busy");
    return say(world, "two");
  };
  must(add_rules(tale.world, {.actions = {{.stage = Stage::each_turn, .effect = effect}}}));
  CHECK(tale.play() == "light story 'one' 'two' good <bad>");
  CHECK(code_of(say(tale.world, "Outside a turn.")) == "ok");
}

TEST_CASE("a host's rule that ticks has let the turn's time pass") {
  Tale tale;
  const ActionEffect effect = [](WorldModel& world, const Action&) {
    return tick(world).map([](const TickReport&) {});
  };
  must(add_rules(tale.world, {.actions = {{.stage = Stage::after, .effect = effect}}}));
  must(tale.turn("take(you, coin)"));
  CHECK(ticks(tale.world) == 1);
}

TEST_CASE("rules that set each other off stop 64 deep") {
  Tale tale(R"("verbs": {"echo": {"then": [{"perform": "echo"}]}})");
  CHECK(tale.play("echo(you)") ==
        R"(the verb "echo": rules have set each other off 64 deep: one must be calling itself)");
}

TEST_CASE("a few bytes of rules cannot take great time or memory") {
  const std::string effects[] = {
      nested_loops(9, ""),
      nested_loops(4, R"({"spawn": "rat", "to": null})"),
      nested_loops(4, R"({"set": 1, "entity": "lamp", "trait": "cell", "field": "marks/-"})"),
      nested_loops(4, R"({"say": ")" + std::string(1000, 'a') + "\"}"),
      nested_loops(4, R"({"if": [)" + many_copies(100, R"({"all": []})") + "]}"),
      nested_loops(2, R"({"set": [{"variable": "n"}, {"variable": "n"}], "variable": "n"})"),
      nested_loops(3, R"({"spawn": "rat", "to": null})") +
          R"(, {"for_each": {}, "then": [{"award": "a", "points": 1, "per": "$each"}]})",
      nested_loops(3, R"({"spawn": "rat", "to": "crypt"})") +
          R"(, {"for_each": {}, "then": [{"if": [{"entity": "idol", "lit": true}]}]})",
      R"({"if": [{"variable": "n", "below": 40}], "then": [{"add": 1, "variable": "n"},
          {"perform": "act"}, {"perform": "act"}, {"subtract": 1, "variable": "n"}]})"};
  for (const std::string& effect : effects) {
    INFO(effect);
    Tale tale(R"("ids": "wide", "prototypes": {"rat": {}}, "verbs": {"act": {"then": [)" + effect +
              "]}}");
    const std::uint64_t hash = tale.world.hash();
    CHECK_THAT(tale.play("act(you)"),
               StartsWith("the verb \"act\": ") && EndsWith("more than 1000000 steps"));
    CHECK(tale.world.hash() == hash);
  }
}

TEST_CASE("an action outside a turn has as many steps, and each has its own") {
  const auto story = [](int depth) {
    return Tale(R"("verbs": {"act": {"then": [)" + nested_loops(depth, "") + "]}}");
  };
  Tale slow = story(5);
  for (int i = 0; i < 2; ++i) CHECK(code_of(perform(slow.world, {"act", slow["you"]})) == "ok");
  Tale slower = story(6);
  CHECK(code_of(perform(slower.world, {"act", slower["you"]})) == "limit");
}

TEST_CASE("the rules for each turn share their steps, and so do the timers of a tick") {
  const std::string slow = R"("then": [)" + nested_loops(5, "") + "]}";
  CHECK(Tale::with_rules(R"({"id": "r", "each_turn": true, )" + slow).play() == "r");
  CHECK(code_of(Tale::with_rules(many_copies(2, R"({"id": "r@", "each_turn": true, )" + slow))
                    .turn()) == "limit");

  Tale tale = Tale::with_rules(R"({"id": "set", "at_start": true, "then": [{"for_each": {},
    "then": [{"start_timer": "t", "every": 1, "owner": "$each"}]}]}, {"id": "t", "timer": "t", )" +
                               slow);
  CHECK(must(tale.turn()).failures.size() == 13);
  CHECK(must(tick(tale.world)).failures.size() == 13);
}

TEST_CASE("a rule with many verbs and many words is refused") {
  CHECK_THAT(message_of(open_memory(Tale::source(
                 R"("verbs": {)" + many_copies(2100, R"("v@": {"words": ["a"]})") +
                 R"(}, "rules": [{"id": "r", "after": [)" + many_copies(2100, R"("v@")") +
                 R"(], "if": [{"word": [)" + many_copies(2100, R"("a")") + "]}]}]"))),
             Contains("the rules are too large"));
}

TEST_CASE("a list of actions that memory could not hold is refused") {
  const WorldModel world = world_of(
      R"("verbs": {"link": {"thing": "anywhere", "other": "anywhere", "refuse": "no"}},
         "entities": [)" +
      many_copies(1100, "{}") + "]");
  CHECK_THAT(message_of(possible_actions(world, must(world.entities()).front())),
             StartsWith("the verb \"link\": ") && EndsWith("more than 16000000 steps"));
}

}  // namespace diorama::test
