#ifndef DIORAMA_C_PERCEPTION_H
#define DIORAMA_C_PERCEPTION_H

// The `fiction` pack: what an actor can see and touch, how to describe it, and what a noun means.

#include "diorama/c/base.h"

enum { DIO_REASON_SIZE = 32 };

/// Whether an action is allowed, and if not, why. docs/actions.md lists the reason codes.
typedef struct dio_verdict {
  bool allowed;
  /// Such as "shut", or "" if it is allowed.
  char reason[DIO_REASON_SIZE];
  /// What the reason is true of: the case that is shut, the key that is wrong.
  DIO_MAYBE_NONE dio_entity subject;
  DIO_MAYBE_NONE dio_entity other;
} dio_verdict;

/// Whether `thing` is a closed container.
DIO_API bool dio_is_shut(const dio_world* world, dio_entity thing);
/// Whether `thing` is a light that is lit or switched on.
DIO_API bool dio_gives_light(const dio_world* world, dio_entity thing);
/// Whether there is light where `entity` is, or in it if it is a room.
DIO_API bool dio_is_lit(const dio_world* world, dio_entity entity);

/// Lists what `actor` can refer to, without itself and its room: holders before what they hold,
/// then doors, backdrops and what scope rules add.
DIO_API dio_status dio_scope(const dio_world* world, dio_entity actor, dio_entity* things,
                             size_t capacity, size_t* total);
/// Lists the part of its scope that `actor` can touch.
DIO_API dio_status dio_reachable(const dio_world* world, dio_entity actor, dio_entity* things,
                                 size_t capacity, size_t* total);
/// Says whether `actor` can see `thing`. It can if `thing` is itself or in its scope; otherwise the
/// reason is "not_here", "dark", "concealed" or "shut".
DIO_API dio_status dio_check_sight(const dio_world* world, dio_entity actor, dio_entity thing,
                                   dio_verdict* verdict);
/// Says whether `actor` can touch `thing`. It can if `thing` is itself or reachable; otherwise the
/// reason is one of `dio_check_sight`'s, "shut" or "distant".
DIO_API dio_status dio_check_reach(const dio_world* world, dio_entity actor, dio_entity thing,
                                   dio_verdict* verdict);

/// How a thing stands to its holder.
typedef int32_t dio_placement;
enum {
  DIO_PLACED_IN = 0,
  DIO_PLACED_ON = 1,
  DIO_PLACED_CARRIED = 2,
  DIO_PLACED_WORN = 3,
  DIO_PLACED_PART = 4,
  DIO_PLACED_UNDER = 5,
  DIO_PLACED_BEHIND = 6
};

typedef struct dio_sighting {
  dio_entity thing;
  /// For a door or a backdrop, the room. For what lies under or behind something, that.
  DIO_MAYBE_NONE dio_entity holder;
  /// One more than its holder's, or 0 if its holder is not listed.
  size_t depth;
  /// How many identical things it stands for, itself included.
  size_t count;
  dio_placement placement;
  /// It is scenery or a backdrop, so a room's description would not list it.
  bool scenery;
} dio_sighting;

/// Lists what a room's description needs: `actor` and its scope, without what scope rules add, with
/// each holder followed by what it holds. `place` is what bounds the view, and is not listed: the
/// room, the opaque container that the actor is shut in, or none.
DIO_API dio_status dio_survey(const dio_world* world, dio_entity actor,
                              DIO_NULLABLE DIO_MAYBE_NONE dio_entity* place, dio_sighting* things,
                              size_t capacity, size_t* total);
/// Whether two things hold nothing, and differ in nothing but their IDs, keys, UUIDs and places.
DIO_API bool dio_are_identical(const dio_world* world, dio_entity a, dio_entity b);

/// A phrase matches a thing if each of its words is in the thing's name, aliases or adjectives.
/// Punctuation and accents are forgiven, unless something matches as it is spelt.
typedef struct dio_noun_def {
  size_t size;
  /// Such as "the" and "l'", which a name need not have. None is built in.
  const char* const* articles;
  size_t article_count;
  /// What makes a word plural: "s", or "y/ies" for one ending in place of another.
  const char* const* plural_endings;
  size_t plural_ending_count;
} dio_noun_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_noun_def_init(dio_noun_def* def, size_t size);

/// How well a phrase names a thing.
typedef int32_t dio_fit;
enum {
  DIO_FIT_PARTIAL = 1,  ///< "brass" for the brass lamp
  DIO_FIT_NOUN = 2,     ///< "old lamp": it has the last word of the name or of an alias
  DIO_FIT_NAME = 3,     ///< "brass lamp": it is the whole name
  DIO_FIT_PLURAL = 4    ///< "lamps": it means all that fit so
};

typedef struct dio_noun_match {
  dio_entity thing;
  dio_fit fit;
} dio_noun_match;

/// Lists what `phrase` can mean in `actor`'s scope, best fit first.
DIO_API dio_status dio_match_noun(const dio_world* world, dio_entity actor, const char* phrase,
                                  DIO_NULLABLE const dio_noun_def* def, dio_noun_match* matches,
                                  size_t capacity, size_t* total);
/// As `dio_match_noun`, but among things of the host's choosing, as for the answer to "which?".
DIO_API dio_status dio_match_noun_among(const dio_world* world, const dio_entity* candidates,
                                        size_t count, const char* phrase,
                                        DIO_NULLABLE const dio_noun_def* def,
                                        dio_noun_match* matches, size_t capacity, size_t* total);
/// Lists all that the phrase could name in scope, with only the first of identical things in one
/// place. If there are several, the engine should ask "which?". But a plural gives every one that
/// it names: `dio_match_noun` tells of that with DIO_FIT_PLURAL.
DIO_API dio_status dio_resolve_noun(const dio_world* world, dio_entity actor, const char* phrase,
                                    DIO_NULLABLE const dio_noun_def* def, dio_entity* things,
                                    size_t capacity, size_t* total);

#endif
