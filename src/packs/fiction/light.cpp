#include "light.hpp"

namespace diorama {
namespace fiction {
namespace {

// Concealment hides a lamp, but not its light.
bool sheds_light(const WorldModel& world, Entity root, Entity witness) noexcept {
  return gives_light(world, root) || walk_view(world, root, Sense::sight, [&](Entity thing) {
           if (floats(world, thing) && !is_or_encloses(world, thing, witness)) return Then::pass_by;
           return gives_light(world, thing) ? Then::stop : Then::enter;
         });
}

bool has_floating_light(const WorldModel& world, Entity room, Entity witness) noexcept {
  const auto sheds = [&](Entity thing) { return thing && sheds_light(world, thing, witness); };
  for (const Member& exit : world.peek(room, &Room::exits).members()) {
    if (sheds(StoredExit(exit.value).door())) return true;
  }
  return world.any_referrer(room, backdrop_rooms(world), sheds);
}

}  // namespace

bool is_lit_under(const WorldModel& world, Ceiling ceiling, Entity witness) noexcept {
  if (ceiling.kind == Ceiling::Kind::top) return sheds_light(world, ceiling.entity, witness);
  const bool in_room = ceiling.kind == Ceiling::Kind::room;
  if (in_room && !world.peek(ceiling.entity, &Room::dark).as_bool()) return true;
  if (gives_light(world, ceiling.entity)) return true;
  for (const Entity thing : world.contents(ceiling.entity)) {
    if (!in_room && world.has<Part>(thing)) continue;
    if (floats(world, thing) && !is_or_encloses(world, thing, witness)) continue;
    if (sheds_light(world, thing, witness)) return true;
  }
  return in_room && has_floating_light(world, ceiling.entity, witness);
}

}  // namespace fiction

bool is_shut(const WorldModel& world, Entity thing) noexcept {
  return world.has<Container>(thing) && fiction::is_closed(world, thing);
}

bool gives_light(const WorldModel& world, Entity thing) noexcept {
  return world.has<Light>(thing) &&
         (world.peek(thing, &Light::lit).as_bool() || world.peek(thing, &Switchable::on).as_bool());
}

bool is_lit(const WorldModel& world, Entity entity) noexcept {
  if (fiction::floats(world, entity) && !world.location(entity)) return false;
  return fiction::is_lit_under(world, fiction::ceiling_of(world, entity, fiction::Sense::sight),
                               entity);
}

}  // namespace diorama
