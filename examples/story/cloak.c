// Cloak of Darkness, to the design that Roger Firth wrote for comparing story systems. The rooms
// and things are in cloak.world.json; these are its special rules.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "story.h"

extern const unsigned char built_in_story[];

enum { kScuffsThatRuin = 2 };

// Handles end with a restore, so the rules find things by key.

static bool is_in(const dio_world* world, const dio_action* action, const char* room) {
  return dio_room_of(world, action->actor) == dio_by_key(world, room);
}

static bool is_verb(const dio_action* action, const char* verb) {
  return strcmp(action->verb, verb) == 0;
}

static int64_t scuffs(const dio_world* world) {
  return dio_value_int(dio_variable(world, "scuffs"));
}

static dio_status keep_cloak(const dio_world* world, const dio_action* action, void* user,
                             dio_verdict* verdict) {
  (void)user;
  if (is_in(world, action, "cloakroom")) return DIO_OK;
  return dio_refuse(world, "keep_cloak", action->thing, 0, verdict);
}

static dio_status follow_cloak(dio_world* world, const dio_action* action, void* user) {
  (void)user;
  const bool carried = dio_encloses(world, action->actor, action->thing);
  const dio_status status = dio_set_bool(world, dio_by_key(world, "bar"), "room", "dark", carried);
  if (status != DIO_OK || dio_location(world, action->thing) != dio_by_key(world, "hook")) {
    return status;
  }
  return dio_award(world, "hung", 1, "hanging up the cloak", NULL);
}

static dio_status when_groping(const dio_world* world, const dio_action* action, void* user,
                               bool* applies) {
  (void)user;
  const bool leaving = is_verb(action, "go") && strcmp(action->word, "north") == 0;
  *applies = !dio_is_lit(world, action->actor) && !leaving;
  return DIO_OK;
}

static dio_status scuff_message(dio_world* world, const dio_action* action, void* user) {
  (void)user;
  const bool walking = is_verb(action, "go");
  const bool ruins = walking || scuffs(world) + 1 >= kScuffsThatRuin;
  const dio_status status =
      dio_set_variable_int(world, "scuffs", ruins ? kScuffsThatRuin : scuffs(world) + 1);
  if (status != DIO_OK) return status;
  return story_say(world, walking ? "You stumble about, and something gritty scatters underfoot."
                                  : "You fumble, and your feet shift. Best keep still in here.");
}

static dio_status read_message(dio_world* world, const dio_action* action, void* user) {
  (void)action;
  (void)user;
  const bool won = scuffs(world) < kScuffsThatRuin;
  dio_status status =
      dio_set_variable_string(world, "ending", won ? "You have won" : "You have lost");
  if (status == DIO_OK && won) status = dio_award(world, "read", 1, "reading the message", NULL);
  if (status != DIO_OK) return status;
  return story_say(world, won ? "Each letter stands sharp in the sawdust. They say:"
                              : "Footprints have churned the sawdust. What is left says:");
}

static dio_rule_def rule_about(const dio_world* world, const char* key, const char* verb) {
  dio_rule_def rule;
  must(dio_rule_def_init(&rule, sizeof rule));
  must(dio_find(world, key, &rule.entity));
  rule.rulebook = "cloak";
  rule.verb = verb;
  return rule;
}

static void add_cloak_rules(dio_world* world) {
  dio_rule_def rule = rule_about(world, "cloak", "drop");
  rule.check = keep_cloak;
  must(dio_add_rule(world, DIO_STAGE_BEFORE, &rule));
  story_explain("keep_cloak", "This is no place to leave a good cloak.");

  rule = rule_about(world, "cloak", NULL);
  rule.effect = follow_cloak;
  must(dio_add_rule(world, DIO_STAGE_AFTER, &rule));

  rule = rule_about(world, "bar", NULL);
  rule.role = DIO_ROLE_ROOM;
  rule.when = when_groping;
  rule.effect = scuff_message;
  must(dio_add_rule(world, DIO_STAGE_INSTEAD, &rule));

  rule = rule_about(world, "message", "read");
  rule.effect = read_message;
  must(dio_add_rule(world, DIO_STAGE_INSTEAD, &rule));
  rule.verb = "examine";
  must(dio_add_rule(world, DIO_STAGE_INSTEAD, &rule));
}

// `diorama explore` cannot know these rules, so the story is explored from here.
static void print_walkthrough(dio_world* world) {
  dio_value* report = NULL;
  char* walkthrough = NULL;
  must(dio_explore(world, NULL, &report, &walkthrough));
  must(dio_replay(world, walkthrough, NULL, NULL));
  fputs(walkthrough, stdout);
  dio_free(walkthrough);
  dio_value_free(report);
  must(dio_world_free(world));
}

int main(int argc, char** argv) {
  dio_world* world = story_open(NULL, (const char*)built_in_story);
  add_cloak_rules(world);
  if (argc > 1 && strcmp(argv[1], "--explore") == 0) {
    print_walkthrough(world);
  } else {
    story_play(world);
  }
  return EXIT_SUCCESS;
}
