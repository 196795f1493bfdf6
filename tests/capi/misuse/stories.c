// The worlds that calls are made on, with enough in them for every question to have an answer.

#include "stage.h"

dio_status (*stage_hook)(void);

static dio_status run_hook(dio_world* world, void* user) {
  dio_status (*const hook)(void) = stage_hook;
  (void)world;
  (void)user;
  stage_hook = NULL;
  return hook != NULL ? hook() : DIO_OK;
}

static dio_status mark(dio_world* world, dio_entity entity, void* user) {
  const dio_status status = run_hook(world, user);
  return status != DIO_OK ? status : dio_tag(world, entity, "marked by a callback");
}

static dio_status ring(dio_world* world, dio_entity owner, const dio_value* data, void* user) {
  (void)user;
  return dio_set_attribute_value(world, owner, "rung", data);
}

static dio_status mark_actor(dio_world* world, const dio_action* action, void* user) {
  return mark(world, action->actor, user);
}

static dio_status mark_subject(dio_world* world, const dio_mud_event* event, void* user) {
  return mark(world, event->subject, user);
}

static dio_pack* hooks;

const dio_pack* hooks_pack(void) {
  static const char* const containers[] = {"container"};
  dio_system_def def;
  if (hooks != NULL) return hooks;
  CHECK_OK(dio_pack_new("hooks", "1", &hooks));
  CHECK_OK(dio_pack_add_dependency(hooks, "fiction"));
  CHECK_OK(dio_pack_set_finish_source(hooks, run_hook, NULL));
  CHECK_OK(dio_pack_set_transfer(hooks, mark, mark, NULL));
  CHECK_OK(dio_pack_add_timer_handler(hooks, "ring", ring, NULL));
  CHECK_OK(dio_system_def_init(&def, sizeof def));
  def.with = containers;
  def.with_count = COUNT_OF(containers);
  CHECK_OK(dio_pack_add_system(hooks, "tarnish", &def, mark, NULL));
  return hooks;
}

static dio_world* open_file(const char* file) {
  const dio_pack* pack = hooks_pack();
  dio_world_def def;
  dio_world* world = NULL;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.file = file;
  def.packs = &pack;
  def.pack_count = 1;
  CHECK_OK(dio_world_open(&def, &world));
  return world;
}

static dio_world* open_sample(void) {
  dio_world* world = open_file(DIORAMA_SOURCE_DIR "/tests/capi/misuse/sample.world.json");
  const dio_entity chest = the(world, "chest");
  dio_story_def about;
  dio_rule_def rule;
  dio_timer_def timer;
  CHECK_OK(dio_story_def_init(&about, sizeof about));
  about.metadata_json = "{\"slot\": 2}";
  CHECK_OK(dio_set_story(world, &about));
  CHECK_OK(dio_set_string(world, chest, "core:entity", "uuid", STAGE_UUID));
  CHECK_OK(dio_relate(world, the(world, "Study"), "owns", the(world, "Hall")));
  CHECK_OK(dio_award(world, "found", 5, NULL, NULL));
  CHECK_OK(dio_set_max_score(world, 9));
  CHECK_OK(dio_seed_random(world, 7));
  CHECK_OK(dio_tick(world, NULL));
  CHECK_OK(dio_timer_def_init(&timer, sizeof timer));
  timer.every = 1;
  timer.data = dio_story_metadata(world);
  CHECK_OK(dio_set_timer(world, chest, "ring", &timer));
  CHECK_OK(dio_rule_def_init(&rule, sizeof rule));
  rule.verb = "take";
  rule.effect = mark_actor;
  CHECK_OK(dio_add_rule(world, DIO_STAGE_AFTER, &rule));
  return world;
}

static dio_world* open_keep(void) {
  static const char* const carried[] = {"keep:obj:ingot", "keep:obj:ingot", "keep:obj:sword"};
  dio_world* world = open_file(DIORAMA_SOURCE_DIR "/tests/packs/mud/keep.world.json");
  const dio_entity ann = the(world, "Ann");
  dio_entity item = 0;
  for (size_t i = 0; i < COUNT_OF(carried); ++i) {
    CHECK_OK(dio_spawn(world, carried[i], &item));
    CHECK_OK(dio_mud_deliver(world, item, ann, NULL));
  }
  CHECK_OK(dio_test_expect_done(world, "wield(Ann, sword)"));
  CHECK_OK(dio_mud_apply_affect(world, ann, "poison", the(world, "Cy"), 1, 0, NULL));
  CHECK_OK(dio_mud_start_cooldown(world, ann, "kick", 9));
  CHECK_OK(dio_mud_start_fight(world, ann, the(world, "orc")));
  CHECK_OK(dio_mud_damage(world, the(world, "orc"), "blood", 3, ann, NULL));
  CHECK_OK(dio_mud_set_listener(world, mark_subject, NULL));
  return world;
}

static dio_world* open_board(void) {
  dio_world* world = open_source(
      "{\"diorama\": 1, \"packs\": [\"grid\"], \"entities\": [{\"key\": \"level\", \"traits\":"
      " {\"layout\": {\"rows\": [\"@B..>\"]}}}]}");
  CHECK_OK(dio_set_key(world, dio_player(world), "human"));
  return world;
}

// A search settles it at once. In the sample, time and host code would use up any budget.
static dio_world* open_cell(void) {
  return open_source(
      "{\"diorama\": 1, \"story\": \"cell\", \"player\": \"you\","
      " \"goal\": [{\"entity\": \"coin\", \"in\": \"you\"}], \"entities\": [{\"name\": \"Cell\","
      " \"traits\": {\"room\": {}}, \"contents\": [{\"key\": \"you\", \"traits\": {\"actor\": {}}},"
      " {\"name\": \"coin\"}, {\"name\": \"bun\", \"traits\": {\"edible\": {}}}]}]}");
}

static struct {
  const char* name;
  dio_world* (*open)(void);
  story opened;
} stories[] = {{"sample", open_sample, {0}},
               {"keep", open_keep, {0}},
               {"board", open_board, {0}},
               {"cell", open_cell, {0}}};

static dio_entity make_ghost(dio_world* world, dio_value** holding) {
  dio_entity ghost = 0;
  CHECK_OK(dio_create(world, "ghost", NULL, &ghost));
  CHECK_OK(dio_value_from_json(world, "{\"$entity\": \"ghost\"}", holding));
  return ghost;
}

const story* story_named(const char* name) {
  size_t at = 0;
  while (strcmp(stories[at].name, name) != 0) CHECK(++at < COUNT_OF(stories));
  story* made = &stories[at].opened;
  if (made->world != NULL) return made;
  // The foreign entity has the very place and ID that one in the story has had.
  dio_world* other = stories[at].open();
  made->foreign = make_ghost(other, &made->holding_foreign);
  CHECK_OK(dio_world_free(other));
  made->world = stories[at].open();
  made->removed = make_ghost(made->world, &made->holding_removed);
  CHECK_OK(dio_remove(made->world, made->removed, DIO_REMOVE_CONTENTS));
  return made;
}

void free_stories(void) {
  for (size_t i = 0; i < COUNT_OF(stories); ++i) {
    CHECK_OK(dio_world_free(stories[i].opened.world));
    dio_value_free(stories[i].opened.holding_removed);
    dio_value_free(stories[i].opened.holding_foreign);
  }
  dio_pack_free(hooks);
}
