#include "atlas.hpp"

#include <algorithm>

#include "diorama/fiction/map.hpp"
#include "kinds.hpp"
#include "sorting.hpp"

namespace diorama::explorer {

Atlas::Atlas(const WorldModel& world) {
  const std::vector<Entity> rooms = must(world.query({.with = {Room::trait}}));
  for (const Entity room : rooms) add_passages(world, room);
  if (!regular_) return;
  for (const Entity room : rooms) {
    for (const Passage& passage : passages_.at(room)) note_way_back(world, room, passage);
  }
}

void Atlas::add_passages(const WorldModel& world, Entity room) {
  std::vector<Passage>& passages = passages_[room];
  std::vector<Entity>& doors = doors_[room];
  if (world.location(room)) regular_ = false;
  for (const Member& exit : world.peek(room, &Room::exits).members()) {
    if (exit.name().empty()) continue;
    const Way way = must(way_from(world, room, exit.name()));
    if (way.door) doors.push_back(way.door);
    if (way.door && is_loose(world, way.door)) regular_ = false;
    if (way.to && !world.has<Room>(way.to)) regular_ = false;
    if (way.to && !way.blocked && !world.has<Concealed>(way.door)) {
      passages.push_back({way.to, way.door});
    }
  }
}

void Atlas::note_way_back(const WorldModel& world, Entity room, const Passage& passage) {
  const auto leads_back = [&](const Passage& back) {
    return back.to == room && (!back.door || back.door == passage.door);
  };
  if (std::ranges::any_of(passages_.at(passage.to), leads_back)) return;
  two_way_ = false;
  if (reach(world, passage.to, false).contains(room)) return;
  brinks_.insert(room);
  if (loops_) return;
  const Rooms beyond = reach(world, passage.to, true);
  loops_ = beyond.contains(room) || shares_a_door(beyond);
}

Atlas::Rooms Atlas::reach(const WorldModel& world, Entity from, bool through_locks) const {
  Rooms reached{from};
  for (std::vector<Entity> pending{from}; !pending.empty();) {
    const Entity room = pending.back();
    pending.pop_back();
    for (const Passage& passage : passages_.at(room)) {
      if (!through_locks && world.has<Lockable>(passage.door)) continue;
      if (reached.insert(passage.to).second) pending.push_back(passage.to);
    }
  }
  return reached;
}

bool Atlas::shares_a_door(const Rooms& rooms) const {
  std::unordered_set<Entity> within;
  for (const Entity room : rooms) within.insert(doors_.at(room).begin(), doors_.at(room).end());
  return std::ranges::any_of(doors_, [&](const auto& entry) {
    return !rooms.contains(entry.first) &&
           std::ranges::any_of(entry.second, [&](Entity door) { return within.contains(door); });
  });
}

const Atlas::Ahead& Atlas::ahead(const WorldModel& world, Entity room) {
  const auto [entry, is_new] = ahead_.try_emplace(room);
  Ahead& found = entry->second;
  if (!is_new) return found;
  for (const Entity each : reach(world, room, true)) {
    found.darkness |= world.peek(each, &Room::dark).as_bool();
    found.doors.insert(found.doors.end(), doors_.at(each).begin(), doors_.at(each).end());
  }
  sort_items(found.doors);
  found.doors.erase(std::unique(found.doors.begin(), found.doors.end()), found.doors.end());
  return found;
}

}  // namespace diorama::explorer
