// Playing turns, and telling the player what happened in them.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine.h"

bool is_over(const dio_world* world) {
  return dio_variable(world, "fiction:ending") != NULL || dio_player(world) == 0;
}

// What has come of the player's action so far.
typedef struct outcome {
  /// A rule has taken the verb's place.
  bool replaced;
  /// The player has been told how it went.
  bool answered;
} outcome;

static bool is_about_action(const dio_value* event) {
  const char* stage = text_in(event, "stage");
  return is(stage, "before") || is(stage, "instead") || is(stage, "after");
}

// A report at the instead stage is of an action that a rule has performed in the verb's place.
static void tell_report(game* g, const dio_value* event, outcome* so_far) {
  if (!is_about_action(event) || so_far->answered) return;
  if (so_far->replaced && is(text_in(event, "stage"), "after")) return;
  const dio_entity place = dio_value_entity(dio_value_at(dio_value_member(event, "entities"), 0));
  if (place != 0) g->shown = place;
  print(text_in(event, "text"));
  so_far->answered = true;
}

static void tell_event(game* g, const dio_value* event, outcome* so_far) {
  const char* kind = text_in(event, "kind");
  if (is(text_in(event, "rule"), ENGINE_RULE)) {
    if (is(kind, "say")) tell_report(g, event, so_far);
    return;
  }
  if (is(text_in(event, "stage"), "instead")) so_far->replaced = true;
  if (is(kind, "say")) {
    print_paragraph(text_in(event, "text"));
    if (is_about_action(event)) so_far->answered = true;
  } else if (g->shows_rules && is(kind, "rule")) {
    printf("[%s: %s]\n", text_in(event, "stage"), text_in(event, "rule"));
  } else if (g->shows_rules) {
    printf("[chance: %s]\n", text_in(event, "text"));
  }
}

// For an action of which no rule had anything to say.
static void tell_verdict(const game* g, const dio_action* action, const dio_value* turn) {
  const dio_entity subject = dio_value_entity(dio_value_member(turn, "subject"));
  const char* reason = text_in(turn, "reason");
  dio_way way;
  if (flag_in(turn, "allowed")) {
    if (is_over(g->world) || viewpoint(g->world) != g->shown) return;
    puts(*text_in(turn, "failed") != '\0' ? "That doesn't work." : "Nothing obvious happens.");
  } else if (is(reason, "blocked") && is(action->verb, "go") &&
             dio_way_from(g->world, subject, action->word, &way) == DIO_OK &&
             *way.message != '\0') {
    print_paragraph(way.message);
  } else {
    say_reason(g->world, reason, subject, dio_value_entity(dio_value_member(turn, "other")));
  }
}

// `unanswered` is the player's action, unless the player needs no word of how it went.
static void tell(game* g, const dio_value* turn, const dio_action* unanswered) {
  const dio_value* events = dio_value_member(turn, "events");
  const dio_value* failures = dio_value_member(turn, "failures");
  outcome so_far = {false, unanswered == NULL};
  size_t i = 0;
  for (; i < dio_value_count(events) && is_about_action(dio_value_at(events, i)); ++i) {
    tell_event(g, dio_value_at(events, i), &so_far);
  }
  if (unanswered != NULL && !so_far.answered) tell_verdict(g, unanswered, turn);
  for (; i < dio_value_count(events); ++i) tell_event(g, dio_value_at(events, i), &so_far);
  for (i = 0; i < dio_value_count(failures); ++i) {
    say_fault(text_in(dio_value_at(failures, i), "message"));
  }
}

// What is here, but under or behind something.
static group find_covered(const dio_world* world) {
  group covered = new_group(world);
  size_t total = 0;
  must(dio_entities(world, covered.things, dio_count(world), &total));
  for (size_t i = 0; i < total; ++i) {
    const dio_entity thing = covered.things[i];
    dio_verdict verdict;
    if (dio_has(world, thing, "fiction:tucked") &&
        dio_check_sight(world, dio_player(world), thing, &verdict) == DIO_OK &&
        is(verdict.reason, "concealed")) {
      covered.things[covered.count++] = thing;
    }
  }
  return covered;
}

// A look reports what it finds by itself.
static void tell_uncovered(const dio_world* world, const group* covered) {
  for (size_t i = 0; i < covered->count; ++i) {
    const dio_entity thing = covered->things[i];
    dio_verdict verdict;
    if (dio_check_sight(world, dio_player(world), thing, &verdict) != DIO_OK || !verdict.allowed ||
        flag_of(world, thing, "fiction:tucked", "found")) {
      continue;
    }
    print("That uncovers ");
    say_some(world, thing, 1);
    print(".\n");
  }
}

// Gives whether the action was done, and the story goes on. An error has changed nothing.
static bool play(game* g, const dio_action* action, bool reports) {
  dio_value* turn = NULL;
  const group covered = find_covered(g->world);
  if (dio_play_turn(g->world, action, NULL, &turn) != DIO_OK) {
    say_fault(dio_error_message());
    free(covered.things);
    return false;
  }
  tell(g, turn, reports ? action : NULL);
  if (viewpoint(g->world) == g->shown) tell_uncovered(g->world, &covered);
  free(covered.things);
  const bool done = flag_in(turn, "allowed") && *text_in(turn, "failed") == '\0';
  dio_value_free(turn);
  if (is_over(g->world)) return false;
  if (viewpoint(g->world) != g->shown) {
    putchar('\n');
    do_look(g, "");
  }
  return done;
}

void begin_story(game* g) {
  dio_value* turn = NULL;
  if (dio_begin_story(g->world, NULL, &turn) != DIO_OK) {
    say_fault(dio_error_message());
    return;
  }
  begin_draft();
  tell(g, turn, NULL);
  const char* opening = end_draft();
  if (*opening != '\0') printf("%s\n", opening);
  dio_value_free(turn);
}

// Each action does one thing, and a refusal says what is missing: so the engine can supply it, as a
// turn of its own. Gives whether to go on to the action.
static bool prepare(game* g, const dio_action* action) {
  dio_verdict verdict;
  if (dio_check_action(g->world, action, &verdict) != DIO_OK || verdict.allowed) return true;
  dio_action step = {NULL, action->actor, verdict.subject, 0, NULL};
  const char* note = NULL;
  if (is(verdict.reason, "worn")) {
    step.verb = "take_off";
    note = "(first taking off @1)\n";
  } else if (is(verdict.reason, "not_held") && !is(action->verb, "take_off")) {
    step.verb = "take";
    note = "(first taking @1)\n";
  } else if (is(verdict.reason, "shut") && is(action->verb, "go")) {
    step.verb = "open";
    note = "(first opening @1)\n";
  } else {
    return true;
  }
  if (dio_check_action(g->world, &step, &verdict) != DIO_OK || !verdict.allowed) return true;
  say(g->world, note, step.thing, 0);
  return play(g, &step, false);
}

// A rule may have removed a noun, or made someone else the player.
static bool still_stands(const dio_world* world, const dio_action* action) {
  return !is_over(world) && action->actor == dio_player(world) &&
         (action->thing == 0 || dio_exists(world, action->thing)) &&
         (action->other == 0 || dio_exists(world, action->other));
}

// One command may play several turns, and one "undo" takes them all back.
typedef struct command_start {
  uint64_t hash;
  int64_t score;
} command_start;

static command_start begin_command(dio_world* world) {
  const command_start start = {dio_hash(world), dio_score(world)};
  must(dio_checkpoint(world));
  return start;
}

static void end_command(dio_world* world, command_start start) {
  if (dio_score(world) != start.score)
    printf("[Your score is now %" PRId64 ".]\n", dio_score(world));
  if (dio_hash(world) == start.hash) must(dio_undo(world));
}

void take_turn(game* g, const dio_action* action) {
  const command_start start = begin_command(g->world);
  if (prepare(g, action) && still_stands(g->world, action)) play(g, action, true);
  end_command(g->world, start);
}

void do_wait(game* g, const char* rest) {
  const command_start start = begin_command(g->world);
  (void)rest;
  puts("Time passes.");
  play(g, NULL, false);
  end_command(g->world, start);
}

void take_turns(game* g, dio_action action, const group* each) {
  const command_start start = begin_command(g->world);
  for (size_t i = 0; i < each->count; ++i) {
    action.thing = each->things[i];
    // What is in a box that has just been taken has come with it.
    bool came_along = false;
    for (size_t j = 0; j < i && is(action.verb, "take"); ++j) {
      came_along |= dio_encloses(g->world, each->things[j], action.thing) &&
                    dio_encloses(g->world, action.actor, action.thing);
    }
    if (!still_stands(g->world, &action) || came_along) continue;
    printf("%s: ", dio_name(g->world, action.thing));
    if (prepare(g, &action) && still_stands(g->world, &action)) play(g, &action, true);
  }
  end_command(g->world, start);
}
