// Fitting a typed line to a pattern.

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "engine.h"

const char* after_word(const char* text) {
  text += strcspn(text, " ");
  return text + strspn(text, " ");
}

static bool begin_alike(const char* a, const char* b, size_t length) {
  for (size_t i = 0; i < length; ++i) {
    if (tolower((unsigned char)a[i]) != tolower((unsigned char)b[i])) return false;
  }
  return true;
}

bool word_fits(const char* choices, const char* text) {
  const size_t length = strcspn(text, " ");
  for (;; ++choices) {
    const size_t choice = strcspn(choices, "| ");
    if (choice == length && begin_alike(choices, text, length)) return true;
    const bool is_stem = choice > 1 && choices[choice - 1] == '*';
    if (is_stem && length >= choice - 1 && begin_alike(choices, text, choice - 1)) return true;
    choices += choice;
    if (*choices != '|') return false;
  }
}

bool has_fixed_words(const dio_value* verb) {
  return !flag_in(verb, "built_in") && !flag_in(verb, "topic") &&
         dio_value_count(dio_value_member(verb, "words")) > 0;
}

const char* known_word(const dio_value* verb, const char* typed) {
  const dio_value* words = dio_value_member(verb, "words");
  for (size_t i = 0; i < dio_value_count(words); ++i) {
    const char* word = dio_value_string(dio_value_at(words, i));
    if (strlen(word) == strlen(typed) && begin_alike(word, typed, strlen(word))) return word;
  }
  return NULL;
}

// The words of "go" are the directions that rules name.
static bool is_direction(const dio_world* world, const dio_value* go, const char* word) {
  dio_way way;
  if (*dio_opposite_direction(word) != '\0' || known_word(go, word) != NULL) return true;
  return dio_way_from(world, dio_room_of(world, dio_player(world)), word, &way) == DIO_OK &&
         (way.to != 0 || way.blocked);
}

static char* slot_for(const char* pattern, reading* found) {
  if (word_fits("$thing", pattern)) return found->thing;
  if (word_fits("$other", pattern)) return found->other;
  return word_fits("$word", pattern) ? found->word : NULL;
}

static bool makes_sense(const reading* found, const char* slot) {
  if (slot != found->word) {
    const char* need = text_in(found->verb, slot == found->thing ? "thing" : "other");
    return !found->strict || is_noun(found->game, slot, is(need, "anywhere")) ||
           (slot == found->thing && names_a_group(found->game, slot, found->verb));
  }
  if (is(found->name, "go")) return is_direction(found->game->world, found->verb, slot);
  return !found->strict || !has_fixed_words(found->verb) || known_word(found->verb, slot) != NULL;
}

static bool lacks_only_topic(const char* unmatched, const reading* found) {
  return found->topic_optional && strstr(unmatched, "$word") != NULL &&
         strstr(unmatched, "$thing") == NULL && strstr(unmatched, "$other") == NULL;
}

bool fits(const char* pattern, const char* line, reading* found) {
  char* slot = NULL;
  pattern += strspn(pattern, " ");
  while ((slot = slot_for(pattern, found)) == NULL) {
    if (*line == '\0') return *pattern == '\0' || lacks_only_topic(pattern, found);
    if (*pattern == '\0') return false;
    if (!word_fits(pattern, line)) return false;
    pattern = after_word(pattern);
    line = after_word(line);
  }
  if (*line == '\0') return lacks_only_topic(pattern, found);
  for (const char* rest = line; *rest != '\0';) {
    rest = after_word(rest);
    if (!fits(after_word(pattern), rest, found)) continue;
    snprintf(slot, kLineSize, "%.*s", (int)(rest - line) - (*rest != '\0'), line);
    if (makes_sense(found, slot)) return true;
  }
  return false;
}
