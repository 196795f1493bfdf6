#ifndef DIORAMA_C_EDITIONS_H
#define DIORAMA_C_EDITIONS_H

// Progress saves, which hold only what play has changed and can be restored onto any edition of
// their story.

#include "diorama/c/base.h"

/// For a story that is built by calls: its present state becomes the story as it was opened, and
/// its history is cleared. Not in a transaction or a callback.
DIO_API dio_status dio_mark_opened(dio_world* world);

/// Writes a progress save: only what has changed since the story was opened. The file is written as
/// by `dio_save`. The same state of the same edition gives the same bytes.
DIO_API dio_status dio_save_progress(const dio_world* world, const char* file);
/// Gives the bytes that `dio_save_progress` would write. Free the bytes with `dio_free`.
DIO_API dio_status dio_save_progress_memory(const dio_world* world, char** bytes,
                                            DIO_NULLABLE size_t* size);
/// The number of the newest format of progress saves that this library reads. It writes that one.
DIO_API int32_t dio_progress_format(void);

/// Finishes a restore, as part of the same step. `report` is good until it returns.
typedef dio_status (*dio_migrate_fn)(dio_world* world, const dio_value* report, void* user);

/// What to restore, and how.
typedef struct dio_restore_def {
  size_t size;
  /// A file's path, or else its content. Give one.
  const char* file;
  const void* source;
  /// The default, SIZE_MAX, means that `source` ends in a NUL.
  size_t source_size;
  dio_migrate_fn migrate;
  void* migrate_user;
  /// If not NULL, receives a map of `edition`, which the game was saved from; `new_ids`, a list of
  /// `{old, new}`; `notes`, a list of `{kind, entity, trait, path, played, message}`, where a kind
  /// is "conflict", "invalid", "dropped" or "relocated"; and `unsure`, a list of
  /// `{kind, name, key, place, after, why}` for entities, where a kind is "guessed" or "missing".
  dio_value** report;
  /// Fails with DIO_CONFLICT if the report would have any note.
  bool strict;
  /// Gives things made in play their saved order of creation, even if that ends their handles.
  bool keep_order;
} dio_restore_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_restore_def_init(dio_restore_def* def, size_t size);

/// Discards what `world` has changed since it was opened, and merges the saved game into it, as one
/// turn that `dio_undo` takes back. Handles to the entities that are there before and after stay
/// good. Anything but a whole progress save of this story is DIO_BAD_SAVE. A world that was built
/// by calls is DIO_BAD_REQUEST until `dio_mark_opened`. Not in a callback.
DIO_API dio_status dio_restore(dio_world* world, const dio_restore_def* def);

#endif
