#ifndef DIORAMA_C_WORLD_H
#define DIORAMA_C_WORLD_H

// Opening, loading and saving worlds, and their settings.

#include "diorama/c/base.h"

/// Caps on what a file or a call can make the library hold. Passing one is DIO_LIMIT.
typedef struct dio_limits {
  size_t size;
  size_t file_bytes;
  /// What a compressed part of a file may grow to.
  size_t unpacked_bytes;
  /// Levels of JSON in a file. A source spends two on each level of containment.
  size_t nesting;
  size_t entities;
  /// The bytes of one string.
  size_t text_bytes;
  /// The width times the height of one board.
  size_t board_cells;
  /// Levels of operators and of attributes that use others, in one formula.
  size_t formula_depth;
  /// For each byte of a file, how many values it may leave to prototypes and defaults to fill in.
  size_t expansion;
} dio_limits;
/// Fills `limits` with the defaults, which docs/limits.md lists. Pass its `sizeof` as `size`.
DIO_API dio_status dio_limits_init(dio_limits* limits, size_t size);

/// Receives a warning. Forks share it, so it may be called on their threads.
typedef void (*dio_log_fn)(const char* message, void* user);
/// Gives a file's bytes, which are copied as soon as it returns and so must outlive its own frame.
typedef dio_status (*dio_read_file_fn)(const char* file, void* user, const void** bytes,
                                       size_t* size);

/// What to open, and how: a source, a save or a legacy save, told apart by content.
typedef struct dio_world_def {
  size_t size;
  /// A file's path, or else its content. Give at most one.
  const char* file;
  const void* source;
  /// The default, SIZE_MAX, means that `source` ends in a NUL.
  size_t source_size;
  /// Packs of the host's own that a file may name. An empty world starts with them.
  const dio_pack* const* packs;
  size_t pack_count;
  /// NULL means the defaults.
  const dio_limits* limits;
  dio_log_fn log;
  void* log_user;
  /// Reads files in place of the file system, as from a game's archive.
  dio_read_file_fn read_file;
  void* read_file_user;
  /// If not NULL, receives a map of `format`; `new_ids`, a list of `{old, new}` for the entities of
  /// a legacy save; and `repairs`, a sentence for each thing that such a save got wrong.
  dio_value** report;
  /// For an empty world: more than 1,295 entities may share a prefix. A file says which IDs it has.
  bool wide_ids;
  /// For an empty world: leaves out the `fiction` pack.
  bool core_only;
} dio_world_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_world_def_init(dio_world_def* def, size_t size);

/// Opens the def's `file` or `source`, or with neither makes an empty world. DIO_IO if the file
/// cannot be read; for a mistake inside it, the error has the line and the column. Free it with
/// `dio_world_free`.
DIO_API dio_status dio_world_open(const dio_world_def* def, dio_world** world);
/// Makes an empty world with the definitions, ID style, limits and log of `world`. Free it with
/// `dio_world_free`.
DIO_API dio_status dio_world_new_like(const dio_world* world, dio_world** empty);
/// Frees a world, and ends all that was borrowed from it. Its forks live on. Not in a callback,
/// which is the only way in which it can fail.
DIO_API dio_status dio_world_free(DIO_NULLABLE dio_world* world);

/// Replaces the state of `world` with what the def's `file` or `source` holds. It keeps its limits,
/// log, user data and packs, and its lasting variables if the story is the same. Its handles and
/// history end. DIO_BUSY inside a transaction. Not in a callback.
DIO_API dio_status dio_load(dio_world* world, const dio_world_def* def);
/// Saves the whole world to a file, as `dio_file_write` does. The same calls give the same bytes.
/// It refuses to replace a source, a pack or a store, with DIO_CONFLICT.
DIO_API dio_status dio_save(const dio_world* world, const char* file);
/// Gives the bytes that `dio_save` would write, followed by a NUL that `size` does not count. Free
/// the bytes with `dio_free`.
DIO_API dio_status dio_save_memory(const dio_world* world, char** bytes, DIO_NULLABLE size_t* size);
/// Writes a world source that opens to an equal world, as `dio_file_write` does. It replaces a
/// source, but refuses a saved game, a pack, a store or other JSON with DIO_CONFLICT.
DIO_API dio_status dio_export(const dio_world* world, const char* file);
/// Gives the bytes that `dio_export` would write. Free the bytes with `dio_free`.
DIO_API dio_status dio_export_memory(const dio_world* world, char** bytes,
                                     DIO_NULLABLE size_t* size);
/// The number of the newest format of sources that this library reads. It writes that one.
DIO_API int32_t dio_source_format(void);
/// The number of the newest format of saves that this library reads. It writes that one.
DIO_API int32_t dio_save_format(void);

/// Says what the def's `file` or `source` is, without building its world: a map of `format`, its
/// `version`, and `story`, a map of `id`, `title`, `edition` and `metadata`.
DIO_API dio_status dio_file_info(const dio_world_def* def, dio_value** info);
/// Reads a whole file. DIO_IO if it cannot, and DIO_LIMIT if it is larger than `file_bytes`. Free
/// the bytes with `dio_free`.
DIO_API dio_status dio_file_read(const char* file, DIO_NULLABLE const dio_limits* limits,
                                 char** bytes, DIO_NULLABLE size_t* size);
/// Writes a file safely: beside `file`, and then flushed and renamed, so a crash leaves the old
/// file or the new. It follows links and keeps the file's owner and permissions; a read-only file
/// is DIO_IO.
DIO_API dio_status dio_file_write(const char* file, const void* bytes, size_t size);

/// Which story a world is. Files carry it, but it is neither hashed nor undone.
typedef struct dio_story_def {
  size_t size;
  /// Any text, usually an IFID. Here and below, NULL keeps what the world has.
  const char* id;
  const char* title;
  const char* edition;
  /// The host's own, as JSON without entities: a slot's name, the time.
  const char* metadata_json;
  /// An object of `goal`, `renamed` and `host_rules`, as a source has them. Files carry no others.
  const char* declarations_json;
} dio_story_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_story_def_init(dio_story_def* def, size_t size);
/// Sets the story's ID, title, edition, metadata and declarations. A NULL member keeps what the
/// world has. It is not undone.
DIO_API dio_status dio_set_story(dio_world* world, const dio_story_def* def);
/// The story's ID, which is usually an IFID, or "". It is borrowed until the world next changes.
DIO_API const char* dio_story_id(const dio_world* world);
/// The story's title, or "". It is borrowed until the world next changes.
DIO_API const char* dio_story_title(const dio_world* world);
/// The story's edition, or "". It is borrowed until the world next changes.
DIO_API const char* dio_story_edition(const dio_world* world);
/// What tells this story from others: its ID, or else its title. It is borrowed until the world
/// next changes.
DIO_API const char* dio_story_identity(const dio_world* world);
/// The host's own metadata, or NULL if there is none. It is borrowed until the world next changes.
DIO_API const dio_value* dio_story_metadata(const dio_world* world);
/// A map of those of `goal`, `renamed` and `host_rules` that the story states. It is borrowed until
/// the world next changes.
DIO_API const dio_value* dio_story_declarations(const dio_world* world);

/// Whether the world's IDs are wide, so that more than 1,295 entities may share a prefix.
DIO_API bool dio_has_wide_ids(const dio_world* world);
/// Lifts the cap of 1,295 entities for each prefix. There is no way back, and undo leaves it.
DIO_API dio_status dio_widen_ids(dio_world* world);
/// Copies the world's limits into `limits`, which `dio_limits_init` has prepared.
DIO_API dio_status dio_world_limits(const dio_world* world, dio_limits* limits);
/// Sets the callback that receives the world's warnings. NULL removes it. Not in a callback.
DIO_API dio_status dio_set_log(dio_world* world, DIO_NULLABLE dio_log_fn log, void* user);
/// Keeps a pointer of the host's under a name. Forks inherit it and loading keeps it; it is never
/// saved or undone. NULL removes it.
DIO_API dio_status dio_set_user_data(dio_world* world, const char* name, void* user);
/// The pointer that `dio_set_user_data` keeps under that name, or NULL.
DIO_API void* dio_user_data(const dio_world* world, const char* name);

#endif
