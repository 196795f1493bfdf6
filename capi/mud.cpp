#include "diorama/c/mud.h"

#include "diorama/mud.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

static_assert(DIO_MUD_INDEFINITE == mud::kIndefinite);
static_assert(DIO_MUD_LOOT == static_cast<int>(mud::EventKind::loot));

dio_status dio_mud_attribute(const dio_world* world, dio_entity entity, const char* name,
                             double* value) {
  return reading(world, value, [&](const WorldModel& w) {
    return mud::attribute(w, {entity}, utf8(name, "name"));
  });
}

dio_status dio_mud_set_base(dio_world* world, dio_entity entity, const char* name, double base) {
  return writing(
      world, [&](WorldModel& w) { return mud::set_base(w, {entity}, utf8(name, "name"), base); });
}

dio_status dio_mud_resource(const dio_world* world, dio_entity entity, const char* name,
                            int64_t* amount) {
  return reading(world, amount, [&](const WorldModel& w) {
    return mud::resource(w, {entity}, utf8(name, "name"));
  });
}

dio_status dio_mud_max_resource(const dio_world* world, dio_entity entity, const char* name,
                                int64_t* amount) {
  return reading(world, amount, [&](const WorldModel& w) {
    return mud::max_resource(w, {entity}, utf8(name, "name"));
  });
}

dio_status dio_mud_set_resource(dio_world* world, dio_entity entity, const char* name,
                                int64_t amount, int64_t* written) {
  return writing(world, Optional{written}, [&](WorldModel& w) {
    return mud::set_resource(w, {entity}, utf8(name, "name"), amount);
  });
}

dio_status dio_mud_spend(dio_world* world, dio_entity entity, const char* name, int64_t amount,
                         bool* spent) {
  return writing(world, spent, [&](WorldModel& w) {
    return mud::spend(w, {entity}, utf8(name, "name"), amount);
  });
}

dio_status dio_mud_apply_affect(dio_world* world, dio_entity target, const char* affect,
                                dio_entity source, double magnitude, int64_t duration,
                                bool* applied) {
  return writing(world, Optional{applied}, [&](WorldModel& w) {
    return mud::apply_affect(w, {target}, utf8(affect, "affect"), {{source}, magnitude, duration});
  });
}

dio_status dio_mud_remove_affect(dio_world* world, dio_entity target, const char* affect,
                                 dio_entity source, size_t* removed) {
  return writing(world, Optional{removed}, [&](WorldModel& w) {
    return mud::remove_affect(w, {target}, utf8(affect, "affect"), {source});
  });
}

dio_status dio_mud_has_affect(const dio_world* world, dio_entity target, const char* affect,
                              bool* has) {
  return reading(world, has, [&](const WorldModel& w) {
    return mud::has_affect(w, {target}, utf8(affect, "affect"));
  });
}

dio_status dio_mud_is_prevented(const dio_world* world, dio_entity target, const char* tag,
                                bool* prevented) {
  return reading(world, prevented, [&](const WorldModel& w) {
    return mud::is_prevented(w, {target}, utf8(tag, "tag"));
  });
}

dio_status dio_mud_slots(const dio_world* world, const char** names, size_t capacity,
                         size_t* total) {
  return reading(world, List{names, capacity, total}, mud::slots);
}

dio_entity dio_mud_equipped(const dio_world* world, dio_entity wearer, const char* slot) {
  return asking(world, [&](const WorldModel& w) {
    return mud::equipped(w, {wearer}, unchecked(slot, "slot"));
  });
}

dio_status dio_mud_roll_damage(dio_world* world, dio_entity weapon, int64_t* sum) {
  return writing(world, sum, [&](WorldModel& w) { return mud::roll_damage(w, {weapon}); });
}

int64_t dio_mud_stack_count(const dio_world* world, dio_entity item) {
  return asking(world, [&](const WorldModel& w) { return mud::stack_count(w, {item}); });
}

dio_status dio_mud_split_stack(dio_world* world, dio_entity stack, int64_t count,
                               dio_entity* piece) {
  return writing(world, piece, [&](WorldModel& w) { return mud::split_stack(w, {stack}, count); });
}

dio_status dio_mud_roll_quality(dio_world* world, dio_entity item) {
  return writing(world, [&](WorldModel& w) { return mud::roll_quality(w, {item}); });
}

dio_status dio_mud_deliver(dio_world* world, dio_entity item, dio_entity receiver,
                           dio_entity* held) {
  return writing(world, Optional{held},
                 [&](WorldModel& w) { return mud::deliver(w, {item}, {receiver}); });
}

dio_status dio_mud_start_cooldown(dio_world* world, dio_entity entity, const char* ability,
                                  int64_t duration) {
  return writing(world, [&](WorldModel& w) {
    return mud::start_cooldown(w, {entity}, utf8(ability, "ability"), duration);
  });
}

int64_t dio_mud_cooldown_left(const dio_world* world, dio_entity entity, const char* ability) {
  return asking(world, [&](const WorldModel& w) {
    return mud::cooldown_left(w, {entity}, unchecked(ability, "ability"));
  });
}

dio_status dio_mud_start_fight(dio_world* world, dio_entity attacker, dio_entity target) {
  return writing(world, [&](WorldModel& w) { return mud::start_fight(w, {attacker}, {target}); });
}

dio_status dio_mud_stop_fight(dio_world* world, dio_entity fighter) {
  return writing(world, [&](WorldModel& w) { return mud::stop_fight(w, {fighter}); });
}

dio_entity dio_mud_target_of(const dio_world* world, dio_entity fighter) {
  return asking(world, [&](const WorldModel& w) { return mud::target_of(w, {fighter}); });
}

const char* dio_mud_position_of(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return mud::position_of(w, {entity}); });
}

int64_t dio_mud_threat(const dio_world* world, dio_entity victim, dio_entity attacker) {
  return asking(world, [&](const WorldModel& w) { return mud::threat(w, {victim}, {attacker}); });
}

dio_status dio_mud_damage(dio_world* world, dio_entity victim, const char* resource, int64_t amount,
                          dio_entity attacker, bool* killed) {
  return writing(world, Optional{killed}, [&](WorldModel& w) {
    return mud::damage(w, {victim}, utf8(resource, "resource"), amount, {attacker});
  });
}

dio_status dio_mud_kill(dio_world* world, dio_entity victim, dio_entity killer,
                        dio_entity* corpse) {
  return writing(world, Optional{corpse},
                 [&](WorldModel& w) { return mud::kill(w, {victim}, {killer}); });
}

dio_status dio_mud_remove_room(dio_world* world, dio_entity room) {
  return writing(world, [&](WorldModel& w) { return mud::remove_room(w, {room}); });
}

dio_status dio_mud_set_listener(dio_world* world, dio_mud_listener_fn listener, void* user) {
  return managing(world, [&](WorldModel& w) {
    if (listener == nullptr) return mud::set_listener(w, {});
    return mud::set_listener(
        w, [listener, held = UserPointer(user)](WorldModel& changed, const mud::Event& event) {
          const dio_mud_event given{static_cast<dio_mud_event_kind>(event.kind), event.subject.bits,
                                    event.other.bits, to_c(event.name), event.strength};
          return call_back(changed,
                           [&](dio_world* handed) { return listener(handed, &given, held.get()); });
        });
  });
}
