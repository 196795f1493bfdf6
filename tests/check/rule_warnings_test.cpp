#include <fmt/format.h>

#include "diorama/check.hpp"
#include "planted.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

TEST_CASE("exits, keys and lights that rules bring about are followed") {
  const auto with_rule = [](std::string_view effect) {
    return fmt::format("'rules': [{{'id': 'magic', 'after': 'drop', 'then': [{}]}}],", effect);
  };
  const std::string coin = "{'name': 'coin'},";
  const std::string blocked = std::string(kDown) + ", 'blocked': {'down': 'Rubble.'}";
  const std::string lamp = "{'name': 'lamp', 'traits': {'light': {'lit': true}}}";
  const auto fault = [&](std::string_view exits, const std::string& hall, const std::string& others,
                         std::string_view findings, std::string_view cure) {
    return Planted{story(exits, coin + hall, others, with_rule("{'say': 'Nothing.'}")), findings,
                   story(exits, coin + hall, others, with_rule(cure))};
  };
  expect_only_the_faults({
      fault("", "", cellar(""), "unreachable:Cellar",
            "{'connect': 'down', 'room': 'Hall', 'to': 'Cellar'}"),
      fault("", "", cellar(""), "unreachable:Cellar", "{'move': '$player', 'to': 'Cellar'}"),
      fault(blocked, "", cellar(""), "blocked_off:Cellar", "{'unblock': 'down', 'room': 'Hall'}"),
      fault("", box("safe", "'key'", ""), "{'name': 'key'}", "key_out_of_reach:safe",
            "{'move': 'key', 'to': '$room'}"),
      fault("", box("safe", "", ""), "", "no_key:safe",
            "{'set': false, 'entity': 'safe', 'trait': 'lockable', 'field': 'locked'}"),
      fault(kDown, "", cellar("'dark': true") + lamp, "no_light:Cellar",
            "{'move': 'lamp', 'to': '$player'}"),
  });
}

TEST_CASE("a rule that can never fire is named") {
  const auto with_rules = [](std::string_view rules) {
    return story("", "{'name': 'coin'}", "{'name': 'gem'}",
                 fmt::format("'state': {{'rung': false}}, 'rules': [{}],", rules));
  };
  const std::string echo =
      "{'id': 'echo', 'each_turn': true, 'if': [{'variable': 'rung', 'equals': true}], 'say': "
      "'Hm'},";
  const std::string first = "{'id': 'first', 'instead': 'take', 'say': 'No.'},";
  const std::string second = "{'id': 'second', 'instead': 'take', 'thing': 'coin', 'say': 'Ha.'},";
  expect_only_the_faults({
      {with_rules(echo), "never_fires:",
       with_rules(echo +
                  "{'id': 'ring', 'after': 'drop', 'then': {'set': true, 'variable': 'rung'}}")},
      {with_rules("{'id': 'greed', 'after': 'take', 'thing': 'gem', 'say': 'Mine.'}"),
       "never_fires:",
       with_rules("{'id': 'greed', 'after': 'take', 'thing': 'coin', 'say': 'Mine.'}")},
      {with_rules(first + second), "never_fires:", with_rules(second + first)},
  });
  CHECK_THAT(must(check_memory(with_rules(first + second))).at(0).message,
             StartsWith(R"(the rule "second" can never fire)"));
}

TEST_CASE("a rule that cannot fire is given its cause") {
  const auto cause = [](std::string_view rules) {
    const std::vector<Finding> findings =
        must(check_memory(story("", "{'name': 'coin'}", "{'name': 'gem'}",
                                fmt::format("'state': {{'n': 0}}, 'rules': [{}],", rules))));
    REQUIRE(summary(findings) == "never_fires:");
    return findings.front().message;
  };
  CHECK_THAT(cause("{'id': 'a', 'before': 'take', 'refuse': 'no'}, {'id': 'b', 'instead': 'take'}"),
             Contains(R"(the rule "a" always comes first)"));
  CHECK_THAT(cause("{'id': 'a', 'after': 'take', 'if': [{'variable': 'n', 'equals': 0}, "
                   "{'variable': 'n', 'above': 0}]}"),
             Contains("if/1 cannot hold"));
  CHECK_THAT(cause("{'id': 'a', 'after': 'take', 'thing': 'gem'}"), Contains("never be tried"));
  CHECK_THAT(cause("{'id': 'a', 'after': 'eat', 'thing': 'coin'}"), Contains("always refused"));
  CHECK_THAT(cause("{'id': 'a', 'timer': 't'}"), Contains("never started"));
}

TEST_CASE("a rule about another actor can fire") {
  const std::string_view rule =
      GENERATE("'actor': 'Bob'", "'if': {'not': {'entity': '$actor', 'is': '$player'}}");
  const auto with = [&](std::string_view hall, std::string_view others) {
    return story("", hall, others,
                 fmt::format("'rules': [{{'id': 'r', 'after': 'take', {}}}],", rule));
  };
  const std::string bob = "{'name': 'Bob', 'traits': {'actor': {}}},";
  expect_only_the_faults(
      {{with("{'name': 'coin'}", bob), "never_fires:", with(bob + "{'name': 'coin'}", "")}});
}

// The Hall has a coin, and the story one rule, for when it is dropped.
std::string with_effect(std::string_view effect, std::string_view exits, std::string_view hall,
                        std::string_view others) {
  return story(exits, fmt::format("{{'name': 'coin'}}, {}", hall), others,
               fmt::format("'rules': [{{'id': 'r', 'after': 'drop', 'then': [{}]}}],", effect));
}

TEST_CASE("only a rule that helps spares a key or a light its warning") {
  const auto safe = [](std::string_view effect) {
    std::string fixed = box("safe", "'key'", "{'name': 'key'}");
    fixed.insert(fixed.find("'container'"), "'fixed': {}, ");
    return with_effect(effect, "", fixed, "");
  };
  const auto dark = [](std::string_view effect) {
    return with_effect(
        effect, kDown, "",
        cellar("'dark': true", "{'name': 'lamp', 'traits': {'light': {}, 'switchable': {}}}"));
  };
  const auto set = [](std::string_view entity, std::string_view trait, std::string_view field,
                      bool to) {
    return fmt::format("{{'set': {}, 'entity': '{}', 'trait': '{}', 'field': '{}'}}", to, entity,
                       trait, field);
  };
  const std::string_view stuck = "key_out_of_reach:safe";
  const std::string_view thrown = "{'move': '$thing', 'to': 'Hall'}";
  expect_only_the_faults({
      {safe(thrown), stuck, safe("{'move': 'key', 'to': 'Hall'}")},
      {safe("{'move': 'key', 'to': 'safe'}"), stuck, safe("{'move': 'key', 'to': '$actor'}")},
      {safe("{'remove': '$thing'}"), stuck, safe("{'detach': 'lockable', 'entity': 'safe'}")},
      {safe(set("safe", "openable", "open", false)), stuck,
       safe(set("safe", "openable", "open", true))},
      {dark(thrown), "no_light:Cellar", dark("{'move': 'lamp', 'to': 'Hall'}")},
      {dark(set("lamp", "light", "lit", false)), "no_light:Cellar",
       dark(set("lamp", "switchable", "on", true))},
      {dark(set("Cellar", "room", "dark", true)), "no_light:Cellar",
       dark(set("Cellar", "room", "dark", false))},
  });
}

TEST_CASE("the usual puzzles draw no warning") {
  const std::string blocked = std::string(kDown) + ", 'blocked': {'down': 'Rubble.'}";
  const std::string_view through = "'exits': {'down': {'to': 'Cellar', 'door': 'hatch'}}";
  const auto hatch = [](std::string_view keys) {
    return fmt::format(
        "{{'name': 'hatch', 'traits': {{'door': {{}}, 'openable': {{}}, 'lockable': "
        "{{'locked': true, 'keys': [{}]}}}}}},",
        keys);
  };
  const auto butler = [](std::string_view fields, std::string_view held) {
    return cellar(
        fields,
        fmt::format("{{'name': 'Jeeves', 'traits': {{'actor': {{}}}}, 'contents': [{}]}}", held),
        "'no-warn:one_sided_door'");
  };
  const std::string_view up = "'dark': true, 'exits': {'up': {'to': 'Hall'}}";
  const std::string_view comes_up = "{'perform': 'go', 'actor': 'Jeeves', 'word': 'up'}";
  const auto write = [](std::string_view field, std::string_view value) {
    return fmt::format("{{'set': {}, 'entity': 'Hall', 'trait': 'room', 'field': '{}'}}", value,
                       field);
  };
  const auto cure = [](std::string_view findings, std::string_view effect, std::string_view exits,
                       std::string_view hall, std::string_view others) {
    return Planted{with_effect("", exits, hall, others), findings,
                   with_effect(effect, exits, hall, others)};
  };
  const std::string_view cut_off = "unreachable:Cellar";
  expect_only_the_faults({
      cure(cut_off, "{'move': 'boat', 'to': 'Cellar'}", "",
           "{'name': 'boat', 'traits': {'container': {}, 'enterable': {}}}", cellar("")),
      cure(cut_off, "{'for_each': {'has': 'actor'}, 'then': {'move': '$each', 'to': 'Cellar'}}", "",
           "", cellar("")),
      cure(cut_off, write("exits/down", "{'to': 'Cellar'}"), "", "", cellar("")),
      cure(cut_off, write("exits", "{'D': {'to': 'Cellar'}}"), "", "", cellar("")),
      cure("blocked_off:Cellar", write("blocked", "{}"), blocked, "", cellar("")),
      cure("no_key:hatch", "{'connect': 'down', 'room': 'Hall', 'to': 'Cellar'}", through, "",
           hatch("") + cellar("")),
      cure("key_out_of_reach:hatch", comes_up, through, "",
           hatch("'key'") + butler("'exits': {'up': {'to': 'Hall'}}", "{'name': 'key'}")),
      cure("no_light:Cellar", comes_up, kDown, "",
           butler(up, "{'name': 'lamp', 'traits': {'light': {}}}")),
  });
}

TEST_CASE("a rule for the start can place the player") {
  const auto with = [](std::string_view effect) {
    return fmt::format(
        R"({{"diorama": 1, "player": "you", "rules": [{{"id": "r", "at_start": true, "then": [{}]}}],
      "entities": [{{"name": "Hall", "traits": {{"room": {{}}}}}}, {{"name": "you", "traits": {{"actor": {{}}}}}}]}})",
        effect);
  };
  expect_only_the_faults({{with(""), "no_start:you", with(R"({"move": "you", "to": "Hall"})")}});
}

TEST_CASE("a verb that is switched off is no help") {
  const auto without = [](std::string_view verb, std::string_view more = "") {
    return story(kDown, box("safe", "'key'", "") + "{'name': 'key'}", cellar(""),
                 fmt::format("'verbs': {{'{}': false}}, {}", verb, more));
  };
  expect_only_the_faults({
      {without("go"), "unreachable:Cellar", without("go", "'host_rules': true,")},
      {without("take"), "key_out_of_reach:safe", without("eat")},
      {without("unlock"), "key_out_of_reach:safe", without("lock")},
  });
}

TEST_CASE("a mistake that opening lets pass is a warning") {
  const auto with = [](std::string_view effect, std::string_view exits = kDown) {
    return with_effect(effect, exits, "", cellar(""));
  };
  const auto going = [](std::string_view word) {
    return story(
        kDown, "", cellar(""),
        fmt::format("'rules': [{{'id': 'r', 'before': 'go', 'word': '{}', 'refuse': 'no'}}],",
                    word));
  };
  const auto ending = [](std::string_view name) {
    return story(
        "", "", "",
        fmt::format("'goal': [{{'ending': '{}'}}], 'rules': [{{'id': 'r', 'each_turn': true, "
                    "'then': {{'end': 'won', 'as': 'victory'}}}}],",
                    name));
  };
  const std::string open = "{'set': true, 'entity': 'coin', 'trait': 'openable', 'field': 'open'}";
  const std::string connect = "{'connect': 'down', 'room': 'Hall', 'to': 'Cellar'}";
  const std::string_view rubble = "'blocked': {'down': 'Rubble.'}";
  expect_only_the_faults({
      {going("dowm"), "bad_rule:", going("xyzzy")},
      {with("{'unblock': 'dowm', 'room': 'Hall'}"),
       "bad_rule:", with("{'unblock': 'D', 'room': 'Hall'}")},
      {with(open), "bad_rule:", with("{'attach': 'openable', 'entity': 'coin'}," + open)},
      {with("{'connect': 'up', 'room': 'Hall', 'to': 'coin'}"), "bad_rule:", with(connect)},
      {with("{'say': '{1} {2}', 'with': ['coin']}"),
       "bad_rule:", with("{'say': '{1} {2 {x}', 'with': ['coin']}")},
      {with(connect, rubble), "blocked_off:Cellar",
       with(connect + ", {'unblock': 'down', 'room': 'Hall'}", rubble)},
      {ending("victroy"), "goal_out_of_reach:", ending("victory")},
  });
}

}  // namespace
}  // namespace diorama::test
