// Rules that are data, turns and endings through C.

#include "check.h"

static const char source[] =
    "{\"diorama\": 1, \"player\": \"you\", \"goal\": [{\"entity\": \"gem\", \"in\": \"you\"}],"
    " \"rules\": [{\"id\": \"dawn\", \"at_start\": true, \"say\": \"Morning.\"},"
    "  {\"id\": \"rain\", \"each_turn\": true, \"if\": [{\"chance\": 50}]}],"
    " \"entities\": [{\"name\": \"Hall\", \"traits\": {\"room\": {}}, \"contents\": ["
    "  {\"key\": \"you\", \"traits\": {\"actor\": {}}}, {\"name\": \"rope\"}, {\"name\": \"gem\"},"
    "  {\"name\": \"jar\", \"traits\": {\"container\": {\"transparent\": true}, \"openable\": {}},"
    "   \"contents\": [{\"name\": \"water\"}]}]}, {\"name\": \"ghost\"}]}";

static const char* text_in(const dio_value* map, const char* member) {
  return dio_value_string(dio_value_member(map, member));
}

// Frees the turn, and gives each event as `stage/rule/text `, and then any reason.
static const char* told(dio_value* turn) {
  static char text[256];
  const dio_value* events = dio_value_member(turn, "events");
  size_t length = 0;
  for (size_t i = 0; i < dio_value_count(events); ++i) {
    const dio_value* event = dio_value_at(events, i);
    length +=
        (size_t)snprintf(text + length, sizeof text - length, "%s/%s/%s ", text_in(event, "stage"),
                         text_in(event, "rule"), text_in(event, "text"));
    CHECK(length < sizeof text);
  }
  snprintf(text + length, sizeof text - length, "%s", text_in(turn, "reason"));
  dio_value_free(turn);
  return text;
}

static const char* play(dio_world* world, const char* verb, const char* thing, const char* word) {
  const dio_action action = {verb, dio_player(world), the(world, thing), 0, word};
  dio_value* turn = NULL;
  CHECK_OK(dio_play_turn(world, &action, "", &turn));
  return told(turn);
}

static void plays_to_an_ending(dio_world* world) {
  dio_value* turn = NULL;
  bool met = false;
  CHECK_OK(dio_play_turn(world, NULL, "rain", &turn));
  CHECK_TEXT(told(turn),
             "at_start/dawn/ at_start/dawn/Morning. each_turn/rain/rain each_turn/rain/ ");
  CHECK_OK(dio_checkpoint(world));
  CHECK_TEXT(play(world, "take", "gem", NULL), "");
  CHECK(dio_goal_met(world, &met) == DIO_OK && met);
  CHECK_TEXT(play(world, "take", "rope", NULL), "ended");
  CHECK_OK(dio_undo(world));
  CHECK_OK(dio_end_story(world, false, "bored"));
  CHECK_OK(dio_play_turn(world, NULL, NULL, &turn));
  CHECK_TEXT(text_in(dio_value_member(turn, "ending"), "name"), "bored");
  dio_value_free(turn);
}

static dio_status speak(dio_world* world, const dio_action* action, void* user) {
  dio_value* turn = NULL;
  (void)user;
  CHECK_STATUS(dio_play_turn(world, NULL, NULL, &turn), DIO_BUSY);
  CHECK_STATUS(dio_define_rules(world, "{}"), DIO_BUSY);
  CHECK_OK(dio_begin(world));
  CHECK_OK(dio_say(world, "unsaid", NULL, 0));
  CHECK_OK(dio_rollback(world));
  return dio_say(world, action->word, &action->actor, 1);
}

static void adds_a_hosts_verbs_and_rules(dio_world* world) {
  const char* const topics[] = {"Moon"};
  dio_verb_def verb;
  dio_rule_def rule;
  dio_value* turn = NULL;
  CHECK_OK(dio_verb_def_init(&verb, sizeof verb));
  verb.thing = DIO_NEED_ANYWHERE;
  verb.topic = true;
  verb.words = topics;
  verb.word_count = 1;
  verb.time = DIO_TIMING_NEVER;
  verb.effect = speak;
  CHECK_OK(dio_add_verb(world, "ask", &verb));
  CHECK_OK(dio_rule_def_init(&rule, sizeof rule));
  rule.effect = speak;
  CHECK_OK(dio_add_rule(world, DIO_STAGE_AT_START, &rule));
  rule.name = "tock";
  CHECK_OK(dio_add_rule(world, DIO_STAGE_EACH_TURN, &rule));
  rule.name = "sip";
  rule.verb = "eat";
  rule.at_sight = true;
  CHECK_STATUS(dio_add_rule(world, DIO_STAGE_AFTER, &rule), DIO_INVALID_VALUE);
  CHECK_OK(dio_add_rule(world, DIO_STAGE_INSTEAD, &rule));

  CHECK_OK(dio_begin_story(world, NULL, &turn));
  CHECK_TEXT(told(turn), "at_start/story/ at_start/story/ at_start/dawn/ at_start/dawn/Morning. ");
  CHECK_TEXT(play(world, "ask", "ghost", "the moon?"), "instead/ask/moon ");
  CHECK_TEXT(play(world, "eat", "water", NULL),
             "instead/sip/ instead/sip/ each_turn/tock/ each_turn/tock/ ");
}

static dio_status let_time_pass(dio_world* world, const dio_action* action, void* user) {
  (void)action;
  (void)user;
  return dio_tick(world, NULL);
}

static void ticks_from_a_rule(dio_world* world) {
  const dio_action take = {"take", dio_player(world), the(world, "rope"), 0, NULL};
  dio_rule_def rule;
  dio_verdict verdict;
  CHECK_OK(dio_rule_def_init(&rule, sizeof rule));
  rule.effect = let_time_pass;
  CHECK_OK(dio_add_rule(world, DIO_STAGE_AFTER, &rule));
  CHECK_OK(dio_perform(world, &take, &verdict));
  CHECK(dio_ticks(world) == 1);
  play(world, "drop", "rope", NULL);
  CHECK(dio_ticks(world) == 2);
}

static void defines_and_describes_rules(dio_world* world) {
  dio_value* described = NULL;
  CHECK_STATUS(dio_define_rules(world, "{\"rules\": [{\"id\": \"r\", \"after\": \"tkae\"}]}"),
               DIO_NOT_FOUND);
  CHECK_MESSAGE("did you mean \"take\"?");
  CHECK_OK(dio_define_rules(world, "{\"rules\": [{\"id\": \"dawn\", \"after\": \"take\"}]}"));
  CHECK_TEXT(play(world, "take", "rope", NULL), "after/dawn/ ");
  CHECK_OK(dio_describe_rules(world, &described));
  CHECK(dio_value_count(dio_value_member(described, "rules")) == 2);
  dio_value_free(described);
}

int main(void) {
  const study_test tests[] = {plays_to_an_ending, adds_a_hosts_verbs_and_rules, ticks_from_a_rule,
                              defines_and_describes_rules};
  for (size_t i = 0; i < COUNT_OF(tests); ++i) {
    dio_world* world = open_source(source);
    tests[i](world);
    CHECK_OK(dio_verify(world));
    CHECK_OK(dio_world_free(world));
  }
  return EXIT_SUCCESS;
}
