// Runs the manual's C samples, each in the setting that its page assumes.

#include "check.h"

#define main readme_main
#include "README-1.sample"
#undef main

#include "embedding-2.sample"

static void must(dio_status status) { CHECK_OK(status); }

static void take_the_lantern(void) {
  CHECK(readme_main() == 0);

  dio_world_def def;
  dio_world* world = NULL;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.file = "game.save";
  CHECK_OK(dio_world_open(&def, &world));
  CHECK_OK(dio_test_expect_location(world, "storm lantern", "you"));
  CHECK_OK(dio_world_free(world));
}

static int embed(void) {
#include "embedding-1.sample"
#include "embedding-3.sample"
  CHECK_OK(dio_test_expect_location(world, "torch", "you"));
  CHECK_OK(dio_redo(world));
  CHECK_OK(dio_test_expect_location(world, "torch", "oak chest"));
  CHECK_OK(dio_undo(world));
#include "embedding-4.sample"
  CHECK(total == 1);
#include "embedding-5.sample"
#include "embedding-6.sample"
  CHECK_STATUS(dio_check_entity(world, chest), DIO_NOT_FOUND);
  CHECK(dio_has(world, the(world, "oak chest"), "trapped"));
#include "c-api-1.sample"
#include "testing-1.sample"
  return dio_world_free(world);
}

static void edit_a_source(char** argv) {
  dio_node room = 0;
  dio_node attic = 0;
#include "authoring-tools-1.sample"
#include "authoring-tools-2.sample"
  CHECK(the(dio_document_world(document), "Gallery") != 0);
  CHECK_OK(dio_document_free(document));
}

int main(void) {
  take_the_lantern();
  edit_a_source((char*[]){"editor", "study.world.json", "Hall"});
  return embed();
}
