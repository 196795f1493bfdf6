#include "exits.hpp"
#include "fail.hpp"
#include "fiction/covers.hpp"
#include "handling.hpp"

namespace diorama {
namespace {

bool has_key_to(const WorldModel& world, Entity actor, Entity door) {
  const fiction::RulesPtr rules = fiction::rules_of(world);
  for (Entity thing = world.first_content(actor); thing;
       thing = fiction::next_inside(world, actor, thing)) {
    if (fiction::fits(world, rules.get(), thing, door)) return true;
  }
  return false;
}

bool can_pass(const WorldModel& world, const fiction::Passage& passage,
              const RouteOptions& options) {
  const Entity door = passage.door;
  if (!door || options.doors == Doors::any) return true;
  if (fiction::is_unnoticed(world, door, passage.from)) return false;
  if (fiction::is_locked_shut(world, door)) {
    return options.doors == Doors::with_keys && has_key_to(world, options.actor, door);
  }
  return options.doors != Doors::open || !fiction::is_closed(world, door);
}

}  // namespace

Result<> route(const WorldModel& world, Entity from, Entity to, const RouteOptions& options,
               std::vector<Entity>& rooms) {
  rooms.clear();
  return guarded([&] {
    fiction::require_room(world, from);
    fiction::require_room(world, to);
    if (options.doors == Doors::with_keys && !world.exists(options.actor)) {
      fail(ErrorCode::not_found, "a route with keys needs the actor who holds them");
    }
    const auto is_passable = [&](const fiction::Passage& passage) {
      return can_pass(world, passage, options) &&
             !(options.avoid_blocked && passage.is_blocked(world));
    };
    fiction::RoomWalk walk;
    walk.start_at(from);
    walk.go(world, is_passable, to);
    if (walk.has_met(to)) walk.trace(to, rooms);
  });
}

Result<std::vector<Entity>> route(const WorldModel& world, Entity from, Entity to,
                                  const RouteOptions& options) {
  std::vector<Entity> rooms;
  return route(world, from, to, options, rooms).map([&] { return std::move(rooms); });
}

}  // namespace diorama
