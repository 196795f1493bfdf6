#include "room_graph.hpp"

#include <algorithm>

#include "portability.hpp"

namespace diorama::explorer {
namespace {

bool can_be_taken(const WorldModel& world, const fiction::Passage& passage) noexcept {
  return passage.to && !passage.direction.empty() && !passage.is_blocked(world) &&
         !world.has<Concealed>(passage.door);
}

void walk_from(const WorldModel& world, Entity room, bool through_locks, fiction::RoomWalk& walk) {
  walk.start_at(room);
  walk.go(world, [&](const fiction::Passage& passage) {
    return can_be_taken(world, passage) && (through_locks || !world.has<Lockable>(passage.door));
  });
}

}  // namespace

RoomGraph::RoomGraph(const WorldModel& world) {
  const std::vector<Entity> rooms = must(world.query({.with = {Room::trait}}));
  for (const Entity room : rooms) add_room(world, room);
  if (!regular_) return;
  for (const Entity room : rooms) {
    fiction::for_each_passage(world, room, [&](const fiction::Passage& passage) {
      if (can_be_taken(world, passage)) note_way_back(world, passage);
    });
  }
}

void RoomGraph::add_room(const WorldModel& world, Entity room) {
  std::vector<Entity>& doors = doors_[room];
  if (world.location(room)) regular_ = false;
  fiction::for_each_passage(world, room, [&](const fiction::Passage& passage) {
    if (passage.direction.empty()) return;
    if (passage.door) doors.push_back(passage.door);
    if (passage.door && is_loose(world, passage.door)) regular_ = false;
    if (passage.to && !world.has<Room>(passage.to)) regular_ = false;
  });
}

void RoomGraph::note_way_back(const WorldModel& world, const fiction::Passage& passage) {
  bool leads_back = false;
  fiction::for_each_passage(world, passage.to, [&](const fiction::Passage& back) {
    leads_back |= back.to == passage.from && (!back.door || back.door == passage.door) &&
                  can_be_taken(world, back);
  });
  if (leads_back) return;
  two_way_ = false;
  fiction::RoomWalk without_keys;
  walk_from(world, passage.to, false, without_keys);
  if (without_keys.has_met(passage.from)) return;
  points_of_no_return_.insert(passage.from);
  if (loops_) return;
  fiction::RoomWalk beyond;
  walk_from(world, passage.to, true, beyond);
  loops_ = beyond.has_met(passage.from) || shares_a_door(beyond);
}

bool RoomGraph::shares_a_door(const fiction::RoomWalk& walk) const {
  std::unordered_set<Entity> within;
  for (const Entity room : walk.rooms())
    within.insert(doors_.at(room).begin(), doors_.at(room).end());
  return std::ranges::any_of(doors_, [&](const auto& entry) {
    return !walk.has_met(entry.first) &&
           std::ranges::any_of(entry.second, [&](Entity door) { return within.contains(door); });
  });
}

const RoomGraph::Ahead& RoomGraph::ahead(const WorldModel& world, Entity room) {
  const auto [entry, is_new] = ahead_.try_emplace(room);
  Ahead& found = entry->second;
  if (!is_new) return found;
  fiction::RoomWalk walk;
  walk_from(world, room, true, walk);
  for (const Entity each : walk.rooms()) {
    found.darkness |= world.peek(each, &Room::dark).as_bool();
    found.doors.insert(found.doors.end(), doors_.at(each).begin(), doors_.at(each).end());
  }
  std::ranges::sort(found.doors);
  found.doors.erase(std::unique(found.doors.begin(), found.doors.end()), found.doors.end());
  return found;
}

}  // namespace diorama::explorer
