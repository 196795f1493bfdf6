#pragma once

#include <fmt/format.h>

#include <map>
#include <string>

#include "diorama/fiction.hpp"
#include "diorama/json.hpp"
#include "diorama/testing.hpp"

namespace diorama::test {

inline WorldModel with_goal(WorldModel world, std::string_view goal) {
  Story story = world.story();
  story.declarations = story.declarations.with("goal", must(parse_json(goal)));
  must(world.set_story(story));
  return world;
}

/// A tree of 40 rooms with 25 portable things and 6 locks, whose keys can be fetched in many
/// orders. The idol must be brought to the last room, which a chute leads to, if `one_way`.
inline WorldModel manor(bool one_way) {
  constexpr int kRooms = 40;
  constexpr int kLocks = 6;
  constexpr int kTrinkets = 18;
  std::map<int, std::string> contents;
  contents[0] = "  you: actor\n";
  contents[kRooms - 2] = "  idol\n";
  for (int i = 0; i < kLocks; ++i) contents[3 + 2 * i] += fmt::format("  key {}\n", i);
  for (int i = 0; i < kTrinkets; ++i) contents[1 + 2 * i] += fmt::format("  trinket {}\n", i);
  std::string outline;
  for (int i = 0; i < kRooms; ++i) outline += fmt::format("Room {}: room\n{}", i, contents[i]);
  for (int i = 0; i < kLocks; ++i) {
    outline +=
        fmt::format("door {0}: door openable lockable.locked lockable.keys=[\"key {0}\"]\n", i);
  }
  for (int i = 1; i < kRooms; ++i) {
    const int lock = i - 14;
    const char* arrow = one_way && i == kRooms - 1 ? "->" : "<->";
    outline += fmt::format("Room {0} {1} {2} {1} Room {3}{4}\n", (i - 1) / 2, arrow,
                           i % 2 == 0 ? "north" : "east", i,
                           lock >= 0 && lock < kLocks ? fmt::format(": door {}", lock) : "");
  }
  return with_goal(must(testing::build(outline)),
                   R"([{"entity": "idol", "in": "you"}, {"entity": "you", "in": "Room 39"}])");
}

}  // namespace diorama::test
