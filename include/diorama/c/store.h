#ifndef DIORAMA_C_STORE_H
#define DIORAMA_C_STORE_H

// A world in an SQLite database, kept up to date by writing only what has changed.

#include "diorama/c/world.h"

/// The one writer of such a file. It follows the world that it was last given, and freeing it
/// flushes that world, even one that has been freed. One thread at a time may use it.
typedef struct dio_store dio_store;

/// Whether this build has SQLite. Without it, creating, opening and reading are DIO_UNSUPPORTED.
DIO_API bool dio_store_available(void);
/// The number of the newest format of stores that this library reads. It writes that one.
DIO_API int32_t dio_store_format(void);

/// Makes a store that holds `world`. DIO_CONFLICT if the file has anything in it. Close it with
/// `dio_store_free`.
DIO_API dio_status dio_store_create(const dio_world* world, const char* file, dio_store** store);
/// Gives the world in the def's `file` as it was last flushed, and its store; the caller frees
/// both. DIO_BUSY while the file has another writer, in any process. The def can have no `source`,
/// `read_file` or `report`.
DIO_API dio_status dio_store_open(const dio_world_def* def, dio_world** world, dio_store** store);
/// As `dio_store_open`, but gives only the world, and works while the file has a writer.
DIO_API dio_status dio_store_read(const dio_world_def* def, dio_world** world);
/// Flushes all but what open transactions have changed, lets the next writer in, and frees the
/// store. After a failure the store is still open: try again, or discard it.
DIO_API dio_status dio_store_free(DIO_NULLABLE dio_store* store);
/// Lets the next writer in without flushing. The store can then only be freed.
DIO_API dio_status dio_store_discard(dio_store* store);

/// Makes the file hold `world`, in one transaction that is on the disk when this returns. `rows` is
/// how many it wrote or deleted. After a failure the file is as it was, and what was dirty still
/// is. It is DIO_BUSY inside a transaction of the world's.
DIO_API dio_status dio_store_flush(const dio_world* world, dio_store* store,
                                   DIO_NULLABLE size_t* rows);
/// Counts a tick, and flushes if the policy says so and `world` is in no transaction.
DIO_API dio_status dio_store_tick(const dio_world* world, dio_store* store,
                                  DIO_NULLABLE bool* flushed);
/// How many entities have been created, changed or removed since the last flush.
DIO_API dio_status dio_store_dirty(const dio_world* world, const dio_store* store, size_t* count);

/// Makes `dio_store_tick` flush once `dirty` entities have changed, or `ticks` ticks have passed,
/// since the last flush. Zero turns a condition off. They start at 1,000 and 100.
DIO_API dio_status dio_store_set_policy(dio_store* store, size_t dirty, size_t ticks);

#endif
