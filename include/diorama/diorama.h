#ifndef DIORAMA_DIORAMA_H
#define DIORAMA_DIORAMA_H

// Diorama's C API, for C99 and later. Include only this header. These rules hold in every part.
//
// Failure. A call that can fail returns a `dio_status`. If that is not DIO_OK, the call has changed
// neither the world nor its outputs, and `dio_error_message` says why. A call that returns anything
// else is a plain question: for a bad argument it answers 0, false, "" or a null value, and it
// leaves the last error alone.
//
// Arguments. The world comes first and outputs come last. Text is UTF-8 and ends in a NUL; anything
// else is DIO_INVALID_VALUE. A NULL that is not marked DIO_NULLABLE is DIO_BAD_REQUEST, except for
// an array of length zero. An entity that is removed or of another world is DIO_NOT_FOUND. The
// library copies what it keeps. A pointer to what has been freed is the one thing it cannot detect.
//
// Ownership. A `const` pointer that the library gives is borrowed until the world next changes, and
// such text is never NULL. Any other pointer that it gives through an output is the caller's: free
// a `char*` with `dio_free`, and a `dio_NOUN*` with `dio_NOUN_free`.
//
// Lists go into the caller's array. At most `capacity` items are written, and `*total` is how many
// there are, even if they did not all fit. Entities are in creation order unless a call says
// otherwise.
//
// Structs that begin with `size` can grow. Prepare one with `dio_NOUN_init(&s, sizeof s)`, and then
// set what you need. Members that an older program lacks take their defaults.
//
// Callbacks get a `user` pointer, after their inputs and before their outputs. It may be NULL, and
// must stay good for as long as they can be called, in forks too. One that returns a status fails
// its caller by returning another than DIO_OK, with a message from `dio_fail` or from the call that
// failed within it. What a callback may do follows from what it is handed; the rest is DIO_BUSY:
//   - `dio_world*`: read and change it, and use transactions that it opens and ends itself, but not
//     make the calls marked "Not in a callback";
//   - `const dio_world*`: read it;
//   - no world: read any world, and change or free only those that it makes.
//
// No callback may use or free the document, zone, store or reloader of the call that runs it.
//
// Threads. One thread at a time may use a `dio_world*`. Any number may use a `const dio_world*`
// while none does. Forks are independent of each other. The last error is the calling thread's.

#include "diorama/c/actions.h"
#include "diorama/c/base.h"
#include "diorama/c/changes.h"
#include "diorama/c/check.h"
#include "diorama/c/definitions.h"
#include "diorama/c/document.h"
#include "diorama/c/editions.h"
#include "diorama/c/entities.h"
#include "diorama/c/explore.h"
#include "diorama/c/fields.h"
#include "diorama/c/grid.h"
#include "diorama/c/json.h"
#include "diorama/c/map.h"
#include "diorama/c/mud.h"
#include "diorama/c/perception.h"
#include "diorama/c/prototypes.h"
#include "diorama/c/queries.h"
#include "diorama/c/rules.h"
#include "diorama/c/score.h"
#include "diorama/c/state.h"
#include "diorama/c/store.h"
#include "diorama/c/systems.h"
#include "diorama/c/testing.h"
#include "diorama/c/tools.h"
#include "diorama/c/turns.h"
#include "diorama/c/undo.h"
#include "diorama/c/values.h"
#include "diorama/c/world.h"
#include "diorama/c/zones.h"

#endif
