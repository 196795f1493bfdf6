// When rules that are data run, and what verbs that are data take.

#include "tale.hpp"

namespace diorama::test {

TEST_CASE("a rule applies only to the actions that its filters name") {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {R"("before": "take")", "take(cat, coin)", "open(you, jar)"},
      {R"("before": ["take", "open"])", "open(you, jar)", "close(you, jar)"},
      {R"("before": true, "thing": "jar")", "close(you, jar)", "go(you) east"},
      {R"("before": "take", "thing": ["lamp", "coin"])", "take(you, coin)", "take(you, jar)"},
      {R"("before": "give", "other": "cat")", "give(you, hat, cat)", "give(you, hat, jar)"},
      {R"("before": "take", "actor": "$player")", "take(you, coin)", "take(cat, coin)"},
      {R"("before": "take", "trait": "cell")", "take(you, lamp)", "take(you, coin)"},
      {R"("before": "go", "word": ["N", "up"])", "go(you) north", "go(you) east"},
      {R"("before": "go", "word": "xyzzy")", "go(you) XYZZY", "go(you) plugh"},
      {R"("before": true, "word": "east")", "go(you) e", "take(you, coin)"},
      {R"("before": ["go", "take"], "word": "east")", "go(you) e", "take(you, coin)"},
      {R"("before": "go", "room": "hall", "word": "up")", "go(you) up", "go(you) down"}};
  for (const auto& [filter, barred, passed] : cases) {
    INFO(filter);
    Tale tale = Tale::with_rules(R"({"id": "r", "refuse": "no", )" + std::string(filter) + "}");
    CHECK(tale.play(barred) == "r (no)");
    CHECK_THAT(tale.play(passed), !Contains("r (no)"));
  }
}

TEST_CASE("after go, a rule's room is the one arrived in") {
  Tale tale = Tale::with_rules(R"({"id": "arrive", "after": "go", "room": "yard"},
                                  {"id": "breeze", "each_turn": true, "room": "yard"})");
  CHECK(tale.play("go(you) east") == "arrive breeze");
  CHECK(tale.play("go(you) west").empty());
}

TEST_CASE(
    "the first instead rule takes the verb's place, and fail keeps after rules from running") {
  Tale tale = Tale::with_rules(R"(
    {"id": "hot", "instead": "take", "thing": "lamp", "then": [{"fail": "hot"}, {"say": "Ow."}]},
    {"id": "no", "instead": "take", "thing": "jar", "refuse": "heavy", "say": "Oof."},
    {"id": "any", "instead": "take"}, {"id": "never", "instead": "take"},
    {"id": "one", "after": "take"}, {"id": "two", "after": true}, {"id": "tock", "each_turn": true})");
  CHECK(tale.play("take(you, lamp)") == "hot 'Ow.' tock <hot>");
  CHECK(tale.play("take(you, jar)") == "no 'Oof.' (heavy)");
  CHECK(tale.play("take(you, cat)") == "any one two tock");
  CHECK(tale.where("cat") == "Hall");
}

TEST_CASE("the after rules of a thing apply though the action has removed it") {
  Tale tale = Tale::with_rules(R"(
    {"id": "melt", "instead": "take", "then": [{"remove": "$thing"}]},
    {"id": "one", "after": "take", "thing": "coin"},
    {"id": "two", "after": "take", "if": [{"entity": "coin", "is": "$thing"}]},
    {"id": "gone", "after": "take", "if": [{"entity": "coin", "is": "coin"}]})");
  CHECK(tale.play("take(you, coin)") == "melt one two");
}

TEST_CASE("at_sight takes over what is seen, but not reached or held") {
  Tale tale(R"("verbs": {"drink": {"thing": "held", "refuse": "dry"}}, "rules": [
    {"id": "full", "before": "drink", "if": [{"variable": "n", "equals": 0}], "refuse": "full"},
    {"id": "near", "instead": "drink", "thing": "water"},
    {"id": "sip", "instead": "drink", "thing": ["water", "idol"], "at_sight": true,
     "then": [{"set": 0, "variable": "n"}]}])");
  CHECK(tale.listed("drink") == "drink(you, water)");
  CHECK(tale.play("drink(you, coin)") == "(not_held)");
  CHECK(tale.play("drink(you, idol)") == "(not_here)");
  CHECK(tale.play("drink(you, water)") == "sip");
  CHECK(tale.play("drink(you, water)") == "full (full)");
  CHECK(tale.listed("drink").empty());
}

TEST_CASE("once remembers in the world, and else does not count") {
  Tale tale = Tale::with_rules(R"(
    {"id": "first", "instead": "take", "once": true},
    {"id": "wait", "each_turn": true, "once": true, "if": [{"entity": "coin", "in": "you"}],
     "say": "yes", "else": [{"say": "no"}]})");
  must(tale.world.checkpoint());
  CHECK(tale.play("take(you, coin)") == "first wait 'no'");
  CHECK(tale.play("take(you, coin)") == "wait 'yes'");
  CHECK(tale.play("drop(you, coin)").empty());
  CHECK(tale.variable("fired:first") == "true");
  must(tale.world.undo());
  CHECK(tale.play("take(you, coin)") == "first wait 'no'");
}

TEST_CASE("timers start, repeat, start again and stop") {
  Tale tale(R"("verbs": {
      "light": {"then": [{"start_timer": "fuse", "after": {"variable": "n"}}]},
      "wind": {"thing": "seen",
               "then": [{"start_timer": "tock", "after": 1, "every": 2, "owner": "$thing"}]},
      "stop": {"thing": "seen", "then": [{"cancel_timer": "tock", "owner": "$thing"}]}},
    "rules": [{"id": "bang", "timer": "fuse"}, {"id": "echo", "timer": "fuse"},
              {"id": "tock", "timer": "tock", "say": "{1}", "with": ["$self"]}])");
  CHECK(tale.play("light(you)").empty());
  CHECK(tale.play("light(you)").empty());
  CHECK(tale.play("wind(you, lamp)") == "bang echo tock 'lamp'");
  CHECK(tale.play("wind(you, coin)") == "tock 'coin'");
  CHECK(tale.play("stop(you, coin)") == "tock 'lamp'");
  CHECK(tale.play().empty());
}

TEST_CASE("a prototype's rules hold for each instance, and for those that extend it") {
  Tale tale(R"("prototypes": {
      "bug": {"name": "bug", "rules": [
        {"id": "bite", "after": "take", "once": true,
         "then": [{"start_timer": "itch", "after": 2, "owner": "$self"}]},
        {"id": "shun", "before": "give", "other": "$self", "refuse": "shy"},
        {"id": "itch", "timer": "itch", "say": "{1}", "with": ["$self"]},
        {"id": "hum", "at_start": true, "say": "{1}", "with": ["$self"]}]},
      "wasp": {"extends": "bug", "name": "wasp", "rules": [{"id": "sting", "after": "take"}]}},
    "rules": [{"id": "hatch", "at_start": true, "then": [
      {"spawn": "bug", "to": "hall"}, {"spawn": "wasp", "to": "hall"},
      {"start_timer": "itch", "after": 1, "owner": "coin"}]}])");
  CHECK(Tale::told(must(begin_story(tale.world))) == "hatch bug:hum 'bug' bug:hum 'wasp'");
  CHECK(tale.play("take(you, coin)").empty());
  CHECK(tale.play("give(you, coin, wasp)") == "bug:shun (shy)");
  CHECK(tale.play("take(you, wasp)") == "wasp:sting bug:bite");
  CHECK(tale.play("drop(you, wasp)") == "bug:itch 'wasp'");
  CHECK(tale.play("take(you, wasp)") == "wasp:sting");
  CHECK(tale.play("take(you, bug)") == "bug:bite");
}

TEST_CASE("the host's rules run first, then the story's, its prototypes' and each pack's") {
  const auto rules = [](std::string_view id) {
    return fmt::format(R"("rules": [{{"id": "{0}", "after": "take", "each_turn": false}},
                                    {{"id": "{0}-turn", "each_turn": true}}])",
                       id);
  };
  Tale tale(R"("packs": ["fiction", {"pack": "a", )" + rules("r") + R"(}, {"pack": "b", )" +
            rules("r") + R"(}], "prototypes": {"rat": {"name": "rat", )" + rules("r") + "}}, " +
            rules("story"));
  const ActionEffect nothing = [](WorldModel&, const Action&) { return Result<>(); };
  must(add_rules(tale.world,
                 {.name = "host",
                  .actions = {{.stage = Stage::after, .effect = nothing},
                              {.stage = Stage::each_turn, .effect = nothing, .name = "own"}}}));
  must(tale.world.move(must(tale.world.spawn("rat")), tale["hall"]));
  const std::string order = "host story rat:r a:r b:r own story-turn rat:r-turn a:r-turn b:r-turn";
  const std::string saved = must(write_save(tale.world));
  CHECK(tale.play("take(you, rat)") == order);
  must(load_memory(tale.world, saved));
  CHECK(tale.play("take(you, rat)") == order);
}

TEST_CASE("a verb asks of its nouns what it needs") {
  Tale tale(R"("verbs": {"eye": {"thing": "seen"}, "pat": {"thing": "reached"},
    "wave": {"thing": "held"}, "recall": {"thing": "anywhere"},
    "hang": {"thing": "held", "other": "reached", "refuse": "no_hook", "say": "Not on the {1}.",
             "with": ["$other"]}})");
  CHECK(tale.play("eye(you, water)").empty());
  CHECK(tale.play("eye(you, idol)") == "(not_here)");
  CHECK(tale.play("pat(you, water)") == "(shut)");
  CHECK(tale.play("wave(you, coin)") == "(not_held)");
  CHECK(tale.listed("wave") == "wave(you, hat)");
  CHECK(tale.play("recall(you, ghost)").empty());
  CHECK_THAT(tale.listed("recall"), Contains("recall(you, idol)"));
  CHECK(tale.play("hang(you, hat, jar)") == "'Not on the jar.' (no_hook)");
  CHECK(code_of(tale.turn("hang(you, hat)")) == "bad_request");
}

TEST_CASE("a topic can have synonyms and stems") {
  Tale tale(
      R"("verbs": {"ask": {"topic": true, "words": ["Moon|night sky|luna*|"], "refuse": "mute"}},
    "rules": [{"id": "moon", "instead": "ask", "word": "moon"}])");
  CHECK(tale.listed("ask") == "ask(you) moon");
  CHECK(tale.play("ask(you) the Night Sky") == "moon");
  CHECK(tale.play("ask(you) lunar phases") == "moon");
  CHECK(tale.play("ask(you) night skyline") == "(mute)");
  CHECK(tale.play("ask(you) sublunary") == "(mute)");
}

TEST_CASE("define_rules switches off a story's own verb, and its rules still load") {
  Tale tale(R"("verbs": {"hum": {}}, "rules": [{"id": "a", "after": "hum"}])");
  must(define_rules(tale.world, must(parse_rules(R"({"verbs": {"hum": false}})"))));
  CHECK(tale.play("hum(you)") == "(verb_off)");
  tale.world = must(open_memory(must(write_source(tale.world))));
  CHECK(tale.play("hum(you)") == "(verb_off)");
}

TEST_CASE("a verb takes one of its words, or any topic") {
  Tale tale(R"("verbs": {"dial": {"words": ["left", "Right"], "say": "{1}", "with": ["$word"]},
      "ask": {"topic": true, "words": ["Sun"], "refuse": "mute", "say": "{1}?", "with": ["$word"]}},
    "rules": [{"id": "moon", "instead": ["ask", "dial", "take"], "word": "moon"},
              {"id": "full", "instead": "ask", "if": [{"word": "Full Moon"}]}])");
  CHECK(tale.listed("dial") == "dial(you) left; dial(you) Right");
  CHECK(tale.play("dial(you) Right") == "'Right'");
  CHECK(code_of(tale.turn("dial(you) moon")) == "bad_request");
  CHECK(tale.listed("ask") == "ask(you) moon; ask(you) full moon");
  CHECK(tale.play("ask(you) the MOON?") == "moon");
  CHECK(tale.play("ask(you) the full  moon") == "full");
  CHECK(tale.play("ask(you) the sun") == "'sun?' (mute)");
  CHECK(tale.play("ask(you) Honeymoon") == "'Honeymoon?' (mute)");
  CHECK(tale.play("ask(you)") == "'?' (mute)");
  const Value described = must(describe_rules(tale.world));
  for (const Value& verb : described["verbs"].items()) {
    if (verb["name"] == "take") CHECK(verb["words"].items().empty());
    if (verb["name"] == "dial") CHECK(verb["words"] == json(R"(["left", "Right"])"));
  }
}

TEST_CASE("a verb says when time passes, and can be switched off") {
  Tale tale(R"("verbs": {"think": {"time": "never"}, "push": {"time": "always", "refuse": "no"},
      "go": {"time": "always"}, "open": false},
    "rules": [{"id": "tock", "each_turn": true}, {"id": "prise", "instead": "open"}])");
  CHECK(tale.play("think(you)").empty());
  CHECK(tale.play("push(you)") == "tock (no)");
  CHECK(tale.play("go(you) up") == "tock (no_exit)");
  CHECK(tale.play("take(you, cat)") == "(animate)");
  CHECK(tale.play("open(you, jar)") == "(verb_off)");
  CHECK(tale.listed("open").empty());
  CHECK(ticks(tale.world) == 2);
}

TEST_CASE("define_rules replaces namesakes, checks what it adds, and can be undone") {
  Tale tale = Tale::with_rules(R"({"id": "a", "after": "take", "say": "old"},
                                  {"id": "b", "after": "take"})");
  const auto define = [&](std::string_view text) {
    return define_rules(tale.world, must(parse_rules(text)));
  };
  CHECK_THAT(message_of(define(R"({"rules": [{"id": "c", "after": "take", "thing": "lmap"}]})")),
             Contains("did you mean \"lamp\"?"));
  must(tale.world.checkpoint());
  must(define(R"({"verbs": {"hum": {}}, "rules": [{"id": "a", "after": true, "say": "new"}]})"));
  CHECK(tale.play("take(you, coin)") == "a 'new' b");
  CHECK(tale.play("hum(you)") == "a 'new'");
  must(tale.world.undo());
  CHECK(tale.play("take(you, coin)") == "a 'old' b");
  CHECK(code_of(parse_action(tale.world, "hum(you)")) == "not_found");
}

TEST_CASE("a hosted story's rules may name its host's verbs and timers") {
  Tale tale(R"("host_rules": true, "rules": [
    {"id": "echo", "after": "shout", "then": [{"start_timer": "far", "after": 1}]}])");
  must(add_rules(tale.world, {.verbs = {{.name = "shout"}}}));
  must(set_timer_handler(tale.world, "far", [](WorldModel& world, Entity, const Value&) {
    return say(world, "Hello?");
  }));
  CHECK(tale.play("shout(you)") == "echo 'Hello?'");
}

TEST_CASE("describe_rules says what each rule reads and may write") {
  const Tale tale(R"("verbs": {"ask": {"thing": "seen", "topic": true}}, "rules": [
    {"id": "r", "after": "take", "if": [{"variable": "n", "above": 0}],
     "then": [{"move": {"variable": "pet"}, "to": "yard"}, {"tag": "x", "entity": "$thing"}]}])");
  const Value described = must(describe_rules(tale.world));
  CHECK(described["verbs"].items().back()["phrases"] == json(R"(["ask $thing about $word"])"));
  const Value& rule = described["rules"].items().front();
  CHECK(rule["when"] == json(R"(["after"])"));
  CHECK(rule["reads"] == json(R"([{"what": "variable", "entity": null, "name": "n"},
                                  {"what": "variable", "entity": null, "name": "pet"}])"));
  CHECK(rule["writes"] == json(R"([{"what": "place", "entity": "*", "name": null},
                                   {"what": "tag", "entity": "$thing", "name": "x"}])"));
}

}  // namespace diorama::test
