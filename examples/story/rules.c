// The verbs and rules that the engine adds to every world.

#include "engine.h"

static dio_status check_visible(const dio_world* world, const dio_action* action, void* user,
                                dio_verdict* verdict) {
  (void)user;
  return dio_is_lit(world, action->actor) ? DIO_OK
                                          : dio_refuse(world, "dark", action->thing, 0, verdict);
}

static dio_status check_readable(const dio_world* world, const dio_action* action, void* user,
                                 dio_verdict* verdict) {
  return dio_has(world, action->thing, "readable")
             ? check_visible(world, action, user, verdict)
             : dio_refuse(world, "not_readable", action->thing, 0, verdict);
}

// A story that declares one of these verbs itself has no such check, so it is made again here.
static void report_looking(const dio_world* world, const dio_action* action) {
  const bool reads = is(action->verb, "read");
  if (!dio_is_lit(world, action->actor)) {
    say_reason(world, "dark", action->thing, 0);
  } else if (!reads) {
    describe_thing(world, action->thing);
  } else if (dio_has(world, action->thing, "readable")) {
    print_paragraph(text_of(world, action->thing, "readable", "text"));
  } else {
    say_reason(world, "not_readable", action->thing, 0);
  }
}

// By the end of a turn the world has moved on. So the report is written by the first after rule,
// and takes its place among the turn's events. One that describes the place names its viewpoint.
static dio_status report(dio_world* world, const dio_action* action, void* user) {
  (void)user;
  if (action->actor != dio_player(world)) return DIO_OK;
  const bool travels = is(action->verb, "go");
  const dio_entity place = viewpoint(world);
  begin_draft();
  if (travels) {
    describe_place(world);
  } else if (action->thing != 0 && (is(action->verb, "examine") || is(action->verb, "read"))) {
    report_looking(world, action);
  } else if (is(action->verb, "look_under") || is(action->verb, "look_behind")) {
    describe_covered(world, action->thing, is(action->verb, "look_under"));
  } else {
    say_done(world, action);
    if (is(action->verb, "open")) describe_contents(world, action->thing);
  }
  return dio_say(world, end_draft(), &place, travels && place != 0 ? 1 : 0);
}

static dio_status award_prize(dio_world* world, const dio_action* action, void* user) {
  const dio_entity prize =
      is(action->verb, "go") ? dio_room_of(world, action->actor) : action->thing;
  int64_t points = 0;
  (void)user;
  if (dio_get_int(world, prize, "prize", "points", &points) != DIO_OK) return DIO_OK;
  const char* key = dio_key(world, prize);
  return dio_award(world, *key != '\0' ? key : dio_id(world, prize), points, dio_name(world, prize),
                   NULL);
}

static void add_verb_unless_declared(dio_world* world, const char* name, dio_check_fn check) {
  dio_verb_def verb;
  must(dio_verb_def_init(&verb, sizeof verb));
  verb.rulebook = "engine";
  verb.thing = DIO_NEED_SEEN;
  verb.check = check;
  const dio_status status = dio_add_verb(world, name, &verb);
  if (status != DIO_CONFLICT) must(status);
}

void add_engine_rules(dio_world* world) {
  add_verb_unless_declared(world, "examine", check_visible);
  add_verb_unless_declared(world, "read", check_readable);

  dio_rule_def rule;
  must(dio_rule_def_init(&rule, sizeof rule));
  rule.rulebook = "engine";
  rule.name = ENGINE_RULE;
  rule.effect = report;
  must(dio_add_rule(world, DIO_STAGE_AFTER, &rule));

  dio_trait prize = 0;
  if (dio_resolve_trait(world, "prize", &prize) != DIO_OK) return;
  rule.trait = "prize";
  rule.effect = award_prize;
  rule.verb = "take";
  must(dio_add_rule(world, DIO_STAGE_AFTER, &rule));
  rule.verb = "go";
  rule.role = DIO_ROLE_ROOM;
  must(dio_add_rule(world, DIO_STAGE_AFTER, &rule));
}
