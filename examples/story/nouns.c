// Which thing the player means.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

enum { kMostChoices = 16 };

static dio_noun_def english(void) {
  static const char* const articles[] = {"the", "a", "an", "some", "my"};
  static const char* const plural_endings[] = {"s", "es", "y/ies", "f/ves", "fe/ves"};
  dio_noun_def def;
  must(dio_noun_def_init(&def, sizeof def));
  def.articles = articles;
  def.article_count = COUNT_OF(articles);
  def.plural_endings = plural_endings;
  def.plural_ending_count = COUNT_OF(plural_endings);
  return def;
}

// Any word of a name may be its noun, so only a whole name or a plural beats another match.
static bool is_as_good(dio_fit fit, dio_fit best) { return fit == best || best < DIO_FIT_NAME; }

static void ask_which(const dio_world* world, const dio_entity* choices, size_t count) {
  fputs("Which do you mean, ", stdout);
  for (size_t i = 0; i < count; ++i) {
    size_t namesakes = 0;
    for (size_t j = 0; j < count; ++j) {
      namesakes += strcmp(dio_name(world, choices[i]), dio_name(world, choices[j])) == 0;
    }
    const dio_entity holder = dio_location(world, choices[i]);
    fputs(i == 0 ? "" : i + 1 == count ? " or " : ", ", stdout);
    if (namesakes > 1) printf("(%zu) ", i + 1);
    say(world, "@1", choices[i], 0);
    if (namesakes == 1 || holder == 0) continue;
    say(world, dio_has(world, holder, "actor") ? " held by @1" : " ~1", holder, 0);
  }
  puts("?");
}

static dio_entity choose(game* g, const dio_entity* choices, size_t count) {
  const dio_noun_def def = english();
  dio_noun_match best[2];
  size_t total = 0;
  char answer[kLineSize] = "";
  ask_which(g->world, choices, count);
  if (!read_line(answer)) return 0;

  char* end = NULL;
  const unsigned long number = strtoul(answer, &end, 10);
  if (*end == '\0' && number >= 1 && number <= count) return choices[number - 1];
  const dio_status status =
      dio_match_noun_among(g->world, choices, count, answer, &def, best, COUNT_OF(best), &total);
  if (status != DIO_OK || total == 0) {
    memcpy(g->pending, answer, sizeof answer);
    return 0;
  }
  if (total == 1 || !is_as_good(best[1].fit, best[0].fit)) return best[0].thing;
  puts("That could still be more than one of them.");
  return 0;
}

// "Take key" does not mean the one in hand.
size_t keep_workable(const dio_world* world, dio_action action, dio_entity* things, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    dio_verdict verdict;
    action.thing = things[i];
    if (dio_check_action(world, &action, &verdict) == DIO_OK && verdict.allowed) {
      things[kept++] = things[i];
    }
  }
  return kept > 0 ? kept : count;
}

// The best matches in the whole world, with only the first of identical things.
static size_t match_anywhere(const dio_world* world, const char* phrase, dio_entity* found) {
  const dio_noun_def def = english();
  dio_noun_match matches[kMostChoices];
  size_t count = 0;
  size_t total = 0;
  size_t kept = 0;
  must(dio_entities(world, NULL, 0, &count));
  dio_entity* all = allocate(count, sizeof *all);
  must(dio_entities(world, all, count, &count));
  must(dio_match_noun_among(world, all, count, phrase, &def, matches, kMostChoices, &total));
  free(all);
  for (size_t i = 0; i < total && i < kMostChoices && is_as_good(matches[i].fit, matches[0].fit);
       ++i) {
    if (kept > 0 && dio_are_identical(world, found[kept - 1], matches[i].thing)) continue;
    found[kept++] = matches[i].thing;
  }
  return kept;
}

static bool answers_to(const dio_world* world, dio_entity thing, const char* pronoun) {
  const char* own = text_of(world, thing, "identity", "pronouns/object");
  if (*own == '\0') own = is_plural_named(world, thing) ? "them" : "";
  return *own != '\0' && word_fits(own, pronoun) && *after_word(pronoun) == '\0';
}

// "Her" is the one who was last named, or else anyone in scope who is called so.
static size_t match_pronoun(const game* g, const char* pronoun, dio_entity* found) {
  group seen = new_group(g->world);
  size_t kept = 0;
  if (dio_scope(g->world, dio_player(g->world), seen.things, dio_count(g->world), &seen.count) !=
      DIO_OK)
    seen.count = 0;
  for (size_t i = 0; i < seen.count && kept < kMostChoices; ++i) {
    if (!answers_to(g->world, seen.things[i], pronoun)) continue;
    if (seen.things[i] == g->it) kept = 0;
    found[kept++] = seen.things[i];
    if (seen.things[i] == g->it) break;
  }
  free(seen.things);
  return kept;
}

// What is in scope comes first, even for a verb that can reach further.
static dio_status match(const game* g, const char* phrase, bool anywhere,
                        dio_entity found[kMostChoices], size_t* total) {
  const dio_entity player = dio_player(g->world);
  const dio_noun_def def = english();
  const bool is_me = is(phrase, "me") || is(phrase, "myself");
  if (is_me || (is(phrase, "it") && dio_exists(g->world, g->it))) {
    found[0] = is_me ? player : g->it;
    *total = 1;
    return DIO_OK;
  }
  const dio_status status =
      dio_resolve_noun(g->world, player, phrase, &def, found, kMostChoices, total);
  if (status != DIO_OK) return status;
  if (*total > kMostChoices) *total = kMostChoices;
  if (*total == 0) *total = match_pronoun(g, phrase, found);
  if (*total == 0 && anywhere) *total = match_anywhere(g->world, phrase, found);
  return DIO_OK;
}

bool is_noun(const game* g, const char* phrase, bool anywhere) {
  dio_entity found[kMostChoices];
  size_t total = 0;
  return match(g, phrase, anywhere, found, &total) == DIO_OK && total > 0;
}

bool is_plural(const game* g, const char* phrase) {
  const dio_noun_def def = english();
  dio_noun_match best;
  size_t total = 0;
  return dio_match_noun(g->world, dio_player(g->world), phrase, &def, &best, 1, &total) == DIO_OK &&
         total > 0 && best.fit == DIO_FIT_PLURAL;
}

void find_each(const game* g, const char* phrase, group* found) {
  const dio_noun_def def = english();
  const size_t most = dio_count(g->world);
  dio_noun_match* matches = allocate(most, sizeof *matches);
  size_t total = 0;
  if (dio_match_noun(g->world, dio_player(g->world), phrase, &def, matches, most, &total) != DIO_OK)
    total = 0;
  for (size_t i = 0; i < total && is_as_good(matches[i].fit, matches[0].fit); ++i) {
    found->things[found->count++] = matches[i].thing;
  }
  free(matches);
}

dio_entity find_noun(game* g, const char* phrase, bool anywhere, const dio_action* action) {
  dio_entity found[kMostChoices];
  size_t total = 0;
  if (match(g, phrase, anywhere, found, &total) != DIO_OK) {
    printf("I can't read that: %s.\n", dio_error_message());
    return 0;
  }
  if (total > 1 && action != NULL) total = keep_workable(g->world, *action, found, total);
  if (total == 1) return found[0];
  if (total > 1) return choose(g, found, total);
  puts(anywhere                                     ? "You know of no such thing."
       : dio_is_lit(g->world, dio_player(g->world)) ? "You can't see any such thing."
                                                    : "You can't find any such thing in the dark.");
  return 0;
}
