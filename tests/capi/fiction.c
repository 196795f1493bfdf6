// The fiction pack through C: perception, the map, nouns, actions, rules and the score.

#include "check.h"

static const char outline[] =
    "Study: room\n"
    "  Ann: actor capacity.weight=10\n"
    "    iron key: physical.weight=1\n"
    "  glass case: container.transparent openable lockable.locked\n"
    "    gem\n"
    "  brass key: physical.weight=2\n"
    "  dial: fixed\n"
    "Cellar: room.dark room.region=House\n"
    "  lamp: light.lit\n"
    "House: region\n"
    "storm: scene\n"
    "hatch: door openable\n"
    "Study <-> down <-> Cellar: hatch\n";

static void perceives(dio_world* world) {
  const dio_entity ann = dio_player(world);
  dio_entity things[8];
  dio_sighting seen[8];
  dio_entity place = 0;
  dio_verdict verdict;
  size_t total = 0;
  CHECK_OK(dio_scope(world, ann, things, COUNT_OF(things), &total));
  CHECK(total == 6 && things[2] == the(world, "gem") && things[5] == the(world, "hatch"));
  CHECK_OK(dio_reachable(world, ann, NULL, 0, &total));
  CHECK(total == 5);
  CHECK_OK(dio_check_sight(world, ann, the(world, "gem"), &verdict));
  CHECK(verdict.allowed);
  CHECK_OK(dio_check_reach(world, ann, the(world, "gem"), &verdict));
  CHECK_TEXT(verdict.reason, "shut");
  CHECK(!verdict.allowed && dio_is_shut(world, verdict.subject));
  CHECK(dio_is_lit(world, the(world, "Cellar")) && dio_gives_light(world, the(world, "lamp")));
  CHECK_OK(dio_survey(world, ann, &place, seen, COUNT_OF(seen), &total));
  CHECK(place == dio_room_of(world, ann) && total == 7);
  CHECK(seen[1].holder == ann && seen[1].depth == 1 && seen[1].placement == DIO_PLACED_CARRIED);
}

static void matches_nouns(dio_world* world) {
  const char* const articles[] = {"the"};
  dio_noun_def def;
  dio_entity keys[4];
  dio_noun_match matches[4];
  size_t total = 0;
  CHECK_OK(dio_noun_def_init(&def, sizeof def));
  def.articles = articles;
  def.article_count = 1;
  CHECK_OK(dio_resolve_noun(world, dio_player(world), "the KEY", &def, keys, 4, &total));
  CHECK(total == 2);
  CHECK_OK(dio_match_noun_among(world, keys, 2, "brass", NULL, matches, 4, &total));
  CHECK(total == 1 && matches[0].thing == keys[1] && matches[0].fit == DIO_FIT_PARTIAL);
  CHECK_OK(dio_match_noun(world, dio_player(world), "the gem", NULL, matches, 4, &total));
  CHECK(total == 0);

  const char* const endings[] = {"s"};
  def.plural_endings = endings;
  def.plural_ending_count = 1;
  CHECK_OK(dio_match_noun(world, dio_player(world), "the keys", &def, matches, 4, &total));
  CHECK(total == 2 && matches[0].fit == DIO_FIT_PLURAL && matches[1].fit == DIO_FIT_PLURAL);
}

static void maps(dio_world* world) {
  const dio_entity study = the(world, "Study");
  const dio_entity cellar = the(world, "Cellar");
  dio_entity rooms[4];
  dio_route_def def;
  dio_way way;
  size_t total = 0;
  CHECK_OK(dio_route_def_init(&def, sizeof def));
  def.doors = DIO_DOORS_OPEN;
  CHECK_OK(dio_route(world, study, cellar, &def, rooms, 4, &total));
  CHECK(total == 0);
  CHECK_OK(dio_connect(world, study, "E", cellar, NULL));
  CHECK_OK(dio_route(world, study, cellar, &def, rooms, 4, &total));
  CHECK(total == 2 && rooms[1] == cellar);
  CHECK_OK(dio_block_exit(world, cellar, "w", "Rubble."));
  CHECK_OK(dio_way_from(world, cellar, dio_opposite_direction("e"), &way));
  CHECK(way.to == study && way.blocked);
  CHECK_TEXT(way.message, "Rubble.");
  CHECK_OK(dio_door_rooms(world, the(world, "hatch"), rooms, 4, &total));
  CHECK(total == 2 && dio_is_in_region(world, the(world, "lamp"), the(world, "House")));
}

static void replays_listed_actions(dio_world* world) {
  dio_actions* actions = NULL;
  CHECK_OK(dio_possible_actions(world, dio_player(world), &actions));
  CHECK(dio_actions_count(actions) == 4 && dio_actions_at(actions, 4) == NULL);
  for (size_t i = 0; i < dio_actions_count(actions); ++i) {
    dio_actions* parsed = NULL;
    dio_verdict verdict;
    char* text = NULL;
    CHECK_OK(dio_format_action(world, dio_actions_at(actions, i), &text));
    CHECK_OK(dio_parse_actions(world, text, &parsed));
    CHECK_OK(dio_checkpoint(world));
    CHECK_OK(dio_perform(world, dio_actions_at(parsed, 0), &verdict));
    CHECK(verdict.allowed);
    CHECK_OK(dio_check_action(world, dio_actions_at(actions, i), &verdict));
    CHECK(!verdict.allowed);
    CHECK_OK(dio_undo(world));
    dio_actions_free(parsed);
    dio_free(text);
  }
  dio_actions_free(actions);
}

static void refuses_bad_actions(dio_world* world) {
  dio_action action = {"tak", dio_player(world), 0, 0, NULL};
  dio_verdict verdict;
  CHECK_STATUS(dio_perform(world, &action, &verdict), DIO_NOT_FOUND);
  CHECK_MESSAGE("did you mean \"take\"");
  action.verb = "take";
  CHECK_STATUS(dio_perform(world, &action, &verdict), DIO_BAD_REQUEST);
  action.thing = UINT64_MAX;
  CHECK_STATUS(dio_perform(world, &action, &verdict), DIO_NOT_FOUND);
}

static dio_status check_dial(const dio_world* world, const dio_action* action, void* user,
                             dio_verdict* verdict) {
  // A check may not write, even through a pointer that it was given some other way.
  CHECK_STATUS(dio_set_variable_int(user, "cheat", 1), DIO_BUSY);
  if (strcmp(action->word, "high") != 0) return DIO_OK;
  return dio_refuse(world, "a_code_that_is_31_bytes_long_xx", action->thing, 0, verdict);
}

static dio_status turn_dial(dio_world* world, const dio_action* action, void* user) {
  (void)user;
  return dio_set_variable_string(world, "dial", action->word);
}

static dio_status break_down(dio_world* world, const dio_action* action, void* user) {
  (void)world;
  (void)user;
  return dio_fail(DIO_IO, action->verb);
}

static void adds_verbs_and_rules(dio_world* world) {
  const char* const words[] = {"low", "high"};
  dio_verb_def verb;
  dio_rule_def rule;
  CHECK_OK(dio_verb_def_init(&verb, sizeof verb));
  verb.thing = DIO_NEED_REACHED;
  verb.words = words;
  verb.word_count = COUNT_OF(words);
  verb.check = check_dial;
  verb.effect = turn_dial;
  verb.user = world;
  CHECK_OK(dio_add_verb(world, "turn", &verb));
  CHECK_OK(dio_rule_def_init(&rule, sizeof rule));
  rule.rulebook = "faulty";
  rule.effect = break_down;
  CHECK_OK(dio_add_rule(world, DIO_STAGE_AFTER, &rule));

  CHECK_OK(
      dio_test_expect_refusal(world, "turn(Ann, dial) high", "a_code_that_is_31_bytes_long_xx"));
  CHECK_STATUS(dio_test_expect_done(world, "turn(Ann, dial) low"), DIO_IO);
  CHECK(dio_variable(world, "dial") == NULL);
  dio_value* names = NULL;
  CHECK_OK(dio_rulebooks(world, &names));
  CHECK(dio_value_count(names) == 2);
  CHECK_TEXT(dio_value_string(dio_value_at(names, 1)), "faulty");
  dio_value_free(names);
  CHECK_OK(dio_remove_rules(world, "faulty"));
  CHECK_OK(dio_test_expect_done(world, "turn(Ann, dial) low"));
  CHECK_TEXT(dio_value_string(dio_variable(world, "dial")), "low");
}

// Lists more changes than it is first given room for.
static dio_status show_cellar(const dio_world* world, dio_entity actor, void* user,
                              dio_scope_change* changes, size_t capacity, size_t* total) {
  (void)actor;
  (void)user;
  *total = 20;
  for (size_t i = 0; i < *total && i < capacity; ++i) {
    changes[i].thing = the(world, i == 19 ? "Cellar" : "dial");
    changes[i].effect = i == 19 ? DIO_SCOPE_SEEN : DIO_SCOPE_HIDDEN;
  }
  return DIO_OK;
}

static dio_status quadruple(const dio_world* world, dio_entity thing, void* user, double* weight) {
  (void)user;
  if (dio_exists(world, thing)) *weight *= 4;
  return DIO_OK;
}

static dio_status iron_fits(const dio_world* world, dio_entity key, dio_entity lock, void* user,
                            bool* fits) {
  (void)user;
  *fits = key == the(world, "iron key") && lock == the(world, "glass case");
  return DIO_OK;
}

static void adjusts_scope_weight_and_keys(dio_world* world) {
  double weight = 0;
  CHECK_OK(dio_add_scope_rule(world, NULL, show_cellar, NULL));
  CHECK_OK(dio_add_weight_rule(world, NULL, quadruple, NULL));
  CHECK_OK(dio_add_key_rule(world, NULL, iron_fits, NULL));
  CHECK_OK(dio_test_expect_perceived(world, "Ann", "lamp", DIO_TEST_OUT_OF_REACH));
  CHECK_OK(dio_test_expect_perceived(world, "Ann", "dial", DIO_TEST_UNSEEN));
  CHECK_OK(dio_carried_weight(world, dio_player(world), &weight));
  CHECK(weight == 4);
  CHECK_OK(dio_test_expect_refusal(world, "take(Ann, brass key)", "too_heavy"));
  CHECK_OK(dio_test_expect_done(world, "unlock(Ann, glass case, iron key)"));
  CHECK_OK(dio_test_expect_field(world, "glass case", "lockable", "locked", "false"));
}

static void keeps_score_and_scenes(dio_world* world) {
  bool changed = false;
  CHECK_OK(dio_award(world, "gem", 5, "The gem", NULL));
  CHECK_OK(dio_award(world, "gem", 7, NULL, &changed));
  CHECK(!changed && dio_score(world) == 5 && dio_value_count(dio_ledger(world)) == 1);
  CHECK_OK(dio_revoke_award(world, "gem", &changed));
  CHECK(changed && !dio_is_awarded(world, "gem"));
  CHECK_OK(dio_begin_scene(world, the(world, "storm"), NULL));
  CHECK(dio_is_happening(world, the(world, "storm")));
  CHECK_OK(dio_end_scene(world, the(world, "storm"), &changed));
  CHECK(changed && !dio_is_happening(world, the(world, "storm")));
}

int main(void) {
  const study_test tests[] = {perceives,
                              matches_nouns,
                              maps,
                              replays_listed_actions,
                              refuses_bad_actions,
                              adds_verbs_and_rules,
                              adjusts_scope_weight_and_keys,
                              keeps_score_and_scenes};
  for (size_t i = 0; i < COUNT_OF(tests); ++i) {
    dio_world* world = NULL;
    CHECK_OK(dio_test_build(outline, &world));
    tests[i](world);
    CHECK_OK(dio_verify(world));
    CHECK_OK(dio_world_free(world));
  }
  return EXIT_SUCCESS;
}
