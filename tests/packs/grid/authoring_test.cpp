#include "game.hpp"

namespace diorama::grid::test {
namespace {

std::string board_of(std::string_view contents) {
  return fmt::format(R"({{"diorama": 1, "packs": ["grid"], "entities": [{{"key": "level",
      "traits": {{"grid": {{"width": 3, "height": 2}}}}, "contents": [{}]}}]}})",
                     contents);
}

std::string thing_with(std::string_view key, std::string_view traits, int x = 0) {
  return fmt::format(
      R"({{"key": "{0}", "name": "{0}", "traits": {{"position": {{"x": {1}, "y": 0}}, {2}}}}})",
      key, x, traits);
}

TEST_CASE("an export keeps a board that the pack would refuse or complete") {
  const auto exported = [](std::string_view trait, std::string_view field, const auto& value) {
    WorldModel world = must(open_memory(board_of(thing_with("hole", R"("portal": {})") + ',' +
                                                 thing_with("pit", R"("portal": {})", 1))));
    must(world.set(world.by_key("hole"), trait, field, value(world)));
    std::string source = must(write_source(world));
    CHECK(must(open_memory(source)).hash() == world.hash());
    return source.find(R"("finished": true)") != std::string::npos;
  };
  CHECK(exported("position", "y", [](const WorldModel&) { return Value(8); }));
  CHECK(exported("portal", "pair_entity",
                 [](const WorldModel& world) { return Value(world.by_key("pit")); }));
  CHECK_FALSE(exported("position", "y", [](const WorldModel&) { return Value(1); }));
}

TEST_CASE("a bad level is refused, and the message says where") {
  const std::vector<std::pair<std::string, const char*>> table{
      {board_of(thing_with("crate", R"("exit": {})", 3)),
       "crate (o02): the position (3, 0) is off"},
      {board_of(thing_with("crate", R"("exit": {})", -1)), "crate (o02): position.x"},
      {board_of(thing_with("hole", R"("portal": {"pair_entity": "hole"})")),
       "hole (o02): portal.pair_entity: it cannot be its own pair"},
      {board_of(thing_with("hole", R"("portal": {"pair_entity": "level"})")), "is not a portal"},
      {board_of(thing_with("bat", R"("moving": {"axis": "vertical", "direction": 0})")),
       "bat (o02): moving.direction"},
      {level_source("@./.?"), R"("?" at (1, 1): it is not in the legend)"},
      {level_source("@./..."), R"(the row "..." has 3 characters, but the first has 2)"},
      {level_source("@é"), "its rows are 2 by 1, but its grid is 3 by 1"},
      {level_source("OOO"), R"("O" makes 3 portals)"},
      {level_source("x", R"("x": "wal")"), "grid:stock:wall"},
      {level_source("x", R"("x": 7)"), "a prototype's name or an object"},
      {level_source("x", R"("x": {"porto": "wall"})"), R"(bad "porto")"},
      {level_source("x", R"("xy": "wall")"), "must be one character"},
      {level_source("x", R"("x": {"traits": {"pathfinding": {"target": "nobody"}}})"), "nobody"},
  };
  for (const auto& [source, part] : table) {
    const auto opened = open_memory(source);
    REQUIRE_THAT(message_of(opened), Contains(part));
    CHECK(opened.error().position().line != 0);
  }
  CHECK(code_of(open_memory(board_of(""), {.limits = {.board_cells = 5}})) == "limit");
}

TEST_CASE("loading points a portal's pair back at it") {
  const Game game(
      must(open_memory(board_of(thing_with("a", R"("portal": {})") + "," +
                                thing_with("b", R"("portal": {"pair_entity": "a"})")))));
  CHECK(game.world.peek(game.the("a"), &Portal::pair_entity).as_entity() == game.the("b"));
}

TEST_CASE("a host lays out rows, with a floor under what brings no background") {
  WorldModel world = must(new_world());
  must(use_pack(world, "grid"));
  const Entity level = must(world.create("level"));
  must(world.attach(level,
                    Layout{{"█é ", "@$?"}, {{"█", "wall"}, {"é", json(R"(["exit", "box"])")}}}));
  const std::uint64_t hash = world.hash();
  CHECK(code_of(lay_out(world, level)) == "invalid_value");
  CHECK(world.hash() == hash);
  must(world.set(level, "layout", "rows/1", "@$."));
  must(lay_out(world, level));
  CHECK(must(render_text(world, level)) == "#B \n@$.\n");
  CHECK(!world.has<Layout>(level));
  std::vector<std::size_t> counts;
  for (const std::int64_t x : {0, 1, 2})
    counts.push_back(must(things_at(world, level, {x, 0})).size());
  CHECK(counts == std::vector<std::size_t>{1, 3, 0});
}

TEST_CASE("an export is the level as it stands, and no more") {
  Game game("@k~M", R"("M": {"proto": "monster", "traits": {"pathfinding": {}}})");
  const Entity outsider = must(game.world.create("outsider"));
  must(game.world.set(game.the("monster"), &Pathfinding::target, outsider));
  must(game.world.create({.name = "visitor", .parent = game.level}));
  game.play("right pick_up right");
  const std::string source = must(export_level(game.world, game.level));
  const Game copy(must(open_memory(source)));
  CHECK(copy.picture() == "..%M");
  CHECK(copy.world.has<Dead>(copy.agent));
  CHECK(copy.world.count() == game.world.count() - 2);
  CHECK(copy.world.location(copy.the("key")) == copy.agent);
  CHECK(!copy.world.has<Collectible>(copy.the("key")));
  CHECK(copy.world.peek(copy.the("monster"), &Pathfinding::target).is_null());
  CHECK(must(copy.world.get(copy.level, "grid")) == must(game.world.get(game.level, "grid")));
  CHECK(must(export_level(copy.world, copy.level)) == source);
}

TEST_CASE("a sweep keeps what is on a board, held or referred to") {
  Game game("@", agent_with(R"("key")"));
  WorldModel& world = game.world;
  const auto loose = [&](Entity parent = {}) {
    return must(world.create({.proto = "grid:stock:coin", .parent = parent}));
  };
  const Entity wanted = loose();
  const Entity wanted_in_turn = loose();
  must(world.relate(game.agent, "wants", loose(wanted)));
  must(world.relate(wanted, "wants", wanted_in_turn));
  must(world.set_variable("prize", loose()));
  must(world.create("a prop of the story"));
  const std::vector<Entity> kept = must(world.entities());
  const Entity stray = loose();
  const Entity other = loose();
  must(world.relate(stray, "wants", other));
  must(world.relate(loose(other), "wants", stray));
  CHECK(must(sweep(world)) == 3);
  CHECK(must(world.entities()) == kept);
}

}  // namespace
}  // namespace diorama::grid::test
