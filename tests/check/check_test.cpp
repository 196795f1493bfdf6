#include "diorama/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diorama/fiction/rules.hpp"
#include "planted.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

TEST_CASE("a misspelt direction and a door that a passage lacks are warned of") {
  const auto exit = [](std::string_view way, std::string_view to, std::string_view door = "null") {
    return fmt::format("'exits': {{'{}': {{'to': '{}', 'door': {}}}}}", way, to, door);
  };
  const auto passage = [&](std::string_view there, std::string_view back) {
    return story(exit(there, "Cellar"), "", cellar(back.empty() ? "" : exit(back, "Hall")));
  };
  const std::string hatch = "{'name': 'hatch', 'traits': {'door': {}}},";
  const std::string lid = "{'name': 'hatch', 'traits': {'openable': {}}},";
  const std::string through = exit("down", "Cellar", "'hatch'");
  expect_only_the_faults({
      {passage("dwon", ""), "misspelt_direction:Hall", passage("town", "")},
      {passage("norte", "south"), "misspelt_direction:Hall", passage("norte", "sur")},
      {passage("est", "west"), "misspelt_direction:Hall", passage("est", "ovest")},
      {passage("pu", ""), "misspelt_direction:Hall", passage("inn", "")},
      {passage("upp", "down"), "misspelt_direction:Hall", passage("hut", "in")},
      {passage("nroth", "stairs"), "misspelt_direction:Hall", passage("nord", "stairs")},
      {passage("north-esat", ""), "misspelt_direction:Hall", passage("north-east", "")},
      {passage("insdie", ""), "misspelt_direction:Hall", passage("aside", "")},
      {passage("outsde", "inside"), "misspelt_direction:Hall", passage("outside", "inside")},
      {story(exit("noth", "Cellar"), "", cellar("'blocked': {'noth': 'No.'}")),
       "misspelt_direction:Hall misspelt_direction:Cellar",
       story(exit("norte", "Cellar"), "",
             cellar(exit("sur", "Hall") + ", 'blocked': {'norte': 'No.'}"))},
      {story(exit("town", "Cellar"), "", cellar(exit("up", "Hall"))), "misspelt_direction:Hall",
       story(exit("town", "Old Town"), "",
             "{'name': 'Old Town', 'traits': {'room': {" + exit("up", "Hall") + "}}},")},
      {story(through, "", cellar(exit("up", "Hall")) + lid), "one_sided_door:Cellar",
       story(through, "", cellar(exit("up", "Hall", "'hatch'")) + lid)},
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
  const std::string rug = "{'name': 'rug', 'traits': {'tucked': {'under': 'mat'}}},";
  const std::string_view gem = ", 'contents': [{'name': 'gem'}]";
  expect_only_the_faults({
      {thing("actor", ""), "type_without_trait:it", thing("actor", "'actor': {}")},
      {thing("scenery", ""), "type_without_trait:it", thing("scenery", "'fixed': {}")},
      {thing("supporter", ""), "type_without_trait:it", thing("table", "")},
      {thing("supporter", "'container': {}"), "type_without_trait:it",
       thing("supporter", "'supporter': {}")},
      {thing("item", "'tucked': {'under': 'key', 'behind': 'key'}"), "bad_cover:it",
       thing("item", "'tucked': {'behind': 'key'}")},
      {story("", rug + "{'name': 'mat', 'traits': {'tucked': {'behind': 'rug'}}}"), "bad_cover:rug",
       story("", rug + "{'name': 'mat', 'traits': {'tucked': {'behind': 'rug', 'found': true}}}")},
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
