#ifndef DIORAMA_C_EXPLORE_H
#define DIORAMA_C_EXPLORE_H

// Can the story be won, how quickly, and how can it be lost for good? See docs/explorer.md.

#include "diorama/c/base.h"

/// Whether the story has ended in a win; or, if it has not ended, whether it has a `goal` whose
/// conditions all hold.
DIO_API dio_status dio_goal_met(const dio_world* world, bool* met);

// These are given a fork, and must keep all their state in it.

/// `*won` starts false.
typedef dio_status (*dio_won_fn)(const dio_world* world, void* user, bool* won);
/// Points `*lines` at the moves that can be made, one a line. They are copied on return.
typedef dio_status (*dio_moves_fn)(const dio_world* world, void* user, const char** lines);
/// Makes one of those moves.
typedef dio_status (*dio_play_fn)(dio_world* world, const char* move, void* user);
/// A digest of the `unhashed` fields that the host's rules read.
typedef dio_status (*dio_state_key_fn)(const dio_world* world, void* user, uint64_t* key);
/// Called at the start and every thousand or so states. False cancels the search.
typedef bool (*dio_search_progress_fn)(size_t states, double seconds, void* user);

typedef struct dio_explore_def {
  size_t size;
  /// Who moves. Zero means the player, or else the one agent of a grid level.
  DIO_MAYBE_NONE dio_entity actor;
  /// In place of the story's `goal`. Any callback may be NULL.
  dio_won_fn won;
  /// Both or neither: the host's own moves, in place of a pack's.
  dio_moves_fn moves;
  dio_play_fn play;
  /// Without it, a host's code is taken to read all that the hash leaves out.
  dio_state_key_fn key;
  dio_search_progress_fn progress;
  void* user;
  /// Budgets, which start at 5,000,000, 1 GiB and 60. Zero means none.
  size_t max_states;
  size_t max_bytes;
  double max_seconds;
  /// Once it knows of a dead end, a pruned search spends this many states on finding others.
  size_t extra_states;
  /// How many to list. Zero means all that are found.
  size_t max_dead_ends;
  /// It starts true. False tries every move in every state.
  bool prune;
  /// With `key`: the host's rules read the order of siblings, which the hash leaves out.
  bool order_matters;
  /// For the guided search. One seed and one budget of states always give the same result.
  uint64_t seed;
  /// A walkthrough to start from, or NULL. It need not win, and moves that no longer work are
  /// mended.
  const char* guide;
  /// Stops at a win, and looks for neither a shorter one nor dead ends. With that and a
  /// `max_states` of about 2,000, `winnable` says within a turn's time whether the player can still
  /// win.
  bool first_win;
} dio_explore_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_explore_def_init(dio_explore_def* def, size_t size);

/// Searches from the present state, on a fork. `report` is a map like that of `diorama explore
/// --json`, and `walkthrough` the same in words. Running out of a budget, or being cancelled, is a
/// result and not an error. It is DIO_INVALID_VALUE if there is no goal or nobody to move, and
/// DIO_BUSY inside a transaction.
DIO_API dio_status dio_explore(const dio_world* world, DIO_NULLABLE const dio_explore_def* def,
                               dio_value** report, DIO_NULLABLE char** walkthrough);

/// Plays a walkthrough, or the solution in a report's JSON, on a fork. Of `def` it uses `actor`,
/// `won`, `moves`, `play` and `user`. A move that is refused, or an expectation that does not hold,
/// is DIO_EXPECTATION. `moves` receives how many were played.
DIO_API dio_status dio_replay(const dio_world* world, const char* walkthrough,
                              DIO_NULLABLE const dio_explore_def* def, DIO_NULLABLE size_t* moves);

/// Takes states from all over the edition `before`, restores each on `after`, and looks for a win
/// from there; see docs/patches.md. `walkthroughs` are of `before`, and each of their steps is
/// taken too. `def`'s budgets are for the whole trial. `report` is a map like the `patch` of
/// `diorama test --json`, and `text` the same in words; both are the caller's to free. It is
/// DIO_BAD_SAVE if the two are not editions of one story.
DIO_API dio_status dio_try_patch(const dio_world* before, const dio_world* after,
                                 const char* const* walkthroughs, size_t count,
                                 DIO_NULLABLE const dio_explore_def* def, dio_value** report,
                                 DIO_NULLABLE char** text);

#endif
