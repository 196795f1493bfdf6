#include "diorama/walkthrough.hpp"
#include "manor.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kIdolGoal = R"([{"entity": "idol", "in": "you"}])";

WorldModel story(const std::string& outline, std::string_view goal = kIdolGoal) {
  return with_goal(must(testing::build(outline)), goal);
}

/// "won in 3; eat key at 2", and so on. A solution must also replay.
std::string summary(const WorldModel& world, ExploreOptions options = {}) {
  options.max_seconds = 0;  // No verdict may depend on the machine's speed.
  const Exploration found = must(explore(world, options));
  if (!found.complete()) return fmt::format("stopped: {}", to_string(found.stopped));
  if (found.winnable != true) return "unwinnable";
  must(replay(world, must(write_walkthrough(found)), "words", options.gameplay));
  must(replay(world, must(to_json(world, to_value(found))), "json", options.gameplay));
  std::string text = fmt::format("won in {}", found.solution.size());
  for (const DeadEnd& dead_end : found.dead_ends)
    text += fmt::format("; {} at {}", dead_end.moves.back().words, dead_end.moves.size());
  return text;
}

const std::string kGate = "gate: door openable lockable.locked lockable.keys=[\"key\"]\n";
const std::string kVault = "Vault: room\n  idol\n" + kGate;

}  // namespace

TEST_CASE("the shortest win and each kind of dead end are found, pruned or not") {
  const std::string hall = "Hall: room\n  you: actor\n";
  const std::string north = kVault + "Hall <-> north <-> Vault: gate\n";
  const std::pair<std::string, std::string> cases[] = {
      {hall + "  key\n  vase\n" + north, "won in 5"},
      {hall + "  key: edible\n" + north, "won in 5; eat key at 2"},
      {hall + "  key\n  troll: actor\n" + north, "won in 5; give key to troll at 2"},
      {hall + "Vault: room\n  key\n  idol\n" + kGate + "Hall <-> north <-> Vault: gate",
       "unwinnable"},
      {hall + "  lamp: light.lit\nPit: room.dark\n  idol\nHall -> down -> Pit",
       "won in 3; go down from Hall at 1"},
      {hall + "    key\nPit: room\n" + kVault + "Hall -> down -> Pit\nPit <-> in <-> Vault: gate",
       "won in 5; go down from Hall at 2"},
      {"Hall: room\n  you: actor capacity.items=1\n  key\n  lamp: light.lit\nPit: room.dark\n" +
           kVault + "Hall -> down -> Pit\nPit <-> in <-> Vault: gate",
       "unwinnable"},
      {"Hall: room\n  you: actor capacity.items=1\n  key\n" + north, "won in 6"},
      {"Hall: room\n  idol\nLoft: room\n  you: actor\n    key\nYard: room\n" + kGate +
           "Loft -> down -> Yard\nYard <-> in <-> Hall: gate\nHall <-> east <-> Loft",
       "won in 2; go down from Loft at 2"},
  };
  for (const auto& [outline, expected] : cases) {
    CAPTURE(outline);
    CHECK(summary(story(outline)) == expected);
    CHECK(summary(story(outline), {.prune = false}) == expected);
  }
}

TEST_CASE("room is made for a fixed thing that starts in hand") {
  CHECK_THAT(summary(story("Hall: room\n  you: actor\n    anvil: fixed\n"
                           "  box: container capacity.items=1\n    straw",
                           R"([{"entity": "anvil", "in": "box"}])")),
             StartsWith("won in 2"));
}

TEST_CASE("a thing can be sent to another room on a backdrop") {
  CHECK_THAT(summary(story("Hall: room\n  you: actor\n    coin\n"
                           "Vault: room\n  chute: container fixed backdrop.rooms=[\"Hall\"]",
                           R"([{"entity": "coin", "in": "Vault"}])")),
             StartsWith("won in 1"));
}

TEST_CASE("a seat keeps a lamp within reach in the dark") {
  const WorldModel world = story(
      "Hall: room\n  you: actor\nDen: room.dark\n  lamp: light.lit switchable part\n"
      "    seat: supporter enterable\nHall -> in -> Den",
      R"([{"entity": "lamp", "trait": "switchable", "field": "on", "equals": true}])");
  CHECK_THAT(summary(world), StartsWith("won in"));
  CHECK(summary(world) == summary(world, {.prune = false}));
}

TEST_CASE("a story of 40 rooms is settled") {
  CHECK_THAT(summary(manor(false)), Matches("won in \\d+"));
  CHECK_THAT(summary(manor(true), {.extra_states = 0}),
             Matches("won in \\d+; go east from Room 19 at \\d+"));
}

TEST_CASE("The Fog Bell is won by cart, and can be lost in the cellar") {
  const WorldModel world = must(open(project_file("examples/story/fog-bell.world.json")));
  CHECK_THAT(summary(world, {.extra_states = 0}), Matches("won in \\d+; .*"));
}

TEST_CASE("each example level is settled, and its solution replays") {
  for (const auto& [name, start] :
       {std::pair{"cellar", "won in 13; up at 6"}, std::pair{"rink", "won in 5; down at 1"},
        std::pair{"vault", "won in 41; "}}) {
    const std::string file = project_file(fmt::format("examples/levels/{}.world.json", name));
    CHECK_THAT(summary(must(open(file))), StartsWith(start));
  }
}

TEST_CASE("a level without a player is played by its one agent") {
  WorldModel world = must(open(project_file("examples/levels/rink.world.json")));
  const Entity agent = world.player();
  must(world.set_player({}));
  CHECK_THAT(summary(world), StartsWith("won in 5"));
  must(world.clone(agent));
  CHECK(code_of(explore(world)) == "ambiguous");
}

TEST_CASE("where rooms are boards, the moves of both packs are tried") {
  const auto with_board = [](std::string_view goal, std::string_view position) {
    return must(open_memory(fmt::format(R"({{"diorama": 1, "packs": ["fiction", "grid"], {}
      "player": "you", "entities": [
        {{"name": "Shrine", "traits": {{"room": {{}}}}, "contents": [{{"key": "idol"}}]}},
        {{"name": "Hall", "traits": {{"room": {{"exits": {{"north": {{"to": "Shrine"}}}}}},
                                      "layout": {{"rows": [".>"]}}}},
         "contents": [{{"key": "you", "proto": "grid:stock:agent",
                       "traits": {{"actor": {{}}{}}}}}]}}]}})",
                                        goal, position)));
  };
  const std::string goal = fmt::format(R"("goal": {},)", kIdolGoal);
  const std::string_view on_board = R"(, "position": {"x": 0, "y": 0})";
  CHECK(summary(with_board(goal, on_board)) == "won in 2");
  CHECK(summary(with_board(goal, "")) == "won in 2");
  CHECK(replay(with_board(goal, on_board), "right\ngo(you) north\ntake(you, idol)") == 3U);

  CHECK_THAT(must(explore(with_board(goal, on_board))).left_out.at(0),
             Contains("anyone but the player,"));

  const Exploration level_only = must(explore(with_board("", on_board)));
  CHECK((level_only.solution.size() == 1 && level_only.left_out.size() == 1));
  CHECK_THAT(message_of(explore(with_board("", ""))), Contains("has no goal"));
}

TEST_CASE("a solution names things so that it can be read back, and on a later edition") {
  WorldModel world = story("Hall: room\n  you: actor\n  crate: container openable fixed\n    idol");
  CHECK(must(explore(world)).solution.front().text == "open(you, crate)");
  must(world.set_key(must(world.find("crate")), GENERATE("6\" crate", "crate # 1", "a\\")));
  CHECK(summary(world) == "won in 2");
  CHECK_THAT(message_of(explore(world, {.gameplay = {.actor = must(world.find("idol"))}})),
             Contains("is not an actor"));
}

TEST_CASE("a search that is stopped claims nothing") {
  const std::pair<ExploreOptions, SearchStop> cases[] = {
      {{.max_states = 10}, SearchStop::states},
      {{.max_bytes = 5000}, SearchStop::memory},
      {{.max_seconds = 1e-9}, SearchStop::time},
      {{.progress = [](const SearchEffort&) { return false; }}, SearchStop::cancelled}};
  for (const auto& [options, stop] : cases) {
    const Exploration found = must(explore(manor(true), options));
    CHECK((found.stopped == stop && !found.winnable && !found.exhaustive));
    CHECK(must(write_walkthrough(found)).find("no dead ends") == std::string::npos);
  }
}

TEST_CASE("what the hash leaves out joins the key when it is read") {
  const std::string outline =
      "Hall: room\n  you: actor\n  idol\n  urn\nYard: room\nHall <-> in <-> Yard";
  CHECK(summary(story(outline, R"([{"entity": "you", "in": "Hall"},
      {"entity": "Yard", "trait": "room", "field": "visited", "equals": true}])")) == "won in 2");

  const WorldModel world = story(outline);
  const Entity hall = must(world.find("Hall"));
  ExploreOptions options{.order_matters = true};
  options.gameplay.won = [&](const WorldModel& now) -> Result<bool> {
    const std::vector<Entity> things = now.contents(hall).to_vector();
    return things.size() == 3 && now.name(things.back()) == "idol";
  };
  CHECK(summary(world, options) == "won in 2");
}

TEST_CASE("things that a host's rule makes can be used") {
  WorldModel world = story("Hall: room\n  you: actor\n  urn: container fixed",
                           R"([{"variable": "rich", "equals": true}])");
  const auto mint = [](WorldModel& now, const Action& action) {
    if (now.count() > 3) return Result<>();
    return now.create({.name = "coin", .parent = now.location(action.actor)}).map([](Entity) {});
  };
  const auto bank = [](WorldModel& now, const Action&) { return now.set_variable("rich", true); };
  must(add_rules(world, {.verbs = {{.name = "mint", .effect = mint}},
                         .actions = {{.stage = Stage::after, .verb = "put_in", .effect = bank}}}));
  CHECK(summary(world) == "won in 3");
}

TEST_CASE("no move is left out under rules that a pack brings") {
  WorldModel world =
      story("Hall: room\n  you: actor\n  vase", R"([{"variable": "x", "equals": 1}])");
  const auto smash = [](WorldModel& now, const Action&) { return now.set_variable("x", 1); };
  Pack pack{.name = "china", .dependencies = {"fiction"}};
  pack.extensions = {
      pack_rules({.actions = {{.stage = Stage::after, .verb = "drop", .effect = smash}}})};
  must(world.install(pack));
  CHECK(summary(world) == "won in 2");
}

TEST_CASE("a bad goal or walkthrough says what is wrong") {
  const std::string outline = "Hall: room\n  you: actor\n  idol: light\n  box: openable";
  const std::pair<const char*, const char*> goals[] = {
      {"null", "has no goal"},
      {"[]", "one or more conditions"},
      {R"([{"entity": "idol", "inn": "you"}])",
       R"(condition 1: "inn" means nothing here; did you mean "in"?)"},
      {R"([{"entity": "idoll", "in": "you"}])", "did you mean \"idol\""},
      {R"([{"entity": 3, "in": "you"}])", "must stand for an entity"},
      {R"([{"entity": "idol", "trait": "light", "field": "lit", "equals": 1}])", "true or false"}};
  for (const auto& [goal, message] : goals) {
    CHECK_THAT(message_of(explore(story(outline, goal))), Contains(message));
  }
  const std::pair<const char*, const char*> walkthroughs[] = {
      {"\xEF\xBB\xBF# hi\r\nexpect not won\r\nrefuse close(you, box): already_closed\n"
       "take(you, idol) # mine\nexpect idol in you\nexpect box: openable.open = false\n"
       "expect variable turns = null\nexpect won\nexpect not won",
       "w:9: expected the story not to be won"},
      {"\rexpect won", "w:2: expected idol (i01) in you (a01), but it is in Hall (r01)"},
      {"drop(you, idol)", "w:1: drop(you, idol) is refused: not_held"},
      {"expect idol: light.lit = true", "to be true, but it is false"},
      {"expect miracles", "comes one of"},
      {"# nothing", "no moves"},
      {R"({"winnable": true, "solution": []})", "expected idol"}};
  for (const auto& [text, message] : walkthroughs) {
    CHECK_THAT(message_of(replay(story(outline), text, "w")), Contains(message));
  }
}

}  // namespace diorama::test
