// A host's rules, for what a source cannot say. Here an echo gives back any words, backwards.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "diorama/diorama.h"

// With "host_rules", the source's own rule may name the host's verb.
static const char kStory[] =
    "{\"diorama\": 1, \"player\": \"you\", \"host_rules\": true,"
    " \"rules\": [{\"id\": \"sesame\", \"after\": \"shout\", \"word\": \"emases\","
    "              \"say\": \"The rock rolls aside.\", \"then\": [{\"end\": \"won\"}]}],"
    " \"entities\": [{\"name\": \"Cave\", \"traits\": {\"room\": {}},"
    "                 \"contents\": [{\"key\": \"you\", \"traits\": {\"actor\": {}}}]}]}";

enum { kLongestShout = 16 };

static void must(dio_status status) {
  if (status == DIO_OK) return;
  fprintf(stderr, "%s\n", dio_error_message());
  exit(EXIT_FAILURE);
}

// A check only reads the world. Rules speak through dio_say and never print, since they also run
// when an action is only listed, or tried on a fork.
static dio_status check_breath(const dio_world* world, const dio_action* action, void* user,
                               dio_verdict* verdict) {
  (void)user;
  if (strlen(action->word) <= kLongestShout) return DIO_OK;
  const dio_status status = dio_say(world, "You run out of breath.", NULL, 0);
  return status != DIO_OK ? status : dio_refuse(world, "too_long", action->actor, 0, verdict);
}

// An effect may write, and cannot refuse. It turns bytes round, so it suits only ASCII.
static dio_status echo(dio_world* world, const dio_action* action, void* user) {
  char backwards[kLongestShout + 1] = "";
  const size_t length = strlen(action->word);
  (void)user;
  for (size_t i = 0; i < length; ++i) backwards[i] = action->word[length - 1 - i];
  return dio_say(world, backwards, NULL, 0);
}

static void add_rules(dio_world* world) {
  dio_verb_def verb;
  must(dio_verb_def_init(&verb, sizeof verb));
  verb.topic = true;
  must(dio_add_verb(world, "shout", &verb));

  dio_rule_def rule;
  must(dio_rule_def_init(&rule, sizeof rule));
  rule.verb = "shout";
  rule.name = "breath";
  rule.check = check_breath;
  must(dio_add_rule(world, DIO_STAGE_BEFORE, &rule));

  rule.name = "echo";
  rule.check = NULL;
  rule.effect = echo;
  must(dio_add_rule(world, DIO_STAGE_AFTER, &rule));
}

static void shout(dio_world* world, const char* words) {
  const dio_action action = {"shout", dio_player(world), 0, 0, words};
  dio_value* turn = NULL;
  must(dio_play_turn(world, &action, NULL, &turn));
  const dio_value* events = dio_value_member(turn, "events");
  for (size_t i = 0; i < dio_value_count(events); ++i) {
    const dio_value* event = dio_value_at(events, i);
    if (strcmp(dio_value_string(dio_value_member(event, "kind")), "say") != 0) continue;
    printf("%s: %s\n", dio_value_string(dio_value_member(event, "rule")),
           dio_value_string(dio_value_member(event, "text")));
  }
  dio_value_free(turn);
}

int main(void) {
  dio_world_def def;
  dio_world* world = NULL;
  must(dio_world_def_init(&def, sizeof def));
  def.source = kStory;
  must(dio_world_open(&def, &world));
  add_rules(world);

  // The explorer's forks inherit the rules.
  dio_value* report = NULL;
  char* walkthrough = NULL;
  must(dio_explore(world, NULL, &report, &walkthrough));
  fputs(walkthrough, stdout);
  dio_free(walkthrough);
  dio_value_free(report);

  shout(world, "is there anybody there");
  shout(world, "hello");
  shout(world, "emases");
  must(dio_world_free(world));
  return EXIT_SUCCESS;
}
