// Commands about the game, which take no turn in it.

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine.h"

static const char* save_file(const char* given) { return *given != '\0' ? given : "story.save"; }

void do_save(game* g, const char* rest) {
  if (dio_save_progress(g->world, save_file(rest)) == DIO_OK) {
    printf("Saved to %s.\n", save_file(rest));
  } else {
    printf("Not saved: %s\n", dio_error_message());
  }
}

// The story may have had a new edition since, in which not all that was saved still fits.
void do_restore(game* g, const char* rest) {
  dio_restore_def def;
  dio_value* report = NULL;
  must(dio_restore_def_init(&def, sizeof def));
  def.file = save_file(rest);
  def.report = &report;
  if (dio_restore(g->world, &def) != DIO_OK) {
    printf("Not restored: %s\n", dio_error_message());
    return;
  }
  const dio_value* notes = dio_value_member(report, "notes");
  for (size_t i = 0; i < dio_value_count(notes); ++i) {
    printf("[%s]\n", dio_value_string(dio_value_member(dio_value_at(notes, i), "message")));
  }
  dio_value_free(report);
  g->it = 0;
  puts("Restored.\n");
  do_look(g, "");
}

// The hash of the world as it would be if no time had passed and no dice had been thrown.
static uint64_t timeless_hash(dio_world* world) {
  must(dio_begin(world));
  must(dio_set_variable_value(world, "clock:ticks", NULL));
  must(dio_seed_random(world, 0));
  const uint64_t hash = dio_hash(world);
  must(dio_rollback(world));
  return hash;
}

// A turn in which only time passed should not cost an "undo".
void do_undo(game* g, const char* rest) {
  if (dio_undo_depth(g->world) == 0) {
    puts("There is nothing to undo.");
    return;
  }
  const uint64_t now = timeless_hash(g->world);
  while (dio_undo_depth(g->world) > 0 && timeless_hash(g->world) == now) must(dio_undo(g->world));
  puts("Undone.\n");
  do_look(g, rest);
}

void do_score(game* g, const char* rest) {
  const dio_value* ledger = dio_ledger(g->world);
  (void)rest;
  printf("You have scored %" PRId64, dio_score(g->world));
  if (dio_max_score(g->world) > 0) printf(" out of %" PRId64, dio_max_score(g->world));
  puts(dio_value_count(ledger) > 0 ? ":" : ".");
  for (size_t i = 0; i < dio_value_count(ledger); ++i) {
    const dio_value* award = dio_value_at(ledger, i);
    printf("  %3" PRId64 "  %s\n", dio_value_int(dio_value_member(award, "points")),
           dio_value_string(dio_value_member(award, "description")));
  }
}

void do_actions(game* g, const char* rest) {
  dio_actions* actions = NULL;
  (void)rest;
  if (dio_possible_actions(g->world, dio_player(g->world), &actions) != DIO_OK) {
    say_fault(dio_error_message());
    return;
  }
  for (size_t i = 0; i < dio_actions_count(actions); ++i) {
    const dio_action* action = dio_actions_at(actions, i);
    printf("  %s", action->verb);
    if (action->thing != 0) printf(" %s", dio_name(g->world, action->thing));
    if (action->other != 0) printf(", %s", dio_name(g->world, action->other));
    printf("%s%s\n", *action->word != '\0' ? " " : "", action->word);
  }
  dio_actions_free(actions);
}

void do_rules(game* g, const char* rest) {
  (void)rest;
  g->shows_rules = !g->shows_rules;
  puts(g->shows_rules ? "Rules will be named as they fire." : "Rules will no longer be named.");
}

// Each is shown if the story has its verb, or if it needs none.
static const struct {
  const char* heading;
  const char* verb;
  const char* sample;
} samples[] = {
    {"Move:", "go", "north, n, up, in ..."},
    {"", "enter", "enter CART"},
    {"", "exit", "exit"},
    {"", "go", "push BARREL east"},
    {"", NULL, "wait"},
    {"Look:", NULL, "look"},
    {"", "examine", "examine LAMP"},
    {"", "look_under", "look under BED"},
    {"", "read", "read NOTE"},
    {"", NULL, "inventory"},
    {"Handle:", "take", "take LAMP; take all"},
    {"", "drop", "drop all but LAMP"},
    {"", "put_in", "put KEY in BOX"},
    {"", "put_on", "put KEY on TABLE"},
    {"", "give", "give KEY to ANN"},
    {"Use:", "open", "open"},
    {"", "close", "close"},
    {"", "eat", "eat"},
    {"", "wear", "wear"},
    {"", "take_off", "take off"},
    {"", "switch_on", "switch on"},
    {"", "switch_off", "switch off"},
    {"", "unlock", "unlock DOOR with KEY"},
    {"Game:", NULL, "undo; save [FILE]; restore [FILE]; score; quit"},
    {"Debug:", NULL, "actions (all that would work); rules (name those that fire)"},
};

static void list_usual_commands(const dio_value* verbs) {
  const char* heading = "";
  size_t said = 0;
  for (size_t i = 0; i < COUNT_OF(samples); ++i) {
    if (*samples[i].heading != '\0') heading = samples[i].heading;
    if (samples[i].verb != NULL && verb_named(verbs, samples[i].verb) == NULL) continue;
    if (said++ > 0) print(*heading != '\0' ? "\n" : "; ");
    if (*heading != '\0') printf("%-9s", heading);
    print(samples[i].sample);
    heading = "";
  }
  print("\n");
}

static void say_phrase(const char* phrase, const dio_value* verb) {
  const dio_value* words = dio_value_member(verb, "words");
  const bool is_fixed = !flag_in(verb, "topic") && !flag_in(verb, "built_in");
  while (*phrase != '\0') {
    const size_t length = *phrase == ' ' ? 1 : strcspn(phrase, " ");
    if (*phrase != '$') {
      printf("%.*s", (int)length, phrase);
    } else if (strncmp(phrase, "$word", length) != 0) {
      print("THING");
    } else if (!is_fixed) {
      print(flag_in(verb, "topic") ? "TOPIC" : "DIRECTION");
    } else {
      for (size_t i = 0; i < dio_value_count(words); ++i) {
        printf("%s%s", i > 0 ? "/" : "", dio_value_string(dio_value_at(words, i)));
      }
    }
    phrase += length;
  }
}

static void list_story_verbs(const dio_value* verbs) {
  const char* heading = "Also:";
  for (size_t i = 0; i < dio_value_count(verbs); ++i) {
    const dio_value* verb = dio_value_at(verbs, i);
    const dio_value* phrases = dio_value_member(verb, "phrases");
    const char* first = dio_value_string(dio_value_at(phrases, 0));
    const bool is_listed = is(first, "examine $thing") || is(first, "read $thing");
    if (dio_value_count(phrases) == (is_listed ? 1U : 0U)) continue;
    printf("%-9s", heading);
    for (size_t j = 0; j < dio_value_count(phrases); ++j) {
      if (j > 0) print("; ");
      say_phrase(dio_value_string(dio_value_at(phrases, j)), verb);
    }
    print("\n");
    heading = "";
  }
}

void do_help(game* g, const char* rest) {
  dio_value* rules = NULL;
  (void)rest;
  must(dio_describe_rules(g->world, &rules));
  list_usual_commands(dio_value_member(rules, "verbs"));
  list_story_verbs(dio_value_member(rules, "verbs"));
  dio_value_free(rules);
}

void do_quit(game* g, const char* rest) {
  (void)rest;
  g->quit = true;
}
