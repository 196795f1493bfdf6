#include "facts.hpp"
#include "upkeep.hpp"

namespace diorama::mud {
namespace {

Entity start_room(const WorldModel& world) {
  const std::vector<Entity> rooms = must(world.query({.with = {trait_of<StartRoom>}}));
  return rooms.empty() ? Entity{} : rooms.front();
}

std::vector<Entity> players_in_table(const WorldModel& world, Entity victim) {
  std::vector<Entity> players;
  for (const Threat& entry : must(world.get(victim, &Living::threat))) {
    if (is_player(world, entry.attacker)) players.push_back(entry.attacker);
  }
  return players;
}

void respawn(WorldModel& world, const Content& content, Entity player) {
  if (const Entity room = start_room(world)) must(world.move(player, room));
  remove_hostile_affects(world, player);
  Value amounts = world.peek(player, &Living::resources);
  for (const ResourceDef& def : content.resources) {
    if (!def.max_attribute.empty()) amounts = amounts.without(def.name);
  }
  update(world, player, &Living::resources, std::move(amounts));
  update(world, player, &Living::position, "standing");
}

Entity replace_with_corpse(WorldModel& world, const CorpseDef& def, Entity mob, Entity killer) {
  std::string name = def.name;
  if (const std::size_t gap = name.find("{}"); gap != std::string::npos) {
    name.replace(gap, 2, world.name(mob));
  }
  const Entity corpse = must(world.create(name, types::container));
  mark<Container>(world, corpse);
  if (world.location(mob)) must(world.move_before(corpse, mob));
  for (const Entity thing : world.contents(mob).to_vector()) {
    if (!world.has<Part>(thing)) must(world.move(thing, corpse));
  }
  const bool claimed = is_player(world, killer) && def.loot_window > 0;
  must(world.attach(
      corpse, claimed ? CorpseOwner{killer, tick_in(world, def.loot_window)} : CorpseOwner{}));
  if (def.decay > 0) must(set_timer(world, corpse, {std::string(kDecayTimer), def.decay}));
  must(world.remove(mob));
  return corpse;
}

}  // namespace

void decay(WorldModel& world, Entity corpse) {
  must(world.remove(corpse, world.location(corpse) ? Removal::spill : Removal::with_contents));
}

Result<Entity> kill(WorldModel& world, Entity victim, Entity killer) {
  return world.transact([&]() -> Entity {
    const ContentPtr content = content_of(world);
    require_living(world, victim);
    if (killer) must(world.check(killer));
    if (is_dead(world, victim)) {
      fail(ErrorCode::invalid_value, "{} is already dead", world.describe(victim));
    }
    const std::vector<Entity> looters = players_in_table(world, victim);
    update(world, victim, &Living::position, "dead");
    leave_fights(world, victim, Tables::in_its_room);
    announce(world, {EventKind::death, victim, killer});
    // The listener may have removed it or brought it back.
    if (!is_dead(world, victim)) return {};
    if (is_player(world, victim)) {
      respawn(world, *content, victim);
      return {};
    }
    const Prototype* prototype = world.prototype(victim);
    const std::string ref = prototype != nullptr ? prototype->ref : "";
    const Entity corpse = replace_with_corpse(world, content->corpse, victim, killer);
    for (const Entity player : looters) {
      if (!world.exists(player) || !world.exists(corpse)) continue;
      announce(world, {EventKind::loot, corpse, player, ref});
    }
    return corpse;
  });
}

Result<> remove_room(WorldModel& world, Entity room) {
  return world.transact([&] {
    require_pack(world);
    must(world.check(room));
    if (!world.has<Room>(room) || world.has<StartRoom>(room)) {
      fail(ErrorCode::invalid_value, "{} is {}", world.describe(room),
           world.has<Room>(room) ? "a start room, so cannot be removed" : "not a room");
    }
    const Entity refuge = start_room(world);
    for (const Entity inside : must(world.descendants(room))) {
      if (!is_player(world, inside)) continue;
      if (!refuge || world.encloses(room, refuge)) {
        fail(ErrorCode::invalid_value, "{} has no start_room to go to", world.describe(inside));
      }
      must(world.move(inside, refuge));
    }
    must(world.remove(room));
  });
}

}  // namespace diorama::mud
