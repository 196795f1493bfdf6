#include "story.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kVault = R"(
  Vault: room
    Ann: actor
    idol: edible
    coin
    dial: fixed
  Stair: room
  Vault <-> up <-> Stair)";

ActionCheck refusing(std::string_view reason) {
  return
      [reason](const WorldModel&, const Action& action) { return Verdict(reason, action.thing); };
}

// Adds a letter to the variable "log".
ActionEffect logging(char letter) {
  return [letter](WorldModel& world, const Action&) {
    return world.set_variable("log", std::string(world.variable("log").as_string()) + letter);
  };
}

}  // namespace

TEST_CASE("before rules refuse, the first instead rule replaces, and every after rule runs") {
  Fixture f(kVault);
  const Stage instead = Stage::instead;
  must(add_rules(
      f.world,
      {.actions = {{.verb = "take", .trait = "edible", .check = refusing("sacred")},
                   {.stage = instead, .verb = "take", .entity = f["dial"], .effect = logging('i')},
                   {.stage = instead, .entity = f["dial"], .effect = logging('j')},
                   {.stage = Stage::after, .verb = "take", .effect = logging('a')},
                   {Stage::after, "go", Role::room, f["Stair"], "", {}, {}, logging('s')}}}));
  f.play({{"take(Ann, idol)", "sacred: idol"},
          {"take(Ann, dial)"},
          {"open(Ann, dial)"},
          {"take(Ann, coin)"},
          {"go(Ann) up"},
          {"take(Ann, dial)", "not_here: dial"},
          {"go(Ann) down"}});
  CHECK(f.world.variable("log").as_string() == "iajas");
  CHECK(f.where("dial") == "Vault");
}

TEST_CASE("rules outlast a fork and a load, and go when they are removed") {
  Fixture f(kVault);
  must(add_rules(f.world, {.name = "fiction"}));
  CHECK_FALSE(has_host_rules(f.world));
  must(add_rules(f.world, {.actions = {{.entity = f["coin"], .check = refusing("hot")}}}));
  CHECK(must(rulebooks(f.world)) == std::vector<std::string>{"fiction", "story"});
  const WorldModel fork = must(f.world.fork());
  must(load_memory(f.world, must(write_save(f.world))));
  f.play({{"take(Ann, coin)", "hot: coin"}, {"take(Ann, idol)"}});
  must(remove_rules(f.world, "story"));
  f.play({{"take(Ann, coin)"}});
  CHECK(has_host_rules(fork));
  must(testing::expect_refusal(fork, "take(Ann, coin)", "hot"));
}

TEST_CASE("a lock can take every instance of a prototype as its key") {
  WorldModel world = must(open_memory(R"({"diorama": 1,
    "traits": {"reader": {"fields": {"takes": {"type": "list", "of": "proto"}}}},
    "prototypes": {"card": {"name": "card"}, "coin": {"name": "coin"}},
    "entities": [{"name": "Hall", "traits": {"room": {}}, "contents": [
      {"name": "safe", "traits": {"openable": {}, "lockable": {"locked": true},
                                  "reader": {"takes": ["card"]}}},
      {"name": "Ann", "traits": {"actor": {}}, "contents": [{"proto": "card"}, {"proto": "coin"}]}]}]})"));
  CHECK(testing::expect_refusal(world, "unlock(Ann, safe, card)", "wrong_key"));
  static const FieldName takes{"reader", "takes"};
  must(add_rules(world, {.key_prototypes = {takes}}));
  CHECK(testing::expect_refusal(world, "unlock(Ann, safe, coin)", "wrong_key"));
  CHECK_FALSE(testing::expect_refusal(world, "unlock(Ann, safe, card)", "wrong_key"));
}

TEST_CASE("a rule on a keyless entity does not pass to another that has its ID") {
  const auto edition = [](std::initializer_list<std::string> names) {
    std::string things;
    for (const std::string& name : names) things += R"({"type": "item", "name": ")" + name + "\"},";
    return R"({"diorama": 1, "entities": [{"name": "Hall", "traits": {"room": {}}, "contents": [)" +
           things + R"({"name": "Ann", "traits": {"actor": {}}}]}]})";
  };
  WorldModel world = must(open_memory(edition({"cup", "coin", "coin"})));
  const auto heat = [&](Entity thing) {
    must(add_rules(world, {.actions = {{.entity = thing, .check = refusing("hot")}}}));
  };
  const auto hot = [&] {
    std::string ids;
    for (const Entity thing : must(world.query({.type = "item"}))) {
      const std::string take = "take(Ann, " + std::string(world.id(thing)) + ")";
      if (testing::expect_refusal(world, take, "hot")) ids += world.id(thing);
    }
    return ids;
  };
  heat(world.by_id("i02"));
  must(world.rename(world.by_id("i02"), "bent coin"));
  must(load_memory(world, must(write_save(world))));
  CHECK(hot() == "i02");
  must(load_memory(world, edition({"pin", "cup", "coin", "coin"})));
  CHECK(hot() == "i03");
  must(load_memory(world, edition({"cup", "coin", "coin", "coin"})));
  CHECK(hot().empty());

  const Entity hall = must(world.find("Hall"));
  must(world.checkpoint());
  heat(must(world.create({.name = "bomb", .type = "item", .parent = hall})));
  const std::string with_bomb = must(write_save(world));
  must(world.undo());
  must(world.create({.name = "cake", .type = "item", .parent = hall}));
  CHECK(hot().empty());
  must(load_memory(world, with_bomb));
  CHECK(hot() == "i05");
}

TEST_CASE("a rule that fails, or sets itself off for ever, takes back the whole action") {
  Fixture f(kVault);
  const ActionEffect again = [](WorldModel& world, const Action& action) {
    const std::string_view verb = action.verb == verbs::take ? verbs::drop : verbs::take;
    return perform(world, {verb, action.actor, action.thing}).map([](const Verdict&) {});
  };
  must(add_rules(f.world, {.actions = {{.stage = Stage::after, .effect = again},
                                       {.entity = f["idol"], .check = refusing("")}}}));
  const std::uint64_t before = f.world.hash();
  f.play({{"take(Ann, coin)", "limit"}, {"take(Ann, idol)", "invalid_value"}});
  CHECK(f.world.hash() == before);
  CHECK(f.world.transaction_depth() == 0);
}

TEST_CASE("a host's verb is checked, done and listed") {
  Fixture f(kVault);
  const ActionCheck only_dial = [](const WorldModel& world, const Action& action) {
    return world.name(action.thing) == "dial" ? Verdict() : Verdict("not_turnable", action.thing);
  };
  must(add_rules(
      f.world,
      {.verbs = {
           {"turn", Need::reached, Need::none, {"left", "right"}, only_dial, logging('t')}}}));
  f.play({{"turn(Ann, coin) left", "not_turnable: coin"},
          {"turn(Ann, dial) over", "bad_request"},
          {"turn(Ann, dial) left"}});
  CHECK(f.world.variable("log").as_string() == "t");
  std::string listed;
  for (const Action& action : must(possible_actions(f.world, f["Ann"]))) {
    listed += must(format_action(f.world, action)) + "; ";
  }
  CHECK(listed ==
        "take(Ann, idol); take(Ann, coin); go(Ann) up; turn(Ann, dial) left; turn(Ann, dial) "
        "right; ");
}

TEST_CASE("a bad rulebook is refused whole") {
  Fixture f(kVault);
  const ActionCheck check = refusing("no");
  const std::pair<Rulebook, const char*> cases[] = {
      {{.name = ""}, "invalid_value"},
      {{.verbs = {{"sing"}, {"take"}}}, "conflict"},
      {{.verbs = {{"sing out"}}}, "invalid_value"},
      {{.verbs = {{"sing", Need::none, Need::seen}}}, "invalid_value"},
      {{.verbs = {{.name = "sing", .words = {"la", "la"}}}}, "invalid_value"},
      {{.actions = {{.verb = "sing", .check = check}}}, "not_found"},
      {{.actions = {{.trait = "cursed", .check = check}}}, "unknown_trait"},
      {{.actions = {{.effect = logging('x')}}}, "invalid_value"},
      {{.actions = {{.stage = Stage::after, .check = check}}}, "invalid_value"},
      {{.scope = {ScopeRule()}}, "invalid_value"},
  };
  for (const auto& [rules, code] : cases) CHECK(code_of(add_rules(f.world, rules)) == code);
  CHECK_FALSE(has_host_rules(f.world));
}

}  // namespace diorama::test
