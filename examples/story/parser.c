// From a typed line to an action. Nouns are the library's to match; the grammar is ours, with the
// phrases of the story's own verbs.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

typedef struct command {
  const char* pattern;
  void (*run)(game* g, const char* rest);
} command;

// No story can take these over, and they still work once it has ended.
static const command game_commands[] = {
    {"undo", do_undo},
    {"save", do_save},
    {"save $word", do_save},
    {"restore", do_restore},
    {"restore $word", do_restore},
    {"rules", do_rules},
    {"help|?", do_help},
    {"quit|q", do_quit},
};

// The story may have a "wait" of its own.
static void do_z(game* g, const char* rest) {
  (void)rest;
  obey(g, "wait");
}

static const command story_commands[] = {
    {"look|l", do_look}, {"inventory|inv|i", do_inventory}, {"wait", do_wait}, {"z", do_z},
    {"score", do_score}, {"actions", do_actions},
};

static const struct {
  const char* pattern;
  const char* verb;
} grammar[] = {
    {"$word", "go"},
    {"go|walk|drive|ride $word", "go"},
    {"push|roll $thing $word", "go"},
    {"examine|x|inspect|search $thing", "examine"},
    {"look|l at|in|on $thing", "examine"},
    {"look|l under|beneath|underneath $thing", "look_under"},
    {"look|l behind $thing", "look_behind"},
    {"read $thing", "read"},
    {"exit|leave|stand|dismount", "exit"},
    {"get|climb out|off|down|up", "exit"},
    {"enter|board|ride|mount $thing", "enter"},
    {"get|climb|sit|stand|lie in|into|on|onto $thing", "enter"},
    {"take off $thing", "take_off"},
    {"take $thing off", "take_off"},
    {"remove|doff $thing", "take_off"},
    {"pick up $thing", "take"},
    {"pick $thing up", "take"},
    {"take|get $thing", "take"},
    {"wear|don $thing", "wear"},
    {"put on $thing", "wear"},
    {"put $thing on", "wear"},
    {"put|insert|place|drop|hang $thing in|into|inside $other", "put_in"},
    {"put|place|drop|hang $thing on|onto $other", "put_on"},
    {"put down $thing", "drop"},
    {"drop $thing", "drop"},
    {"give|offer $thing to $other", "give"},
    {"open $thing", "open"},
    {"close|shut $thing", "close"},
    {"lock $thing with $other", "lock"},
    {"unlock $thing with $other", "unlock"},
    {"switch|turn on $thing", "switch_on"},
    {"switch|turn $thing on", "switch_on"},
    {"light $thing", "switch_on"},
    {"switch|turn off $thing", "switch_off"},
    {"switch|turn $thing off", "switch_off"},
    {"eat $thing", "eat"},
};

const dio_value* verb_named(const dio_value* verbs, const char* name) {
  for (size_t i = 0; i < dio_value_count(verbs); ++i) {
    if (is(text_in(dio_value_at(verbs, i), "name"), name)) return dio_value_at(verbs, i);
  }
  return NULL;
}

static bool try_commands(game* g, const command* commands, size_t count, const char* line) {
  for (size_t i = 0; i < count; ++i) {
    reading found = {.game = g, .name = ""};
    if (!fits(commands[i].pattern, line, &found)) continue;
    commands[i].run(g, found.word);
    return true;
  }
  return false;
}

static void offer_words(const dio_value* verb) {
  const dio_value* words = dio_value_member(verb, "words");
  const size_t count = dio_value_count(words);
  print("The choices are ");
  for (size_t i = 0; i < count; ++i) {
    print(i == 0 ? "" : i + 1 == count ? " and " : ", ");
    print(dio_value_string(dio_value_at(words, i)));
  }
  print(".\n");
}

static bool find_other(game* g, const reading* found, dio_action* action) {
  if (found->other[0] == '\0') return true;
  action->other = find_noun(g, found->other, is(text_in(found->verb, "other"), "anywhere"), NULL);
  return action->other != 0;
}

static void act_on_group(game* g, const reading* found, dio_action action) {
  group meant = new_group(g->world);
  if (!find_other(g, found, &action) ||
      !find_group(g, found->thing, found->verb, &action, &meant)) {
    free(meant.things);
    return;
  }
  free(g->them.things);
  g->them = meant;
  if (meant.count == 1) g->it = meant.things[0];
  if (meant.count > 0) {
    take_turns(g, action, &meant);
  } else {
    puts(is(action.verb, "take") ? "There is nothing here to take." : "You have nothing for that.");
  }
}

static void act_on(game* g, const reading* found) {
  dio_action action = {found->name, dio_player(g->world), 0, 0, found->word};
  if (found->verb == NULL) {
    say_reason(g->world, "verb_off", 0, 0);
    return;
  }
  if (has_fixed_words(found->verb)) action.word = known_word(found->verb, found->word);
  if (action.word == NULL) {
    offer_words(found->verb);
    return;
  }
  if (found->thing[0] != '\0' && is_group(g, found->thing)) {
    act_on_group(g, found, action);
    return;
  }
  if (found->thing[0] != '\0') {
    action.thing = find_noun(g, found->thing, is(text_in(found->verb, "thing"), "anywhere"),
                             found->other[0] == '\0' ? &action : NULL);
    if (action.thing == 0) return;
  }
  if (!find_other(g, found, &action)) return;
  if (action.thing != 0) g->it = action.thing;
  if (is_plural_named(g->world, action.thing)) g->them.count = 0;
  take_turn(g, &action);
}

typedef enum rigour { kStrict, kLoose, kWithoutTopic } rigour;

static bool try_phrases(game* g, const dio_value* verbs, const char* line, rigour how) {
  for (size_t i = 0; i < dio_value_count(verbs); ++i) {
    const dio_value* verb = dio_value_at(verbs, i);
    const dio_value* phrases = dio_value_member(verb, "phrases");
    for (size_t j = 0; j < dio_value_count(phrases); ++j) {
      reading found = {
          .game = g, .name = text_in(verb, "name"), .verb = verb, .strict = how == kStrict};
      found.topic_optional = how == kWithoutTopic && flag_in(verb, "topic") && *line != '\0';
      if (!fits(dio_value_string(dio_value_at(phrases, j)), line, &found)) continue;
      act_on(g, &found);
      return true;
    }
  }
  return false;
}

// A story's own "examine" or "read" may take other nouns or words than ours.
static bool has_usual_shape(const dio_value* verb) {
  return verb == NULL || flag_in(verb, "built_in") ||
         (!is(text_in(verb, "thing"), "none") && is(text_in(verb, "other"), "none") &&
          !has_fixed_words(verb));
}

static bool try_grammar(game* g, const dio_value* verbs, const char* line, bool strict) {
  for (size_t i = 0; i < COUNT_OF(grammar); ++i) {
    const dio_value* verb = verb_named(verbs, grammar[i].verb);
    reading found = {.game = g, .name = grammar[i].verb, .verb = verb, .strict = strict};
    if (!has_usual_shape(verb) || !fits(grammar[i].pattern, line, &found)) continue;
    act_on(g, &found);
    return true;
  }
  return false;
}

// A reading in which every noun means something is best. Failing that, any will serve to say what
// is wrong. Among equals, the story's comes first.
static bool try_to_play(game* g, const char* line) {
  dio_value* rules = NULL;
  must(dio_describe_rules(g->world, &rules));
  const dio_value* verbs = dio_value_member(rules, "verbs");
  const bool understood =
      try_phrases(g, verbs, line, kStrict) ||
      try_commands(g, story_commands, COUNT_OF(story_commands), line) ||
      try_grammar(g, verbs, line, true) || try_phrases(g, verbs, line, kLoose) ||
      try_grammar(g, verbs, line, false) || try_phrases(g, verbs, line, kWithoutTopic);
  dio_value_free(rules);
  return understood;
}

void obey(game* g, const char* line) {
  if (try_commands(g, game_commands, COUNT_OF(game_commands), line)) return;
  if (is_over(g->world)) {
    puts("The story is over. You can undo, restore or quit.");
    return;
  }
  if (try_to_play(g, line)) return;
  reading found = {.game = g, .name = ""};
  if (fits("lock|unlock $thing", line, &found)) {
    puts("With what? Name the key too, as in \"unlock the door with the key\".");
  } else {
    puts("I don't understand that. Type \"help\" for the commands.");
  }
}
