#include <algorithm>
#include <cmath>
#include <set>

#include "diorama/fiction.hpp"
#include "diorama/map_layout.hpp"
#include "fail.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

constexpr int kStepX[] = {0, 1, 1, 1, 0, -1, -1, -1};
constexpr int kStepY[] = {-1, -1, 0, 1, 1, 1, 0, -1};

std::vector<Entity> add_rooms(WorldModel& world, std::size_t count) {
  std::vector<Entity> rooms(count);
  for (Entity& room : rooms) room = must(world.create({.traits = json(R"({"room": {}})")}));
  return rooms;
}

std::size_t roll(WorldModel& world, std::size_t sides) {
  return static_cast<std::size_t>(must(world.random(0, static_cast<std::int64_t>(sides) - 1)));
}

bool crosses_a_box(const MapLink& link, const std::set<std::pair<long, long>>& cells) {
  for (std::size_t i = 1; i < link.path.size(); ++i) {
    for (int percent = 0; percent <= 100; ++percent) {
      const double x = std::lerp(link.path[i - 1].x, link.path[i].x, percent / 100.0);
      const double y = std::lerp(link.path[i - 1].y, link.path[i].y, percent / 100.0);
      if (std::abs(x - std::round(x)) < kMapBoxWidth / 2 - 1e-6 &&
          std::abs(y - std::round(y)) < kMapBoxHeight / 2 - 1e-6 &&
          cells.contains({std::lround(x), std::lround(y)})) {
        return true;
      }
    }
  }
  return false;
}

// What is wrong with a world's layout, or nothing.
std::string map_fault(const WorldModel& world, bool true_to_compass) {
  const MapLayout map = must(lay_out_map(world));
  std::set<std::pair<long, long>> cells;
  std::size_t exits = 0;
  for (const MapRoom& room : map.rooms) {
    if (!cells.emplace(room.column, room.row).second) return "two rooms share a cell";
    if (room.column < 0 || room.column >= map.columns || room.row < 0 || room.row >= map.rows) {
      return "a room is off the map";
    }
    exits += world.peek(room.entity, &Room::exits).members().size();
  }
  for (const MapLink& link : map.links) {
    if (crosses_a_box(link, cells)) return "a link crosses a box";
    if (!link.to) continue;
    exits -= link.to->direction.empty() ? 1 : 2;
    if (!true_to_compass) continue;
    const auto words = standard_directions();
    const auto way = std::ranges::find(words, link.from.direction) - words.begin();
    const MapRoom& from = map.rooms[link.from.room];
    const MapRoom& to = map.rooms[link.to->room];
    if (std::clamp(to.column - from.column, -1, 1) != kStepX[way] ||
        std::clamp(to.row - from.row, -1, 1) != kStepY[way]) {
      return "a room is not where its exit says";
    }
  }
  return exits == 0 ? "" : "an exit is missing, or drawn twice";
}

}  // namespace

TEST_CASE("a map that could be drawn on squared paper is drawn true to the compass") {
  constexpr int kSide = 7;
  for (std::uint64_t seed = 1; seed <= 25; ++seed) {
    WorldModel world = must(new_world());
    must(world.seed_random(seed));
    const std::vector<Entity> rooms = add_rooms(world, kSide * kSide);
    for (int tries = 0; tries < 90; ++tries) {
      const std::size_t from = roll(world, rooms.size());
      const std::size_t way = roll(world, 8);
      const int length = 1 + static_cast<int>(roll(world, 2));
      const int x = static_cast<int>(from) % kSide + kStepX[way] * length;
      const int y = static_cast<int>(from) / kSide + kStepY[way] * length;
      if (x < 0 || y < 0 || x >= kSide || y >= kSide) continue;
      const Entity to = rooms[static_cast<std::size_t>(y) * kSide + static_cast<std::size_t>(x)];
      const auto words = standard_directions();
      const bool taken = must(way_from(world, rooms[from], words[way])).to ||
                         must(way_from(world, to, words[(way + 4) % 8])).to;
      if (!taken) must(connect(world, rooms[from], words[way], to));
    }
    INFO(seed);
    CHECK(map_fault(world, true).empty());
  }
}

TEST_CASE("one-way exits are true to the compass where there is room") {
  WorldModel world = must(new_world());
  const std::vector<Entity> rooms = add_rooms(world, 9);
  for (std::size_t way = 0; way < 8; ++way) {
    must(connect(world, rooms[8], standard_directions()[way], rooms[way], {.one_way = true}));
  }
  CHECK(map_fault(world, true).empty());
}

TEST_CASE("even in a maze, no boxes overlap and no line crosses one") {
  for (std::uint64_t seed = 1; seed <= 25; ++seed) {
    WorldModel world = must(new_world());
    must(world.seed_random(seed));
    const std::vector<Entity> rooms = add_rooms(world, 2 * seed);
    for (std::size_t exit = 0; exit < 5 * seed; ++exit) {
      const Entity from = rooms[roll(world, rooms.size())];
      const Entity to = rooms[roll(world, rooms.size())];
      const std::string_view direction = standard_directions()[roll(world, 12)];
      must(connect(world, from, direction, to, {.one_way = exit % 2 == 0}));
    }
    INFO(seed);
    CHECK(map_fault(world, false).empty());
  }
  CHECK(must(lay_out_map(must(WorldModel::make()))).rooms.empty());
}

TEST_CASE("an exit to a thing is told from one to another zone") {
  const WorldModel world = must(open_memory(R"({"diorama": 1,
    "prototypes": {"far": {"traits": {"room": {}}}}, "entities": [{"name": "lamp"},
    {"traits": {"room": {"exits": {"north": {"to": "lamp"}, "south": {"proto": "far"}}}}}]})"));
  const Value map = must(map_to_value(world));
  const std::span<const Value> links = map["links"].items();
  REQUIRE(links.size() == 2);
  CHECK((links[0]["beyond"] == Value("") && links[0]["stray"]["name"] == Value("lamp")));
  CHECK((links[1]["beyond"] == Value("far") && links[1]["stray"].is_null()));
}

TEST_CASE("a picture has doors, locks, one-way exits, darkness and regions, and names as text") {
  const WorldModel world = must(open_memory(R"({"diorama": 1, "player": "you", "entities": [
    {"key": "a", "name": "<b>\"&\u0001\uffff", "contents": [{"key": "you"}], "traits": {"room": {
      "region": "r", "blocked": {"west": "No."},
      "exits": {"east": {"to": "b", "door": "d"}, "<slide>": {"to": "b"}}}}},
    {"key": "b", "traits": {"room": {"dark": true, "exits": {"west": {"to": "a", "door": "d"}}}}},
    {"key": "r", "name": "</svg>", "traits": {"region": {}}},
    {"key": "d", "name": "]]>", "traits": {"door": {}, "lockable": {"locked": true}}}]})"));
  const Value links = must(map_to_value(world))["links"];
  REQUIRE(links.items().size() == 3);
  CHECK(links.items()[0]["to"]["direction"].as_string().empty());
  CHECK(links.items()[1]["locked"].as_bool());
  CHECK(links.items()[2]["from"]["blocked"].as_bool());
  const std::string svg = must(map_to_svg(world));
  for (const char* part :
       {">&#60;b&#62;&#34;&#38;\xe2\x90\x81\xef\xbf\xbd</text>", ">&#60;/svg&#62;</text>",
        ">&#60;slide&#62;</text>", "<title>]]&#62;</title>", "\"room dark\"><title>b<"}) {
    INFO(part);
    CHECK(svg.find(part) != std::string::npos);
  }
}

}  // namespace diorama::test
