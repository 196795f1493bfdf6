#include "check.h"

// A host's game: count to exactly five, by twos and threes.

static int64_t total(const dio_world* world) { return dio_value_int(dio_variable(world, "total")); }

static dio_status list_steps(const dio_world* world, void* user, const char** lines) {
  (void)user;
  if (total(world) < 5) *lines = "2\n3\n";
  return DIO_OK;
}

static dio_status add_step(dio_world* world, const char* move, void* user) {
  CHECK_STATUS(dio_set_variable_int(user, "total", 1), DIO_BUSY);
  if (move[0] == 'x') return dio_fail(DIO_BAD_REQUEST, "that is no number");
  return dio_set_variable_int(world, "total", total(world) + (move[0] - '0'));
}

static dio_status is_five(const dio_world* world, void* user, bool* won) {
  (void)user;
  *won = total(world) == 5;
  return DIO_OK;
}

static bool give_up(size_t states, double seconds, void* user) {
  (void)user;
  return states == 0 && seconds < 0;
}

static void explores_a_hosts_game(dio_world* world) {
  dio_explore_def def;
  dio_value* report = NULL;
  char* walkthrough = NULL;
  CHECK_OK(dio_explore_def_init(&def, sizeof def));
  def.won = is_five;
  def.moves = list_steps;
  def.user = world;
  CHECK_STATUS(dio_explore(world, &def, &report, NULL), DIO_BAD_REQUEST);
  def.play = add_step;
  CHECK_OK(dio_explore(world, &def, &report, &walkthrough));
  CHECK(dio_value_count(dio_value_member(report, "solution")) == 2);
  CHECK(dio_value_count(dio_value_member(report, "dead_ends")) == 2);
  size_t moves = 0;
  CHECK(dio_replay(world, walkthrough, &def, &moves) == DIO_OK && moves == 2);
  // The host plays this one, though it does not list it.
  CHECK_OK(dio_replay(world, "5\nexpect won", &def, NULL));
  CHECK_STATUS(dio_replay(world, "x", &def, NULL), DIO_EXPECTATION);
  dio_free(walkthrough);
  dio_value_free(report);

  def.progress = give_up;
  CHECK_OK(dio_explore(world, &def, &report, NULL));
  CHECK_TEXT(dio_value_string(dio_value_member(report, "stopped")), "cancelled");
  CHECK(dio_value_member(report, "winnable") == NULL);
  dio_value_free(report);
}

static void follows_a_declared_goal(void) {
  dio_world* world = open_source(
      "{\"diorama\": 1, \"player\": \"you\", \"goal\": [{\"entity\": \"idol\", \"in\": \"you\"}],"
      " \"entities\": [{\"traits\": {\"room\": {}}, \"contents\": [{\"key\": \"idol\"},"
      " {\"key\": \"you\", \"traits\": {\"actor\": {}}}]}]}");
  dio_value* report = NULL;
  bool met = true;
  CHECK_OK(dio_explore(world, NULL, &report, NULL));
  CHECK_TEXT(dio_value_string(dio_value_at(dio_value_member(report, "solution"), 0)),
             "take(you, idol)");
  dio_value_free(report);
  CHECK_OK(dio_goal_met(world, &met));
  CHECK(!met);
  CHECK_OK(dio_move(world, the(world, "idol"), the(world, "you")));
  CHECK_OK(dio_goal_met(world, &met));
  CHECK(met);
  CHECK_OK(dio_world_free(world));
}

static dio_world* edition_with(const char* way_back) {
  char source[512];
  snprintf(
      source, sizeof source,
      "{\"diorama\": 1, \"story\": \"pit\", \"player\": \"you\","
      " \"goal\": [{\"entity\": \"idol\", \"in\": \"you\"}], \"entities\": ["
      " {\"key\": \"hall\", \"traits\": {\"room\": {\"exits\": {\"down\": {\"to\": \"pit\"}}}},"
      "  \"contents\": [{\"key\": \"idol\"}, {\"key\": \"you\", \"traits\": {\"actor\": {}}}]},"
      " {\"key\": \"pit\", \"traits\": {\"room\": {\"exits\": {%s}}}}]}",
      way_back);
  return open_source(source);
}

static void tries_a_patch(void) {
  dio_world* before = edition_with("\"up\": {\"to\": \"hall\"}");
  dio_world* after = edition_with("");
  const char* walkthrough = "go(you) down";
  dio_value* report = NULL;
  char* text = NULL;
  CHECK_OK(dio_try_patch(before, after, &walkthrough, 1, NULL, &report, &text));
  CHECK(dio_value_int(dio_value_member(report, "stranded")) == 1);
  CHECK(strstr(text, "Stranded after 1 move: there is no way back from pit.") != NULL);
  dio_free(text);
  dio_value_free(report);
  CHECK_OK(dio_world_free(before));
  CHECK_OK(dio_world_free(after));
}

int main(void) {
  static const study_test tests[] = {explores_a_hosts_game};
  run_on_study(tests, COUNT_OF(tests));
  follows_a_declared_goal();
  tries_a_patch();
  return EXIT_SUCCESS;
}
