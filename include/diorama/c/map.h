#ifndef DIORAMA_C_MAP_H
#define DIORAMA_C_MAP_H

// The `fiction` pack: rooms and the ways between them. A direction may be in any of its spellings.

#include "diorama/c/base.h"

/// Lists the twelve standard directions: "north", "northeast" ... "northwest", "up", "down", "in"
/// and "out". They are never freed.
DIO_API dio_status dio_standard_directions(const char** directions, size_t capacity, size_t* total);
/// Gives a direction as exits store it: "N" gives "north", and "Slide" gives "slide". Free the text
/// with `dio_free`.
DIO_API dio_status dio_direction_word(const char* direction, char** word);
/// The opposite of a standard direction, or "" for any other word. It is never freed.
DIO_API const char* dio_opposite_direction(const char* direction);

/// The nearest room around `entity`, or zero.
DIO_API dio_entity dio_room_of(const dio_world* world, dio_entity entity);

typedef struct dio_connect_def {
  size_t size;
  DIO_MAYBE_NONE dio_entity door;
  /// The direction of the way back, if it is not the opposite one.
  const char* back;
  bool one_way;
} dio_connect_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_connect_def_init(dio_connect_def* def, size_t size);

/// Gives two rooms exits to each other, in place of any that they had in those directions.
/// DIO_INVALID_VALUE if either is not a room, or if `direction` has no opposite and the def gives
/// neither `back` nor `one_way`.
DIO_API dio_status dio_connect(dio_world* world, dio_entity from, const char* direction,
                               dio_entity to, DIO_NULLABLE const dio_connect_def* def);
/// Takes away a room's exit in that direction, if it has one. The way back stays.
DIO_API dio_status dio_disconnect(dio_world* world, dio_entity room, const char* direction);
/// Makes "go" refuse that direction, whether or not there is an exit.
DIO_API dio_status dio_block_exit(dio_world* world, dio_entity room, const char* direction,
                                  const char* message);
/// Lifts the block on a direction, if it has one.
DIO_API dio_status dio_unblock_exit(dio_world* world, dio_entity room, const char* direction);

/// What lies in one direction from a room.
typedef struct dio_way {
  /// None if there is no exit, or if it leads into another zone.
  DIO_MAYBE_NONE dio_entity to;
  DIO_MAYBE_NONE dio_entity door;
  /// The prototype that the exit names, or "".
  const char* proto;
  /// Why it is blocked, or "".
  const char* message;
  bool blocked;
} dio_way;
/// Gives what lies in one direction from a room. Having no exit there is not a failure, but what is
/// not a room is DIO_INVALID_VALUE. The way's text is borrowed until the world next changes.
DIO_API dio_status dio_way_from(const dio_world* world, dio_entity room, const char* direction,
                                dio_way* way);
/// Lists the rooms whose exits name `door`.
DIO_API dio_status dio_door_rooms(const dio_world* world, dio_entity door, dio_entity* rooms,
                                  size_t capacity, size_t* total);

/// Whether a room, a region, or the room around any other entity lies in `region`, at any depth.
DIO_API bool dio_is_in_region(const dio_world* world, dio_entity entity, dio_entity region);
/// Lists the rooms of a region, and those of the regions within it.
DIO_API dio_status dio_region_rooms(const dio_world* world, dio_entity region, dio_entity* rooms,
                                    size_t capacity, size_t* total);

/// Which doors a route may pass. All but the first keep clear of concealed ones.
typedef int32_t dio_doors;
enum {
  DIO_DOORS_ANY = 0,
  DIO_DOORS_OPEN = 1,      ///< those that "go" would pass now
  DIO_DOORS_UNLOCKED = 2,  ///< also those that only need opening
  DIO_DOORS_WITH_KEYS = 3  ///< also those to which the actor has a key, at any depth
};

typedef struct dio_route_def {
  size_t size;
  /// Whose keys count.
  DIO_MAYBE_NONE dio_entity actor;
  dio_doors doors;
  bool avoid_blocked;
} dio_route_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_route_def_init(dio_route_def* def, size_t size);

/// Lists the rooms of a shortest route from `from` to `to`, both included. The list is empty if
/// there is no route. Without a def, it passes every door and ignores blocked exits.
DIO_API dio_status dio_route(const dio_world* world, dio_entity from, dio_entity to,
                             DIO_NULLABLE const dio_route_def* def, dio_entity* rooms,
                             size_t capacity, size_t* total);

#endif
