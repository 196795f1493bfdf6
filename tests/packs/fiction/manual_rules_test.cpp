// The JSON in the manual's page on rules, opened and played.

#include "tale.hpp"

namespace diorama::test {
namespace {

std::vector<std::string> blocks_of_rules_page(std::string_view language) {
  const std::string page = must(read_file(project_file("docs/rules.md")));
  const std::string fence = fmt::format("```{}\n", language);
  std::vector<std::string> blocks;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("\n```", at) - at));
  }
  return blocks;
}

}  // namespace

TEST_CASE("the examples in the manual's page on rules play as it says") {
  const std::vector<std::string> blocks = blocks_of_rules_page("json");
  REQUIRE(blocks.size() == 4);
  Tale tale;
  const auto open_with = [&](const std::string& members) {
    tale.world = world_of(members + R"(, "player": "you", "state": {"burns": 0}, "entities": [
      {"key": "hall", "traits": {"room": {}}, "contents": [
        {"key": "you", "traits": {"actor": {}}}, {"key": "coal"}]}, {"key": "moon"}])");
  };
  const auto pull_lever = [&] {
    tale.world = must(open_memory(blocks[0]));
    CHECK(tale.play("pull(you, candle)") == "'It won't budge.' (stuck)");
    CHECK(tale.play("pull(you, lever)") == "lever-works 'A slab slides aside.' claws");
  };

  SECTION("the story, won") {
    pull_lever();
    for (const char* action : {"take(you, candle)", "take(you, gloves)", "go(you) down"})
      CHECK(tale.play(action) == "claws");
    CHECK(tale.play("take(you, idol)") == "no-looting 'It is too cold to touch.' (too_cold)");
    CHECK(tale.play("wear(you, gloves)") == "claws");
    CHECK(tale.play("take(you, idol)") == "[won:]");
  }
  SECTION("the story, lost") {
    pull_lever();
    for (const char* action : {"go(you) down", "", ""}) CHECK(tale.play(action) == "claws");
    CHECK(tale.play() == "claws 'Something finds you.' [lost:eaten]");
  }
  SECTION("the mistake") {
    std::string source = blocks[0];
    source.replace(source.find("dark_turns", source.find("\"add\"")), 10, "dark_truns");
    const OpenOptions options{
        .read_file = [&](std::string_view) { return Result<std::string>(source); }};
    CHECK(message_of(open("crypt.world.json", options)) == blocks_of_rules_page("text").at(0));
  }
  SECTION("the failure") {
    open_with("\"rules\": [" + blocks[1] + "]");
    CHECK(tale.play("take(you, coal)") == "hot-coal 'It burns, and you drop it.' <too_hot>");
    CHECK(tale.variable("burns") == "1");
  }
  SECTION("the verbs") {
    open_with(blocks[2]);
    CHECK(tale.play("photograph(you, coal)").empty());
    CHECK(tale.world.has_tag(tale["coal"], "photographed"));
    CHECK(tale.play("ask(you, coal) mining") == "'There is no reply.' (no_answer)");
    CHECK_FALSE(must(tale.turn("remember(you, moon)")).took_time);
    CHECK(tale.play("eat(you, coal)") == "(verb_off)");
  }
  SECTION("the prototype") {
    open_with(blocks[3]);
    must(tale.world.move(must(tale.world.spawn("firework")), tale["you"]));
    CHECK(tale.play("drop(you, firework)") == "firework:fizz");
    CHECK(tale.play().empty());
    CHECK(tale.play() == "firework:bang 'Bang!'");
    CHECK(code_of(tale.world.find("firework")) == "not_found");
  }
}

}  // namespace diorama::test
