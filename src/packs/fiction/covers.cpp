#include "fiction/covers.hpp"

#include <algorithm>
#include <vector>

#include "surroundings.hpp"
#include "verbs.hpp"

namespace diorama::fiction {
namespace {

// What a look under or behind the action's thing would show.
bool is_shown_by(const WorldModel& world, const Action& look, Entity thing) noexcept {
  const Entity room = room_of(world, look.actor);
  const Cover cover = cover_of(world, thing, room);
  return cover.entity == look.thing &&
         cover.is_behind == (look.verb.as_string() == verbs::look_behind) &&
         !world.has<Concealed>(thing) && (floats(world, thing) || room_of(world, thing) == room);
}

Field side_looked_at(const WorldModel& world, const Action& look) noexcept {
  const bool behind = look.verb.as_string() == verbs::look_behind;
  return world.registry().resolve(field_of(behind ? &Tucked::behind : &Tucked::under));
}

}  // namespace

Cover cover_of(const WorldModel& world, Entity thing, Entity room) noexcept {
  if (!world.has<Tucked>(thing)) return {};
  const Entity place = floats(world, thing) ? room : world.location(thing);
  const auto is_there = [&](Entity each) {
    if (!each || !place) return false;
    if (!floats(world, each)) return world.location(each) == place;
    return is_door_of(world, place, each) || is_backdrop_of(world, place, each);
  };
  if (!is_there(thing)) return {};
  for (const bool behind : {false, true}) {
    const Entity cover = world.peek(thing, behind ? &Tucked::behind : &Tucked::under).as_entity();
    if (cover != thing && is_there(cover)) return {cover, behind};
  }
  return {};
}

Verdict check_look(const Attempt& attempt) {
  const WorldModel& world = attempt.world;
  const Action& look = attempt.action;
  const auto is_shown = [&](Entity thing) { return is_shown_by(world, look, thing); };
  if (world.any_referrer(look.thing, side_looked_at(world, look), is_shown)) return {};
  return Verdict(reasons::nothing_there, look.thing);
}

void do_look(WorldModel& world, const Action& action) {
  std::vector<Entity> things;
  must(world.referrers(action.thing, side_looked_at(world, action), things));
  for (const Entity thing : things) {
    if (is_shown_by(world, action, thing)) must(world.set(thing, &Tucked::found, true));
  }
}

void shift(WorldModel& world, Entity thing, Entity dest) {
  for (const auto side : {&Tucked::under, &Tucked::behind}) {
    const Field field = world.registry().resolve(field_of(side));
    if (!world.any_referrer(thing, field, [](Entity /*each*/) { return true; })) continue;
    std::vector<Entity> uncovered;
    must(world.referrers(thing, field, uncovered));
    for (const Entity each : uncovered) must(world.set(each, side, Entity()));
  }
  must(world.move(thing, dest));
}

void handle(WorldModel& world, Entity thing, Entity dest) {
  if (world.has<Concealed>(thing)) must(world.detach(thing, trait_of<Concealed>));
  shift(world, thing, dest);
}

}  // namespace diorama::fiction
