#include <algorithm>

#include "game.hpp"

namespace diorama::grid::test {
namespace {

std::vector<Sprite> sprites_of(const Game& game) { return must(draw_list(game.world, game.level)); }

Sprite sprite_of(const Game& game, Entity thing) {
  const std::vector<Sprite> sprites = sprites_of(game);
  const auto found = std::ranges::find(sprites, thing, &Sprite::thing);
  REQUIRE(found != sprites.end());
  return *found;
}

TEST_CASE("a cell is drawn in layers") {
  const auto [things, expected] = GENERATE(table<std::string, std::string>({
      {R"(["box", "wall", "agent", "exit", "floor"])",
       "background floor, middle wall, middle exit, middle box, main human, "},
      {R"(["coin", "key", "exit"])", "background floor, middle exit, main coin, icon key 0 0, "},
      {R"(["coin", "coin", "key", "boots", "ghost", {}])",
       "background floor, main none, icon coin 0 0, icon coin 0.6 0, icon key 0 0.6, "
       "icon boots 0.6 0.6, "},
      {"[]", ""},
  }));
  std::string drawn;
  for (const Sprite& sprite : sprites_of(Game("x", R"("x": )" + things))) {
    drawn += fmt::format("{} {}{}, ", to_string(sprite.layer), sprite.name,
                         sprite.side == 0.4 ? fmt::format(" {} {}", sprite.x, sprite.y) : "");
  }
  CHECK(drawn == expected);
}

TEST_CASE("a thing needs no background") {
  Game game("@");
  must(game.world.remove(game.the("floor")));
  CHECK(sprites_of(game).size() == 1);
  CHECK(sprite_of(game, game.agent).layer == Layer::main);
}

TEST_CASE("the variant that fits best is drawn") {
  Game game("@D");
  const Entity door = game.the("door");
  CHECK(sprite_of(game, door).variant == "locked");
  must(add_variant(game.world, "door", "barred", {"locked", "blocking"}));
  CHECK(sprite_of(game, door).variant == "barred");
  must(game.world.detach(door, "locked"));
  CHECK(sprite_of(game, door).variant.empty());
}

TEST_CASE("a group shares a hue") {
  Game game("kD@", R"("k": {"proto": "key", "traits": {"key": {"key_id": "iron"}}},
                      "D": {"proto": "door", "traits": {"locked": {"key_id": "iron"}}})");
  CHECK(!sprite_of(game, game.agent).hue);
  must(add_group_rule(game.world, [](const WorldModel&, Entity) { return std::string("team"); }));
  CHECK(sprite_of(game, game.the("key")).hue == 324);
  CHECK(sprite_of(game, game.the("door")).hue == 324);
  CHECK(sprite_of(game, game.agent).hue == 132);
  // The key's #b8801c, turned to that hue by Python's colorsys.
  CHECK_THAT(must(render_svg(game.world, game.level)), Contains("#b81c7a"));

  const Game portals("OO");
  for (const Entity end : must(portals.world.named("portal"))) {
    CHECK(sprite_of(portals, end).group == "portal:o02-o04");
  }
}

TEST_CASE("a moving thing carries a centred row of triangles") {
  const Game game(
      "M", R"("M": {"traits": {"moving": {"axis": "vertical", "direction": -1, "speed": 2}}})");
  CHECK_THAT(
      must(render_svg(game.world, game.level)),
      Contains(R"(points="60,64 50,48 40,64")") && Contains(R"(points="60,52 50,36 40,52")"));
}

TEST_CASE("the manual's picture is up to date") {
  const Game game = example("vault");
  CHECK(must(render_svg(game.world, game.level)) ==
        must(read_file(project_file("docs/vault.svg"))));
}

}  // namespace
}  // namespace diorama::grid::test
