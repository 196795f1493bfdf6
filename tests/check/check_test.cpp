#include "diorama/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diorama/fiction/rules.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

// Single quotes stand for double ones. The player starts in the Hall, which holds `hall` too.
std::string story(std::string_view exits, std::string_view hall = "", std::string_view others = "",
                  std::string_view top = "") {
  std::string text = fmt::format(
      "{{'diorama': 1, 'player': 'you', {}\n'entities': [\n"
      "{{'name': 'Hall', 'traits': {{'room': {{{}}}}}, 'contents': [{{'key': 'you', 'traits': "
      "{{'actor': {{}}}}}},\n{}]}},\n{}]}}",
      top, exits, hall, others);
  std::ranges::replace(text, '\'', '"');
  return text;
}

std::string summary(const std::vector<Finding>& findings) {
  std::string all;
  for (const Finding& finding : findings)
    all += fmt::format("{}{}:{}", all.empty() ? "" : " ", finding.code, finding.name);
  return all;
}

std::string box(std::string_view name, std::string_view keys, std::string_view contents) {
  return fmt::format(
      "{{'name': '{}', 'traits': {{'container': {{}}, 'openable': {{}}, 'lockable': {{'locked': "
      "true, 'keys': [{}]}}}}, 'contents': [{}]}},",
      name, keys, contents);
}

std::string cellar(std::string_view fields, std::string_view contents = "",
                   std::string_view tag = "") {
  return fmt::format(
      "{{'name': 'Cellar', 'tags': [{}], 'traits': {{'room': {{{}}}}}, 'contents': [{}]}},", tag,
      fields, contents);
}

struct Planted {
  std::string faulty;
  std::string_view findings;
  std::string near_miss;
};

void expect_only_the_faults(const std::vector<Planted>& cases) {
  for (const Planted& planted : cases) {
    CAPTURE(planted.faulty, planted.near_miss);
    const std::vector<Finding> findings = must(check_memory(planted.faulty));
    CHECK(summary(findings) == planted.findings);
    CHECK(summary(must(check_memory(planted.near_miss))).empty());
    CHECK(open_memory(planted.faulty).has_value() ==
          (std::ranges::count(findings, Severity::error, &Finding::severity) == 0));
    for (const Finding& finding : findings) {
      CAPTURE(finding.message);
      CHECK((finding.position.line != 0 && !finding.fix.empty() &&
             finding.message.find("o0") == std::string::npos));
    }
  }
}

constexpr std::string_view kDown = "'exits': {'down': {'to': 'Cellar'}}";

TEST_CASE("a misspelt direction and a door that a passage lacks are warned of") {
  const auto exit = [](std::string_view way, std::string_view to, std::string_view door = "null") {
    return fmt::format("'exits': {{'{}': {{'to': '{}', 'door': {}}}}}", way, to, door);
  };
  const auto passage = [&](std::string_view there, std::string_view back) {
    return story(exit(there, "Cellar"), "", cellar(back.empty() ? "" : exit(back, "Hall")));
  };
  const std::string hatch = "{'name': 'hatch', 'traits': {'door': {}}},";
  const std::string through = exit("down", "Cellar", "'hatch'");
  expect_only_the_faults({
      {passage("dwon", ""), "misspelt_direction:Hall", passage("town", "")},
      {passage("norte", "south"), "misspelt_direction:Hall", passage("norte", "sur")},
      {passage("est", "west"), "misspelt_direction:Hall", passage("est", "ovest")},
      {passage("pu", ""), "misspelt_direction:Hall", passage("inn", "")},
      {story("'blocked': {'wset': 'No.'}"), "misspelt_direction:Hall",
       story("'blocked': {'w': 'No.'}")},
      {story(through, "", cellar(exit("up", "Hall")) + hatch), "one_sided_door:Cellar",
       story(through, "", cellar("") + hatch)},
      {story(kDown, "", cellar("") + hatch), "unused_door:hatch",
       story(kDown, "", cellar("") + hatch,
             "'rules': [{'id': 'r', 'at_start': true, 'then': [{'connect': 'in', 'room': 'Hall', "
             "'to': 'Cellar', 'door': 'hatch'}]}],")},
  });
}

TEST_CASE("a type, a lock or a cover that does nothing is warned of") {
  const auto thing = [](std::string_view type, std::string_view traits,
                        std::string_view more = "") {
    return story(
        "", fmt::format("{{'name': 'key'}}, {{'name': 'it', 'type': '{}', 'traits': {{{}}}{}}}",
                        type, traits, more));
  };
  const std::string lock = "'lockable': {'locked': true, 'keys': ['key']}";
  const std::string_view gem = ", 'contents': [{'name': 'gem'}]";
  expect_only_the_faults({
      {thing("actor", ""), "type_without_trait:it", thing("actor", "'actor': {}")},
      {thing("scenery", ""), "type_without_trait:it", thing("scenery", "'fixed': {}")},
      {thing("supporter", ""), "type_without_trait:it", thing("table", "")},
      {thing("Actor", "'actor': {}"), "misspelt_type:it", thing("Troll", "'actor': {}")},
      {thing("item", "'container': {}, " + lock), "cannot_shut:it", thing("item", lock)},
      {thing("item", "'openable': {}, " + lock, gem), "cannot_shut:it",
       thing("item", "'container': {}, 'openable': {}, " + lock, gem)},
      {thing("item", "", ", 'contents': [{'name': 'gem', 'traits': {'tucked': {'under': 'it'}}}]"),
       "bad_cover:gem", thing("item", "'tucked': {'under': 'key'}")},
  });
}

TEST_CASE("each warning finds its fault, and passes a near miss") {
  const std::string through = "'exits': {'down': {'to': 'Cellar', 'door': 'hatch'}}";
  const std::string hatch =
      "{'name': 'hatch', 'traits': {'door': {}, 'openable': {}, 'lockable': {'locked': true, "
      "'keys': ['key']}}},";
  const std::string key = "{'name': 'key'},";
  const std::string lamp = "{'name': 'lamp', 'traits': {'light': {}, 'switchable': {}}},";
  const std::string dark = cellar("'dark': true");
  const std::string wall = "{'name': 'wall', 'traits': {'fixed': {}}},";
  const std::string other_wall = "{'key': 'w', 'name': 'Wall', 'traits': {'scenery': {}}},";
  const std::string coins =
      "{'name': 'coin', 'traits': {'identity': {'adjectives': ['old']}}}, {'name': 'coin'";
  const std::string blocked = std::string(kDown) + ", 'blocked': {'d': 'No.'}";
  expect_only_the_faults({
      {story("", "", cellar("'exits': {'up': {'to': 'Hall'}}")), "unreachable:Cellar",
       story(kDown, "", cellar(""))},
      {story("", "", cellar("", "", "'no-warn:no_key'")), "unreachable:Cellar",
       story("", "", cellar("", "", "'no-warn:unreachable'"))},
      {story(blocked, "", cellar("")), "blocked_off:Cellar",
       story(std::string(kDown) + ", 'blocked': {'up': 'No.'}", "", cellar(""))},
      {story("", box("safe", "", "")), "no_key:safe", story("", box("safe", "'key'", "") + key)},
      {story("", box("safe", "'key'", key)), "key_out_of_reach:safe",
       story("", box("safe", "'key', 'pin'", key) + "{'name': 'pin'}")},
      {story(through, "", cellar("", key) + hatch), "key_out_of_reach:hatch",
       story("'exits': {'down': {'to': 'Cellar', 'door': 'hatch'}, 'slide': {'to': 'Cellar'}}", "",
             cellar("", key) + hatch)},
      {story(through, box("safe", "'pin'", key), cellar("", "{'name': 'pin'}") + hatch),
       "key_out_of_reach:safe key_out_of_reach:hatch",
       story(through, box("safe", "'pin'", key) + "{'name': 'pin'}", cellar("") + hatch)},
      {story("", box("safe", "'key'", ""), key), "key_out_of_reach:safe",
       story("", box("safe", "'key'", ""),
             "{'name': 'key', 'tags': ['no-warn:key_out_of_reach']}")},
      {story(kDown, "", dark), "no_light:Cellar", story(kDown, lamp, dark)},
      {story(kDown, "", cellar("'dark': true", lamp)), "no_light:Cellar",
       story(kDown, "",
             cellar("'dark': true", "{'traits': {'light': {'lit': true}, 'fixed': {}}}"))},
      {story(kDown, box("safe", "'key'", lamp), cellar("'dark': true", key)), "no_light:Cellar",
       story(kDown, box("safe", "'key'", lamp) + key, dark)},
      {story(kDown, wall + other_wall, cellar("")), "indistinguishable:Wall",
       story(kDown, wall, cellar("", other_wall))},
      {story(kDown, "{'name': 'wall'}", cellar("", other_wall)), "indistinguishable:Wall",
       story("", "{'name': 'coin'}, {'name': 'coin'}")},
      {story("", coins + "}"), "unmatchable:coin", story("", coins + ", 'key': 'new'}")},
      {R"({"diorama": 1, "player": "me", "entities": [{"name": "me"}, {"traits": {"room": {}}}]})",
       "no_start:me", R"({"diorama": 1, "entities": [{"name": "me"}, {"traits": {"room": {}}}]})"},
  });
}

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

TEST_CASE("rooms that are cut off together get one warning") {
  const std::vector<Finding> findings = must(check_memory(story(
      "", "",
      cellar("'exits': {'east': {'to': 'Vault'}}") + "{'name': 'Vault', 'traits': {'room': {}}}," +
          "{'name': 'Attic', 'traits': {'room': {}}}")));
  REQUIRE(summary(findings) == "unreachable:Cellar unreachable:Attic");
  CHECK_THAT(findings.front().message, Contains("Vault"));
}

TEST_CASE("each error is reported once, and brings on no others") {
  const std::string uses = "{'name': 'doll', 'traits': {'cursed': {'power': 1}}}";
  const std::string cursed =
      "'traits': {'cursed': {'fields': {'power': {'type': 'int', 'required': true}}}},";
  const std::string torches =
      "{'proto': 'a:b:torch'}, {'name': 'imp', 'relations': {'wants': ['torch']}}";
  const std::string fine = story("");
  expect_only_the_faults({
      {story("'exits': {'down': {'to': 'Celar'}, 'up': {'to': 'Atic'}}", "", cellar("")),
       "not_found:Hall not_found:Hall",
       story("'exits': {'D': {'to': ' cellar '}}", "", cellar(""))},
      {story("'exits': {'down': {'too': 'Cellar'}, 'up': 3}, 'dark': 'yes', 'drak': 1", "",
             cellar("")),
       "unknown_field:Hall invalid_value:Hall invalid_value:Hall unknown_field:Hall", fine},
      {story("", "{'name': 'a'}, {'name': 'a'}, {'relations': {'likes': ['a']}}"),
       "ambiguous:an unnamed object",
       story("", "{'name': 'a'}, {'key': 'a'}, {'relations': {'likes': ['a']}}")},
      {story(kDown, "{'name': 'lamp', 'traits': {'ligth': {}}}", cellar("'dark': true")),
       "unknown_trait:lamp", fine},
      {story("", "{'name': 'imp', 'key': 'you', 'nmae': 1, 'tpye': 2}, 7"),
       "conflict:imp malformed:imp malformed:imp malformed:", fine},
      {story("", "{'name': 'a', 'traits': {'container': {}, 'actor': {}}}"), "invalid_value:a",
       fine},
      {story("", "", "{'name': 'a', 'contents': ['b']}, {'name': 'b', 'contents': ['a']}"),
       "cycle:a", story("", "'b'", "{'name': 'b'}")},
      {story("", uses, "", "'traits': {'cursed': {'fields': {'power': 'integer'}}},"),
       "malformed:", story("", uses, "", cursed)},
      {story("",
             "{'name': 'a', 'traits': {'cursed': {'powr': 1}}}, {'name': 'b', 'traits': {'cursed': "
             "{}}}",
             "", cursed),
       "unknown_field:a invalid_value:b", fine},
      {story("", torches, "",
             "'prototypes': {'a:b:torch': {'name': 'torch', 'traits': {'light': {'lit': 3}}}},"),
       "invalid_value:", story("", torches, "", "'prototypes': {'a:b:torch': {'name': 'torch'}},")},
      {story("", uses, "", "'packs': ['magic', 'fiction'],"),
       "not_found:", story("", "", "", "'packs': ['fiction'],")},
      {story("", box("safe", "", "") + "{'name': 'a', 'proto': 'b'}", "",
             "'ids': 3, 'state': {'x': {'$entity': 'c'}},"),
       "malformed: not_found: no_key:safe not_found:a", fine},
      {story("", "", "",
             "'traits': {'a': {'requires': ['x']}, 'b': {'requires': ['a']}, 'c': {'excludes': "
             "['y']}},"),
       "unknown_trait: unknown_trait:", fine},
      {"{\"diorama\": 1, \"entities\": [",
       "malformed:", "{\"diorama\": 1, \"entities\": [], /* so far */}"},
  });
}

TEST_CASE("a finding has its place and a suggestion, and no ID") {
  const std::vector<Finding> findings =
      must(check_memory(story("'exits': {'down': {'to': 'Celar'}}", "", cellar("")), {}, "a.json"));
  REQUIRE(findings.size() == 1);
  const Finding& found = findings.front();
  CHECK(fmt::format("{}:{}:{} {}", found.file, found.position.line, found.position.column,
                    found.message) ==
        R"(a.json:3:63 nothing is named "Celar"; did you mean "Cellar"?)");
}

TEST_CASE("each condition of a goal that cannot be tested is a warning at its place") {
  const std::string source =
      story("", "", "",
            "'goal': [\n{'entity': 'you', 'in': 'Hal'},\n{'entity': 'you', 'in': "
            "'Hall'},\n{'entity': 'Hall', 'trait': 'room', 'field': 'drak', 'equals': true}],");
  const std::vector<Finding> findings = must(check_memory(source));
  REQUIRE(summary(findings) == "bad_goal: bad_goal:");
  CHECK(findings[0].message ==
        R"(the goal cannot be tested: nothing is named "Hal"; did you mean "Hall"?)");
  CHECK((findings[0].position.line == 2 && findings[1].position.line == 4));
  CHECK(summary(must(check_world(must(open_memory(source))))) == "bad_goal: bad_goal:");
  CHECK(summary(must(check_memory(story("", "", "", "'goal': 'win',")))) == "bad_goal:");
}

TEST_CASE("every dangling reference is reported, however many there are") {
  std::string things;
  for (int i = 0; i < 300; ++i) things += fmt::format("{{'relations': {{'likes': ['x{}']}}}},", i);
  const std::vector<Finding> findings = must(check_memory(story("", "", things)));
  CHECK(std::ranges::count(findings, "not_found", &Finding::code) == 300);
}

TEST_CASE("saves and open worlds are checked too") {
  const WorldModel world = must(open_memory(story("", "", cellar(""))));
  CHECK(must(check_world(world)).at(0).entity == must(world.find("Cellar")));
  const std::vector<Finding> findings = must(check_memory(must(write_save(world))));
  CHECK(summary(findings) == "unreachable:Cellar");
  CHECK(findings.at(0).position.line != 0);
  CHECK(code_of(check_file("no such file")) == "io");
}

TEST_CASE("a goal that nothing can meet is a warning") {
  const auto with = [](std::string_view top, std::string_view idol = "") {
    return story("", fmt::format("{{'name': 'idol', {}}}", idol), "", top);
  };
  const std::string ending = "'goal': [{'variable': 'ending', 'equals': 'won'}],";
  const std::string opened =
      "'goal': [{'entity': 'idol', 'trait': 'openable', 'field': 'open', 'equals': true}],";
  expect_only_the_faults({
      {with("'goal': [],"), "bad_goal:", with("'goal': [{'entity': 'idol', 'in': 'you'}],")},
      {with("'host_rules': 'yes',"), "bad_host_rules:", with("'host_rules': false,")},
      {with(ending), "goal_out_of_reach:", with(ending + "'state': {'ending': null},")},
      {with(ending), "goal_out_of_reach:", with(ending + "'host_rules': true,")},
      {with(ending),
       "goal_out_of_reach:", with("'goal': [{'variable': 'fiction:score', 'equals': 5}],")},
      {with(opened), "goal_out_of_reach:idol", with(opened, "'traits': {'openable': {}}")},
      {with(opened), "goal_out_of_reach:idol",
       with(opened, "'tags': ['no-warn:goal_out_of_reach']")},
  });
  CHECK(must(check_memory(with(ending + "'state': {'endng': 1},"))).at(0).message ==
        R"(the goal tests the variable "ending", which nothing declares; did you mean "endng"?)");
}

TEST_CASE("a key that fits by a rule counts") {
  const auto with = [](std::string_view listed, std::string_view hole, std::string_view inside,
                       std::string_view outside) {
    return story("",
                 fmt::format("{{'name': 'chest', 'traits': {{'container': {{}}, 'openable': {{}}, "
                             "'lockable': {{'locked': true, 'keys': [{}]}}, 'keyhole': {{'keys': "
                             "{}}}}}, 'contents': [{}]}}, {}",
                             listed, hole, inside, outside),
                 "", "'packs': ['mud'], 'prototypes': {'z:obj:key': {'name': 'iron key'}},");
  };
  const char* hole = "['z:obj:key']";
  const char* key = "{'proto': 'z:obj:key'}";
  const char* spare = "{'name': 'spare'}";
  expect_only_the_faults({
      {with("", "[]", "", key), "no_key:chest", with("", hole, "", key)},
      {with("", hole, key, ""), "key_out_of_reach:chest", with("'spare'", hole, spare, key)},
      {with("", "7", "", key), "invalid_value:chest", with("", hole, key, key)},
  });
}

TEST_CASE("keyholes give the findings that trying every key in every lock gives") {
  std::string entities = R"({"name": "Ann", "traits": {"actor": {}}}, {"proto": "k0"})";
  for (int chest = 0; chest < 4; ++chest) {
    // The third holds its own keys, and nothing fits the fourth.
    std::string keys;
    for (int i = 0; i < 12 && chest % 2 == 0; ++i)
      keys += fmt::format(R"({{"proto": "k{}"}},)", chest == 0 ? 1 : 2);
    entities += fmt::format(
        R"(, {{"name": "chest {0}", "contents": [{1}], "traits": {{"container": {{}}, "openable": {{}},
           "lockable": {{"locked": true}}, "keyhole": {{"keys": ["k{0}"]}}}}}})",
        chest, keys);
  }
  WorldModel world = must(open_memory(fmt::format(
      R"({{"diorama": 1, "packs": ["mud"], "player": "Ann", "prototypes": {{"k0": {{"name": "k0"}},
         "k1": {{"name": "k1"}}, "k2": {{"name": "k2"}}, "k3": {{}}}},
         "entities": [{{"name": "Hall", "traits": {{"room": {{}}}}, "contents": [{}]}}]}})",
      entities)));
  const auto told = [&] {
    std::vector<std::string> lines;
    for (const Finding& finding : must(check_world(world)))
      lines.push_back(finding.name + ": " + finding.message);
    return lines;
  };
  const std::vector<std::string> by_keyholes = told();
  REQUIRE(by_keyholes.size() == 2);
  CHECK(by_keyholes[0] == "chest 3: it has a lock, but no key fits it");
  CHECK(
      by_keyholes[1].starts_with("chest 2: no key to it can ever be had: k2 is locked inside it"));
  CHECK(by_keyholes[1].ends_with("the rest are out of reach too"));

  // One more rule, which lets no key fit, makes the check ask about each pair.
  must(add_rules(world, {.keys = {[](const WorldModel&, Entity, Entity) { return false; }}}));
  CHECK(told() == by_keyholes);
}

TEST_CASE("an exit must lead to a room, and through a door") {
  const auto down = [](std::string_view exit, std::string_view thing) {
    return story(fmt::format("'exits': {{'down': {{{}}}}}", exit), "",
                 fmt::format("{{'name': 'pit', 'traits': {{{}}}}}", thing),
                 "'prototypes': {'hat': {}, 'den': {'traits': {'room': {}}}},");
  };
  expect_only_the_faults({
      {down("'to': 'pit'", ""), "bad_exit:Hall", down("'to': 'pit'", "'room': {}")},
      {down("'to': 'pit'", "'rom': {}"), "unknown_trait:pit", down("'to': 'Hall'", "")},
      {down("'proto': 'hat'", ""), "bad_exit:Hall", down("'proto': 'den'", "")},
      {down("'to': 'Hall', 'door': 'pit'", ""), "bad_exit:Hall",
       down("'to': 'Hall', 'door': 'pit'", "'door': {}")},
      {down("'to': 'Hall', 'door': 'pit'", "'fixed': {}"), "bad_exit:Hall",
       down("'to': 'Hall', 'door': 'pit'", "'openable': {}")},
  });
}

TEST_CASE("a finding in a pack has the path of its file") {
  OpenOptions options;
  options.read_file = [](std::string_view) -> Result<std::string> {
    return R"({"diorama_pack": 1, "pack": "n", "prototypes": {"p": {"traits": {"ligt": {}}}}})";
  };
  const std::string source = R"({"diorama": 1, "packs": ["n.pack.json"], "entities": []})";
  CHECK(must(check_memory(source, options, "pk/w.json")).at(0).file == "pk/n.pack.json");
  CHECK(must(check_memory(source, options, "w.json")).at(0).file == "n.pack.json");
}

TEST_CASE("a finding about what a legend makes has no ID") {
  const auto found = [](std::string_view thing, std::string_view moving, std::size_t floors) {
    const Finding finding =
        must(
            check_memory(fmt::format(
                R"({{"diorama": 1, "packs": ["grid"], "entities": [{{"name": "L", "traits": {{"layout": {{
          "rows": ["{}M"], "legend": {{"M": {{{} "traits": {{"moving": {{{}}}}}}}}}}}}}}}]}})",
                std::string(floors, '.'), thing, moving)))
            .at(0);
    return finding.name + '|' + finding.message;
  };
  const char* monster = R"("proto": "monster",)";
  const char* still = R"("axis": "horizontal", "direction": 0)";
  // After 369 things, an ID has no digit.
  for (const std::size_t floors : {std::size_t{1}, std::size_t{372}}) {
    CHECK(found(monster, still, floors) == "monster|moving.direction: it must be 1 or -1");
    CHECK(found("", still, floors) == "an unnamed thing|moving.direction: it must be 1 or -1");
    CHECK(found(monster, "", floors) ==
          fmt::format(R"(L|layout: "M" at ({}, 0): monster: moving.axis: it is required)", floors));
  }
}

TEST_CASE("our own stories and levels have no findings") {
  int stories = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(project_file("examples"))) {
    const std::string path = entry.path().string();
    if (!path.ends_with(".world.json")) continue;
    CAPTURE(path);
    CHECK(summary(must(check_file(path))) == "");
    ++stories;
  }
  CHECK(stories >= 2);
}

}  // namespace
}  // namespace diorama::test
