// A call that needs an optional dependency works if the build has it, and otherwise names it.

#include "check.h"

static void check_needs(dio_status status, bool built_with, const char* option) {
  CHECK_STATUS(status, built_with ? DIO_OK : DIO_UNSUPPORTED);
  if (!built_with) CHECK_MESSAGE(option);
}

static void a_store_needs_sqlite(void) {
  dio_world* world = open_study();
  dio_store* store = NULL;
  (void)remove("study.db");
  CHECK(dio_store_available() == WITH_SQLITE);
  check_needs(dio_store_create(world, "study.db", &store), WITH_SQLITE, "DIORAMA_WITH_SQLITE");
  dio_store_free(store);
  CHECK_OK(dio_world_free(world));
}

static void a_gzipped_save_needs_zlib(void) {
  dio_world_def def;
  dio_world* world = NULL;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.file = DIORAMA_SOURCE_DIR "/fixtures/sharpee/engine.json";
  check_needs(dio_world_open(&def, &world), WITH_ZLIB, "DIORAMA_WITH_ZLIB");
  CHECK_OK(dio_world_free(world));
}

static void a_trizbort_map_needs_pugixml(void) {
  static const char xml[] = "<trizbort><map><room id='1'/></map></trizbort>";
  char* source = NULL;
  check_needs(dio_import_trizbort(xml, strlen(xml), NULL, &source, NULL), WITH_PUGIXML,
              "DIORAMA_WITH_PUGIXML");
  dio_free(source);
}

int main(void) {
  a_store_needs_sqlite();
  a_gzipped_save_needs_zlib();
  a_trizbort_map_needs_pugixml();
  return EXIT_SUCCESS;
}
