// Opening, saving and loading, settings, structs of other sizes, and errors.

#include "check.h"

static dio_world_def fresh_def(void) {
  dio_world_def def;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  return def;
}

static void round_trips(dio_world* world) {
  dio_world_def def = fresh_def();
  dio_world* copy = NULL;
  char* bytes = NULL;
  CHECK_OK(dio_move(world, the(world, "torch-1"), the(world, "Hall")));
  CHECK_OK(dio_save_memory(world, &bytes, &def.source_size));
  def.source = bytes;
  CHECK_OK(dio_world_open(&def, &copy));
  CHECK(dio_hash(copy) == dio_hash(world));

  char* stored = NULL;
  CHECK_OK(dio_save(world, "spiel-ü.json"));
  CHECK_OK(dio_file_read("spiel-ü.json", NULL, &stored, NULL));
  CHECK_TEXT(stored, bytes);
  dio_free(stored);
  dio_free(bytes);

  const dio_entity old = dio_player(copy);
  def = fresh_def();
  def.file = "export.world.json";
  CHECK(dio_export(world, "spiel-ü.json") == DIO_CONFLICT);
  CHECK_OK(dio_export(world, def.file));
  CHECK_OK(dio_load(copy, &def));
  CHECK(dio_hash(copy) == dio_hash(world) && !dio_exists(copy, old));
  CHECK_OK(dio_world_free(copy));

  CHECK_OK(dio_export_memory(world, &bytes, NULL));
  copy = open_source(bytes);
  dio_free(bytes);
  CHECK(dio_hash(copy) == dio_hash(world));
  CHECK_OK(dio_world_free(copy));
}

static void a_bad_file_changes_nothing(dio_world* world) {
  const dio_entity you = dio_player(world);
  dio_world_def def = fresh_def();
  dio_value* report = NULL;
  CHECK_STATUS(dio_load(world, &def), DIO_BAD_REQUEST);
  def.report = &report;
  def.source = "{\"diorama\": 1,\n \"entities\": [}";
  CHECK_STATUS(dio_load(world, &def), DIO_BAD_SAVE);
  CHECK(dio_error_line() == 2 && dio_error_column() > 1 && dio_error_status() == DIO_BAD_SAVE);
  def.file = "missing.json";
  CHECK_STATUS(dio_load(world, &def), DIO_BAD_REQUEST);
  def.source = NULL;
  CHECK_STATUS(dio_load(world, &def), DIO_IO);
  CHECK(report == NULL && dio_exists(world, you) && dio_error_line() == 0);
}

static void legacy_saves_give_a_report(dio_world* world) {
  dio_world_def def = fresh_def();
  dio_value* report = NULL;
  def.file = DIORAMA_SOURCE_DIR "/fixtures/sharpee/g0-tide-mill.json";
  def.report = &report;
  CHECK_OK(dio_load(world, &def));
  CHECK_TEXT(dio_value_string(dio_value_member(report, "format")), "sharpee");
  const dio_value* first = dio_value_at(dio_value_member(report, "new_ids"), 0);
  const dio_entity entity = the(world, dio_value_string(dio_value_member(first, "old")));
  CHECK_TEXT(dio_id(world, entity), dio_value_string(dio_value_member(first, "new")));
  dio_value_free(report);
}

static dio_status read_archive(const char* file, void* user, const void** bytes, size_t* size) {
  if (strcmp(file, "pak:story") != 0) return dio_fail(DIO_IO, "not in the archive");
  *bytes = user;
  *size = strlen(user);
  return DIO_OK;
}

static void the_story_and_the_hosts_files(dio_world* world) {
  dio_story_def story;
  CHECK_OK(dio_story_def_init(&story, sizeof story));
  story.edition = "2";
  story.metadata_json = "{\"slot\": 4}";
  story.declarations_json = "{\"goal\": [{\"variable\": \"unset\", \"equals\": null}]}";
  CHECK_OK(dio_set_story(world, &story));

  char* save = NULL;
  dio_value* info = NULL;
  dio_world_def def = fresh_def();
  CHECK_OK(dio_save_memory(world, &save, NULL));
  def.read_file = read_archive;
  def.read_file_user = save;
  def.file = "pak:other";
  CHECK_STATUS(dio_load(world, &def), DIO_IO);
  CHECK_MESSAGE("not in the archive");
  def.file = "pak:story";
  CHECK_OK(dio_load(world, &def));
  CHECK_OK(dio_file_info(&def, &info));
  dio_free(save);

  CHECK(dio_value_int(dio_value_member(info, "version")) == dio_save_format());
  CHECK(dio_value_equal(dio_value_member(dio_value_member(info, "story"), "metadata"),
                        dio_story_metadata(world)));
  dio_value_free(info);
  CHECK(dio_value_int(dio_value_member(dio_story_metadata(world), "slot")) == 4);
  bool met = false;
  CHECK(dio_goal_met(world, &met) == DIO_OK && met);
  CHECK(dio_value_count(dio_value_member(dio_story_declarations(world), "goal")) == 1);
  CHECK_TEXT(dio_story_id(world), "the-study");
  CHECK_TEXT(dio_story_identity(world), "the-study");
  CHECK_TEXT(dio_story_title(world), "The Study");
  CHECK_TEXT(dio_story_edition(world), "2");
}

static void settings(dio_world* world) {
  dio_world_def def = fresh_def();
  dio_world* small = NULL;
  dio_world* like = NULL;
  dio_entity entity = 0;
  dio_limits limits;
  CHECK_OK(dio_limits_init(&limits, sizeof limits));
  limits.entities = 1;
  limits.board_cells = 2;
  limits.formula_depth = 3;
  def.limits = &limits;
  def.wide_ids = def.core_only = true;
  CHECK_OK(dio_world_open(&def, &small));
  CHECK_OK(dio_create(small, "one", NULL, &entity));
  CHECK_STATUS(dio_attach(small, entity, "room"), DIO_UNKNOWN_TRAIT);
  CHECK_OK(dio_use_pack(small, "fiction"));
  CHECK_OK(dio_attach(small, entity, "room"));
  CHECK_STATUS(dio_create(small, "two", NULL, &entity), DIO_LIMIT);

  CHECK_OK(dio_world_new_like(small, &like));
  CHECK_OK(dio_limits_init(&limits, sizeof limits));
  CHECK_OK(dio_world_limits(like, &limits));
  CHECK(limits.entities == 1 && dio_count(like) == 0 && dio_has_wide_ids(like));
  CHECK(limits.board_cells == 2 && limits.formula_depth == 3);
  CHECK_OK(dio_world_free(small));
  CHECK_OK(dio_world_free(like));

  CHECK(!dio_has_wide_ids(world));
  CHECK_OK(dio_widen_ids(world));
  CHECK_OK(dio_set_user_data(world, "engine", &entity));
  CHECK_OK(dio_fork(world, &like));
  CHECK(dio_has_wide_ids(like) && dio_user_data(like, "engine") == &entity);
  CHECK(dio_user_data(like, "other") == NULL);
  CHECK_OK(dio_world_free(like));
}

static void structs_of_other_sizes(dio_world* world) {
  // As a program that was built when the struct ended at `source` would have it.
  dio_world_def older;
  dio_world* opened = NULL;
  memset(&older, 0x7f, sizeof older);
  CHECK_OK(dio_world_def_init(&older, offsetof(dio_world_def, source_size)));
  CHECK((older.source_size & 0xffU) == 0x7f);
  older.source = "{\"diorama\": 1, \"entities\": [{}]}";
  CHECK_OK(dio_world_open(&older, &opened));
  CHECK(dio_count(opened) == 1);
  CHECK_OK(dio_world_free(opened));

  struct {
    dio_entity_def def;
    size_t added_later;
  } newer;
  dio_entity entity = 0;
  CHECK_OK(dio_entity_def_init((void*)&newer, sizeof newer));
  CHECK_OK(dio_create_from(world, (void*)&newer, &entity));
  newer.added_later = 1;
  CHECK_STATUS(dio_create_from(world, (void*)&newer, &entity), DIO_UNSUPPORTED);
}

static void errors(dio_world* world) {
  enum { kLong = 20000 };
  static char message[kLong + 1];
  for (size_t i = 0; i < kLong; i += 2) memcpy(&message[i], "é", 3);
  CHECK_STATUS(dio_fail(DIO_IO, message), DIO_IO);
  CHECK_MESSAGE("é...");
  CHECK_OK(dio_rename(world, dio_player(world), dio_error_message()));
  CHECK_STATUS(dio_fail(DIO_LIMIT, dio_error_message()), DIO_LIMIT);
  CHECK_OK(dio_verify(world));
  CHECK(*dio_name(world, 0) == '\0' && dio_error_status() == DIO_LIMIT);
  CHECK_TEXT(dio_status_name(DIO_ID_OVERFLOW), "id_overflow");
  CHECK(strncmp(dio_version(), "1.", 2) == 0 && dio_source_format() == 1);
}

static void a_nul_does_not_end_a_message(dio_world* world) {
  dio_world_def def = fresh_def();
  def.source = "{\"diorama\": 1, \"player\": \"x\\u0000y\", \"entities\": []}";
  CHECK_STATUS(dio_load(world, &def), DIO_NOT_FOUND);
  CHECK_MESSAGE("\"x?y\"");
}

int main(void) {
  const study_test tests[] = {round_trips,
                              a_bad_file_changes_nothing,
                              legacy_saves_give_a_report,
                              the_story_and_the_hosts_files,
                              settings,
                              structs_of_other_sizes,
                              errors,
                              a_nul_does_not_end_a_message};
  run_on_study(tests, COUNT_OF(tests));
  return EXIT_SUCCESS;
}
