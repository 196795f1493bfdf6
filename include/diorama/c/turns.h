#ifndef DIORAMA_C_TURNS_H
#define DIORAMA_C_TURNS_H

// The `fiction` pack: playing a story turn by turn, from its start to an ending.
//
// A turn is a map. `allowed`, `reason`, `subject` and `other` are its verdict. `events` lists, in
// order, maps of `kind` ("rule", "say" or "chance"), `stage`, `rule`, `text` and `entities`.
// `ending` is null, or a map of `won` and `name`. docs/turns.md has the other members.
//
// `luck` names the chances that come up, one a line, and no others do. With NULL the world's
// generator decides.

#include "diorama/c/actions.h"

/// Runs the rules for the start of play, unless that has been done. Free `turn` with
/// `dio_value_free`.
DIO_API dio_status dio_begin_story(dio_world* world, DIO_NULLABLE const char* luck,
                                   dio_value** turn);
/// Plays a turn: begins the story if need be, performs the action, runs the rules for each turn,
/// and calls `dio_tick`. With no action it only waits. A refused one takes no time, unless its verb
/// says so. If the `goal` is met, the story ends, won. It sets no checkpoint, and is DIO_BUSY
/// inside another turn. Free `turn` with `dio_value_free`.
DIO_API dio_status dio_play_turn(dio_world* world, DIO_NULLABLE const dio_action* action,
                                 DIO_NULLABLE const char* luck, dio_value** turn);

/// For a host's rule, timer or system: adds a "say" event to the turn in progress, if there is one.
/// A rollback takes it back.
DIO_API dio_status dio_say(const dio_world* world, const char* text,
                           DIO_NULLABLE const dio_entity* entities, size_t count);
/// Ends the story. Every action is then refused as "ended", until this is undone. The first ending
/// stands, and is in the variable "fiction:ending".
DIO_API dio_status dio_end_story(dio_world* world, bool won, DIO_NULLABLE const char* name);

#endif
