#include <fmt/format.h>

#include "keep.hpp"

namespace diorama::test {
namespace {

Result<> define_formula(Keep& keep, const std::string& name, const std::string& formula) {
  return keep.define("attribute:" + name, R"({"attribute_def": {"formula": ")" + formula + "\"}}");
}

}  // namespace

TEST_CASE_METHOD(Keep, "formulas") {
  const std::pair<const char*, double> cases[] = {{"1 + 2 * 3", 7},
                                                  {"(1 + 2) * 3", 9},
                                                  {"8 - 2 - 1", 5},
                                                  {"8 / 2 / 2", 2},
                                                  {"2 * -con", -20},
                                                  {"--0.25", 0.25},
                                                  {"min(3, 1, 2) + max(con)", 11},
                                                  {"clamp(max_hp, 0, 50)", 50},
                                                  {"floor(-1.5)", -2},
                                                  {"ceil(1.2)", 2},
                                                  {"round(2.5)", 3},
                                                  {"mod(7, 4)", 3},
                                                  {"if(con >= 5 + 5, 1, 2)", 1},
                                                  {"if(con < 10, 1, 2)", 2},
                                                  {"1 + 5 / 0 + mod(1, 0)", 1},
                                                  {"unheard_of + 1", 1},
                                                  {"99999999999999999999 * 5", 1e12},
                                                  {" ", 0}};
  for (const auto& [formula, expected] : cases) {
    CAPTURE(formula);
    must(define_formula(*this, "x", formula));
    CHECK(must(mud::attribute(world, ann, "x")) == expected);
  }
  for (const char* bad : {"1 +", "(1", "1)", "()", "1 2", "1, 2", "(1, 2)", "flor(1)", "mod(1)",
                          "min()", "* 2", "1 = 1", "1\\u0000"}) {
    CAPTURE(bad);
    CHECK(code_of(define_formula(*this, "x", bad)) == "invalid_value");
  }
}

TEST_CASE_METHOD(Keep, "a bad reload is refused and changes nothing") {
  CHECK(message_of(define_formula(*this, "con", "max_hp / 10")) ==
        R"(an attribute depends on itself: "con" uses "max_hp" uses "con")");
  CHECK(code_of(define_formula(*this, "con", "con")) == "cycle");
  CHECK(code_of(define("other:con", R"({"attribute_def": {}})")) == "conflict");
  CHECK(code_of(define("resource:x", R"({"resource_def": {"regen": 1}})")) == "invalid_value");
  CHECK(amount("hp") == 100);
}

TEST_CASE_METHOD(Keep, "deep formulas meet the limit, and wide ones are worked out once") {
  constexpr std::size_t kDeep = 100'000;
  must(define_formula(*this, "x", std::string(kDeep, '(') + "1" + std::string(kDeep, ')')));
  CHECK(must(mud::attribute(world, ann, "x")) == 1);
  must(define_formula(*this, "x", std::string(kDeep, '-') + "1"));
  CHECK(code_of(mud::attribute(world, ann, "x")) == "limit");
  const WorldModel exported = must(open_memory(must(write_source(world))));
  CHECK(code_of(mud::attribute(exported, exported.by_id(world.id(ann)), "x")) == "limit");
  must(define_formula(*this, "a0", "1"));
  must(define_formula(*this, "b0", "1"));
  for (int i = 1; i < 40; ++i) {
    for (const char* name : {"a", "b"}) {
      must(define_formula(*this, name + std::to_string(i), fmt::format("a{0} + b{0}", i - 1)));
    }
  }
  CHECK(must(mud::attribute(world, ann, "a39")) == 549'755'813'888);
}

TEST_CASE_METHOD(Keep, "values follow raw writes, undo, forks and saves") {
  const Entity gloves = make("gloves", ann);
  act("wear", gloves);
  affect("poison", {bo});
  affect("poison", {cy});
  wait(1);
  must(world.checkpoint());
  const WorldModel fork = must(world.fork());
  must(world.set(ann, "living", "bases/strength", 20));
  CHECK(strength() == 18);
  must(world.move(gloves, hall));
  CHECK(strength() == 16);
  CHECK(must(mud::attribute(fork, ann, "strength")) == 8);
  must(world.undo());
  CHECK(strength() == 8);

  must(load_memory(world, must(write_save(world))));
  CHECK(world.hash() == fork.hash());
  ann = the("Ann");
  wait(1);
  CHECK(amount("blood") == 98);
  CHECK(act("wear", make("gloves", ann)) == "slot_taken");
}

TEST_CASE("an export logs nothing, and keeps a world that opening would mark") {
  int warnings = 0;
  WorldModel world = must(open_memory(R"({"diorama": 1, "packs": ["mud"],
      "prototypes": {"a:attribute:hp": {"traits": {"attribute_def": {"formula": "luck"}}}},
      "entities": [{"key": "orc", "traits": {"actor": {}, "living": {}}}, {"key": "elf"}]})",
                                      {.log = [&](std::string_view) { ++warnings; }}));
  must(world.set(world.by_key("orc"), &mud::Living::fighting, world.by_key("elf")));
  CHECK(must(open_memory(must(write_source(world)))).hash() == world.hash());
  CHECK(warnings == 1);
}

TEST_CASE("with no content all reads 0, and the rules come with use_pack") {
  WorldModel world = must(new_world());
  const Entity ann = must(world.create("Ann"));
  CHECK(code_of(mud::attribute(world, ann, "strength")) == "not_found");
  must(use_pack(world, "mud"));
  must(world.attach(ann, mud::Living{.bases = {{"strength", 3}}}));
  CHECK(must(mud::attribute(world, ann, "strength")) == 0);
  CHECK(must(mud::resource(world, ann, "hp")) == 0);
  CHECK(code_of(mud::set_resource(world, ann, "hp", 1)) == "not_found");
  must(world.set(ann, &mud::Living::position, "dead"));
  CHECK(must(perform(world, {"exit", ann})).reason() == "dead");
  CHECK_FALSE(has_host_rules(world));
}

TEST_CASE_METHOD(Keep, "money starts at 0 and cannot be overspent") {
  CHECK(amount("gold") == 0);
  must(mud::set_resource(world, ann, "gold", 30));
  CHECK_FALSE(must(mud::spend(world, ann, "gold", 31)));
  CHECK(must(mud::spend(world, ann, "gold", 12)));
  CHECK(code_of(mud::spend(world, ann, "gold", -1)) == "invalid_value");
  CHECK(amount("gold") == 18);
}

TEST_CASE_METHOD(Keep, "immunity goes by name, category or tag") {
  affect("might");
  for (const std::string label : {"poison", "ailment", "venom", "fire"}) {
    must(define("affect:might", R"({"affect_def": {"immunities": [")" + label + "\"]}}"));
    CHECK(affect("poison") == (label == "fire"));
  }
}

TEST_CASE_METHOD(Keep, "an affect scoped to its target has one instance") {
  must(define("affect:x", R"({"affect_def": {"scope": "target", "stacking": "highest"}})"));
  affect("x", {bo, 5});
  affect("x", {cy, 2});
  REQUIRE(affects().size() == 1);
  CHECK(affects()[0].source == bo);
}

TEST_CASE_METHOD(Keep, "ticks pass by whoever has nothing left to do") {
  must(mud::damage(world, orc, "hp", 6, ann));
  must(mud::apply_affect(world, orc, "might"));
  must(world.move(ann, yard));
  wait(2);
  CHECK(must(mud::resource(world, orc, "hp")) == 100);
  CHECK_FALSE(world.has<mud::Recovering>(orc));
  CHECK_FALSE(world.has<mud::Engaged>(orc));
  CHECK(world.peek(orc, &mud::Affected::dormant).as_bool());
}

TEST_CASE("a source's worn gear gets slots, and its wounds heal") {
  const auto with_gear = [](const std::string& second) {
    return open_memory(R"({"diorama": 1, "packs": ["mud"], "prototypes": {
      "a:most": {"traits": {"attribute_def": {"formula": "9"}}},
      "a:life": {"traits": {"resource_def": {"max_attribute": "most", "regen": 2}}},
      "a:left": {"traits": {"slot_def": {"order": 2}}}, "a:right": {"traits": {"slot_def": {}}},
      "a:ring": {"traits": {"wearable": {"worn": true}, "gear": {"slots": ["left", "right"]}}}},
      "entities": [{"key": "ann", "traits": {"living": {"resources": {"life": 1}}}, "contents": [
        {"key": "ring", "proto": "a:ring"}, {"proto": "a:ring", "traits": )" +
                       second + "}]}]}");
  };
  WorldModel world = must(with_gear("{}"));
  CHECK(mud::equipped(world, world.by_key("ann"), "right") == world.by_key("ring"));
  must(tick(world));
  CHECK(must(mud::resource(world, world.by_key("ann"), "life")) == 3);
  world = must(with_gear(R"({"gear": {"slot": "right"}})"));
  CHECK(mud::equipped(world, world.by_key("ann"), "left") == world.by_key("ring"));
  CHECK(code_of(with_gear(R"({"gear": {"slot": "head"}})")) == "invalid_value");
  CHECK(code_of(with_gear(R"({"gear": {"slots": ["right"]}})")) == "invalid_value");
}

TEST_CASE("without the pack, its calls say so and change nothing") {
  WorldModel world = must(open_memory(R"({"diorama": 1, "entities": [
    {"key": "room", "traits": {"room": {}}}, {"key": "thing"}]})"));
  const Entity room = world.by_key("room");
  const Entity thing = world.by_key("thing");
  const std::uint64_t before = world.hash();
  for (const std::string& message :
       {message_of(mud::remove_affect(world, thing, "x")),
        message_of(mud::remove_room(world, room)), message_of(mud::roll_damage(world, thing)),
        message_of(mud::split_stack(world, thing, 1)), message_of(mud::roll_quality(world, thing)),
        message_of(mud::deliver(world, thing, room))}) {
    CHECK(message == "this world does not use the pack \"mud\"");
  }
  CHECK(world.hash() == before);
}

}  // namespace diorama::test
