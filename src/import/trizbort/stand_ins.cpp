// A box with `referenceRoom` saves drawing a long line: it stands for a room elsewhere on the map.

#include <algorithm>
#include <unordered_map>

#include "excerpt.hpp"
#include "fail.hpp"
#include "map.hpp"

namespace diorama::trizbort {
namespace {

using RoomsById = std::unordered_map<std::int64_t, std::size_t>;

// For each box, the position of the room at the end of its references. One whose reference leads
// nowhere, or closes a loop, is that room.
std::vector<std::size_t> real_rooms(Map& map, const RoomsById& by_id) {
  const std::size_t unknown = map.rooms.size();
  std::vector<std::size_t> real(map.rooms.size(), unknown);
  std::vector<bool> met(map.rooms.size());
  for (std::size_t box = 0; box < real.size(); ++box) {
    std::vector<std::size_t> chain;
    std::size_t at = box;
    while (real[at] == unknown) {
      chain.push_back(at);
      met[at] = true;
      const Place& room = map.rooms[at];
      // Trizbort writes -1 or 0 for none.
      const std::int64_t wanted = room.stands_for.value_or(0);
      const auto next = wanted > 0 ? by_id.find(wanted) : by_id.end();
      if (next != by_id.end() && (!met[next->second] || real[next->second] != unknown)) {
        at = next->second;
        continue;
      }
      real[at] = at;
      if (wanted <= 0) break;
      map.remarks.push_back({room.offset, "room",
                             fmt::format("\"{}\" stands for no other room, so is one of its own",
                                         excerpt(room.name))});
    }
    for (const std::size_t each : chain) real[each] = real[at];
  }
  return real;
}

}  // namespace

void merge_stand_ins(Map& map) {
  RoomsById by_id;
  for (std::size_t i = 0; i < map.rooms.size(); ++i) {
    if (const auto id = map.rooms[i].id) by_id.emplace(*id, i);
  }
  const std::vector<std::size_t> real = real_rooms(map, by_id);
  for (Line& line : map.lines) {
    for (LineEnd* end : {&line.first, &line.last}) {
      const auto box = end->room ? by_id.find(*end->room) : by_id.end();
      if (box != by_id.end()) end->room = map.rooms[real[box->second]].id;
    }
  }
  for (std::size_t box = 0; box < real.size(); ++box) {
    if (real[box] == box) continue;
    Place& room = map.rooms[real[box]];
    room.start |= map.rooms[box].start;
    room.end |= map.rooms[box].end;
    std::ranges::move(map.rooms[box].things, std::back_inserter(room.things));
  }
  std::vector<Place> rooms;
  for (std::size_t box = 0; box < real.size(); ++box) {
    if (real[box] == box) rooms.push_back(std::move(map.rooms[box]));
  }
  map.rooms = std::move(rooms);
}

}  // namespace diorama::trizbort
