#include "story.hpp"

namespace diorama::test {

TEST_CASE("things can be taken unless there is a reason") {
  Fixture f(R"(
    Study: room
      stool: supporter enterable
        Ann: actor
      desk: fixed
        knob: part
      mural: scenery
      Bo: actor
        bag: container
          purse
      pen
    sky: backdrop.rooms=["Study"])");
  f.play({{"take(Ann, Ann)", "self: Ann"},
          {"take(Ann, desk)", "fixed: desk"},
          {"take(Ann, sky)", "fixed: sky"},
          {"take(Ann, knob)", "part: knob, desk"},
          {"take(Ann, mural)", "scenery: mural"},
          {"take(Ann, Bo)", "animate: Bo"},
          {"take(Ann, purse)", "possessed: purse, Bo"},
          {"take(Ann, stool)", "occupied: stool, Ann"},
          {"drop(Ann, pen)", "not_held: pen"},
          {"take(Ann, pen)"},
          {"take(Ann, pen)", "already_held: pen"},
          {"drop(Ann, pen)"},
          {"take(Bo, purse)"},
          {"give(Bo, purse, desk)", "not_actor: desk"},
          {"give(Bo, purse, Bo)", "self: Bo"},
          {"give(Bo, purse, Ann)"}});
  CHECK(f.where("pen") == "stool");
  CHECK(f.where("purse") == "Ann");
}

TEST_CASE("limits count items, sizes and nested weight") {
  Fixture f(R"(
    Shop: room
      Ann: actor capacity.items=2 capacity.weight=0.3
        hat: wearable.worn
        sack: container physical.weight=0.1
          tin: container physical.weight=0.1
        bean: physical.weight=0.1
      shelf: supporter capacity.weight=0.25
        jar: container capacity.size=1
          pea: physical.size=0.5 physical.weight=0.01
      box: container openable
      plum: physical.size=0.6
      Bo: actor
        rock: physical.weight=1)");
  f.play({{"take(Ann, plum)", "full: Ann, plum"},
          {"take_off(Ann, hat)", "full: Ann, hat"},
          {"put_in(Ann, sack, tin)", "loop: sack, tin"},
          {"put_in(Ann, sack, shelf)", "not_container: shelf"},
          {"put_on(Ann, sack, jar)", "not_supporter: jar"},
          {"put_in(Ann, sack, box)", "shut: box"},
          {"put_in(Ann, bean, tin)"},
          {"put_in(Bo, rock, tin)", "too_heavy: rock, Ann"},
          {"put_in(Ann, sack, jar)", "too_heavy: sack, shelf"},
          {"take(Ann, pea)", "too_heavy: pea, Ann"},
          {"take(Ann, plum)"},
          {"put_in(Ann, plum, jar)", "too_big: plum, jar"}});
  CHECK(must(total_weight(f.world, f["tin"])) == 0.2);
  CHECK(must(carried_weight(f.world, f["tin"])) == 0.1);
}

TEST_CASE("unlocking does not open, and locking needs it closed") {
  Fixture f(R"(
    Hall: room
      Ann: actor
        key
        spoon
      safe: container openable lockable.locked lockable.keys=["key"])");
  f.play({{"open(Ann, key)", "not_openable: key"},
          {"unlock(Ann, spoon, key)", "not_lockable: spoon"},
          {"open(Ann, safe)", "locked: safe"},
          {"lock(Ann, safe, key)", "already_locked: safe"},
          {"unlock(Ann, safe, spoon)", "wrong_key: spoon, safe"},
          {"unlock(Ann, safe, key)"},
          {"unlock(Ann, safe, key)", "not_locked: safe"},
          {"close(Ann, safe)", "already_closed: safe"},
          {"open(Ann, safe)"},
          {"open(Ann, safe)", "already_open: safe"},
          {"lock(Ann, safe, key)", "still_open: safe"},
          {"close(Ann, safe)"},
          {"lock(Ann, safe, key)"},
          {"drop(Ann, key)"},
          {"unlock(Ann, safe, key)", "not_held: key"}});
}

TEST_CASE("switches, clothes and food") {
  Fixture f(R"(
    Cellar: room.dark
      Ann: actor
        lamp: light.lit switchable
        hat: wearable edible
        pie: edible.servings=2)");
  f.play({{"switch_on(Ann, pie)", "not_switchable: pie"},
          {"switch_on(Ann, lamp)", "already_on: lamp"},
          {"switch_off(Ann, lamp)"},
          {"switch_off(Ann, lamp)", "already_off: lamp"},
          {"wear(Ann, pie)", "not_wearable: pie"},
          {"take_off(Ann, hat)", "not_worn: hat"},
          {"wear(Ann, hat)"},
          {"wear(Ann, hat)", "already_worn: hat"},
          {"drop(Ann, hat)", "worn: hat"},
          {"eat(Ann, hat)", "worn: hat"},
          {"take_off(Ann, hat)"},
          {"eat(Ann, lamp)", "not_edible: lamp"},
          {"eat(Ann, pie)"},
          {"eat(Ann, pie)"},
          {"eat(Ann, pie)", "not_here: pie"}});
  CHECK_FALSE(is_lit(f.world, f["Ann"]));
}

TEST_CASE("going on foot, with a barrel and in a vehicle") {
  Fixture f(R"(
    Yard: room.blocked/west=Nettles.
      Ann: actor
      Bo: actor
      barrel: rollable fixed
      cart: container vehicle openable
        seat: supporter part enterable
      bench: supporter enterable
    Lane: room
    Loft: room
    gate: door openable lockable.locked
    hatch: door concealed
    Yard <-> east <-> Lane: gate
    Yard <-> up <-> Loft
    Yard -> down -> Lane: hatch
    Yard -> west -> Lane)");
  f.play({{"go(Ann) north", "no_exit: Yard"},
          {"go(Ann) xyzzy", "no_exit: Yard"},
          {"go(Ann) down", "no_exit: Yard"},
          {"go(Ann) w", "blocked: Yard"},
          {"go(Ann) E", "locked: gate"},
          {"go(Ann, barrel) up", "too_steep: barrel"},
          {"go(Ann, bench) up", "not_rollable: bench"},
          {"exit(Ann)", "not_inside: Ann"},
          {"enter(Ann, barrel)", "not_enterable: barrel"},
          {"enter(Ann, cart)", "shut: cart"},
          {"enter(Ann, bench)"},
          {"go(Ann) up", "occupied: bench, Ann"},
          {"exit(Ann)"},
          {"go(Bo) up"},
          {"go(Bo) down"}});
  CHECK_FALSE(must(f.world.get(f["Loft"], &Room::visited)));
  must(f.world.set(f["gate"], &Lockable::locked, false));
  f.play({{"go(Ann) east", "shut: gate"},
          {"open(Ann, gate)"},
          {"open(Ann, cart)"},
          {"enter(Ann, cart)"},
          {"close(Ann, cart)"},
          {"exit(Ann)", "shut: cart"},
          {"enter(Bo, seat)"},
          {"go(Bo, barrel) east", "occupied: cart, Bo"},
          {"go(Bo) east"},
          {"exit(Bo)"},
          {"go(Bo) west"},
          {"go(Bo, barrel) east"}});
  CHECK(f.names(f.world.contents(f["Lane"]).to_vector()) == "cart, barrel, Bo");
  CHECK(must(f.world.get(f["Lane"], &Room::visited)));
}

TEST_CASE("a malformed action is an error, not a refusal") {
  Fixture f("Hall: room\n  Ann: actor\n  pen");
  f.play({{"take(Ann)", "bad_request"},
          {"take(Ann, pen, pen)", "bad_request"},
          {"take(Ann, pen) north", "bad_request"},
          {"go(Ann)", "bad_request"}});
  CHECK(message_of(perform(f.world, {"tak", f["Ann"]})) ==
        "there is no verb \"tak\"; did you mean \"take\"?");
  CHECK(code_of(perform(f.world, {verbs::exit})) == "not_found");
  for (const char* text : {"", "take", "take)(", "take()", "take(Ann,)", "take(Ann,pen,pen,pen)"}) {
    CHECK(code_of(parse_action(f.world, text)) == "bad_request");
  }
}

TEST_CASE("an action's text uses keys that can be read back, and else IDs") {
  Fixture f("Hall: room\n  Ann: actor\n  pen");
  must(f.world.set_key(f["Ann"], "you"));
  must(f.world.set_key(f["pen"], "pen (red)"));
  CHECK(must(format_action(f.world, {verbs::go, f["Ann"], f["pen"], {}, "up"})) ==
        "go(you, pen) up");
}

}  // namespace diorama::test
