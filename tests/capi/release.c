#include "check.h"

// Each `user` here counts how often it has been released.
static void count(void* user) { ++*(int*)user; }

static dio_status fits(const dio_world* world, dio_entity key, dio_entity lock, void* user,
                       bool* answer) {
  (void)world, (void)key, (void)lock, (void)user;
  *answer = true;
  return DIO_OK;
}

static void ignore(const char* message, void* user) { (void)message, (void)user; }

static void a_rule_is_released_by_the_last_world_that_has_it(dio_world* world) {
  int released = 0;
  dio_world* fork = NULL;
  CHECK_OK(dio_add_key_rule(world, "scene", fits, &released));
  CHECK_OK(dio_on_release(count, &released));
  CHECK_OK(dio_fork(world, &fork));
  CHECK_OK(dio_remove_rules(world, "scene"));
  CHECK(released == 0);
  CHECK_OK(dio_world_free(fork));
  CHECK(released == 1);
}

static void one_pointer_may_serve_several_calls(dio_world* world) {
  int released = 0;
  CHECK_OK(dio_set_log(world, ignore, &released));
  CHECK_OK(dio_set_user_data(world, "engine", &released));
  CHECK_OK(dio_on_release(count, &released));
  CHECK_OK(dio_set_log(world, NULL, NULL));
  CHECK(released == 0);
  CHECK_OK(dio_set_user_data(world, "engine", NULL));
  CHECK(released == 1);
}

static void what_a_failed_call_was_given_is_released_at_once(dio_world* world) {
  int released = 0;
  CHECK_STATUS(dio_add_key_rule(world, "caf\xE9", fits, &released), DIO_INVALID_VALUE);
  CHECK_OK(dio_on_release(count, &released));
  CHECK(released == 1);
}

int main(void) {
  const study_test tests[] = {a_rule_is_released_by_the_last_world_that_has_it,
                              one_pointer_may_serve_several_calls,
                              what_a_failed_call_was_given_is_released_at_once};
  run_on_study(tests, COUNT_OF(tests));
  return EXIT_SUCCESS;
}
