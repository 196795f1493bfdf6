// Rooms, things and the inventory, from the library's survey of what the player sees.

#include <stdlib.h>

#include "engine.h"

typedef struct view {
  dio_entity place;
  dio_sighting* things;
  size_t count;
} view;

// The caller frees `things`.
static view look_around(const dio_world* world) {
  view seen = {0, NULL, 0};
  const dio_entity player = dio_player(world);
  must(dio_survey(world, player, NULL, NULL, 0, &seen.count));
  seen.things = allocate(seen.count, sizeof *seen.things);
  must(dio_survey(world, player, &seen.place, seen.things, seen.count, &seen.count));
  return seen;
}

// What `say_held` lists for DIO_PLACED_IN is all that is neither under nor behind.
static bool is_worth_listing(const dio_world* world, const dio_sighting* seen,
                             dio_placement where) {
  if (where != DIO_PLACED_IN) return seen->placement == where;
  if (seen->placement == DIO_PLACED_UNDER || seen->placement == DIO_PLACED_BEHIND) return false;
  return !seen->scenery && seen->placement != DIO_PLACED_PART && seen->thing != dio_player(world);
}

static void say_state(const dio_world* world, const dio_sighting* seen) {
  if (seen->placement == DIO_PLACED_WORN) print(" (being worn)");
  if (dio_gives_light(world, seen->thing)) print(" (lit)");
  if (!dio_has(world, seen->thing, "openable")) return;
  print(flag_of(world, seen->thing, "openable", "open") ? " (open)" : " (closed)");
}

// Prints `opening` and then what `holder` holds directly, unless that is nothing.
static bool say_held(const dio_world* world, const view* seen, dio_entity holder,
                     dio_placement where, const char* opening) {
  size_t left = 0;
  for (size_t i = 0; i < seen->count; ++i) {
    left += seen->things[i].holder == holder && is_worth_listing(world, &seen->things[i], where);
  }
  if (left == 0) return false;
  say(world, opening, holder, 0);
  for (const dio_sighting* item = seen->things; left > 0; ++item) {
    if (item->holder != holder || !is_worth_listing(world, item, where)) continue;
    say_some(world, item->thing, item->count);
    say_state(world, item);
    --left;
    print(left == 0 ? ".\n" : left == 1 ? " and " : ", ");
  }
  return true;
}

static bool say_covered(const dio_world* world, const view* seen, dio_entity cover, bool under) {
  return say_held(world, seen, cover, under ? DIO_PLACED_UNDER : DIO_PLACED_BEHIND,
                  under ? "Under @1 you see " : "Behind @1 you see ");
}

static void say_contents(const dio_world* world, const view* seen, dio_entity holder) {
  if (holder != dio_player(world)) {
    say_held(world, seen, holder, DIO_PLACED_IN,
             dio_has(world, holder, "actor")       ? "^1 {has|have} "
             : dio_has(world, holder, "container") ? "In @1 you see "
                                                   : "On @1 you see ");
  }
  say_covered(world, seen, holder, true);
  say_covered(world, seen, holder, false);
}

static bool is_hidden_door(const dio_world* world, dio_entity door) {
  dio_verdict verdict;
  return dio_has(world, door, "concealed") ||
         (dio_has(world, door, "fiction:tucked") &&
          dio_check_sight(world, dio_player(world), door, &verdict) == DIO_OK && !verdict.allowed);
}

static void say_exits(const dio_world* world, dio_entity room) {
  const dio_value* exits = NULL;
  size_t said = 0;
  must(dio_peek(world, room, "fiction:room", "exits", &exits));
  for (size_t i = 0; i < dio_value_count(exits); ++i) {
    dio_way way;
    must(dio_way_from(world, room, dio_value_key_at(exits, i), &way));
    if (way.blocked || is_hidden_door(world, way.door)) continue;
    print(said++ == 0 ? "Exits: " : ", ");
    print(dio_value_key_at(exits, i));
  }
  if (said > 0) print(".\n");
}

dio_entity viewpoint(const dio_world* world) {
  const dio_entity player = dio_player(world);
  return dio_is_lit(world, player) ? dio_room_of(world, player) : player;
}

void describe_place(const dio_world* world) {
  const dio_entity player = dio_player(world);
  const dio_entity holder = dio_location(world, player);
  if (!dio_is_lit(world, player)) {
    print_paragraph("Darkness\nIt is pitch dark, and you can't see a thing.");
    return;
  }
  const view seen = look_around(world);
  print(seen.place != 0 ? dio_name(world, seen.place) : "Nowhere");
  say(world, holder != seen.place ? " (~1)\n" : "\n", holder, 0);
  print_paragraph(text_of(world, seen.place, "identity", "description"));
  say_held(world, &seen, seen.place, DIO_PLACED_IN, "You can see ");
  for (size_t i = 0; i < seen.count; ++i) {
    const dio_entity thing = seen.things[i].thing;
    if (!dio_encloses(world, player, thing)) say_contents(world, &seen, thing);
  }
  if (dio_has(world, seen.place, "fiction:room")) say_exits(world, seen.place);
  free(seen.things);
}

void do_look(game* g, const char* rest) {
  (void)rest;
  describe_place(g->world);
  g->shown = viewpoint(g->world);
}

void do_inventory(game* g, const char* rest) {
  const dio_entity player = dio_player(g->world);
  const view seen = look_around(g->world);
  (void)rest;
  if (!say_held(g->world, &seen, player, DIO_PLACED_IN, "You have "))
    print_paragraph("You are empty-handed.");
  for (size_t i = 0; i < seen.count; ++i) {
    const dio_entity thing = seen.things[i].thing;
    if (dio_encloses(g->world, player, thing)) say_contents(g->world, &seen, thing);
  }
  free(seen.things);
}

void describe_contents(const dio_world* world, dio_entity holder) {
  const view seen = look_around(world);
  say_contents(world, &seen, holder);
  free(seen.things);
}

void describe_covered(const dio_world* world, dio_entity cover, bool under) {
  const view seen = look_around(world);
  if (!say_covered(world, &seen, cover, under)) {
    say_reason(world, dio_is_lit(world, dio_player(world)) ? "nothing_there" : "dark", cover, 0);
  }
  free(seen.things);
}

void describe_thing(const dio_world* world, dio_entity thing) {
  const char* description = text_of(world, thing, "identity", "description");
  if (*description == '\0') description = text_of(world, thing, "readable", "text");
  if (*description == '\0') say(world, "You see nothing special about @1.\n", thing, 0);
  print_paragraph(description);
  if (dio_has(world, thing, "switchable")) {
    const bool on = flag_of(world, thing, "switchable", "on");
    say(world, on ? "{It is|They are} switched on.\n" : "{It is|They are} switched off.\n", thing,
        0);
  }
  if (dio_has(world, thing, "openable")) {
    const bool open = flag_of(world, thing, "openable", "open");
    say(world, open ? "{It is|They are} open.\n" : "{It is|They are} closed.\n", thing, 0);
  }
  describe_contents(world, thing);
}
