#include "story.hpp"

namespace diorama::test {

TEST_CASE("a direction has one stored spelling") {
  Fixture f("Hall: room\nAttic: room\npen");
  CHECK(must(direction_word(" NE ")) == "northeast");
  CHECK(must(direction_word("Slide")) == "slide");
  for (const std::string_view word : standard_directions()) {
    CHECK(must(opposite_direction(must(opposite_direction(word)))) == word);
  }
  CHECK(code_of(connect(f.world, f["Hall"], "slide", f["Attic"])) == "invalid_value");
  CHECK(code_of(connect(f.world, f["Hall"], "n", f["pen"])) == "invalid_value");
  CHECK(must(f.world.get(f["Hall"], &Room::exits)).empty());
  must(connect(f.world, f["Hall"], "A/B", f["Attic"], {.door = f["pen"], .back = "D"}));
  CHECK(must(way_from(f.world, f["Hall"], "a/b")).to == f["Attic"]);
  CHECK(f.names(must(door_rooms(f.world, f["pen"]))) == "Hall, Attic");
  must(disconnect(f.world, f["Attic"], "down"));
  CHECK(f.names(must(door_rooms(f.world, f["pen"]))) == "Hall");
  CHECK(must(door_rooms(f.world, f["Attic"])).empty());
}

TEST_CASE("a route passes the doors that its options allow") {
  Fixture f(R"(
    A: room
      Ann: actor
        bag: container openable
      key
    B: room
    C: room
    D: room
    gate: door openable lockable.locked lockable.keys=["key"]
    flap: door openable
    A <-> east <-> D: gate
    A <-> north <-> B
    B <-> east <-> D: flap
    B <-> north <-> C
    C -> down -> D)");
  const auto way = [&](Doors doors, bool avoid_blocked = false) {
    return f.names(must(route(f.world, f["A"], f["D"], {doors, f["Ann"], avoid_blocked})));
  };
  CHECK(way(Doors::any) == "A, D");
  CHECK(way(Doors::unlocked) == "A, B, D");
  CHECK(way(Doors::open) == "A, B, C, D");
  CHECK(way(Doors::with_keys) == "A, B, D");
  must(f.world.move(f["key"], f["bag"]));
  CHECK(way(Doors::with_keys) == "A, D");
  must(block_exit(f.world, f["C"], "d", "Too far."));
  CHECK(way(Doors::open) == "A, B, C, D");
  CHECK(way(Doors::open, true).empty());
  must(unblock_exit(f.world, f["C"], "DOWN"));
  CHECK(way(Doors::open, true) == "A, B, C, D");
  CHECK(f.names(must(route(f.world, f["A"], f["A"]))) == "A");
  CHECK(code_of(route(f.world, f["A"], f["D"], {Doors::with_keys})) == "not_found");
}

TEST_CASE("a route can be longer than its scratch space") {
  Fixture f("Start: room");
  std::vector<Entity> rooms{f["Start"]};
  while (rooms.size() < 1200) {
    rooms.push_back(must(f.world.create("Tunnel", types::room)));
    must(f.world.attach(rooms.back(), Room{}));
    must(connect(f.world, rooms[rooms.size() - 2], "east", rooms.back()));
  }
  CHECK(must(route(f.world, rooms.front(), rooms.back())) == rooms);
}

TEST_CASE("an exit that names a prototype leads to its instance, or else out of the zone") {
  Fixture f("Dock: room\n  Ann: actor");
  must(f.world.define(PrototypeDef{.ref = "isle:room:beach", .traits = json(R"({"room": {}})")}));
  must(f.world.set(f["Dock"], "room", "exits/west", json(R"({"proto": "isle:room:beach"})")));
  f.play({{"go(Ann) west", "other_zone: Dock"}});
  const Entity beach = must(f.world.spawn("isle:room:beach"));
  CHECK(must(route(f.world, f["Dock"], beach)).size() == 2);
  f.play({{"go(Ann) west"}});
  CHECK(room_of(f.world, f["Ann"]) == beach);
}

TEST_CASE("regions nest, and a ring of them does no harm") {
  Fixture f(R"(
    Land: region
    Wood: region.parent=Land
    Sea: region
    Glade: room.region=Wood
      Ann: actor
    Road: room.region=Land)");
  for (int pass = 0; pass < 2; ++pass) {
    CHECK(is_in_region(f.world, f["Ann"], f["Land"]));
    CHECK_FALSE(is_in_region(f.world, f["Glade"], f["Sea"]));
    CHECK(f.names(must(region_rooms(f.world, f["Land"]))) == "Glade, Road");
    must(f.world.set(f["Land"], &Region::parent, f["Wood"]));
  }
}

}  // namespace diorama::test
