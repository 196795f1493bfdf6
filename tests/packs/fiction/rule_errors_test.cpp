// What an author is told of a mistake in a rule, and where.

#include <algorithm>

#include "diorama/check.hpp"
#include "tale.hpp"

namespace diorama::test {
namespace {

// A `^` in a text marks the place that an error must give. This takes it out, and gives that place.
std::string take_marked_place(std::string& text) {
  const std::size_t mark = text.find('^');
  const std::string before = text.substr(0, mark);
  text.erase(mark, 1);
  return fmt::format("{}:{}: ", std::ranges::count(before, '\n') + 1,
                     mark - (before.rfind('\n') + 1) + 1);
}

void expect_marked_error(std::string_view members, const std::string& message) {
  INFO(members);
  std::string source = Tale::source(members);
  const std::string place = take_marked_place(source);
  CHECK_THAT(message_of(open_memory(source)), Contains(place) && Contains(message));
}

}  // namespace

TEST_CASE("a mistake in a rule has its place, and a suggestion") {
  const std::pair<const char*, const char*> cases[] = {
      {R"(^{"id": "r", "say": "Hm."})", R"(it needs "before")"},
      {R"(^{"after": "take"})", R"(needs "id")"},
      {R"({"id": ^"a!", "after": "take"})", "cannot have !"},
      {R"({"id": "r", "after": "take"}, {"id": ^"r", "after": "drop"})", "two rules have the id"},
      {R"({"id": "r", "after": "take", "tehn": ^[]})", R"(did you mean "then"?)"},
      {R"({"id": "r", "after": ["drop", ^"tkae"]})", R"(did you mean "take"?)"},
      {R"({"id": "r", "after": ^"examine"})", R"(declare it under "verbs")"},
      {R"({"id": "r", "after": ^[]})", "cannot be empty"},
      {R"({"id": "r", "after": "take", "each_turn": ^true})", "at one time only"},
      {R"({"id": "r", "after": "take", "thing": ^"lmap"})", R"(did you mean "lamp"?)"},
      {R"({"id": "r", "after": "take", "actor": ^"$palyer"})", R"(did you mean "$player"?)"},
      {R"({"id": "r", "after": "take", "trait": ^"cel"})", R"(did you mean "cell"?)"},
      {R"({"id": "r", "after": "take", "word": ^"up"})", R"("take" has no word "up")"},
      {R"({"id": "r", "each_turn": true, "thing": ^"lamp"})", "only a rule about an action"},
      {R"({"id": "r", "before": ^"take"})", R"(needs "refuse")"},
      {R"({"id": "r", "after": "take", "refuse": ^"no"})", "can refuse"},
      {R"({"id": "r", "before": "take", "refuse": "no", "then": ^[]})", "changes nothing"},
      {R"({"id": "r", "before": "take", "refuse": "no", "once": ^true})", "cannot remember"},
      {R"({"id": "r", "before": "take", "refuse": ^"It is far too hot for you to touch."})",
       "up to 31 bytes"},
      {R"({"id": "r", "instead": "take", "if": [], "else": ^[]})", "stands aside"},
      {R"({"id": "r", "after": "take", "else": ^[]})", R"(needs an "if")"},
      {R"({"id": "r", "after": "take", "with": ^[]})", R"(goes with "say")"},
      {R"({"id": "r", "after": "take", "at_sight": ^true})", "only an instead rule"},
      {R"({"id": "r", "instead": "take", "if": [^{"chance": 5}]})", "no chance can decide"}};
  for (const auto& [rule, message] : cases)
    expect_marked_error("\"rules\": [" + std::string(rule) + "]", message);
}

TEST_CASE("a mistake in a condition or an effect has its place, and a suggestion") {
  const std::pair<const char*, const char*> cases[] = {
      {R"(^"say")", "written as an object"},
      {R"(^{"mvoe": "lamp", "to": "you"})", R"(did you mean "move"?)"},
      {R"(^{"move": "lamp"})", R"(also needs "to")"},
      {R"({"move": "lamp", "to": "you", "room": ^"hall"})", R"(nothing beside "move")"},
      {R"({"move": ^3, "to": "you"})", "must stand for an entity"},
      {R"({"move": "lamp", "to": ^{"room_fo": "you"}})", R"(did you mean "room_of"?)"},
      {R"({"remove": ^"$thing"})", "in a rule about an action"},
      {R"({"remove": ^"$self"})", "in a prototype's rule"},
      {R"({"remove": ^"$each"})", R"(inside "for_each")"},
      {R"({"add": 1, "variable": ^"txet"})", R"(under "state"; did you mean "text"?)"},
      {R"({"add": ^"1", "variable": "n"})", "must stand for a number"},
      {R"(^{"add": 1})", R"(needs a "variable")"},
      {R"(^{"add": 1, "entity": "lamp", "trait": "cell", "field": "owner"})", "not a number"},
      {R"({"set": 1, "entity": "lamp", "trait": "cell", "field": ^"pwoer"})", "mean \"power\""},
      {R"({"set": 1, "entity": "lamp", "trait": "cell", "field": ^"label/szie"})", "\"size\"?"},
      {R"({"set": ^10, "entity": "lamp", "trait": "cell", "field": "power"})", "cell.power"},
      {R"({"set": ^{"varaible": "m"}, "variable": "n"})", R"(did you mean "variable"?)"},
      {R"({"attach": "cell", "entity": "coin", "fields": {"power": ^"x"}})", "cell.power"},
      {R"({"swap": [{"variable": "n"}, ^"lamp"]})", "a variable, a field or"},
      {R"({"spawn": ^"rta", "to": "hall"})", R"(did you mean "rat"?)"},
      {R"(^{"connect": "slide", "room": "hall", "to": "yard"})", "has no opposite"},
      {R"(^{"tag": "", "entity": "coin"})", "cannot be empty"},
      {R"(^{"award": "a", "points": 1.5})", "whole number"},
      {R"({"start_timer": ^"fsue", "after": 1})", R"(did you mean "fuse"?)"},
      {R"(^{"start_timer": "fuse", "after": 0})", "of 1 or more"},
      {R"(^{"start_timer": "fuse", "after": 1, "every": -1})", "not negative"},
      {R"(^{"perform": "take"})", R"(to perform "take" needs "thing")"},
      {R"(^{"perform": "dial", "word": "lfet"})", R"(did you mean "left"?)"},
      {R"({"end": ^"draw"})", R"(one of "lost", "won")"},
      {R"(^{"fail": "no"})", "only an instead rule or a verb"},
      {R"({"if": [{"not": {"chance": ^101}}]})", "from 0 to 100"},
      {R"({"if": [{"any": [{"entity": "hat", "worn": ^"yes"}]}]})", "true or false"},
      {R"({"for_each": {"has": ^"rooom"}, "then": []})", R"(did you mean "room"?)"}};
  for (const auto& [effect, message] : cases) {
    expect_marked_error(R"("prototypes": {"rat": {}}, "verbs": {"dial": {"words": ["left"]}},
      "rules": [{"id": "fuse", "timer": "fuse"},
                {"id": "r", "each_turn": true, "then": [{"say": "Hm."}, )" +
                            std::string(effect) + "]}]",
                        message);
  }
}

TEST_CASE("a mistake in a verb has its place") {
  const std::pair<const char*, const char*> cases[] = {
      {R"("hum": ^true)", "must be an object"},
      {R"("hum": {"thing": ^"near"})", R"("seen", "reached")"},
      {R"("hum": ^{"other": "seen"})", "a second noun but no first"},
      {R"("hum": ^{"words": ["a", "a"]})", "must be distinct"},
      {R"("hum a": ^{})", "must be one word"},
      {R"("hum": {"thing": "seen", "phrases": ^["hum"]})", "just where the verb takes them"},
      {R"("take": {"say": ^"No."})", "this verb is built in"},
      {R"("eta": ^false)", R"(did you mean "eat"?)"}};
  for (const auto& [verb, message] : cases)
    expect_marked_error("\"verbs\": {" + std::string(verb) + "}", message);
}

TEST_CASE("a mistake in a prototype's rule or a pack's has its place, in whichever file") {
  // The first is found as the rule is read, and the second once the entities are there.
  for (const char* fault : {R"("trait": ^"rooom")", R"("thing": ^"lmap")"}) {
    const std::string own =
        R"("rules": [{"id": "r", "after": "take", )" + std::string(fault) + "}]";
    const std::string inherited = R"("prototypes": {"rat": {)" + own + "}}";
    expect_marked_error(inherited, R"(the rule "r" of the prototype "rat")");
    for (const std::string& members : {own, inherited}) {
      expect_marked_error(R"("packs": ["fiction", {"pack": "a"}, {"pack": "b", )" + members + "}]",
                          "did you mean");
      std::string pack = "{\"diorama_pack\": 1, \"pack\": \"b\",\n" + members + "}";
      const std::string place = take_marked_place(pack);
      const OpenOptions options{
          .read_file = [&](std::string_view) { return Result<std::string>(pack); }};
      CHECK_THAT(
          message_of(open_memory(Tale::source(R"("packs": ["fiction", "b.json"])"), options)),
          StartsWith("b.json:" + place) && Contains("did you mean"));
    }
  }
}

TEST_CASE("a path into a rule is bounded, since each thing that it names has a copy") {
  expect_marked_error(R"("verbs": {"hum": {"then": [{"variable": "n", "set": ^{")" +
                          std::string(2000, 'k') + R"(": [{"variable": "m"}]}}]}})",
                      "cannot pass 1024 bytes");
}

TEST_CASE("verbs and rules need the fiction pack") {
  for (const char* members : {R"("verbs": {"hum": {}})", R"("rules": [{"id": "r"}])",
                              R"("prototypes": {"rat": {"rules": [{"id": "r"}]}})"}) {
    CHECK_THAT(message_of(open_memory(R"({"diorama": 1, "packs": [], "entities": [], )" +
                                      std::string(members) + "}")),
               Contains(R"(this needs "fiction" under "packs")"));
  }
}

TEST_CASE("check lists the mistakes of several rules, and none that merely follows from one") {
  const std::string source = Tale::source(R"("verbs": {"hum": {"thing": "near"}},
    "prototypes": {"rat": {"rules": [{"id": "p", "after": "take", "refuse": "no"}]}},
    "rules": [{"id": "a", "after": "hum", "then": [{"start_timer": "fuse", "after": 1}]},
      {"id": "b", "timer": "fuse", "then": [{"explode": true}]},
      {"id": "c", "after": "take", "thing": "lmap",
       "then": [{"add": 1, "variable": "txet"}, {"spawn": "rat", "to": "hall"}]}])");
  std::vector<std::size_t> lines;
  for (const Finding& finding : must(check_memory(source))) {
    if (finding.severity == Severity::error) lines.push_back(finding.position.line);
  }
  CHECK(lines == std::vector<std::size_t>{1, 2, 4, 5, 6});
}

}  // namespace diorama::test
