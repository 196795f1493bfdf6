#include "story.hpp"

namespace diorama::test {

TEST_CASE("the story helpers say what they found instead") {
  using testing::Perceived;
  Fixture f(R"(
    Study: room
      Ann: actor
        coin: physical.weight=2
      case: container.transparent openable lockable.keys=["Ann"]
        gem
        coin)");
  WorldModel& world = f.world;
  const std::pair<Result<>, const char*> cases[] = {
      {testing::expect_field(world, "i01", "physical", "weight", 2), "ok"},
      {testing::expect_field(world, "case", "lockable", "keys", json(R"(["Ann"])")), "ok"},
      {testing::expect_field(world, "case", "openable", "open", true),
       "expected openable.open of case (c01) to be true, but it is false"},
      {testing::expect_perceived(world, "Ann", "gem", Perceived::seen), "ok"},
      {testing::expect_perceived(world, "Ann", "gem", Perceived::reached),
       "expected Ann (a01) to reach gem (i02), but: shut, case (c01), gem (i02)"},
      {testing::expect_perceived(world, "Ann", "gem", Perceived::not_at_all),
       "expected Ann (a01) not to see gem (i02), but it is in sight"},
      {testing::expect_refusal(world, "take(Ann, gem)", "shut"), "ok"},
      {testing::expect_refusal(world, "open(Ann, case)", "locked"),
       "expected open(Ann, case) to be refused as locked, but it is allowed"},
      {testing::expect_done(world, "eat(Ann, gem)"),
       "expected eat(Ann, gem) to be done, but it is refused: not_held, gem (i02)"},
  };
  for (const auto& [outcome, message] : cases) CHECK(message_of(outcome) == message);
  CHECK(must(testing::pick(world, "coin", "case")) == f["i03"]);
  CHECK(must(testing::pick(world, "coin", "Study")) == f["i01"]);
  CHECK(code_of(testing::pick(world, "gem", "Ann")) == "expectation");
}

TEST_CASE("a bad outline is refused at its line") {
  for (const char* line : {"pen: opnable", "pen: light.lit=3", "pen: light=3", "Hall -> north",
                           "Hall -> north -> Attic", "pen: identity.aliases=[\"a\\"}) {
    const Result<WorldModel> world = testing::build(std::string("Hall: room\n\n") + line);
    INFO(line);
    REQUIRE_FALSE(world);
    CHECK(world.error().position().line == 3);
  }
}

}  // namespace diorama::test
