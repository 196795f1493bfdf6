#include <fmt/format.h>

#include "story.hpp"
#include "tale.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kBedroom = R"(
    Bedroom: room
      Ann: actor
      coin: tucked.under="box"
      bed: supporter fixed
        quilt
      box: container tucked.under="bed"
        pin
      note: tucked.behind="bed"
      rug
      key: tucked.under="rug")";

}  // namespace

TEST_CASE("a concealed thing that has been handled stays found") {
  for (const char* action : {"drop(Ann, shiv)", "put_in(Ann, shiv, tin)", "give(Ann, shiv, Bob)"}) {
    Fixture f(R"(
      Cell: room
        Ann: actor
          shiv: concealed
        Bob: actor
        tin: container)");
    CHECK(f.sees("Bob") == "Ann, tin");
    f.play({{action}});
    CHECK(must(check_sight(f.world, f["Bob"], f["shiv"])).allowed());
    CHECK(must(check_sight(f.world, f["Ann"], f["shiv"])).allowed());
  }
}

TEST_CASE("what is under or behind something is unseen until it is looked for") {
  Fixture f(kBedroom);
  CHECK(f.sees() == "bed, quilt, rug");
  f.play({{"take(Ann, pin)", "concealed: box"},
          {"look_behind(Ann, rug)", "nothing_there: rug"},
          {"look_under(Ann, bed)"}});
  CHECK(f.sees() == "bed, quilt, box, pin, rug");
  f.play({{"look_under(Ann, box)"}, {"look_behind(Ann, bed)"}});
  std::string outline;
  for (const Sighting& s : must(survey(f.world, f["Ann"])).things) {
    outline += fmt::format("{} {} {} {}; ", s.depth, f.world.name(s.thing), to_string(s.placement),
                           f.world.name(s.holder));
  }
  CHECK(outline ==
        "0 Ann in Bedroom; 0 bed in Bedroom; 1 quilt on bed; 1 box under bed; 2 pin in box; "
        "2 coin under box; 1 note behind bed; 0 rug in Bedroom; ");
  f.play({{"take(Ann, note)"},
          {"drop(Ann, note)"},
          {"look_behind(Ann, bed)", "nothing_there: bed"},
          {"take(Ann, note)"}});
}

TEST_CASE("moving or removing a cover leaves in view what it hid") {
  Fixture f(kBedroom);
  const std::uint64_t before = f.world.hash();
  must(f.world.checkpoint());
  f.play({{"take(Ann, rug)"}, {"drop(Ann, rug)"}, {"take(Ann, key)"}});
  must(f.world.undo());
  CHECK(f.world.hash() == before);
  must(f.world.move(f["rug"], f["bed"]));
  CHECK(f.why_not_reach("key") == "ok");
  must(f.world.remove(f["bed"]));
  CHECK(f.sees() == "box, pin, note, key");
}

TEST_CASE("things that cover each other are each described once") {
  const Fixture f(R"(
    Hall: room
      Ann: actor
      cup: tucked.under="mat" tucked.found
      mat: tucked.behind="cup" tucked.found)");
  CHECK(must(survey(f.world, f["Ann"])).things.size() == 3);
}

TEST_CASE("a trapdoor under a rug is hidden only from that side") {
  Fixture f(R"(
    Hall: room
      Ann: actor
      rug: fixed
    Cellar: room
      Bob: actor
    hatch: door tucked.under="rug"
    Hall <-> down <-> Cellar: hatch)");
  CHECK(f.sees("Bob") == "hatch");
  CHECK(must(route(f.world, f["Hall"], f["Cellar"], {.doors = Doors::open})).empty());
  f.play({{"go(Ann) down", "no_exit: Hall"},
          {"go(Bob) up"},
          {"look_under(Ann, rug)"},
          {"go(Ann) down"}});
}

TEST_CASE("a story or a host may have its own verb for looking under things") {
  Tale story(R"("verbs": {"look_under": {"thing": "seen", "say": "Dust."}})");
  CHECK(story.play("look_under(you, lamp)").find("'Dust.'") != std::string::npos);
  CHECK(story.play("look_behind(you, lamp)") == "(nothing_there)");
  Fixture f(kBedroom);
  must(add_rules(f.world, {.verbs = {{"look_behind", Need::seen}}}));
  f.play({{"look_behind(Ann, rug)"}});
  CHECK(code_of(add_rules(f.world, {.verbs = {{"look_behind", Need::seen}}})) == "conflict");
}

}  // namespace diorama::test
