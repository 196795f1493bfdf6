#include "diorama/fiction/perception.hpp"
#include "exits.hpp"
#include "fiction/covers.hpp"
#include "handling.hpp"
#include "verbs.hpp"

namespace diorama::fiction {
namespace {

// The whole that it is a part of: someone on a cart's seat is on the cart.
Entity whole_of(const WorldModel& world, Entity thing) noexcept {
  while (world.has<Part>(thing) && world.location(thing) &&
         !world.has<Room>(world.location(thing))) {
    thing = world.location(thing);
  }
  return thing;
}

Entity outside_of(const WorldModel& world, Entity holder) noexcept {
  return world.location(whole_of(world, holder));
}

// What moves when `actor` goes: the vehicle that it is in or on, or else itself.
Entity traveller(const WorldModel& world, Entity actor) noexcept {
  const Entity whole = whole_of(world, world.location(actor));
  return world.has<Vehicle>(whole) && !world.has<Room>(whole) ? whole : actor;
}

Verdict check_detached(const WorldModel& world, Entity thing) {
  return world.has<Part>(thing) ? Verdict(reasons::part, thing, world.location(thing)) : Verdict();
}

// Only what stands on the floor of a room can leave it.
Verdict check_on_floor(const WorldModel& world, Entity thing) {
  if (Verdict attached = check_detached(world, thing); attached.refused()) return attached;
  const Entity holder = world.location(thing);
  if (!holder) return Verdict(reasons::nowhere, thing);
  return world.has<Room>(holder) ? Verdict() : Verdict(reasons::occupied, holder, thing);
}

Verdict check_way(const WorldModel& world, Entity room, const Way& way) {
  if (way.blocked) return Verdict(reasons::blocked, room);
  if ((!way.to && way.proto.empty()) || is_unnoticed(world, way.door, room)) {
    return Verdict(reasons::no_exit, room);
  }
  if (is_locked_shut(world, way.door)) return Verdict(reasons::locked, way.door);
  if (is_closed(world, way.door)) return Verdict(reasons::shut, way.door);
  return way.to ? Verdict() : Verdict(reasons::other_zone, room);
}

Verdict check_roll(const Attempt& attempt, Entity mover, Entity dest) {
  const WorldModel& world = attempt.world;
  const Action& action = attempt.action;
  if (action.thing == action.actor) return Verdict(reasons::self, action.actor);
  if (mover != action.actor) return Verdict(reasons::occupied, mover, action.actor);
  if (is_held(world, action.actor, action.thing))
    return Verdict(reasons::already_held, action.thing);
  if (Verdict raised = check_on_floor(world, action.thing); raised.refused()) return raised;
  const std::string_view direction = action.word.as_string();
  if (direction == "up" || direction == "down") return Verdict(reasons::too_steep, action.thing);
  if (Verdict move = check_move(attempt, action.thing, dest); move.refused()) return move;
  return check_load(world, attempt.rules, action.thing, dest, mover);
}

}  // namespace

void mark_visited(WorldModel& world, Entity room) {
  if (world.has<Room>(room) && !world.peek(room, &Room::visited).as_bool()) {
    must(world.set(room, &Room::visited, true));
  }
}

Verdict check_enter(const Attempt& attempt) {
  const WorldModel& world = attempt.world;
  const Entity actor = attempt.action.actor;
  const Entity thing = attempt.action.thing;
  // A backdrop may be kept in another room, or in none: getting on it must not lead there.
  if (!is_boardable(world, thing) || room_of(world, thing) != room_of(world, actor)) {
    return Verdict(reasons::not_enterable, thing);
  }
  if (Verdict attached = check_detached(world, actor); attached.refused()) return attached;
  if (world.location(actor) == thing) return Verdict(reasons::occupied, thing, actor);
  if (world.encloses(actor, thing)) return Verdict(reasons::already_held, thing);
  if (Verdict owned = check_unowned(attempt, thing); owned.refused()) return owned;
  if (Verdict shut = check_way_in(attempt, thing); shut.refused()) return shut;
  return check_move(attempt, actor, thing);
}

Verdict check_exit(const Attempt& attempt) {
  const WorldModel& world = attempt.world;
  const Entity actor = attempt.action.actor;
  const Entity holder = world.location(actor);
  if (!holder || world.has<Room>(holder)) return Verdict(reasons::not_inside, actor);
  if (Verdict attached = check_detached(world, actor); attached.refused()) return attached;
  if (is_shut(world, holder)) return Verdict(reasons::shut, holder);
  const Entity outside = outside_of(world, holder);
  return outside ? check_move(attempt, actor, outside) : Verdict(reasons::nowhere, holder);
}

void do_exit(WorldModel& world, const Action& action) {
  shift(world, action.actor, outside_of(world, world.location(action.actor)));
}

Verdict check_go(const Attempt& attempt) {
  const WorldModel& world = attempt.world;
  const Action& action = attempt.action;
  const Entity mover = traveller(world, action.actor);
  if (Verdict raised = check_on_floor(world, mover); raised.refused()) return raised;
  const Entity room = world.location(mover);
  const Way way = stored_way(world, room, action.word.as_string());
  if (Verdict barred = check_way(world, room, way); barred.refused()) return barred;
  if (Verdict move = check_move(attempt, mover, way.to); move.refused()) return move;
  return action.thing ? check_roll(attempt, mover, way.to) : Verdict();
}

void do_go(WorldModel& world, const Action& action) {
  const Entity mover = traveller(world, action.actor);
  const Entity from = world.location(mover);
  const Entity to = stored_way(world, from, action.word.as_string()).to;
  const Entity players_room = room_of(world, world.player());
  if (action.thing) handle(world, action.thing, to);
  shift(world, mover, to);
  if (players_room == from && room_of(world, world.player()) == to) {
    mark_visited(world, from);
    mark_visited(world, to);
  }
}

}  // namespace diorama::fiction
