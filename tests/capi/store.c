#include "check.h"

static const char file[] = "study.db";

static void write_and_close(dio_world* world) {
  dio_store* store = NULL;
  size_t count = 0;
  bool flushed = true;
  CHECK_OK(dio_store_create(world, file, &store));
  CHECK_OK(dio_set_bool(world, the(world, "oak chest"), "openable", "open", false));
  CHECK_OK(dio_store_dirty(world, store, &count));
  CHECK(count == 1);
  CHECK_OK(dio_store_tick(world, store, &flushed));
  CHECK(!flushed);
  CHECK_OK(dio_store_flush(world, store, &count));
  CHECK(count == 1);

  CHECK_OK(dio_store_set_policy(store, 2, 50));
  CHECK_OK(dio_move(world, the(world, "you"), the(world, "Hall")));
  CHECK_OK(dio_store_tick(world, store, &flushed));
  CHECK(flushed);
  dio_store_free(store);
}

static void a_store_outlives_its_writer(dio_world* world) {
  dio_world_def def;
  dio_world* reopened = NULL;
  dio_world* copy = NULL;
  dio_store* store = NULL;
  dio_store* second = NULL;
  (void)remove(file);
  if (!dio_store_available()) {
    CHECK_STATUS(dio_store_create(world, file, &store), DIO_UNSUPPORTED);
    return;
  }
  write_and_close(world);
  CHECK_STATUS(dio_store_create(world, file, &store), DIO_CONFLICT);
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  CHECK_STATUS(dio_store_open(&def, &reopened, &store), DIO_BAD_REQUEST);
  def.file = file;
  CHECK_STATUS(dio_world_open(&def, &reopened), DIO_BAD_SAVE);
  CHECK_MESSAGE("dio_store_open");

  CHECK_OK(dio_store_open(&def, &reopened, &store));
  CHECK(dio_hash(reopened) == dio_hash(world));
  CHECK_STATUS(dio_store_open(&def, &copy, &second), DIO_BUSY);
  CHECK(copy == NULL && second == NULL);
  CHECK_OK(dio_set_variable_int(reopened, "turns", 4));
  CHECK_OK(dio_store_flush(reopened, store, NULL));
  CHECK_OK(dio_store_read(&def, &copy));
  CHECK(dio_hash(copy) == dio_hash(reopened));
  dio_store_free(store);
  CHECK_OK(dio_world_free(reopened));
  CHECK_OK(dio_world_free(copy));
}

static int64_t stored_turns(dio_world** world, dio_store** store) {
  dio_world_def def;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.file = file;
  CHECK_OK(dio_store_open(&def, world, store));
  return dio_value_int(dio_variable(*world, "turns"));
}

static void freeing_keeps_play_and_discarding_does_not(dio_world* study) {
  dio_world* world = NULL;
  dio_store* store = NULL;
  (void)remove(file);
  if (!dio_store_available()) return;
  CHECK_OK(dio_store_create(study, file, &store));
  CHECK_OK(dio_set_variable_int(study, "turns", 5));
  CHECK_OK(dio_store_free(store));

  CHECK(stored_turns(&world, &store) == 5);
  CHECK_OK(dio_set_variable_int(world, "turns", 6));
  CHECK_OK(dio_world_free(world));
  CHECK_OK(dio_store_free(store));

  CHECK(stored_turns(&world, &store) == 6);
  CHECK_OK(dio_set_variable_int(world, "turns", 7));
  CHECK_OK(dio_store_discard(store));
  CHECK_STATUS(dio_store_flush(world, store, NULL), DIO_BAD_REQUEST);
  CHECK_OK(dio_store_free(store));
  CHECK_OK(dio_world_free(world));

  CHECK(stored_turns(&world, &store) == 6);
  CHECK_OK(dio_store_free(store));
  CHECK_OK(dio_world_free(world));
}

int main(void) {
  const study_test tests[] = {a_store_outlives_its_writer,
                              freeing_keeps_play_and_discarding_does_not};
  run_on_study(tests, COUNT_OF(tests));
  return EXIT_SUCCESS;
}
