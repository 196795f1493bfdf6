// Rules in exports, in frozen files, and from one edition to the next.

#include "diorama/progress.hpp"
#include "tale.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kFuseRules = R"(
  {"id": "light", "at_start": true, "then": [
    {"start_timer": "fuse", "after": 3}, {"start_timer": "fuse", "after": 3, "owner": "lamp"}]},
  {"id": "bang", "timer": "fuse"}, {"id": "hint", "each_turn": true, "once": true})";

std::string progress_with_a_lit_fuse() {
  Tale first = Tale::with_rules(kFuseRules);
  CHECK(first.play() == "light hint");
  return must(write_progress(first.world));
}

}  // namespace

TEST_CASE("a rule means the entity that had its name as the story opened, in an export too") {
  Tale tale(R"("prototypes": {"fake": {"name": "coin"}},
    "goal": [{"entity": "ghost", "nowhere": true}, {"entity": "hat", "in": "yard"}],
    "verbs": {"call": {"say": "{1}, {2}, {3}.", "with": ["lamp", "coin", "ghost"], "then": [
      {"move": "idol", "to": "ghost"}, {"set": null, "variable": "n"}, {"move": "hat", "to": "yard"}]}})");
  must(tale.world.rename(tale["lamp"], "wreck"));
  must(tale.world.remove(tale["ghost"]));
  must(tale.world.rename(tale["water"], "ghost"));
  must(tale.world.spawn("fake"));
  must(tale.world.set_variable("n", {}));
  const std::string source = must(write_source(tale.world));
  CHECK_THAT(source, !Contains("strict"));
  const WorldModel exported = must(open_memory(source));
  CHECK(must(write_source(exported)) == source);
  for (const WorldModel* world : {&std::as_const(tale.world), &exported}) {
    for (const bool reloaded : {false, true}) {
      Tale copy;
      copy.world = reloaded ? saved_and_opened(*world) : must(world->fork());
      CHECK(copy.play("call(you)") == "'wreck, coin, .' [won:]");
      CHECK(copy.where("idol") == "Crypt");
    }
  }
}

TEST_CASE("a restored game keeps what its rules remember, and does not start again") {
  Tale second = Tale::with_rules(R"(
    {"id": "light", "at_start": true}, {"id": "new-start", "at_start": true},
    {"id": "boom", "timer": "fuse"}, {"id": "hint", "each_turn": true, "once": true},
    {"id": "catch-up", "at_start": true, "each_turn": true, "once": true})");
  must(restore_memory(second.world, progress_with_a_lit_fuse(), {.strict = true}));
  CHECK(second.play() == "catch-up");
  CHECK(second.play() == "boom boom");
}

TEST_CASE("a restore stops a timer whose rule the edition has dropped") {
  const std::string progress = progress_with_a_lit_fuse();
  Tale second;
  CHECK(code_of(restore_memory(second.world, progress, {.strict = true})) == "conflict");
  const RestoreReport report = must(restore_memory(second.world, progress));
  REQUIRE(report.notes.size() == 2);
  CHECK(report.notes[1].kind == RestoreNote::Kind::dropped);
  CHECK(report.notes[1].entity == second["lamp"]);
  CHECK_THAT(report.notes[1].message, Contains("no rule for the timer \"fuse\""));
  for (int i = 0; i < 3; ++i) CHECK(second.play().empty());

  const TimerFunction handler = [](WorldModel&, Entity, const Value&) { return Result<>(); };
  SECTION("unless the host has taken it over") {
    must(set_timer_handler(second.world, "fuse", handler));
    CHECK(must(restore_memory(second.world, progress)).notes.empty());
  }
  SECTION("but a host's own timer waits for its handler") {
    Tale hosted;
    must(set_timer_handler(hosted.world, "fuse", handler));
    must(set_timer(hosted.world, {}, {.name = "fuse", .after = 3}));
    CHECK(must(restore_memory(second.world, must(write_progress(hosted.world)))).notes.empty());
    CHECK(must(timers(second.world, {})).size() == 1);
  }
}

TEST_CASE("the frozen games under rules play on to a win") {
  Tale tale;
  tale.world = must(open(project_file("fixtures/quarry.world.json")));
  SECTION("from the source") {
    CHECK(tale.play("ask(you, foreman) the old Shaft") ==
          "dawn 'The quarry is quiet.' tell 'Blast it, he says.'");
    CHECK(tale.play("take(you, charge)").empty());
    CHECK(tale.play("light(you, charge)") == "charge:lit 'It fizzes.'");
    CHECK(tale.play("drop(you, charge)").empty());
  }
  SECTION("from a save") { tale.world = must(open(project_file("fixtures/quarry-save-2.json"))); }
  SECTION("from a progress save") {
    must(restore(tale.world, project_file("fixtures/quarry-progress-2.json"), {.strict = true}));
  }
  const Luck calm = luck_from("");
  CHECK(tale.play("ask(you, foreman) shaft", calm) == "'He shrugs.' (no_answer)");
  CHECK(tale.play("go(you) north", calm) == "charge:bang 'Bang!'");
  CHECK(tale.play("go(you) south", luck_from("weather:rain")) ==
        "!weather:rain weather:rain 'Rain falls.'");
  CHECK(tale.play("go(you) down", calm).empty());
  CHECK(tale.play("take(you, opal)", calm) == "prize [won:]");
  CHECK(score(tale.world) == 10);
}

}  // namespace diorama::test
