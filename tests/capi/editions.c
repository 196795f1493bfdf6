// Progress saves, restores, and their reports.

#include "check.h"

#define EDITION(lamp)                                                                          \
  "{\"diorama\": 1, \"story\": \"s\", \"entities\": [{\"name\": \"Hall\"}, {\"name\": \"" lamp \
  "\"}]}"

static char* saved_game(void) {
  dio_world* world = open_source(EDITION("lamp"));
  char* bytes = NULL;
  CHECK_OK(dio_test_move(world, "lamp", "Hall"));
  CHECK_OK(dio_save_progress(world, "game.json"));
  CHECK_OK(dio_save_progress_memory(world, &bytes, NULL));
  CHECK_OK(dio_world_free(world));
  return bytes;
}

static void from_a_file(void) {
  dio_world* world = open_source(EDITION("lamp"));
  const dio_entity lamp = the(world, "lamp");
  dio_restore_def def;
  CHECK_OK(dio_restore_def_init(&def, sizeof def));
  CHECK_STATUS(dio_restore(world, &def), DIO_BAD_REQUEST);
  def.file = "game.json";
  def.strict = true;
  CHECK_OK(dio_restore(world, &def));
  CHECK(dio_location(world, lamp) == the(world, "Hall") && dio_undo_depth(world) == 1);
  CHECK_OK(dio_world_free(world));
}

static dio_status carry_over(dio_world* world, const dio_value* report, void* status) {
  CHECK(dio_value_count(dio_value_member(report, "notes")) == 1);
  CHECK_STATUS(dio_undo(world), DIO_BUSY);
  CHECK_OK(dio_test_move(world, "torch", "Hall"));
  return *(dio_status*)status;
}

static void onto_another_edition(const char* bytes) {
  dio_world* world = open_source(EDITION("torch"));
  const uint64_t opened = dio_hash(world);
  dio_value* report = NULL;
  dio_status outcome = DIO_IO;
  dio_restore_def def;
  CHECK_OK(dio_restore_def_init(&def, sizeof def));
  def.source = bytes;
  def.report = &report;
  def.migrate = carry_over;
  def.migrate_user = &outcome;
  def.strict = true;
  CHECK_STATUS(dio_restore(world, &def), DIO_CONFLICT);
  CHECK_MESSAGE("lamp is not in this edition");
  def.strict = false;
  CHECK_STATUS(dio_restore(world, &def), DIO_IO);
  CHECK(report == NULL && dio_hash(world) == opened && dio_undo_depth(world) == 0);

  outcome = DIO_OK;
  CHECK_OK(dio_restore(world, &def));
  CHECK_OK(dio_test_expect_location(world, "torch", "Hall"));
  CHECK(dio_value_count(dio_value_member(report, "notes")) == 1);
  dio_value_free(report);
  CHECK_OK(dio_world_free(world));
}

static dio_world* built_by_calls(const char* room) {
  dio_world* world = open_source("{\"diorama\": 1, \"entities\": []}");
  dio_entity made = 0;
  CHECK_OK(dio_create(world, "lamp", "item", &made));
  CHECK_OK(dio_create(world, room, "room", &made));
  CHECK_OK(dio_mark_opened(world));
  return world;
}

static void onto_a_story_built_by_calls(void) {
  dio_world* played = built_by_calls("Hall");
  dio_world* later = built_by_calls("Attic");
  char* bytes = NULL;
  dio_restore_def def;
  CHECK_OK(dio_attach(played, the(played, "lamp"), "light"));
  CHECK_OK(dio_save_progress_memory(played, &bytes, NULL));
  CHECK_OK(dio_restore_def_init(&def, sizeof def));
  def.source = bytes;
  CHECK_OK(dio_restore(later, &def));
  CHECK(dio_has(later, the(later, "lamp"), "light") && the(later, "Attic") != 0);
  dio_free(bytes);
  CHECK_OK(dio_world_free(played));
  CHECK_OK(dio_world_free(later));
}

int main(void) {
  char* bytes = saved_game();
  CHECK(dio_progress_format() == 2);
  from_a_file();
  onto_a_story_built_by_calls();
  onto_another_edition(bytes);
  dio_free(bytes);
  return EXIT_SUCCESS;
}
