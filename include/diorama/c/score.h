#ifndef DIORAMA_C_SCORE_H
#define DIORAMA_C_SCORE_H

// The `fiction` pack: the score and scenes. Each `changed` says whether the call did anything.

#include "diorama/c/base.h"

/// Scores `points` by adding a line to the ledger, unless `id` is there already.
DIO_API dio_status dio_award(dio_world* world, const char* id, int64_t points,
                             DIO_NULLABLE const char* description, DIO_NULLABLE bool* changed);
/// Takes an award off the ledger, so that it can be won again.
DIO_API dio_status dio_revoke_award(dio_world* world, const char* id, DIO_NULLABLE bool* changed);
/// Whether the ledger has an award with that ID.
DIO_API bool dio_is_awarded(const dio_world* world, const char* id);
/// The awards, in the order in which they were won: a list of maps of `id`, `points` and
/// `description`, or NULL before the first. It is borrowed until the world next changes.
DIO_API const dio_value* dio_ledger(const dio_world* world);
/// The score, which is the sum of the ledger.
DIO_API int64_t dio_score(const dio_world* world);
/// The story's maximum score, or 0 if it has set none.
DIO_API int64_t dio_max_score(const dio_world* world);
/// Sets the maximum score. It is for the host to show, and does not limit awards.
DIO_API dio_status dio_set_max_score(dio_world* world, int64_t points);

/// Makes a scene active, if it is waiting, or has ended and is `recurring`.
DIO_API dio_status dio_begin_scene(dio_world* world, dio_entity scene, DIO_NULLABLE bool* changed);
/// Ends a scene, if it is active.
DIO_API dio_status dio_end_scene(dio_world* world, dio_entity scene, DIO_NULLABLE bool* changed);
/// Whether a scene is active.
DIO_API bool dio_is_happening(const dio_world* world, dio_entity scene);

#endif
