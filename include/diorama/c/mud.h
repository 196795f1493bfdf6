#ifndef DIORAMA_C_MUD_H
#define DIORAMA_C_MUD_H

// The `mud` pack. Time is in ticks. In a world without the pack, a status is DIO_NOT_FOUND.
//
// Content is defined by prototypes, and items are handled with `dio_perform`, to which the pack
// adds its rules and the verbs "wield", "hold", "keep" and "unkeep". Reading an attribute or a
// resource that no content defines gives 0. Writing one is DIO_NOT_FOUND, as is writing to an
// entity that is not `living`.

#include "diorama/c/base.h"

// Attributes and resources

/// Gives an attribute's value: (base + additions) x multipliers, clamped. DIO_LIMIT if its formula
/// is too deep.
DIO_API dio_status dio_mud_attribute(const dio_world* world, dio_entity entity, const char* name,
                                     double* value);
/// Gives an entity its own base for an attribute, in place of the attribute's formula.
DIO_API dio_status dio_mud_set_base(dio_world* world, dio_entity entity, const char* name,
                                    double base);
/// Gives the amount of a resource, from 0 to its maximum. One that was never written is full, or 0
/// if it has no `max_attribute`.
DIO_API dio_status dio_mud_resource(const dio_world* world, dio_entity entity, const char* name,
                                    int64_t* amount);
/// Gives the most of a resource that an entity can have, as its `max_attribute` now stands.
DIO_API dio_status dio_mud_max_resource(const dio_world* world, dio_entity entity, const char* name,
                                        int64_t* amount);
/// Sets a resource, clamped to its range; `written` receives the result. A vital one at 0 kills, as
/// `dio_mud_kill` does.
DIO_API dio_status dio_mud_set_resource(dio_world* world, dio_entity entity, const char* name,
                                        int64_t amount, DIO_NULLABLE int64_t* written);
/// Takes `amount` from a resource, or changes nothing if there is less. `spent` says which.
DIO_API dio_status dio_mud_spend(dio_world* world, dio_entity entity, const char* name,
                                 int64_t amount, bool* spent);

// Affects

enum { DIO_MUD_INDEFINITE = -1 };

/// Applies an affect by its stacking rule, unless the target is immune or the rule ignores it.
/// `source` may be zero. A `duration` of 0 is the affect's own.
DIO_API dio_status dio_mud_apply_affect(dio_world* world, dio_entity target, const char* affect,
                                        dio_entity source, double magnitude, int64_t duration,
                                        DIO_NULLABLE bool* applied);
/// Takes away the instance of an affect that `source` applied, or with zero every instance.
DIO_API dio_status dio_mud_remove_affect(dio_world* world, dio_entity target, const char* affect,
                                         dio_entity source, DIO_NULLABLE size_t* removed);
/// Whether `target` is under an affect, either applied or given by its gear.
DIO_API dio_status dio_mud_has_affect(const dio_world* world, dio_entity target, const char* affect,
                                      bool* has);
/// Whether an affect that is in force on `target` lists `tag` in its `prevents`.
DIO_API dio_status dio_mud_is_prevented(const dio_world* world, dio_entity target, const char* tag,
                                        bool* prevented);

// Items

/// Lists the names of the equipment slots, in order. The text is borrowed until the world next
/// changes.
DIO_API dio_status dio_mud_slots(const dio_world* world, const char** names, size_t capacity,
                                 size_t* total);
/// What `wearer` has in that slot, or zero.
DIO_API dio_entity dio_mud_equipped(const dio_world* world, dio_entity wearer, const char* slot);
/// Rolls a weapon's dice with the world's generator, and gives their sum.
DIO_API dio_status dio_mud_roll_damage(dio_world* world, dio_entity weapon, int64_t* sum);
/// How many items a `stack` stands for, or 1 for any other item.
DIO_API int64_t dio_mud_stack_count(const dio_world* world, dio_entity item);
/// Moves `count` items, from 1 to all but one, out of a stack into a new one beside it. Fails if
/// the stack is worn, is a part or holds anything, or if its holder has no space.
DIO_API dio_status dio_mud_split_stack(dio_world* world, dio_entity stack, int64_t count,
                                       dio_entity* piece);
/// Gives an item a `quality`, rolled from its `quality_range` with the world's generator.
DIO_API dio_status dio_mud_roll_quality(dio_world* world, dio_entity item);
/// Hands over loot or a crafted item, whatever it weighs: rolls its quality if that is still to
/// do, binds it by its rule and tops up stacks. `held` is it, or the last stack that it went into.
DIO_API dio_status dio_mud_deliver(dio_world* world, dio_entity item, dio_entity receiver,
                                   DIO_NULLABLE dio_entity* held);

// Combat state

/// Blocks an ability for that many ticks. 0 makes it ready.
DIO_API dio_status dio_mud_start_cooldown(dio_world* world, dio_entity entity, const char* ability,
                                          int64_t duration);
/// The ticks until an ability is ready, or 0 if it is ready now.
DIO_API int64_t dio_mud_cooldown_left(const dio_world* world, dio_entity entity,
                                      const char* ability);
/// Makes `attacker` fight `target`. DIO_INVALID_VALUE unless they are two entities, both alive and
/// in one room.
DIO_API dio_status dio_mud_start_fight(dio_world* world, dio_entity attacker, dio_entity target);
/// Makes `fighter` give up its target.
DIO_API dio_status dio_mud_stop_fight(dio_world* world, dio_entity fighter);
/// Whom `fighter` is fighting, or zero. That is its target while the target is alive and in the
/// room; after that, a mob turns to the highest threat there.
DIO_API dio_entity dio_mud_target_of(const dio_world* world, dio_entity fighter);
/// An entity's position: "standing", "resting", "sleeping", "fighting" or "dead".
DIO_API const char* dio_mud_position_of(const dio_world* world, dio_entity entity);
/// The threat that `attacker` has in the table of `victim`, or 0 if it is not there.
DIO_API int64_t dio_mud_threat(const dio_world* world, dio_entity victim, dio_entity attacker);
/// Drains a resource and adds to the threat of `attacker`, which may be zero. A mob that is killed
/// is removed.
DIO_API dio_status dio_mud_damage(dio_world* world, dio_entity victim, const char* resource,
                                  int64_t amount, dio_entity attacker, DIO_NULLABLE bool* killed);
/// Kills `victim`. A mob is replaced by a corpse, which `corpse` receives. A player respawns, and
/// `corpse` is zero. `killer` may be zero. DIO_INVALID_VALUE if it is dead already.
DIO_API dio_status dio_mud_kill(dio_world* world, dio_entity victim, dio_entity killer,
                                DIO_NULLABLE DIO_MAYBE_NONE dio_entity* corpse);
/// Sends the players in a room to the `start_room`, and removes it with all else that it holds.
DIO_API dio_status dio_mud_remove_room(dio_world* world, dio_entity room);

// Events

typedef int32_t dio_mud_event_kind;
enum {
  DIO_MUD_AFFECT_TICK = 0,    ///< on `subject`, from the source `other`, with `name` and `strength`
  DIO_MUD_AFFECT_EXPIRY = 1,  ///< on `subject`, from the source `other`, with `name`
  DIO_MUD_DEATH = 2,          ///< of `subject`, which is still as it fell, by `other` or by zero
  DIO_MUD_LOOT = 3            ///< the player `other` gets a roll on the corpse `subject`
};

/// Good for the length of the call. Later versions may add kinds, and members at the end.
typedef struct dio_mud_event {
  dio_mud_event_kind kind;
  dio_entity subject;
  DIO_MAYBE_NONE dio_entity other;
  /// The affect, or for loot the ref of the mob's prototype, or "".
  const char* name;
  int64_t strength;
} dio_mud_event;

/// Its failure takes back the call, or the system, that set it off.
typedef dio_status (*dio_mud_listener_fn)(dio_world* world, const dio_mud_event* event, void* user);

/// Replaces the world's listener, or removes it. Forks share it and loading keeps it, so the world
/// need not have the pack yet. Not in a callback.
DIO_API dio_status dio_mud_set_listener(dio_world* world, DIO_NULLABLE dio_mud_listener_fn listener,
                                        void* user);

#endif
