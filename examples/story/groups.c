// Several things at once: "coins", "two coins", "all but the lamp", "the key and the lamp".

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

// What follows the first word, if that is one of `choices`; or NULL.
static const char* after(const char* choices, const char* text) {
  return word_fits(choices, text) ? after_word(text) : NULL;
}

// 0 if the text does not begin with a number.
static size_t leading_number(const char* text) {
  static const char* const numbers[] = {"one", "two",   "three", "four", "five",
                                        "six", "seven", "eight", "nine", "ten"};
  for (size_t i = 0; i < COUNT_OF(numbers); ++i) {
    if (word_fits(numbers[i], text)) return i + 1;
  }
  char* end = NULL;
  const unsigned long number = strtoul(text, &end, 10);
  return *end == ' ' && *text != '-' ? number : 0;
}

// What "all", "both" or a number counts, without an "of"; or NULL.
static const char* counted_noun(const char* item) {
  const char* noun = leading_number(item) > 0 ? after_word(item) : after("all|both|every", item);
  if (noun == NULL || *noun == '\0') return NULL;
  return word_fits("of", noun) ? after_word(noun) : noun;
}

static bool is_all(const char* item) {
  return word_fits("all|everything", item) && *after_word(item) == '\0';
}

static bool is_them(const game* g, const char* item) {
  return g->them.count > 0 && word_fits("them", item) && *after_word(item) == '\0';
}

static bool is_item(const game* g, const char* item) {
  const char* noun = counted_noun(item);
  return is_all(item) || is_them(g, item) || is_noun(g, item, false) ||
         (noun != NULL && is_noun(g, noun, false));
}

static bool is_break(const char* text) {
  return *text == '\0' || *text == ',' || (*text == ' ' && word_fits("and|but|except", text + 1));
}

// Reads the longest item that means something, so that "salt and pepper" can be one thing. Gives
// what follows it, and sets `excepting` if that is to be left out.
static const char* next_item(const game* g, const char* list, char item[kLineSize],
                             bool* excepting) {
  size_t length = 0;
  for (size_t end = 1; end <= strlen(list); ++end) {
    if (!is_break(list + end)) continue;
    snprintf(item, kLineSize, "%.*s", (int)end, list);
    if (length == 0 || is_item(g, item)) length = end;
    while (list[end] == ',' && list[end + 1] == ' ') ++end;
  }
  snprintf(item, kLineSize, "%.*s", (int)length, list);
  list += length + strspn(list + length, ", ");
  if (word_fits("but|except", list)) {
    *excepting = true;
    list = after_word(list);
    return word_fits("for", list) ? after_word(list) : list;
  }
  return word_fits("and", list) ? after_word(list) : list;
}

bool is_group(const game* g, const char* phrase) {
  char item[kLineSize];
  bool excepting = false;
  if (is_them(g, phrase)) return true;
  if (is_noun(g, phrase, false)) return is_plural(g, phrase);
  return *next_item(g, phrase, item, &excepting) != '\0' || is_item(g, item);
}

// "All" is clear only for taking, and for what is in hand.
static bool takes_all(const dio_value* verb) {
  return is(text_in(verb, "name"), "take") || is(text_in(verb, "thing"), "held");
}

bool names_a_group(const game* g, const char* phrase, const dio_value* verb) {
  char item[kLineSize];
  bool excepting = false;
  while (*phrase != '\0') {
    phrase = next_item(g, phrase, item, &excepting);
    if (!is_item(g, item) || (is_all(item) && !takes_all(verb))) return false;
  }
  return true;
}

// An instead rule can make "take" possible for anything at all.
static bool looks_portable(const dio_world* world, dio_entity thing) {
  static const char* const rooted[] = {"actor", "backdrop", "door",   "fixed",
                                       "part",  "room",     "scenery"};
  for (size_t i = 0; i < COUNT_OF(rooted); ++i) {
    if (dio_has(world, thing, rooted[i])) return false;
  }
  return true;
}

static void find_all(const dio_world* world, dio_action action, group* found) {
  const bool takes = is(action.verb, "take");
  size_t seen = 0;
  must(dio_scope(world, action.actor, found->things, dio_count(world), &seen));
  for (size_t i = 0; i < seen; ++i) {
    dio_verdict verdict;
    action.thing = found->things[i];
    if (takes &&
        (dio_encloses(world, action.actor, action.thing) || !looks_portable(world, action.thing))) {
      continue;
    }
    if (dio_check_action(world, &action, &verdict) != DIO_OK || verdict.allowed)
      found->things[found->count++] = action.thing;
  }
}

// Keeps `wanted` of them, unless that would be a guess.
static bool keep_some(const dio_world* world, group* found, size_t wanted) {
  if (wanted > found->count) {
    printf("There %s only %zu of those.\n", found->count == 1 ? "is" : "are", found->count);
    return false;
  }
  for (size_t i = 1; i < found->count && wanted < found->count; ++i) {
    if (dio_are_identical(world, found->things[0], found->things[i])) continue;
    puts("Those are not all alike. Say which you mean.");
    return false;
  }
  found->count = wanted;
  return true;
}

static bool find_item(game* g, const char* item, const dio_action* action, bool excepting,
                      group* found) {
  const bool is_name = is_noun(g, item, false);
  const char* counted = is_name ? NULL : counted_noun(item);
  found->count = 0;
  if (is_them(g, item)) {
    for (size_t i = 0; i < g->them.count; ++i) {
      if (dio_exists(g->world, g->them.things[i]))
        found->things[found->count++] = g->them.things[i];
    }
    return true;
  }
  if (is_all(item) && !is_name) {
    find_all(g->world, *action, found);
    return true;
  }
  if (counted != NULL || excepting || is_plural(g, item))
    find_each(g, counted != NULL ? counted : item, found);
  if (found->count == 0) {
    found->things[0] = find_noun(g, item, false, action);
    found->count = 1;
    return found->things[0] != 0;
  }
  const size_t wanted = counted != NULL ? leading_number(item) : 0;
  if (!excepting || wanted > 0)
    found->count = keep_workable(g->world, *action, found->things, found->count);
  return wanted == 0 || keep_some(g->world, found, wanted);
}

group new_group(const dio_world* world) {
  const group empty = {allocate(dio_count(world), sizeof(dio_entity)), 0};
  return empty;
}

static void leave_out(group* from, dio_entity thing) {
  size_t kept = 0;
  for (size_t i = 0; i < from->count; ++i) {
    if (from->things[i] != thing) from->things[kept++] = from->things[i];
  }
  from->count = kept;
}

bool find_group(game* g, const char* phrase, const dio_value* verb, const dio_action* action,
                group* meant) {
  group found = new_group(g->world);
  bool excepting = false;
  bool understood = true;
  while (*phrase != '\0' && understood) {
    char item[kLineSize];
    const bool is_exception = excepting;
    phrase = next_item(g, phrase, item, &excepting);
    if (is_all(item) && !takes_all(verb)) {
      puts("Name the things that you mean.");
      understood = false;
    } else {
      understood = find_item(g, item, action, is_exception, &found);
    }
    for (size_t i = 0; understood && i < found.count; ++i) {
      leave_out(meant, found.things[i]);
      if (!is_exception) meant->things[meant->count++] = found.things[i];
    }
  }
  free(found.things);
  return understood;
}
