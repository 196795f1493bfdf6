#include <fmt/format.h>

#include "diorama/check.hpp"
#include "diorama/progress.hpp"
#include "diorama/text.hpp"
#include "diorama/trizbort.hpp"
#include "readers.hpp"

// However many messages there are about one long name or list, none repeats all of it.

namespace diorama::test {
namespace {

// Its 255th byte is the first of a character.
std::string long_name() { return repeated("é", 5000); }
std::string its_excerpt() { return repeated("é", 127) + "..."; }

TEST_CASE("errors and findings quote the start of a long name") {
  const std::string source = fmt::format(
      R"({{"diorama": 1, "entities": [{{"name": "{}", "traits": {{"light": {{"lit": 3}}}}}}]}})",
      long_name());
  CHECK(message_of(open_memory(source))
            .ends_with(its_excerpt() + " (o01): light.lit: expected true or false, not 3"));
  const std::vector<Finding> findings = must(check_memory(source));
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].name == its_excerpt());
  CHECK(findings[0].message == "light.lit: expected true or false, not 3");
}

TEST_CASE("an error lists the start of a long loop or enum") {
  std::string ring;
  for (int i = 0; i < 100; ++i)
    ring += fmt::format(R"("p{}": {{"extends": "p{}"}},)", i, (i + 1) % 100);
  CHECK(message_of(open_memory(R"({"diorama": 1, "entities": [], "prototypes": {)" + ring + "}}"))
            .ends_with(R"("p28" extends "p29" and 71 more)"));
  const std::string values = R"({"diorama": 1, "entities": [{"traits": {"t": {"e": "w"}}}],
      "traits": {"t": {"fields": {"e": {"type": "enum", "values": [)" +
                             repeated(R"("v{}",)", 100) + "]}}}}}";
  CHECK(message_of(open_memory(values)).ends_with(R"("v28", "v29" and 70 more, not "w")"));
}

TEST_CASE("a legacy save's repairs quote the start of a long name, and the world keeps it all") {
  const std::string save = fmt::format(
      R"({{"spatialIndex": {{}}, "entities": [{{"id": "box", "entity": {{"traits": [{{"type": "{0}"}}],
          "attributes": {{"name": "{0}"}}, "relationships": {{"{0}": ["gone"]}}}}}}]}})",
      long_name());
  OpenReport report;
  const WorldModel world = must(open_memory(save, {.report = &report}));
  REQUIRE(report.repairs.size() == 2);
  CHECK(report.repairs[0] ==
        fmt::format(R"({0} (o01): the relation "{0}" lost "gone", which is not in the save.)",
                    its_excerpt()));
  const Entity box = world.by_key("box");
  CHECK((world.name(box) == long_name()));
  CHECK((must(world.get(box, "sharpee.entity", "traits/0/type")).as_string() == long_name()));
}

TEST_CASE("a restore's notes quote the start of a long name that the edition has lost") {
  const auto edition = [](const std::string& more) {
    return must(
        open_memory(R"({"diorama": 1, "story": "s", "entities": [{"key": "coin"},)" + more + "]}"));
  };
  WorldModel game = edition(fmt::format(R"({{"name": "{}", "type": "room"}})", long_name()));
  must(game.move(game.by_key("coin"), must(game.find(long_name()))));
  WorldModel later = edition("");
  const RestoreReport report = must(restore_memory(later, must(write_progress(game))));
  REQUIRE(report.notes.size() == 1);
  CHECK(report.notes[0].message ==
        "o01: it was in " + its_excerpt() + ", which is not in this edition, so it is now nowhere");
}

TEST_CASE("a Trizbort map's notes and keys have the start of a long name") {
  const auto story = import_trizbort(fmt::format(
      R"(<trizbort><map><room id="1" name="{0}"/><room id="2" name="{0}s"/>
         <line><dock index="0" id="1" port="e"/></line></map></trizbort>)",
      long_name()));
  if (code_of(story) == "unsupported") return;
  REQUIRE(must(story).notes.size() == 1);
  CHECK(story->notes[0].message ==
        fmt::format(R"(the line from "{}" gives no exit: it has a loose end)", its_excerpt()));
  const WorldModel world = must(open_memory(story->source));
  CHECK((world.name(world.by_key(repeated("é", 50))) == long_name()));
  CHECK((world.name(world.by_key(repeated("é", 50) + ".2")) == long_name() + 's'));
}

TEST_CASE("a check of countless faults reports each, and stops suggesting spellings") {
  const std::string source = fmt::format(
      R"({{"diorama": 1, "ids": "wide", "prototypes": {{{}}}, "entities": [{}]}})",
      repeated(R"("proto {}": {{}},)", 1500), repeated(R"({{"proto": "porto {}"}},)", 1500));
  const std::vector<Finding> findings = must(check_memory(source));
  REQUIRE(findings.size() == 1500);
  CHECK(findings.front().message.starts_with(
      R"(there is no prototype "porto 0"; did you mean "proto 0")"));
  CHECK(findings.back().message == R"(there is no prototype "porto 1499")");
  CHECK(Suggestions("porto").wanted());
}

}  // namespace
}  // namespace diorama::test
