#ifndef DIORAMA_C_CHANGES_H
#define DIORAMA_C_CHANGES_H

// What has changed: the feed of one world, and the diff of two.

#include "diorama/c/base.h"

// Changes come as a list of maps, each with a `kind` and those of `entity`, `id`, `trait`, `path`,
// `from`, `to` and `sibling` that are not null; docs/changes.md has the kinds. `entity` may be one
// that has been removed, and `id` is its ID. In JSON every entity is its ID, and there is no `id`.

/// A reader's place in a feed. Copy it freely.
typedef struct dio_feed_cursor {
  uint64_t feed;
  uint64_t position;
} dio_feed_cursor;

/// Starts the feed, unless it is running, and gives a cursor at its end. It keeps the last `steps`
/// (zero means 65,536), or the most that any caller asked for. A fork has no feed, and `dio_load`
/// ends it. Not in a callback.
DIO_API dio_status dio_open_feed(dio_world* world, size_t steps, dio_feed_cursor* cursor);
/// Gives all that has changed since `cursor`, which it advances. Undo and redo are changes like any
/// other; a transaction shows once it is committed. DIO_FEED_LOST if some are no longer kept. Free
/// the result with `dio_value_free`.
DIO_API dio_status dio_read_feed(const dio_world* world, DIO_IN_OUT dio_feed_cursor* cursor,
                                 dio_value** changes);
/// As `dio_read_feed`, but gives the changes as a JSON array. Free the text with `dio_free`.
DIO_API dio_status dio_read_feed_json(const dio_world* world, DIO_IN_OUT dio_feed_cursor* cursor,
                                      char** json);
/// As `dio_read_feed`, but gives a line of words for each change. Free the text with `dio_free`.
DIO_API dio_status dio_read_feed_text(const dio_world* world, DIO_IN_OUT dio_feed_cursor* cursor,
                                      char** text);
/// Ends the feed for all its readers. Not in a callback.
DIO_API dio_status dio_close_feed(dio_world* world);

/// The changes that lead from `before` to `after`. Forks of one world are compared by handle, at a
/// cost that follows the change. Otherwise entities of one type are matched by key, following
/// `renamed`; else by a name that each world has once; else by ID. Entities are those of `after`,
/// but for the removed.
DIO_API dio_status dio_diff(const dio_world* before, const dio_world* after, dio_value** changes);
/// As `dio_diff`, but gives the changes as a JSON array. Free the text with `dio_free`.
DIO_API dio_status dio_diff_json(const dio_world* before, const dio_world* after, char** json);
/// As `dio_diff`, but gives a line of words for each change. Free the text with `dio_free`.
DIO_API dio_status dio_diff_text(const dio_world* before, const dio_world* after, char** text);

#endif
