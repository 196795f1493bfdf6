#include "check.h"

static void a_world_has_a_map(dio_world* world) {
  dio_value* layout = NULL;
  char* text = NULL;
  CHECK_OK(dio_map_layout(world, &layout));
  const dio_value* room = dio_value_at(dio_value_member(layout, "rooms"), 0);
  CHECK(dio_value_entity(dio_value_member(room, "entity")) == the(world, "Study"));
  dio_value_free(layout);
  CHECK_OK(dio_map_json(world, &text));
  CHECK(strstr(text, "\"name\":\"Hall\"") != NULL && strstr(text, "\"entity\"") == NULL);
  dio_free(text);
  CHECK_OK(dio_map_svg(world, &text));
  CHECK(strstr(text, ">Hall</text>") != NULL);
  dio_free(text);
}

static void a_schema_has_the_traits_of_a_given_story(dio_world* world) {
  char* general = NULL;
  char* own = NULL;
  CHECK_OK(dio_source_schema(NULL, &general));
  CHECK_OK(dio_source_schema(world, &own));
  CHECK(strstr(general, "\"cursed\"") == NULL && strstr(own, "\"cursed\"") != NULL);
  dio_free(general);
  dio_free(own);
}

static void stories_are_compared(dio_world* world) {
  dio_world* before = open_study();
  dio_value* differences = NULL;
  CHECK_OK(dio_move(world, the(world, "torch-1"), the(world, "Hall")));
  CHECK_OK(dio_compare_stories(before, world, &differences));
  CHECK_TEXT(dio_value_string(dio_value_member(dio_value_at(differences, 0), "text")),
             "torch moved from yourself to Hall");
  dio_value_free(differences);
  CHECK_OK(dio_world_free(before));
}

static void check_title(char* source, const char* title) {
  dio_world* world = open_source(source);
  CHECK_TEXT(dio_story_title(world), title);
  CHECK_OK(dio_world_free(world));
  dio_free(source);
}

static void a_story_is_started(void) {
  char* source = NULL;
  CHECK_OK(dio_starter_story("Mine", &source));
  check_title(source, "Mine");
  remove("new.world.json");
  CHECK_OK(dio_write_starter_story("new.world.json", NULL));
  CHECK_STATUS(dio_write_starter_story("new.world.json", NULL), DIO_CONFLICT);
}

static void a_map_is_imported(void) {
  static const char xml[] =
      "<trizbort><info><title>Cave</title></info><map><room id='1'/><line/></map></trizbort>";
  char* source = NULL;
  dio_value* report = NULL;
  const dio_status cut_short = dio_import_trizbort(xml, 20, NULL, &source, NULL);
  if (cut_short == DIO_UNSUPPORTED) return;
  CHECK(cut_short == DIO_BAD_SAVE && dio_error_line() == 1);
  dio_limits limits;
  CHECK_OK(dio_limits_init(&limits, sizeof limits));
  limits.entities = 1;
  CHECK_STATUS(dio_import_trizbort(xml, strlen(xml), &limits, &source, NULL), DIO_LIMIT);
  CHECK_OK(dio_import_trizbort(xml, strlen(xml), NULL, &source, &report));
  CHECK(dio_value_count(dio_value_member(report, "notes")) == 1);
  dio_value_free(report);
  check_title(source, "Cave");
}

int main(void) {
  const study_test tests[] = {a_world_has_a_map, a_schema_has_the_traits_of_a_given_story,
                              stories_are_compared};
  run_on_study(tests, COUNT_OF(tests));
  a_story_is_started();
  a_map_is_imported();
  return EXIT_SUCCESS;
}
