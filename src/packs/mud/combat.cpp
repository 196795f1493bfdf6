#include "diorama/fiction/map.hpp"
#include "facts.hpp"
#include "upkeep.hpp"

namespace diorama::mud {
namespace {

bool share_a_room(const WorldModel& world, Entity a, Entity b) noexcept {
  return room_of(world, a) == room_of(world, b);
}

bool can_fight(const WorldModel& world, Entity fighter, Entity target) noexcept {
  return target != fighter && is_alive(world, target) && share_a_room(world, fighter, target);
}

Entity greatest_threat(const WorldModel& world, Entity mob) noexcept {
  Entity greatest;
  std::int64_t most = 0;
  for (const Value& entry : world.peek(mob, &Living::threat).items()) {
    const Entity attacker = entry["attacker"].as_entity();
    const std::int64_t amount = entry["amount"].as_int();
    if (!can_fight(world, mob, attacker)) continue;
    if (!greatest || amount > most ||
        (amount == most && world.name(attacker) < world.name(greatest))) {
      greatest = attacker;
      most = amount;
    }
  }
  return greatest;
}

void set_target(WorldModel& world, Entity fighter, Entity target) {
  update(world, fighter, &Living::fighting, target);
  mark<Engaged>(world, fighter, static_cast<bool>(target));
  if (target) update(world, fighter, &Living::position, "standing");
}

void add_threat(WorldModel& world, Entity victim, Entity attacker, std::int64_t amount) {
  std::vector<Threat> table = must(world.get(victim, &Living::threat));
  auto entry = std::ranges::find(table, attacker, &Threat::attacker);
  if (entry == table.end()) entry = table.insert(entry, {attacker});
  entry->amount += std::min(amount, kLargest - entry->amount);
  must(world.set(victim, &Living::threat, table));
}

}  // namespace

void settle_target(WorldModel& world, Entity fighter) {
  set_target(world, fighter, target_of(world, fighter));
}

void leave_fights(WorldModel& world, Entity entity, Tables tables) {
  if (world.has<Living>(entity)) {
    set_target(world, entity, {});
    update(world, entity, &Living::threat, Value::list());
  }
  for (const Entity other : referring_to(world, entity, &Living::threat)) {
    if (tables == Tables::in_its_room && !share_a_room(world, entity, other)) continue;
    std::vector<Threat> table = must(world.get(other, &Living::threat));
    std::erase_if(table, [&](const Threat& entry) { return entry.attacker == entity; });
    must(world.set(other, &Living::threat, table));
  }
  for (const Entity other : referring_to(world, entity, &Living::fighting)) {
    mark<Engaged>(world, other);
    update(world, other, &Living::fighting, {});
    settle_target(world, other);
  }
}

Result<> start_cooldown(WorldModel& world, Entity entity, std::string_view ability,
                        std::int64_t duration) {
  return guarded([&] {
    require_living(world, entity);
    require_not_negative(duration, "a cooldown");
    std::vector<Member> running;
    for (const Member& cooldown : world.peek(entity, &Living::cooldowns).members()) {
      if (cooldown.name() == ability || ticks_until(world, cooldown.value) == 0) continue;
      running.push_back(cooldown);
    }
    if (duration > 0) running.push_back({ability, tick_in(world, duration)});
    update(world, entity, &Living::cooldowns, Value::map(std::move(running)));
  });
}

std::int64_t cooldown_left(const WorldModel& world, Entity entity,
                           std::string_view ability) noexcept {
  return ticks_until(world, world.peek(entity, &Living::cooldowns)[ability]);
}

Result<> start_fight(WorldModel& world, Entity attacker, Entity target) {
  return world.transact([&] {
    require_living(world, attacker);
    require_living(world, target);
    if (is_dead(world, attacker) || !can_fight(world, attacker, target)) {
      fail(ErrorCode::invalid_value, "{} cannot fight {}: it takes two, alive and in one room",
           world.describe(attacker), world.describe(target));
    }
    set_target(world, attacker, target);
  });
}

Result<> stop_fight(WorldModel& world, Entity fighter) {
  return world.transact([&] {
    require_living(world, fighter);
    set_target(world, fighter, {});
  });
}

Entity target_of(const WorldModel& world, Entity fighter) noexcept {
  const Entity kept = world.peek(fighter, &Living::fighting).as_entity();
  if (!is_alive(world, fighter) || (!kept && !world.has<Engaged>(fighter))) return {};
  if (can_fight(world, fighter, kept)) return kept;
  return is_player(world, fighter) ? Entity{} : greatest_threat(world, fighter);
}

std::string_view position_of(const WorldModel& world, Entity entity) noexcept {
  return target_of(world, entity) ? "fighting" : world.peek(entity, &Living::position).as_string();
}

std::int64_t threat(const WorldModel& world, Entity victim, Entity attacker) noexcept {
  for (const Value& entry : world.peek(victim, &Living::threat).items()) {
    if (entry["attacker"].as_entity() == attacker) return entry["amount"].as_int();
  }
  return 0;
}

Result<bool> damage(WorldModel& world, Entity victim, std::string_view resource,
                    std::int64_t amount, Entity attacker) {
  return world.transact([&] {
    const ContentPtr content = content_of(world);
    const ResourceDef& def = require_def(content->resources, resource, "resource");
    require_living(world, victim);
    if (attacker) must(world.check(attacker));
    require_not_negative(amount, "damage");
    if (is_dead(world, victim)) return false;
    if (attacker && attacker != victim) {
      add_threat(world, victim, attacker, amount);
      if (!is_player(world, victim)) {
        mark<Engaged>(world, victim);
        settle_target(world, victim);
      }
    }
    write_resource(world, victim, def, must(mud::resource(world, victim, def.name)) - amount);
    return def.vital && succumb(world, victim, attacker);
  });
}

}  // namespace diorama::mud
