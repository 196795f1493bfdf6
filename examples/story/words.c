// The English for reason codes and reports.

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "engine.h"

typedef struct wording {
  const char* code;
  const char* text;
} wording;

// `@1` is the verdict's subject, and `@2` its other.
static const wording refusals[] = {
    {"not_here", "You can't see @1 here."},
    {"concealed", "You can't see any such thing."},
    {"dark", "It is too dark to see."},
    {"shut", "^1 is shut."},
    {"distant", "^1 is too far away."},
    {"self", "You can't do that to yourself."},
    {"animate", "^1 would not care for that."},
    {"part", "^1 is part of @2."},
    {"scenery", "^1 is hardly portable."},
    {"fixed", "^1 won't come with you."},
    {"possessed", "^1 belongs to @2."},
    {"already_held", "You are holding @1."},
    {"not_held", "You aren't holding @1."},
    {"worn", "You would have to take off @1 first."},
    {"loop", "^1 can't end up inside itself."},
    {"full", "That is one thing too many for @1."},
    {"too_heavy", "^2 can't take the weight of @1."},
    {"too_big", "^1 is too big for @2."},
    {"nowhere", "There is nothing around you at all."},
    {"not_container", "^1 can't contain things."},
    {"not_supporter", "Nothing would stay on @1."},
    {"not_actor", "^1 has no use for gifts."},
    {"not_openable", "^1 doesn't open or close."},
    {"not_lockable", "^1 has no lock."},
    {"not_switchable", "^1 has no switch."},
    {"not_wearable", "^1 is not something to wear."},
    {"not_edible", "^1 is not something to eat."},
    {"not_enterable", "You can't get ~1."},
    {"not_rollable", "^1 can't be pushed from place to place."},
    {"not_readable", "There is nothing written on @1."},
    {"locked", "^1 is locked."},
    {"not_locked", "^1 isn't locked."},
    {"already_locked", "^1 is already locked."},
    {"already_open", "^1 is already open."},
    {"already_closed", "^1 is already closed."},
    {"still_open", "You would have to close @1 first."},
    {"wrong_key", "^1 doesn't fit @2."},
    {"already_on", "^1 is already on."},
    {"already_off", "^1 is already off."},
    {"already_worn", "You are already wearing @1."},
    {"not_worn", "You aren't wearing @1."},
    {"occupied", "Not with @2 ~1."},
    {"not_inside", "You aren't in or on anything."},
    {"no_exit", "You can't go that way."},
    {"too_steep", "That way is too steep for @1."},
    {"other_zone", "That way leads out of this world."},
    {"verb_off", "That is not something you need to do in this story."},
};

// `@1` is the action's thing, and `@2` its other.
static const wording reports[] = {
    {"take", "Taken."},
    {"drop", "Dropped."},
    {"put_in", "You put @1 in @2."},
    {"put_on", "You put @1 on @2."},
    {"give", "You give @1 to @2."},
    {"open", "You open @1."},
    {"close", "You close @1."},
    {"lock", "You lock @1."},
    {"unlock", "You unlock @1."},
    {"switch_on", "You switch on @1."},
    {"switch_off", "You switch off @1."},
    {"wear", "You put on @1."},
    {"take_off", "You take off @1."},
    {"eat", "You eat @1."},
    {"enter", "You get ~1."},
    {"exit", "You climb out."},
};

static const char* look_up(const wording* table, size_t count, const char* code,
                           const char* otherwise) {
  for (size_t i = 0; i < count; ++i) {
    if (strcmp(table[i].code, code) == 0) return table[i].text;
  }
  return otherwise;
}

static bool needs_no_article(const char* name) {
  return isupper((unsigned char)*name) || strncmp(name, "the ", strlen("the ")) == 0 ||
         strncmp(name, "a ", strlen("a ")) == 0 || strncmp(name, "an ", strlen("an ")) == 0;
}

static void say_the(const dio_world* world, dio_entity thing, bool capital) {
  const char* name = thing == dio_player(world) ? "you" : dio_name(world, thing);
  const bool bare = thing == dio_player(world) || needs_no_article(name);
  if (!bare) print(capital ? "The " : "the ");
  if (bare && capital && *name != '\0') print_char((char)toupper((unsigned char)*name++));
  print(name);
}

void say(const dio_world* world, const char* text, dio_entity first, dio_entity second) {
  for (; *text != '\0'; ++text) {
    const char mark = *text;
    if (strchr("@^~", mark) == NULL || (text[1] != '1' && text[1] != '2')) {
      print_char(mark);
      continue;
    }
    const dio_entity thing = *++text == '1' ? first : second;
    if (mark == '~') {
      const bool in = dio_has(world, thing, "container") || dio_has(world, thing, "room");
      print(in ? "in " : "on ");
    }
    say_the(world, thing, mark == '^');
  }
}

void say_some(const dio_world* world, dio_entity thing, size_t count) {
  const char* name = dio_name(world, thing);
  char number[kLineSize];
  if (count > 1) {
    snprintf(number, sizeof number, "%zu ", count);
    print(number);
  } else if (!needs_no_article(name)) {
    print(strchr("aeiou", *name) != NULL ? "an " : "a ");
  }
  print(name);
  if (count > 1) print_char('s');
}

void say_reason(const dio_world* world, const char* reason, dio_entity subject, dio_entity other) {
  say(world, look_up(refusals, COUNT_OF(refusals), reason, "You can't do that."), subject, other);
  print_char('\n');
}

void say_done(const dio_world* world, const dio_action* action) {
  say(world, look_up(reports, COUNT_OF(reports), action->verb, "Done."), action->thing,
      action->other);
  print_char('\n');
}

void say_fault(const char* message) {
  print("[The story has a fault: ");
  print(message);
  print("]\n");
}
