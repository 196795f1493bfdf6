#include <algorithm>
#include <unordered_map>

#include "check/wording.hpp"
#include "diorama/fiction/actions.hpp"
#include "diorama/fiction/map.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "fiction/room_walk.hpp"
#include "warnings.hpp"

namespace diorama::checking {
namespace {

// In the order in which they are met.
std::vector<Entity> rooms_from(const Warnings& warnings, std::span<const Entity> starts,
                               bool stop_at_blocks) {
  const WorldModel& world = warnings.world;
  fiction::RoomWalk walk;
  for (const Entity room : starts) walk.start_at(room);
  for (const fiction::RuleWay& way : warnings.rules.ways_from({})) walk.start_at(way.to);
  for (const Entity room : warnings.entities) {
    if (world.has<Room>(room) && warnings.rules.leads_to(room)) walk.start_at(room);
  }
  const auto can_pass = [&](const fiction::Passage& passage) {
    return !warnings.rules.lacks(verbs::go) &&
           (!stop_at_blocks || !passage.is_blocked(world) ||
            warnings.rules.unblocks(passage.from, passage.direction));
  };
  for (std::size_t next = 0; next < walk.rooms().size(); ++next) {
    walk.go(world, can_pass);
    for (const fiction::RuleWay& way : warnings.rules.ways_from(walk.rooms()[next])) {
      if (way.kind == fiction::RuleWay::Kind::move ||
          can_pass({way.from, way.direction, way.to, way.door}))
        walk.start_at(way.to);
    }
  }
  return {walk.rooms().begin(), walk.rooms().end()};
}

// Groups of rooms that exits join, either way. Each group, and the list, keeps the order given.
std::vector<std::vector<Entity>> regions_of(const Warnings& warnings,
                                            const std::vector<Entity>& rooms) {
  std::unordered_map<Entity, std::vector<Entity>> neighbours;
  for (const Entity room : rooms) neighbours[room];
  const auto join = [&](Entity a, Entity b) {
    if (!neighbours.contains(b)) return;
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  };
  for (const Entity room : rooms) {
    fiction::for_each_passage(warnings.world, room,
                              [&](const fiction::Passage& way) { join(room, way.to); });
    for (const fiction::RuleWay& way : warnings.rules.ways_from(room)) join(room, way.to);
  }
  std::unordered_map<Entity, std::size_t> region_of;
  std::vector<std::vector<Entity>> regions;
  for (const Entity first : rooms) {
    if (region_of.try_emplace(first, regions.size()).second) {
      for (std::vector<Entity> pending{first}; !pending.empty();) {
        const Entity room = pending.back();
        pending.pop_back();
        for (const Entity next : neighbours[room]) {
          if (region_of.try_emplace(next, regions.size()).second) pending.push_back(next);
        }
      }
      regions.emplace_back();
    }
    regions[region_of[first]].push_back(first);
  }
  return regions;
}

void warn_of_regions(Warnings& warnings, const std::vector<Entity>& rooms, std::string_view code,
                     std::string_view problem, std::string_view fix) {
  for (const std::vector<Entity>& region : regions_of(warnings, rooms)) {
    std::string message(problem);
    if (const std::size_t others = region.size() - 1; others > 0) {
      message += fmt::format("; {} cut off with it: {}",
                             others == 1 ? "1 room is" : fmt::format("{} rooms are", others),
                             listing(others, ", ", [&](std::size_t i) {
                               return label(warnings.world, region[i + 1]);
                             }));
    }
    warnings.warn(region.front(), code, std::move(message), fix);
  }
}

}  // namespace

std::vector<Entity> starting_rooms(const Warnings& warnings, Entity start, bool past_blocks) {
  std::vector<Entity> rooms{start};
  for (const Entity room : warnings.entities) {
    if (!warnings.world.has<Room>(room)) continue;
    if (warnings.silenced(room, kUnreachable) ||
        (past_blocks && warnings.silenced(room, kBlockedOff))) {
      rooms.push_back(room);
    }
  }
  return rooms;
}

void warn_of_cut_off_rooms(Warnings& warnings, Entity start) {
  const WorldModel& world = warnings.world;
  std::vector<Entity> joined = rooms_from(warnings, starting_rooms(warnings, start, false), false);
  if (std::ranges::any_of(joined, [&](Entity room) { return warnings.in_doubt<Room>(room); }))
    return;
  const std::vector<Entity> open =
      rooms_from(warnings, starting_rooms(warnings, start, true), true);
  std::unordered_set<Entity> found(open.begin(), open.end());
  std::erase_if(joined,
                [&](Entity room) { return !world.has<Room>(room) || !found.insert(room).second; });
  warn_of_regions(
      warnings, joined, kBlockedOff,
      fmt::format("every way here from the start, {}, has a blocked exit", label(world, start)),
      "unblock one of them");
  std::vector<Entity> apart = warnings.entities;
  std::erase_if(apart, [&](Entity room) { return !world.has<Room>(room) || found.contains(room); });
  if (warnings.rules.lacks(verbs::go)) {
    return warn_of_regions(warnings, apart, kUnreachable,
                           R"("go" is switched off, and no rule brings the player here)",
                           "switch that verb on, or have a rule move the player");
  }
  warn_of_regions(warnings, apart, kUnreachable,
                  fmt::format("no exits lead here from the start, {}", label(world, start)),
                  "add an exit to it from a room that can be reached");
}

}  // namespace diorama::checking
