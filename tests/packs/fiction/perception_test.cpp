#include "story.hpp"

namespace diorama::test {

TEST_CASE("glass stops touch, a lid stops sight, and neither hides a part") {
  const Fixture f(R"(
    Study: room
      Ann: actor
      case: container.transparent openable
        gem
      chest: container openable
        coin
        handle: part
    Hall: room
      vase)");
  CHECK(f.sees() == "case, gem, chest, handle");
  CHECK(f.reaches() == "case, chest, handle");
  CHECK(f.why_not_reach("gem") == "shut: case, gem");
  CHECK(f.why_not_reach("coin") == "shut: chest, coin");
  CHECK(f.why_not_reach("vase") == "not_here: vase");
  CHECK(code_of(scope(f.world, Entity{})) == "not_found");
}

TEST_CASE("in darkness an actor keeps what it has and what it is on") {
  Fixture f(R"(
    Cellar: room.dark
      bench: supporter enterable
        leg: part
          splinter
        Ann: actor
          lamp: light switchable
        hat)");
  CHECK(f.sees() == "bench, leg, lamp");
  CHECK(f.why_not_reach("hat") == "dark: hat");
  f.play({{"switch_on(Ann, lamp)"}});
  CHECK(f.sees() == "bench, leg, splinter, lamp, hat");
}

TEST_CASE("from inside a box its parts are felt, but give no light and show nothing") {
  Fixture f(R"(
    Study: room
      crate: container openable
        Ann: actor
          match: light
        shelf: supporter part light.lit
          coin
      vase)");
  CHECK_FALSE(is_lit(f.world, f["Ann"]));
  CHECK(is_lit(f.world, f["shelf"]));
  must(f.world.set(f["match"], &Light::lit, true));
  CHECK(f.sees() == "crate, match, shelf");
  CHECK(f.why_not_reach("vase") == "shut: crate, vase");
  must(f.world.set(f["crate"], &Container::transparent, true));
  CHECK(f.reaches() == "crate, match, shelf, coin");
}

TEST_CASE("someone on a part is outside its whole") {
  const Fixture f(R"(
    Yard: room
      coach: container.transparent openable
        mail
        seat: supporter part
          Ann: actor
      pump)");
  CHECK(f.sees() == "coach, mail, seat, pump");
  CHECK(f.reaches() == "coach, seat, pump");
}

TEST_CASE("doors and backdrops are where they are named, for every actor") {
  const Fixture f(R"(
    Study: room.dark
      Ann: actor
      stray door: door
      window: scenery
    Hall: room.dark
      Bo: actor
      moon: backdrop.rooms=["Study"] light.lit
    oak door: door
      knocker: part
    Study <-> north <-> Hall: oak door
    Study <-> up <-> Hall: oak door
    Study <-> east <-> Hall: window)");
  CHECK(f.sees() == "window, moon, oak door, knocker");
  CHECK(f.sees("Bo").empty());
  CHECK(is_lit(f.world, f["Study"]));
  CHECK_FALSE(is_lit(f.world, f["oak door"]));
}

TEST_CASE("what is concealed is known only to its holder, and still shines") {
  const Fixture f(R"(
    Cellar: room.dark
      Ann: actor
      Bo: actor
        pouch: container concealed
          ember: light.lit)");
  CHECK(f.sees() == "Bo");
  CHECK(f.sees("Bo") == "Ann, pouch, ember");
  CHECK(f.why_not_reach("ember") == "concealed: pouch");
}

TEST_CASE("an actor in no room is in the dark") {
  Fixture f("raft: supporter\n  Ann: actor\n  oar: light");
  CHECK(f.sees() == "raft");
  must(f.world.set(f["oar"], &Light::lit, true));
  CHECK(f.sees() == "raft, oar");
}

TEST_CASE("a holder is at most one of container, supporter and actor") {
  CHECK(code_of(testing::build("chest: container supporter")) == "invalid_value");
}

TEST_CASE("scope rules add and hide, and may ask about scope themselves") {
  Fixture f(R"(
    Study: room
      Ann: actor
      rug: supporter
        key
    Garden: room
      Bo: actor
        rake
      bell)");
  const ScopeRule window = [&](const WorldModel& world, Entity actor, ScopeChanges& changes) {
    changes = {{f["Garden"]}, {f["bell"]}, {f["key"]}};
    return scope(world, actor).map([](const auto& plain) { CHECK(plain.size() == 2); });
  };
  must(add_rules(f.world, {.scope = {window}}));
  CHECK(f.sees() == "rug, Garden, Bo, rake, bell");
  CHECK(f.reaches() == "rug, bell");
  f.play({{"take(Ann, rake)", "distant: rake"}, {"take(Ann, key)", "concealed: key"}});
}

TEST_CASE("a chain 100,000 deep is walked without recursion") {
  Fixture f("Cave: room.dark\n  Ann: actor capacity.weight=1\n  lamp: light.lit");
  f.world.widen_ids();
  Entity outer = f["lamp"];
  for (int depth = 0; depth < 100'000; ++depth) {
    const Entity box = must(f.world.create("box"));
    must(f.world.move(std::exchange(outer, box), box));
  }
  must(f.world.move(outer, f["Cave"]));
  CHECK(must(reachable(f.world, f["Ann"])).size() == 100'001);
  CHECK(must(survey(f.world, f["Ann"])).things.back().depth == 100'000);
  CHECK(must(perform(f.world, {verbs::take, f["Ann"], outer})).allowed());
  f.play({{"take(Ann, lamp)"}});
}

}  // namespace diorama::test
