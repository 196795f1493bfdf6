#ifndef DIORAMA_C_ZONES_H
#define DIORAMA_C_ZONES_H

// Entities that move between worlds. A parcel is bytes, so any carrier will do: it may deliver one
// late, out of order or twice. One that is damaged or too new is DIO_BAD_SAVE.
//
// One world cannot take back what another has done. So each call that takes a world is DIO_BUSY
// inside a transaction, and clears the undo history if it changes anything.

#include "diorama/c/systems.h"
#include "diorama/c/world.h"

/// A world's name among others, and the numbering of what it sends. It belongs to the world's
/// writer.
typedef struct dio_zone dio_zone;
/// Makes a zone. `run` must be greater than that of any earlier zone of this name; zero takes it
/// from the clock. Free it with `dio_zone_free`.
DIO_API dio_status dio_zone_new(const char* name, int64_t run, dio_zone** zone);
/// Frees a zone, and leaves its world alone. DIO_BUSY in a callback that it is running.
DIO_API dio_status dio_zone_free(DIO_NULLABLE dio_zone* zone);

/// Takes `entity` and all that it holds out of the world, and gives their parcel for the zone `to`.
/// `room` is the ref of the prototype whose one instance there will hold it. Not in a callback.
DIO_API dio_status dio_zone_send(dio_world* world, dio_zone* zone, dio_entity entity,
                                 const char* to, DIO_NULLABLE const char* room, char** parcel,
                                 DIO_NULLABLE size_t* size);
/// Adopts a parcel's entities, and gives the outermost; or zero, changing nothing, if this world
/// has already adopted or refused that parcel. It goes into `parent`, else into the parcel's room,
/// else nowhere. Not in a callback.
DIO_API dio_status dio_zone_receive(dio_world* world, const dio_zone* zone, const void* parcel,
                                    size_t size, dio_entity parent,
                                    DIO_MAYBE_NONE dio_entity* entity);
/// Makes sure that this world will never adopt the parcel. `refused` receives true if that is new,
/// and so it is safe to put back. Not in a callback.
DIO_API dio_status dio_zone_refuse(dio_world* world, const dio_zone* zone, const void* parcel,
                                   size_t size, bool* refused);
/// Returns a parcel that was refused or never delivered to where it was sent from, with its IDs and
/// the references to and from it. Gives zero if it has already been put back. Not in a callback.
DIO_API dio_status dio_zone_put_back(dio_world* world, const dio_zone* zone, const void* parcel,
                                     size_t size, DIO_MAYBE_NONE dio_entity* entity);
/// Reads where a parcel is from and for, without a world: a map of `from`, `to`, `room`, `uuid`,
/// `run` and `number`. Free the result with `dio_value_free`.
DIO_API dio_status dio_parcel_label(const void* parcel, size_t size,
                                    DIO_NULLABLE const dio_limits* limits, dio_value** label);
/// The number of the newest format of parcels that this library reads. It writes that one.
DIO_API int32_t dio_parcel_format(void);

/// Sets the callbacks that run for each entity of a parcel: `depart` before it leaves, and `arrive`
/// once it has arrived or been put back. Either may be NULL.
DIO_API dio_status dio_pack_set_transfer(dio_pack* pack, DIO_NULLABLE dio_entity_fn depart,
                                         DIO_NULLABLE dio_entity_fn arrive, void* user);

/// A queue of parcels, first in and first out. Any threads may use it at once.
typedef struct dio_inbox dio_inbox;
/// Makes an empty inbox. Free it with `dio_inbox_free`.
DIO_API dio_status dio_inbox_new(dio_inbox** inbox);
/// Frees an inbox and the parcels in it. No other thread may still be using it.
DIO_API void dio_inbox_free(DIO_NULLABLE dio_inbox* inbox);
/// Adds a copy of the parcel to the queue. DIO_BUSY once the inbox is closed.
DIO_API dio_status dio_inbox_post(dio_inbox* inbox, const void* parcel, size_t size);
/// Takes the oldest parcel, or gives NULL if none comes within `wait_ms` or the inbox is closed and
/// empty. Free it with `dio_free`.
DIO_API dio_status dio_inbox_take(dio_inbox* inbox, uint32_t wait_ms, DIO_MAYBE_NONE char** parcel,
                                  DIO_NULLABLE size_t* size);
/// Refuses further parcels and wakes all who wait. Those inside can still be taken.
DIO_API dio_status dio_inbox_close(dio_inbox* inbox);
/// The number of parcels that are waiting.
DIO_API size_t dio_inbox_count(const dio_inbox* inbox);

#endif
