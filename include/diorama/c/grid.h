#ifndef DIORAMA_C_GRID_H
#define DIORAMA_C_GRID_H

// The `grid` pack: turn-based boards. A call that takes a level fails with DIO_INVALID_VALUE if it
// has no trait `grid`. x grows to the right and y downwards, from (0, 0).

#include "diorama/c/base.h"

// Play

typedef int32_t dio_grid_action;
enum {
  DIO_GRID_UP = 0,
  DIO_GRID_DOWN = 1,
  DIO_GRID_LEFT = 2,
  DIO_GRID_RIGHT = 3,
  DIO_GRID_USE_KEY = 4,
  DIO_GRID_PICK_UP = 5,
  DIO_GRID_WAIT = 6
};
/// The name of an action: "up", "use_key" and so on, or "" past the last. It is never freed.
DIO_API const char* dio_grid_action_name(dio_grid_action action);
/// Gives the action that `dio_grid_action_name` calls `word`. DIO_INVALID_VALUE if there is none.
DIO_API dio_status dio_grid_parse_action(const char* word, dio_grid_action* action);

/// Plays one whole turn of the level that `agent` is on; nothing, once that is won or lost. It
/// makes no checkpoint. Fails with DIO_INVALID_VALUE if `agent` lacks the trait `agent` or is not
/// on a board, or if the level names a rule that is not registered.
DIO_API dio_status dio_grid_step(dio_world* world, dio_entity agent, dio_grid_action action);

typedef int32_t dio_grid_outcome;
enum { DIO_GRID_PLAYING = 0, DIO_GRID_WON = 1, DIO_GRID_LOST = 2 };
/// Whether a level is won, lost or still being played. What is not a level is DIO_GRID_PLAYING.
DIO_API dio_grid_outcome dio_grid_outcome_of(const dio_world* world, dio_entity level);

/// For a search: the world's hash without the level's score and turn, unless a rule may read them.
/// The world ends as it was, but borrowed pointers expire.
DIO_API dio_status dio_grid_state_key(dio_world* world, dio_entity level, uint64_t* key);

// The board

/// The level on whose board `thing` is, or zero.
DIO_API dio_entity dio_grid_level_of(const dio_world* world, dio_entity thing);
/// Lists the things in one cell of a level.
DIO_API dio_status dio_grid_things_at(const dio_world* world, dio_entity level, int64_t x,
                                      int64_t y, dio_entity* things, size_t capacity,
                                      size_t* total);
/// Whether the cell is off the board, or holds a `blocking` or a `pushable` thing.
DIO_API dio_status dio_grid_is_solid(const dio_world* world, dio_entity level, int64_t x, int64_t y,
                                     bool* solid);
/// Whether the cell is solid, or holds a `collidable` thing.
DIO_API dio_status dio_grid_is_crowded(const dio_world* world, dio_entity level, int64_t x,
                                       int64_t y, bool* crowded);
/// Puts `thing` in a cell, whatever is there. A cell off the board is DIO_INVALID_VALUE.
DIO_API dio_status dio_grid_place(dio_world* world, dio_entity thing, dio_entity level, int64_t x,
                                  int64_t y);

// Authoring

/// Does for one level what opening a source does for all: turns its `layout` into things, points
/// the other end of each portal back, and refuses a thing off the board or a bad pair.
DIO_API dio_status dio_grid_lay_out(dio_world* world, dio_entity level);
/// Gives a world source of the level alone, as it now stands. Free the text with `dio_free`.
DIO_API dio_status dio_grid_export_level(const dio_world* world, dio_entity level, char** source);
/// Removes the things of this pack that are nowhere and that nothing which stays refers to.
DIO_API dio_status dio_grid_sweep(dio_world* world, DIO_NULLABLE size_t* removed);

// Pictures

/// Lists what to draw, from back to front, as maps of `thing`, `cell`, `layer`, `name`, `variant`,
/// `x`, `y`, `side`, `group`, `hue`, `triangles` and `heading`. Free the result with
/// `dio_value_free`.
DIO_API dio_status dio_grid_draw_list(const dio_world* world, dio_entity level,
                                      dio_value** sprites);
/// Draws a level as an SVG picture, with simple shapes. Free the text with `dio_free`.
DIO_API dio_status dio_grid_render_svg(const dio_world* world, dio_entity level, char** svg);
/// Draws a level as text, with a line for each row and a character for each cell. Free the text
/// with `dio_free`.
DIO_API dio_status dio_grid_render_text(const dio_world* world, dio_entity level, char** text);

// The host's own rules. Forks inherit them and loading keeps them, but they are neither saved nor
// undone. A name that is already the host's is replaced, and a built-in one is DIO_CONFLICT.

/// A cell, or the step from one to another.
typedef struct dio_grid_cell {
  int64_t x;
  int64_t y;
} dio_grid_cell;

/// Gives the cells that `agent` tries to enter in one round of a move, as any list is given. If
/// they did not all fit, it is asked again with room. `heading` is (0, -1) for up.
typedef dio_status (*dio_grid_movement_fn)(const dio_world* world, dio_entity agent,
                                           const dio_grid_cell* from, const dio_grid_cell* heading,
                                           void* user, dio_grid_cell* path, size_t capacity,
                                           size_t* total);
/// Says whether `agent` has won `level`.
typedef dio_status (*dio_grid_objective_fn)(const dio_world* world, dio_entity level,
                                            dio_entity agent, void* user, bool* holds);
/// Names the colour group of `thing`, in text that is good until it is next called; or leaves
/// `*group` NULL, for later rules to answer.
typedef dio_status (*dio_grid_group_fn)(const dio_world* world, dio_entity thing, void* user,
                                        const char** group);

/// Adds a movement rule, which a level's `movement` can name. With `wraps`, a thing that is pushed
/// over an edge comes back at the opposite one. Not in a callback.
DIO_API dio_status dio_grid_add_movement(dio_world* world, const char* name, bool wraps,
                                         dio_grid_movement_fn rule, void* user);
/// Adds a way to win, which a level's `objective` can name. Not in a callback.
DIO_API dio_status dio_grid_add_objective(dio_world* world, const char* name,
                                          dio_grid_objective_fn rule, void* user);
/// Adds a rule that puts things in colour groups. It is asked after the built-in rules and those
/// added before it. Not in a callback.
DIO_API dio_status dio_grid_add_group_rule(dio_world* world, dio_grid_group_fn rule, void* user);
/// Gives an appearance's name a variant, which suits a thing that has these traits.
/// Not in a callback.
DIO_API dio_status dio_grid_add_variant(dio_world* world, const char* appearance,
                                        const char* variant, const char* const* traits,
                                        size_t count);

#endif
