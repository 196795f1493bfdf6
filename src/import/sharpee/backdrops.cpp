#include <algorithm>

#include "diorama/fiction/map.hpp"
#include "diorama/fiction/traits.hpp"
#include "migration.hpp"

namespace diorama::sharpee {
namespace {

/// Sharpee's scope levels run from 0, unaware, through 1, heard or smelt, to 4, carried.
constexpr double kVisibleLevel = 2;
/// How many rooms all the `*` of a save may stand for, so that a small file makes a small world.
constexpr std::size_t kMostSpeltOut = 1'000'000;

/// As `room_of`, but it walks no part of a deep chain twice.
class RoomFinder {
 public:
  explicit RoomFinder(const WorldModel& world) : world_(world) {}

  Entity room_around(Entity entity) {
    std::vector<Entity> passed;
    Entity at = world_.location(entity);
    for (; at && !world_.has<Room>(at) && !known_.contains(at); at = world_.location(at)) {
      passed.push_back(at);
    }
    const Entity room = known_.contains(at) ? known_[at] : at;
    for (const Entity holder : passed) known_.emplace(holder, room);
    return room;
  }

 private:
  const WorldModel& world_;
  std::unordered_map<Entity, Entity> known_;
};

std::vector<Entity> rooms_in_sight(const WorldModel& world, const Value& scopes) {
  std::vector<Entity> rooms;
  for (const Member& scope : scopes.members()) {
    const Entity room = world.by_id(scope.name());
    if (world.has<Room>(room) && scope.value.as_float() >= kVisibleLevel) rooms.push_back(room);
  }
  return rooms;
}

// Sharpee shows a door in both of its rooms, whether or not their exits name it.
void add_sides_of_door(const WorldModel& world, const Thing& thing, std::vector<Entity>& rooms) {
  const auto door = thing.traits.find("door");
  if (door == thing.traits.end()) return;
  const std::vector<Entity> named_by = must(door_rooms(world, thing.entity));
  for (const char* side : {"room1", "room2"}) {
    const Entity room = door->second[side].as_entity();
    if (world.has<Room>(room) && std::ranges::count(named_by, room) == 0 &&
        std::ranges::count(rooms, room) == 0) {
      rooms.push_back(room);
    }
  }
}

}  // namespace

void map_backdrops(Migration& migration) {
  WorldModel& world = migration.world;
  const std::vector<Entity> all_rooms = must(world.query({.with = {Room::trait}}));
  RoomFinder finder(world);
  std::size_t spelt_out = 0;
  for (const Thing& thing : migration.things) {
    const Value& scopes = thing.rest["minimumScopes"];
    std::vector<Entity> rooms = rooms_in_sight(world, scopes);
    if (scopes["*"].as_float() >= kVisibleLevel) {
      spelt_out += all_rooms.size();
      if (spelt_out <= kMostSpeltOut) {
        rooms = all_rooms;
      } else {
        migration.repaired("{}: too many things are in scope everywhere; \"*\" was not mapped.",
                           migration.describe(thing));
      }
    }
    add_sides_of_door(world, thing, rooms);
    if (rooms.empty()) continue;
    const Entity own = finder.room_around(thing.entity);
    if (own && std::ranges::find(rooms, own) == rooms.end()) rooms.push_back(own);
    must(world.attach(thing.entity, Backdrop{std::move(rooms)}));
  }
}

}  // namespace diorama::sharpee
