// A whole game in one file. Run it beside orchard.world.json.

#include <diorama/diorama.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_THINGS = 32, MAX_LINE = 256 };

static dio_status open_story(dio_world** world) {
  dio_world_def def;
  dio_world_def_init(&def, sizeof def);
  def.file = "orchard.world.json";
  return dio_world_open(&def, world);
}

static dio_status look(const dio_world* world) {
  const dio_entity player = dio_player(world);
  dio_entity things[MAX_THINGS];
  size_t total = 0;
  const dio_status status = dio_scope(world, player, things, MAX_THINGS, &total);
  if (status != DIO_OK) return status;

  puts(dio_name(world, dio_room_of(world, player)));
  for (size_t i = 0; i < total && i < MAX_THINGS; ++i) {
    const bool carried = dio_encloses(world, player, things[i]);
    printf("  %s%s\n", dio_name(world, things[i]), carried ? " (carried)" : "");
  }
  return DIO_OK;
}

// Prints what the story's rules said in a turn, and returns whether they said anything.
static bool narrate(const dio_value* turn) {
  const dio_value* events = dio_value_member(turn, "events");
  bool said = false;
  for (size_t i = 0; i < dio_value_count(events); ++i) {
    const dio_value* event = dio_value_at(events, i);
    if (strcmp(dio_value_string(dio_value_member(event, "kind")), "say") != 0) continue;
    puts(dio_value_string(dio_value_member(event, "text")));
    said = true;
  }
  return said;
}

static dio_status begin(dio_world* world) {
  dio_value* turn = NULL;
  const dio_status status = dio_begin_story(world, NULL, &turn);
  if (status != DIO_OK) return status;
  narrate(turn);
  dio_value_free(turn);
  return look(world);
}

// Leaves `thing` alone if the player typed no such word.
static dio_status find_noun(const dio_world* world, const char* word, dio_entity* thing) {
  if (word == NULL) return DIO_OK;
  size_t total = 0;
  const dio_status status =
      dio_resolve_noun(world, dio_player(world), word, NULL, thing, 1, &total);
  if (status != DIO_OK || total == 1) return status;
  return total == 0 ? dio_fail(DIO_NOT_FOUND, "You see no such thing.")
                    : dio_fail(DIO_AMBIGUOUS, "Which one do you mean?");
}

// `words` is "go north", "take key" or "unlock gate with key", padded with NULLs.
static dio_status parse(const dio_world* world, const char* const words[4], dio_action* action) {
  *action = (dio_action){.verb = words[0], .actor = dio_player(world)};
  if (strcmp(words[0], "go") == 0) {
    action->word = words[1];
    return DIO_OK;
  }
  const dio_status status = find_noun(world, words[1], &action->thing);
  return status == DIO_OK ? find_noun(world, words[3], &action->other) : status;
}

static dio_status play(dio_world* world, const dio_action* action) {
  dio_status status = dio_checkpoint(world);
  if (status != DIO_OK) return status;

  dio_value* turn = NULL;
  status = dio_play_turn(world, action, NULL, &turn);
  if (status != DIO_OK) {
    dio_undo(world);  // Drops the checkpoint, since nothing happened.
    return status;
  }

  const bool said = narrate(turn);
  const dio_value* ending = dio_value_member(turn, "ending");
  if (!dio_value_bool(dio_value_member(turn, "allowed"))) {
    if (!said) printf("You can't: %s.\n", dio_value_string(dio_value_member(turn, "reason")));
    status = dio_undo(world);
  } else if (ending != NULL) {
    puts(dio_value_bool(dio_value_member(ending, "won")) ? "You have won!" : "You have lost.");
  } else if (strcmp(action->verb, "go") == 0) {
    status = look(world);
  } else if (!said) {
    puts("Done.");
  }
  dio_value_free(turn);
  return status;
}

static dio_status undo(dio_world* world) {
  const dio_status status = dio_undo(world);
  return status == DIO_OK ? look(world) : status;
}

static dio_status save(const dio_world* world) {
  const dio_status status = dio_save_progress(world, "orchard.save");
  if (status == DIO_OK) puts("Saved.");
  return status;
}

static dio_status restore(dio_world* world) {
  dio_restore_def def;
  dio_restore_def_init(&def, sizeof def);
  def.file = "orchard.save";
  const dio_status status = dio_restore(world, &def);
  return status == DIO_OK ? look(world) : status;
}

static dio_status obey(dio_world* world, const char* const words[4]) {
  if (strcmp(words[0], "look") == 0) return look(world);
  if (strcmp(words[0], "undo") == 0) return undo(world);
  if (strcmp(words[0], "save") == 0) return save(world);
  if (strcmp(words[0], "restore") == 0) return restore(world);
  dio_action action;
  const dio_status status = parse(world, words, &action);
  return status == DIO_OK ? play(world, &action) : status;
}

int main(void) {
  dio_world* world = NULL;
  if (open_story(&world) != DIO_OK || begin(world) != DIO_OK) {
    fprintf(stderr, "%s\n", dio_error_message());
    dio_world_free(world);
    return EXIT_FAILURE;
  }
  for (;;) {
    char line[MAX_LINE];
    printf("\n> ");
    fflush(stdout);
    if (fgets(line, sizeof line, stdin) == NULL) break;

    const char* words[4];
    for (int i = 0; i < 4; ++i) words[i] = strtok(i == 0 ? line : NULL, " \t\r\n");
    if (words[0] == NULL) continue;
    if (strcmp(words[0], "quit") == 0) break;
    if (obey(world, words) != DIO_OK) puts(dio_error_message());
  }
  dio_world_free(world);
  return EXIT_SUCCESS;
}
