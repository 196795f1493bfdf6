#include <algorithm>

#include "diorama/check.hpp"
#include "random_play.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kCleanSource = R"({"diorama": 1, "player": "you", "entities": [
  {"name": "Café", "traits": {"room": {"exits": {"north": {"to": "Yard 🌳"}}}},
   "contents": [{"key": "you"}]},
  {"name": "Yard 🌳", "traits": {"room": {}}}]})";

std::string as_utf16(std::u16string_view text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little ? unit % 256 : unit / 256);
    bytes += static_cast<char>(little ? unit / 256 : unit % 256);
  }
  return bytes;
}

TEST_CASE("a source gives the same world however people save or type it") {
  constexpr std::u16string_view kWide =
      uR"({"diorama": 1, "player": "you", "entities": [
    {"name": "Café", "traits": {"room": {"exits": {"north": {"to": "Yard 🌳"}}}},
     "contents": [{"key": "you"}]}, {"name": "Yard 🌳", "traits": {"room": {}}}]})";
  const std::vector<std::string> variants{
      "\xef\xbb\xbf" + std::string(kCleanSource), "\xff\xfe" + as_utf16(kWide, true),
      "\xfe\xff" + as_utf16(kWide, false),
      "// A café.\r\n{\"diorama\": 1.0, \"player\": \" you \", /* , ] */ \"entities\": [\r\n"
      R"({"name": "Caf\u00e9", "traits": {"room": {"exits": {"N": {"to": "YARD 🌳 ",},},},},)"
      R"( "contents": [{"key": "you"},]}, {"name": "Yard 🌳", "traits": {"room": {}}}, // last)"
      "\r\n]}"};
  const std::uint64_t clean = must(open_memory(kCleanSource)).hash();
  for (const std::string& variant : variants) CHECK(must(open_memory(variant)).hash() == clean);
  for (const bool little : {true, false}) {
    CHECK(message_of(open_memory(as_utf16(kWide, little))).find("this is not UTF-8") !=
          std::string::npos);
  }
}

TEST_CASE("a source that does not load says where and why") {
  const auto with_entities = [](std::string_view entities) {
    return "{\"diorama\": 1, \"entities\": [\n" + std::string(entities) + "]}";
  };
  const std::vector<std::pair<std::string, std::string_view>> cases{
      {"", "1:1: it is empty"},
      {"{\"diorama\": 1,\n\"entities\": [", "2:14: the JSON ends too soon; was it cut off?"},
      {R"({"diorama": 2})",
       "1:13: this is source format 2, from a newer Diorama; this one reads up to 1"},
      {R"({"diorama": 1})", R"(1:1: this object needs "entities")"},
      {R"({"diorama": 1, "packs": ["nope"], "entities": []})", R"(1:26: there is no pack "nope")"},
      {R"({"diorama": 1, "entities": [], "traits": {"t": {"fields": {"f": "list"}}}})",
       R"(1:43: t.f: a list or a map needs "of")"},
      {with_entities(R"({"name": "a", "name": "b"})"),
       R"(2:15: this object already has "name", on line 2)"},
      {with_entities("{\"name\": \"caf\xe9\"}"),
       "2:14: this is not UTF-8; if the file is Latin-1 or Windows-1252, save it again as UTF-8"},
      {with_entities(R"({"nmae": "é"})"),
       R"(2:2: "nmae" means nothing here; did you mean "name"?)"},
      {with_entities(R"({"name": "é", "traits": {"light": {"lit": "yes"}}})"),
       R"(2:43: é (o01): light.lit: expected true or false, not "yes")"},
      {with_entities(R"({"traits": {"ligth": {}}})"),
       R"(2:13: o01: there is no trait "ligth"; did you mean "light"?)"},
      {with_entities(R"({"traits": {"lockable": {"keys": ["o02"]}}}, {"name": "key"})"),
       R"(2:35: nothing is named "o02")"},
      {with_entities(R"({"key": "k"}, {"key": "k"})"),
       R"(2:15: o02: "k" is already the key of o01)"},
      {with_entities(R"({"key": "a", "contents": [{"name": "b", "contents": ["a"]}]})"),
       "2:1: o01 would be inside itself"},
  };
  for (const auto& [source, message] : cases) CHECK(message_of(open_memory(source)) == message);
}

TEST_CASE("a check reads on past traits and fields that are not objects") {
  const std::vector<Finding> findings = must(check_memory(R"({"diorama": 1, "entities": [
    {"traits": {"light": "on"}}, {"traits": 3}, {"traits": {"openable": [true]}}]})"));
  CHECK(std::ranges::count(findings, Severity::error, &Finding::severity) == 3);
}

TEST_CASE("the limits on a file name themselves") {
  CHECK(message_of(open_memory(kCleanSource, {.limits = {.file_bytes = 50}})) ==
        "1:1: this file passes the limit file_bytes (50)");
  CHECK(message_of(open_memory("[[[[]]]]", {.limits = {.nesting = 3}})) ==
        "1:4: this passes the limit nesting (3)");
  const std::string deep = R"({"diorama": 1, "entities": [], "state": {"x": )" +
                           std::string(5000, '[') + std::string(5000, ']') + "}}";
  CHECK(code_of(open_memory(deep)) == "limit");
}

TEST_CASE("an export loads to an equal world, after any play") {
  const auto seed = GENERATE(1U, 2U, 3U, 4U);
  WorldModel world = sample_story();
  RandomPlay play(seed);
  for (int step = 0; step < 400; ++step) {
    (void)play.next(world)(world);
    if (step % 20 != 0) continue;
    const std::string source = must(write_source(world));
    CAPTURE(seed, step, source);
    const WorldModel again = must(open_memory(source));
    REQUIRE(again.hash() == world.hash());
    REQUIRE(must(write_source(again)) == source);
  }
}

TEST_CASE("an export of what an author wrote has no IDs") {
  CHECK(must(write_source(sample_story())).find("\"id\"") == std::string::npos);
}

TEST_CASE("an export keeps a required entity that a removal made null") {
  WorldModel world = must(open_memory(R"({"diorama": 1,
      "traits": {"oath": {"fields": {"to": {"type": "entity", "required": true}}}},
      "entities": [{"name": "knight", "traits": {"oath": {"to": "king"}}}, {"name": "king"}]})"));
  must(world.remove(must(world.find("king"))));
  CHECK(must(open_memory(must(write_source(world)))).hash() == world.hash());
  CHECK(must(open_memory(must(write_save(world)))).hash() == world.hash());
}

}  // namespace
TEST_CASE("a story declares only what its files can hold") {
  WorldModel world = must(new_world());
  const char* const bad = GENERATE(R"({"gaol": []})", R"({"renamed": {"keys": 3}})", "[]");
  CHECK(code_of(world.set_story({.declarations = json(bad)})) == "invalid_value");
  CHECK(world.story().declarations.is_null());
}

}  // namespace diorama::test
