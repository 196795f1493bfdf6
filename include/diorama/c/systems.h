#ifndef DIORAMA_C_SYSTEMS_H
#define DIORAMA_C_SYSTEMS_H

// Ticks, systems and timers. The tick count, the timers and which systems are off are state: they
// are saved, undone and forked. Systems and handlers are code, and are not.

#include "diorama/c/base.h"

/// Does a piece of the host's work on one entity.
typedef dio_status (*dio_entity_fn)(dio_world* world, DIO_MAYBE_NONE dio_entity entity, void* user);
/// What a timer does when it is due. `owner` is zero for one of the world's.
typedef dio_status (*dio_timer_fn)(dio_world* world, DIO_MAYBE_NONE dio_entity owner,
                                   const dio_value* data, void* user);

typedef struct dio_system_def {
  size_t size;
  /// Names of traits. With no `with`, it runs once a tick, for entity zero.
  const char* const* with;
  size_t with_count;
  const char* const* without;
  size_t without_count;
  /// Lower runs first. Equals run in the order in which they were installed.
  int32_t priority;
} dio_system_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_system_def_init(dio_system_def* def, size_t size);
/// Adds a system to the pack. On each tick, `run` is called for each entity that matched the def
/// when the system began and still does.
DIO_API dio_status dio_pack_add_system(dio_pack* pack, const char* name, const dio_system_def* def,
                                       dio_entity_fn run, void* user);
/// Adds a timer handler to the pack. It runs when a timer that names it is due.
DIO_API dio_status dio_pack_add_timer_handler(dio_pack* pack, const char* name, dio_timer_fn run,
                                              void* user);
/// Sets a timer handler of the host's, which wins over a pack's of that name. NULL removes it.
/// Forks inherit it and loading keeps it. Not in a callback.
DIO_API dio_status dio_set_timer_handler(dio_world* world, const char* name,
                                         DIO_NULLABLE dio_timer_fn run, void* user);

/// Adds one to the tick count, fires the timers that are due, and runs the systems that are on.
/// Each has a transaction of its own: if one fails, the log is told and the rest still run.
/// `failures` receives a list of `{name, entity, status, message}`. It is DIO_BUSY inside a tick.
DIO_API dio_status dio_tick(dio_world* world, DIO_NULLABLE dio_value** failures);
/// How many ticks there have been, counting the one in progress.
DIO_API int64_t dio_ticks(const dio_world* world);

/// Lists the names of the world's systems, in the order in which they run. The text is borrowed
/// until the world next changes.
DIO_API dio_status dio_systems(const dio_world* world, const char** names, size_t capacity,
                               size_t* total);
/// Switches a system on or off. DIO_NOT_FOUND if no pack has it.
DIO_API dio_status dio_enable_system(dio_world* world, const char* system, bool enabled);
/// Whether the world has that system, and it is switched on.
DIO_API bool dio_is_system_enabled(const dio_world* world, const char* system);

typedef struct dio_timer_def {
  size_t size;
  /// Ticks until it fires: 1 is the next tick. Zero means the same as `every`.
  int64_t after;
  /// Ticks between later firings, or zero to fire once.
  int64_t every;
  /// NULL means the handler with the timer's own name.
  const char* handler;
  /// Given to the handler. It may hold entities.
  const dio_value* data;
} dio_timer_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_timer_def_init(dio_timer_def* def, size_t size);
/// Starts a timer on `owner`, or on the world if that is zero, in place of any of the same name.
/// DIO_NOT_FOUND if it has no handler, and DIO_INVALID_VALUE unless `after` or `every` is positive
/// and neither is negative.
DIO_API dio_status dio_set_timer(dio_world* world, dio_entity owner, const char* name,
                                 const dio_timer_def* def);
/// Stops a timer of `owner`, or of the world if that is zero. `cancelled` says whether it had one.
DIO_API dio_status dio_cancel_timer(dio_world* world, dio_entity owner, const char* name,
                                    DIO_NULLABLE bool* cancelled);
/// Lists the timers of `owner`, or of the world if that is zero, as maps of `name`, `after`,
/// `every`, `handler` and `data`, sorted by name. Free the result with `dio_value_free`.
DIO_API dio_status dio_timers(const dio_world* world, dio_entity owner, dio_value** timers);

#endif
