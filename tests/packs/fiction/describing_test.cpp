#include <fmt/format.h>

#include "story.hpp"

namespace diorama::test {

TEST_CASE("a noun phrase gives its best matches in scope") {
  const Fixture f(R"(
    Straße: room
      Ann: actor
      brass lamp
      lantern: identity.aliases=["oil lamp"]
      lamp post
      red key: identity.adjectives=["small"]
      key
      The Großes Buch
      a
      coin
      coin
      chest: container openable
        blue key)");
  const NounOptions english{{"the", "A"}};
  const std::pair<const char*, const char*> cases[] = {{"lamp", "brass lamp, lantern, lamp post"},
                                                       {"BRASS  lamp", "brass lamp"},
                                                       {"post", "lamp post"},
                                                       {"oil", "lantern"},
                                                       {"key", "key"},
                                                       {"the small, red key", "red key"},
                                                       {"grosses buch", "The Großes Buch"},
                                                       {"a", "a"},
                                                       {"a coin", "coin"},
                                                       {"blue key", ""},
                                                       {"brass key", ""},
                                                       {"", ""},
                                                       {"\xff", ""}};
  for (const auto& [phrase, meant] : cases) {
    INFO(phrase);
    CHECK(f.names(must(resolve_noun(f.world, f["Ann"], phrase, english))) == meant);
  }
  CHECK(must(match_noun(f.world, f["Ann"], "the key")).empty());
  CHECK(must(match_noun(f.world, f["Ann"], "lamp")).back() ==
        NounMatch{f["lamp post"], Fit::partial});
}

TEST_CASE("a survey nests what is seen and groups identical things") {
  Fixture f(R"(
    Hall: room
      Ann: actor
        hat: wearable.worn
        hat: wearable
      table: supporter scenery
        coin
        box: container openable.open
          lid: part
          coin
        coin
        coin: physical.material=gold
    sky: backdrop.rooms=["Hall"])");
  const auto outline = [&] {
    const Survey seen = must(survey(f.world, f["Ann"]));
    std::string text = fmt::format("{}{}:", f.world.name(seen.place), seen.lit ? "" : " (dark)");
    for (const Sighting& s : seen.things) {
      text += fmt::format(" {}{} {} {}{};", std::string(s.depth, '>'), to_string(s.placement),
                          s.count, f.world.name(s.thing), s.scenery ? "*" : "");
    }
    return text;
  };
  CHECK(outline() ==
        "Hall: in 1 Ann; >worn 1 hat; >carried 1 hat; in 1 table*; >on 2 coin; >on 1 box;"
        " >>part 1 lid; >>in 1 coin; >on 1 coin; in 1 sky*;");
  must(f.world.move(f["Ann"], f["box"]));
  f.play({{"close(Ann, box)"}});
  CHECK(outline() == "box (dark): part 1 lid; in 1 Ann; >worn 1 hat; >carried 1 hat;");
}

TEST_CASE("the ledger awards each thing once, and is undone with its turn") {
  Fixture f("Hall: room");
  CHECK(must(award(f.world, {"idol", 10, "the idol"})));
  const std::uint64_t with_idol = f.world.hash();
  must(f.world.checkpoint());
  CHECK_FALSE(must(award(f.world, {"idol", 99})));
  CHECK(must(award(f.world, {"hint", -3})));
  CHECK(score(f.world) == 7);
  CHECK(must(ledger(f.world)).front().description == "the idol");
  CHECK(must(revoke_award(f.world, "idol")));
  CHECK(score(f.world) == -3);
  must(f.world.undo());
  CHECK(f.world.hash() == with_idol);
  CHECK(code_of(award(f.world, {})) == "invalid_value");
}

TEST_CASE("only a recurring scene begins again") {
  Fixture f("storm: scene\ntide: scene.recurring\npen");
  for (const bool recurring : {false, true}) {
    const Entity scene = f[recurring ? "tide" : "storm"];
    CHECK_FALSE(must(end_scene(f.world, scene)));
    CHECK(must(begin_scene(f.world, scene)));
    CHECK(must(end_scene(f.world, scene)));
    CHECK(must(begin_scene(f.world, scene)) == recurring);
    CHECK(is_happening(f.world, scene) == recurring);
  }
  CHECK(code_of(begin_scene(f.world, f["pen"])) == "not_found");
}

}  // namespace diorama::test
