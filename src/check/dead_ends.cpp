#include <algorithm>

#include "check/wording.hpp"
#include "diorama/fiction/actions.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/fiction/traits.hpp"
#include "fail.hpp"
#include "fiction/room_walk.hpp"
#include "reachability.hpp"
#include "warnings.hpp"

namespace diorama::checking {
namespace {

constexpr std::string_view kBadExit = "bad_exit";
constexpr std::string_view kNoLight = "no_light";

using EntitySet = std::unordered_set<Entity>;

// Whether that prototype is known, and makes something other than a room.
bool makes_no_room(const Registry& registry, std::string_view ref) {
  const std::shared_ptr<const Prototype> prototype = registry.find_prototype(ref);
  return prototype && std::ranges::count(prototype->traits, registry.resolve(trait_of<Room>)) == 0;
}

void warn_of_exits(Warnings& warnings, Entity room) {
  const WorldModel& world = warnings.world;
  for (const Member& exit : world.peek(room, &Room::exits).members()) {
    const Way way = must(way_from(world, room, exit.name()));
    const auto warn = [&](std::string_view leads, std::string_view name, std::string_view trait) {
      warnings.warn(room, kBadExit,
                    fmt::format("its exit {} leads {} {}, which is not a {}", exit.name(), leads,
                                name, trait),
                    fmt::format(R"(name a {0} there, or give that the trait "{0}")", trait));
    };
    if (way.to && !world.has<Room>(way.to) && !warnings.in_doubt<Room>(way.to))
      warn("to", label(world, way.to), "room");
    if (!way.to && makes_no_room(world.registry(), way.proto)) warn("to", way.proto, "room");
    // A window that is scenery in one room bars a way as well as a door does.
    const bool bars = world.has<Door>(way.door) || world.has<Openable>(way.door);
    if (way.door && !bars && !warnings.in_doubt<Door>(way.door))
      warn("through", label(world, way.door), "door");
  }
}

std::string why_out_of_reach(const WorldModel& world, const Reachability& reachability, Entity lock,
                             Entity key) {
  if (!reachability.can_hold(key)) return "cannot be picked up";
  Entity outermost = key;
  for (Entity holder = world.location(key); holder; holder = world.location(holder)) {
    if (holder == lock) return "is locked inside it";
    if (reachability.reached(holder) && !world.has<Room>(holder)) {
      return fmt::format("is locked inside {}, which cannot be unlocked either",
                         label(world, holder));
    }
    outermost = holder;
    if (world.has<Room>(holder)) {
      return fmt::format("is in {}, to which there is no way while this is locked",
                         label(world, holder));
    }
  }
  return outermost == key ? "is nowhere"
                          : fmt::format("is in {}, which is in no room", label(world, outermost));
}

std::vector<Entity> first_keys(const Keys& keys, Entity lock, std::size_t most) {
  std::vector<Entity> first;
  for (const Keys::Group group : keys.of(lock)) {
    for (const Entity key : keys.in(group)) {
      if (first.size() == most) return first;
      if (std::ranges::count(first, key) == 0) first.push_back(key);
    }
  }
  return first;
}

void warn_of_key(Warnings& warnings, const Reachability& reachability, Entity lock) {
  constexpr std::size_t kMostNamed = 8;
  const WorldModel& world = warnings.world;
  if (warnings.rules.opens(lock)) return;
  if (warnings.rules.lacks(verbs::unlock)) {
    return warnings.warn(lock, kKeyOutOfReach,
                         R"(no key to it can be used: "unlock" is switched off)",
                         "switch that verb on, or have a rule unlock it");
  }
  const std::vector<Entity> keys = first_keys(warnings.keys, lock, kMostNamed + 1);
  std::string reasons;
  for (const Entity key : std::span(keys).first(std::min(keys.size(), kMostNamed))) {
    reasons += fmt::format("{}{} {}", reasons.empty() ? "" : "; ", label(world, key),
                           why_out_of_reach(world, reachability, lock, key));
  }
  if (keys.size() > kMostNamed) reasons += "; and the rest are out of reach too";
  warnings.warn(lock, kKeyOutOfReach, "no key to it can ever be had: " + reasons,
                "put a key where the player can take it first");
}

// Locks to assume open: the author says that story code opens them, or their keys are unknown.
std::vector<Entity> trusted_locks(const Warnings& warnings) {
  const Keys& keys = warnings.keys;
  std::vector<bool> given(keys.group_count());
  for (Keys::Group group = 0; group < given.size(); ++group) {
    given[group] = std::ranges::any_of(
        keys.in(group), [&](Entity key) { return warnings.silenced(key, kKeyOutOfReach); });
  }
  std::vector<Entity> locks;
  std::ranges::copy_if(warnings.entities, std::back_inserter(locks), [&](Entity lock) {
    return warnings.world.has<Lockable>(lock) &&
           (warnings.silenced(lock, kNoKey) || warnings.silenced(lock, kKeyOutOfReach) ||
            warnings.keys_in_doubt(lock) ||
            std::ranges::any_of(keys.of(lock),
                                [&](Keys::Group group) -> bool { return given[group]; }));
  });
  return locks;
}

// Calls `report` each time the player is stuck, and then forces the lock, so that one fault does
// not hide the next. Last, it visits the rooms that no exit leads to.
template <class Report>
void explore(const Warnings& warnings, Reachability& reachability, Entity start,
             const Report& report) {
  const WorldModel& world = warnings.world;
  const auto play_out = [&] {
    report();
    while (!reachability.stuck_locks().empty()) {
      const std::set<Entity> stuck = reachability.stuck_locks();
      for (const Entity lock : stuck) reachability.force(lock);
      report();
    }
  };
  for (const Entity lock : trusted_locks(warnings)) reachability.force(lock);
  if (start) {
    reachability.start_from(world.player());
    for (const Entity room : starting_rooms(warnings, start, false)) reachability.start_from(room);
    for (const fiction::RuleWay& way : warnings.rules.ways_from({}))
      reachability.start_from(way.to);
    play_out();
  }
  for (const Entity entity : warnings.entities) {
    if (world.has<Room>(entity) || (!start && !world.location(entity)))
      reachability.start_from(entity);
  }
  play_out();
}

void warn_of_keys(Warnings& warnings, Entity start) {
  Reachability reachability(warnings.world, warnings.keys, warnings.rules, false);
  // Those without keys have a warning of their own.
  for (const Entity lock : warnings.entities) {
    if (warnings.world.has<Lockable>(lock) && warnings.keys.of(lock).empty())
      reachability.force(lock);
  }
  explore(warnings, reachability, start, [&] {
    for (const Entity lock : reachability.stuck_locks()) warn_of_key(warnings, reachability, lock);
  });
}

void warn_of_darkness(Warnings& warnings, Entity start) {
  Reachability reachability(warnings.world, warnings.keys, warnings.rules, true);
  EntitySet warned;
  explore(warnings, reachability, start, [&] {
    for (const Entity room : reachability.dark_rooms()) {
      if (warnings.rules.lights(room) || !warned.insert(room).second) continue;
      warnings.warn(room, kNoLight, "it is dark, and the player can get no light to bring here",
                    "put a portable light where it can be seen and taken");
    }
  });
}

template <class... Views>
bool any_in_doubt(const Warnings& warnings) {
  return std::ranges::any_of(
      warnings.entities, [&](Entity entity) { return (warnings.in_doubt<Views>(entity) || ...); });
}

}  // namespace

void warn_of_dead_ends(Warnings& warnings) {
  const WorldModel& world = warnings.world;
  const Entity start = warnings.rules.start();
  bool has_rooms = false;
  for (const Entity entity : warnings.entities) {
    has_rooms |= world.has<Room>(entity);
    warn_of_exits(warnings, entity);
    if (world.has<Lockable>(entity) && warnings.keys.of(entity).empty() &&
        !warnings.keys_in_doubt(entity) && !warnings.rules.opens(entity)) {
      warnings.warn(entity, kNoKey, "it has a lock, but no key fits it",
                    "name one in its \"lockable\": {\"keys\": [...]}");
    }
  }
  if (start) warn_of_cut_off_rooms(warnings, start);
  if (any_in_doubt<Room, Lockable, Openable>(warnings)) return;
  if (has_rooms && world.player() && !start) {
    warnings.warn(world.player(), "no_start", "the player starts in no room",
                  "put the player in a room's \"contents\"");
  }
  warn_of_keys(warnings, start);
  // Without a player this is part of a larger world, from which a light may come.
  if (start && !any_in_doubt<Light>(warnings)) warn_of_darkness(warnings, start);
}

}  // namespace diorama::checking
