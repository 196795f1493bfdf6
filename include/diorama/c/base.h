#ifndef DIORAMA_C_BASE_H
#define DIORAMA_C_BASE_H

// Handles, statuses and errors. The rules that all parts follow are in diorama.h.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(DIORAMA_EXPORTING)
#define DIO_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define DIO_VISIBLE __attribute__((visibility("default")))
#else
#define DIO_VISIBLE
#endif

#ifdef __cplusplus
#define DIO_API extern "C" DIO_VISIBLE
#else
#define DIO_API DIO_VISIBLE
#endif

#ifdef __GNUC__
#define DIO_DEPRECATED __attribute__((deprecated))
#else
#define DIO_DEPRECATED
#endif

/// Marks a parameter that may be NULL.
#define DIO_NULLABLE
/// Marks an output, a member or a callback's argument whose entity may be zero, or whose bytes may
/// be NULL.
#define DIO_MAYBE_NONE
/// Marks a pointer whose target is read as well as written.
#define DIO_IN_OUT

/// A story's world: its entities, definitions, state and history.
typedef struct dio_world dio_world;
/// What a field, an attribute or a variable holds, and the form of reports. NULL is the null value.
typedef struct dio_value dio_value;
/// A named bundle of definitions.
typedef struct dio_pack dio_pack;

/// Good in its world and that world's forks, through undo and redo, and never comes to mean another
/// entity. It is not saved: an ID or a key is. Zero is none.
typedef uint64_t dio_entity;
/// Resolved names, good in the world that gave them and in its forks; resolve them again after a
/// load. In any other world they mean the same thing or nothing. Zero is none.
typedef uint64_t dio_trait;
typedef uint64_t dio_field;

typedef int32_t dio_status;
enum {
  DIO_OK = 0,
  DIO_NOT_FOUND = 1,       ///< no such entity, trait on an entity, prototype or path
  DIO_AMBIGUOUS = 2,       ///< several entities have that name
  DIO_CYCLE = 3,           ///< something would contain, extend or depend on itself
  DIO_ID_OVERFLOW = 4,     ///< no more of that prefix can exist at one time
  DIO_INVALID_VALUE = 5,   ///< a value or an argument breaks a rule
  DIO_UNKNOWN_TRAIT = 6,   ///< no schema has that name
  DIO_UNKNOWN_FIELD = 7,   ///< the schema has no such field
  DIO_BAD_SAVE = 8,        ///< a file is malformed, damaged or too new
  DIO_NO_HISTORY = 9,      ///< nothing to undo or redo
  DIO_BAD_REQUEST = 10,    ///< a malformed call, such as one with a NULL
  DIO_OUT_OF_MEMORY = 11,  ///< an allocation failed
  DIO_IO = 12,             ///< a file could not be read or written
  DIO_LIMIT = 13,          ///< one of the `dio_limits` was passed
  DIO_BUSY = 14,           ///< not allowed now: inside a transaction or a callback, or while locked
  DIO_CONFLICT = 15,       ///< a name is taken, or two definitions clash
  DIO_UNSUPPORTED = 16,    ///< this build lacks an optional part, or is older than the caller
  DIO_CORRUPT = 17,        ///< a fault in the library itself
  DIO_EXPECTATION = 18,    ///< a test helper's expectation does not hold
  DIO_FEED_LOST = 19,      ///< a change feed's reader fell too far behind, or the feed has ended
  DIO_CANCELLED = 20       ///< the host's callback asked to stop
};

/// Does a piece of the host's work on a world.
typedef dio_status (*dio_change_fn)(dio_world* world, void* user);

/// Told that the library is done with a `user` pointer. It must not call the library.
typedef void (*dio_release_fn)(void* user);
/// Calls `release` once no world, fork, pack or other object holds `user` any longer: now, if none
/// does, and else inside the call that drops the last one, on that call's thread. Make this call
/// after those that were given `user`, whether or not they worked. It replaces an earlier one.
DIO_API dio_status dio_on_release(dio_release_fn release, void* user);

/// The version of the library that is loaded, such as "1.0.0". It is never freed.
DIO_API const char* dio_version(void);
/// The name of a status: "ok", "not_found" and so on, or "unknown". It is never freed.
DIO_API const char* dio_status_name(dio_status status);

/// The status of the latest failure on this thread. Calls that succeed leave it as it is.
DIO_API dio_status dio_error_status(void);
/// The message of the latest failure on this thread. It names the entity, the field and, for a
/// file, the place. It is good until this thread's next failure.
DIO_API const char* dio_error_message(void);
/// The line of the latest failure in a file or in JSON text, from 1; or 0 if it has no place.
DIO_API uint32_t dio_error_line(void);
/// The column of the latest failure, from 1; or 0 if it has no place.
DIO_API uint32_t dio_error_column(void);
/// Records a failure of the host's own and returns `status`, for a callback to return in its turn.
DIO_API dio_status dio_fail(dio_status status, const char* message);

/// Frees text or bytes that the library gave through a `char**`.
DIO_API void dio_free(DIO_NULLABLE void* memory);

#endif
