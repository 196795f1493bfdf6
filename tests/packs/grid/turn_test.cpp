#include "game.hpp"

namespace diorama::grid::test {
namespace {

struct Played {
  const char* rule;
  const char* rows;
  std::string legend;
  const char* grid;
  const char* actions;
  /// The board, the agent's health, the score and the outcome.
  const char* expected;
};

void check_played(const std::vector<Played>& table) {
  for (const Played& row : table) {
    INFO(row.rule);
    Game game(row.rows, row.legend, row.grid);
    game.play(row.actions);
    CHECK(fmt::format("{} {} {} {}", game.picture(), game.health(), game.score(), game.ending()) ==
          row.expected);
    CHECK(code_of(game.world.verify()) == "ok");
  }
}

std::string limited(std::string_view effect, std::string_view limit, int amount) {
  return fmt::format(R"({{"proto": "{}", "traits": {{"{}": {{"amount": {}}}}}}})", effect, limit,
                     amount);
}

std::string monster_with(std::string_view traits) {
  return fmt::format(R"("M": {{"proto": "monster", "traits": {{{}}}}})", traits);
}

std::string patrol_at(int speed) {
  return monster_with(
      fmt::format(R"("moving": {{"axis": "horizontal", "direction": -1, "speed": {}}})", speed));
}

constexpr const char* kSlippery = R"("movement": "slippery")";

TEST_CASE("the rules of a turn") {
  const std::string chaser = monster_with(R"("pathfinding": {"target": "agent"})");
  const std::string charger =
      monster_with(R"("pathfinding": {"target": "agent", "type": "straight_line"})");
  check_played({
      {"walls block", "@.#", "", "", "right right", ".@# 5 -2 playing"},
      {"a won level stands still", "@>", "", "", "right left", ".@ 5 0 won"},
      {"cores come first", "@>*", "", "", "right right pick_up left", ".@. 5 -3 won"},
      {"coins score", "@$", "", "", "right pick_up", ".@ 5 8 playing"},
      {"boxes are pushed", "@B.M", "", "", "right right", ".@BM 5 -2 playing"},
      {"keys open doors", "@kD.", "", "", "right pick_up use_key right", "..@. 5 -4 playing"},
      {"a key must fit", "@kD", R"("k": {"proto": "key", "traits": {"key": {"key_id": "a"}}})", "",
       "right pick_up use_key right", ".@D 5 -4 playing"},
      {"turns run out", "@.", "", R"("turn_limit": 2)", "wait wait right", "@. 5 -2 lost"},
      {"spikes hurt each turn", "@^", "", "", "right wait wait", ".% 0 -2 lost"},
      {"a time limit of 2 serves one action", "@....",
       agent_with(limited("boots", "time_limit", 2)), "", "right right", "...@. 5 -2 playing"},
      {"phasing passes walls", "@##.", agent_with(limited("ghost", "usage_limit", 1)), "",
       "right right", ".@#. 5 0 playing"},
      {"a patrol bounces", "@#.M.", patrol_at(2), "", "wait wait", "@#..M 5 -2 playing"},
      {"passing each other is meeting", "@M", patrol_at(1), "", "right", "M@ 4 -1 playing"},
      {"a chaser goes round", "@#M/...", chaser, "", "wait wait", "@#./.M. 5 -2 playing"},
      {"a charger does not", "@#M/...", charger, "", "wait wait", "@#M/... 5 -2 playing"},
      {"a chaser prefers down", "M./.@", chaser, "", "wait", "../M@ 5 -1 playing"},
      {"wrap", "B.@", "", R"("movement": "wrap")", "right", "@B. 5 -1 playing"},
      {"mirror", ".@.", "", R"("movement": "mirror")", "left", "..@ 5 -1 playing"},
      {"slippery", "@..#.", "", kSlippery, "right", "..@#. 5 -1 playing"},
      {"gravity", "@./#./#.", "", R"("movement": "gravity")", "right", "../#./#@ 5 -1 playing"},
      {"exit", "@>*", "", R"("objective": "exit")", "right", ".@* 5 0 won"},
      {"collect", "@*", "", R"("objective": "collect")", "right pick_up", ".@ 5 -1 won"},
      {"unlock", "@D", agent_with(R"("key")"), R"("objective": "unlock")", "use_key", "@/ 5 0 won"},
      {"push", "@B>", "", R"("objective": "push")", "right", ".@B 5 0 won"},
  });
}

TEST_CASE("the rules that no recorded game shows") {
  const std::string fast = agent_with(R"("boots")");
  const std::string faster =
      agent_with(R"({"proto": "boots", "traits": {"speed": {"multiplier": 4}}})");
  check_played({
      {"the dead stop walking", "@~.", fast, "", "right", ".%. 0 0 lost"},
      {"so do the victorious", "@>.", fast, "", "right", ".@. 5 0 won"},
      {"a blocked move ends", "@r#", faster + R"(, "r": {"traits": {"rewardable": {"amount": 5}}})",
       "", "right", ".@# 5 9 playing"},
      {"a portal ends a slide", "@O..#O.", "", kSlippery, "right", ".O..#@. 5 -1 playing"},
      {"but not the next round", "@O#O.", fast, "", "right", ".O#O@ 5 -1 playing"},
      {"nothing is sent straight back", "@O.O", "", "", "right", ".O.@ 5 -1 playing"},
      {"an absorbed hit is a meeting", "@M#",
       agent_with(R"("boots", )" + limited("shield", "usage_limit", 1)), "", "right",
       ".@# 5 -1 playing"},
      {"an empty path spends no phasing", "@#/M.", agent_with(limited("ghost", "usage_limit", 2)),
       kSlippery, "right down", ".#/@. 5 -2 playing"},
      {"a chaser rests once its target is off the board", "@$..M",
       monster_with(R"("pathfinding": {"target": "coin"})"), "", "right pick_up wait",
       ".@M.. 5 7 playing"},
      {"what is held does not bar an objective", "@>", agent_with(R"("core")"), "", "right",
       ".@ 5 0 won"},
      {"the first mover has the right of way", "@#B.b",
       R"("B": {"proto": "box", "traits": {"moving": {"axis": "horizontal", "direction": 1}}},
          "b": {"proto": "box", "traits": {"moving": {"axis": "horizontal", "direction": -1}}})",
       "", "wait", "@#.BB 5 -1 playing"},
  });
}

TEST_CASE("the wind follows from the seed and the turn") {
  // From another implementation of SplitMix64.
  const auto [seed, expected] = GENERATE(table<int, std::string>(
      {{7, ".d.lur.d.d....ul....l.......u."}, {-1, "..u.l..lr......r....l...d...u."}}));
  const std::string windy = fmt::format(R"("movement": "windy", "seed": {})", seed);
  Game open_air(".../@../...", "", windy);
  Game walled(".../@#./...", "", windy);
  std::string gusts;
  while (gusts.size() < expected.size()) {
    must(place(open_air.world, open_air.agent, open_air.level, {0, 1}));
    const Cell cell = cell_of(open_air.play("right").world, open_air.agent);
    gusts += " u l.r d "[cell.y * 3 + cell.x];
    CHECK(walled.play("right").picture() == ".../@#./...");
  }
  CHECK(gusts == expected);
}

TEST_CASE("a step that cannot be taken changes nothing") {
  Game game("@.M", patrol_at(1));
  const auto refusal = [&](Entity agent) {
    const std::uint64_t hash = game.world.hash();
    const Result<> stepped = step(game.world, agent, Action::right);
    CHECK(game.world.hash() == hash);
    return code_of(stepped) + ": " + message_of(stepped);
  };
  CHECK(code_of(parse_action("jump")) == "invalid_value");
  CHECK_THAT(refusal({}), StartsWith("not_found"));
  CHECK_THAT(refusal(game.the("monster")), StartsWith("invalid_value: monster"));
  CHECK_THAT(refusal(must(game.world.spawn("grid:stock:agent"))), Contains("not on a board"));
  SECTION("an unknown rule") {
    must(game.world.set(game.level, &Grid::movement, "slipery"));
    CHECK_THAT(refusal(game.agent), Contains("did you mean \"slippery\""));
  }
  SECTION("a host's rule that fails after things have moved") {
    must(add_objective(game.world, "broken", [](const WorldModel&, Entity, Entity) -> Result<bool> {
      return tl::unexpected(Error(ErrorCode::cancelled, "no"));
    }));
    must(game.world.set(game.level, &Grid::objective, "broken"));
    CHECK(refusal(game.agent) == "cancelled: no");
  }
}

TEST_CASE("extreme numbers neither wrap nor hang") {
  Game rich("@$", "", R"("score": 9223372036854775800)");
  CHECK(rich.play("right pick_up").score() == INT64_MAX - 1);
  Game poor("@", "", R"("score": -9223372036854775807)");
  CHECK(poor.play("wait wait wait").score() == INT64_MIN);

  const std::string source = level_source(
      "@..",
      agent_with(R"({"proto": "boots", "traits": {"speed": {"multiplier": 1000000000000}}})"),
      R"("movement": "wrap")");
  Game endless(must(open_memory(source, {.limits = {.board_cells = 50}})));
  CHECK(code_of(step(endless.world, endless.agent, Action::right)) == "limit");
}

TEST_CASE("hosts add movement rules and objectives") {
  Game game("@#.#.", "", R"("movement": "leap", "objective": "far")");
  const auto leap = [](const WorldModel&, const Stride& stride, std::vector<Cell>& path) {
    path.push_back(stride.from + stride.heading + stride.heading);
    return Result<>();
  };
  must(add_movement(game.world, "leap", {leap}));
  must(add_objective(game.world, "far", [](const WorldModel& world, Entity, Entity agent) {
    // A rule may itself play, here in a world of its own.
    return Game("@>").play("right").ending() == "won" && cell_of(world, agent).x == 4;
  }));
  CHECK(game.play("right").ending() == "playing");
  CHECK(Game(must(game.world.fork())).play("right").ending() == "won");
  CHECK(code_of(add_movement(game.world, "wrap", {leap})) == "conflict");
  CHECK(code_of(add_movement(game.world, "idle", {})) == "invalid_value");
}

TEST_CASE("cells follow a host's own writes") {
  Game game("@#.");
  const Entity wall = game.play("right").the("wall");
  must(game.world.set(wall, &Position::x, 2));
  CHECK(!must(is_solid(game.world, game.level, {1, 0})));
  CHECK(must(things_at(game.world, game.level, {2, 0})).front() == wall);
  CHECK(game.play("right right").picture() == ".@#");
  CHECK(must(is_crowded(game.world, game.level, {1, 0})));
  CHECK(code_of(place(game.world, wall, game.level, {3, 0})) == "invalid_value");
}

}  // namespace
}  // namespace diorama::grid::test
