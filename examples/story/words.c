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
    {"shut", "^1 {is|are} shut."},
    {"distant", "^1 {is|are} too far away."},
    {"nothing_there", "You find nothing there."},
    {"self", "You can't do that to yourself."},
    {"animate", "^1 would not care for that."},
    {"part", "^1 {is|are} part of @2."},
    {"scenery", "^1 {is|are} hardly portable."},
    {"fixed", "^1 won't come with you."},
    {"possessed", "^1 {belongs|belong} to @2."},
    {"already_held", "You are holding @1."},
    {"not_held", "You aren't holding @1."},
    {"worn", "You would have to take off @1 first."},
    {"loop", "^1 can't end up inside {itself|themselves}."},
    {"full", "That is one thing too many for @1."},
    {"too_heavy", "^2 can't take the weight of @1."},
    {"too_big", "^1 {is|are} too big for @2."},
    {"nowhere", "There is nothing around you at all."},
    {"not_container", "^1 can't contain things."},
    {"not_supporter", "Nothing would stay on @1."},
    {"not_actor", "^1 {has|have} no use for gifts."},
    {"not_openable", "^1 {doesn't|don't} open or close."},
    {"not_lockable", "^1 {has|have} no lock."},
    {"not_switchable", "^1 {has|have} no switch."},
    {"not_wearable", "^1 {is|are} not something to wear."},
    {"not_edible", "^1 {is|are} not something to eat."},
    {"not_enterable", "You can't get ~1."},
    {"not_rollable", "^1 can't be pushed from place to place."},
    {"not_readable", "There is nothing written on @1."},
    {"locked", "^1 {is|are} locked."},
    {"not_locked", "^1 {isn't|aren't} locked."},
    {"already_locked", "^1 {is|are} already locked."},
    {"already_open", "^1 {is|are} already open."},
    {"already_closed", "^1 {is|are} already closed."},
    {"still_open", "You would have to close @1 first."},
    {"wrong_key", "^1 {doesn't|don't} fit @2."},
    {"already_on", "^1 {is|are} already on."},
    {"already_off", "^1 {is|are} already off."},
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

// Where a name's noun ends: "cup" in "cup of tea".
static size_t noun_length(const char* name) {
  const char* of = strstr(name, " of ");
  return of != NULL ? (size_t)(of - name) : strlen(name);
}

static bool ends_in(const char* name, size_t length, const char* ending) {
  const size_t size = strlen(ending);
  return length > size && strncmp(name + length - size, ending, size) == 0;
}

static bool needs_no_article(const dio_world* world, dio_entity thing) {
  const char* name = dio_name(world, thing);
  if (flag_of(world, thing, "identity", "proper") ||
      (*after_word(name) != '\0' && word_fits("the|a|an|some", name)))
    return true;
  return isupper((unsigned char)*name) && *text_of(world, thing, "identity", "article") == '\0';
}

// Where the story does not say, a guess: "shears" and "keys", but not "glass", "canvas" or
// "cactus".
bool is_plural_named(const dio_world* world, dio_entity thing) {
  const char* name = dio_name(world, thing);
  const size_t length = noun_length(name);
  if (flag_of(world, thing, "identity", "plural_named")) return true;
  return ends_in(name, length, "s") && strchr("saiu'", name[length - 2]) == NULL &&
         !needs_no_article(world, thing) && *text_of(world, thing, "identity", "article") == '\0' &&
         *text_of(world, thing, "identity", "plural") == '\0';
}

static void say_the(const dio_world* world, dio_entity thing, bool capital) {
  const char* name = thing == dio_player(world) ? "you" : dio_name(world, thing);
  const bool bare = thing == dio_player(world) || needs_no_article(world, thing);
  if (!bare) print(capital ? "The " : "the ");
  if (bare && capital && *name != '\0') print_char((char)toupper((unsigned char)*name++));
  print(name);
}

// Prints one side of `{is|are}`, and gives where that ends.
static const char* say_agreeing(const char* choice, bool plural) {
  const char* bar = strchr(choice, '|');
  const char* end = strchr(bar, '}');
  for (const char* c = (plural ? bar : choice) + 1; c < (plural ? end : bar); ++c) print_char(*c);
  return end;
}

void say(const dio_world* world, const char* text, dio_entity first, dio_entity second) {
  dio_entity thing = first;
  for (; *text != '\0'; ++text) {
    const char mark = *text;
    if (mark == '{') {
      text = say_agreeing(text, thing == dio_player(world) || is_plural_named(world, thing));
      continue;
    }
    if (strchr("@^~", mark) == NULL || (text[1] != '1' && text[1] != '2')) {
      print_char(mark);
      continue;
    }
    thing = *++text == '1' ? first : second;
    if (mark == '~') {
      const bool in = dio_has(world, thing, "container") || dio_has(world, thing, "room");
      print(in ? "in " : "on ");
    }
    say_the(world, thing, mark == '^');
  }
}

static void say_plural(const dio_world* world, dio_entity thing) {
  const char* own = text_of(world, thing, "identity", "plural");
  const char* name = dio_name(world, thing);
  if (*own != '\0' || is_plural_named(world, thing)) {
    print(*own != '\0' ? own : name);
    return;
  }
  const size_t length = noun_length(name);
  const bool drops_y = ends_in(name, length, "y") && strchr("aeiou", name[length - 2]) == NULL;
  const bool hisses = ends_in(name, length, "s") || ends_in(name, length, "x") ||
                      ends_in(name, length, "ch") || ends_in(name, length, "sh");
  for (size_t i = 0; i + drops_y < length; ++i) print_char(name[i]);
  print(drops_y ? "ies" : hisses ? "es" : "s");
  print(name + length);
}

void say_some(const dio_world* world, dio_entity thing, size_t count) {
  const char* name = dio_name(world, thing);
  const char* article = text_of(world, thing, "identity", "article");
  if (count > 1) {
    char number[kLineSize];
    snprintf(number, sizeof number, "%zu ", count);
    print(number);
    say_plural(world, thing);
    return;
  }
  if (*article == '\0') {
    article = is_plural_named(world, thing) ? "some" : strchr("aeiou", *name) != NULL ? "an" : "a";
  }
  if (!needs_no_article(world, thing)) {
    print(article);
    print_char(' ');
  }
  print(name);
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
