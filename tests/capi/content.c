// Prototypes, packs, reloads, systems, timers and zones.

#include "check.h"

static dio_pack* pack_from(const char* json) {
  dio_pack* pack = NULL;
  CHECK_OK(dio_pack_from_json(json, NULL, &pack));
  return pack;
}

static dio_world* open_forge(void) {
  dio_world* world = open_source("{\"diorama\": 1, \"entities\": []}");
  dio_pack* pack = pack_from(
      "{\"diorama_pack\": 1, \"pack\": \"forge\", \"traits\": {\"blade\": {\"protocols\":"
      " [\"sharp\"], \"fields\": {\"edge\": \"int\", \"heat\": \"int\"}}}, \"prototypes\": {"
      " \"axe\": {\"traits\": {\"blade\": {\"edge\": 1}}},"
      " \"south:room:yard\": {\"traits\": {\"room\": {}}}}}");
  CHECK_OK(dio_install(world, pack));
  dio_pack_free(pack);
  return world;
}

static dio_entity spawned(dio_world* world, const char* proto) {
  dio_entity entity = 0;
  CHECK_OK(dio_spawn(world, proto, &entity));
  return entity;
}

static int64_t blade(const dio_world* world, dio_entity entity, const char* field) {
  int64_t value = 0;
  CHECK_OK(dio_get_int(world, entity, "blade", field, &value));
  return value;
}

static dio_status warm(dio_world* world, dio_entity entity, void* user) {
  (void)user;
  return dio_set_int(world, entity, "blade", "heat", blade(world, entity, "heat") + 1);
}

static dio_status tick_again(dio_world* world, dio_entity entity, void* user) {
  (void)entity;
  (void)user;
  return dio_tick(world, NULL);
}

static dio_status hone(dio_world* world, dio_entity owner, const dio_value* data, void* user) {
  ++*(int*)user;
  return dio_set_value(world, owner, "blade", "edge", data);
}

static void protocols_are_queried(dio_world* world) {
  static const char* const sharp[] = {"sharp"};
  const dio_entity yard = spawned(world, "south:room:yard");
  const dio_entity axe = spawned(world, "axe");
  dio_query_def query;
  dio_entity found = 0;
  size_t total = 0;
  CHECK_OK(dio_query_def_init(&query, sizeof query));
  query.providing = sharp;
  query.providing_count = 1;
  CHECK_OK(dio_query(world, &query, &found, 1, &total));
  CHECK(total == 1 && found == axe);
  CHECK_TEXT(dio_trait_name(world, dio_provider(world, axe, "sharp")), "blade");
  CHECK(dio_instance_of(world, "south:room:yard") == yard);
}

static void a_reload_is_taken_and_refreshed(dio_world* world) {
  const dio_entity axe = spawned(world, "axe");
  dio_pack* good = pack_from(
      "{\"diorama_pack\": 1, \"pack\": \"forge\","
      " \"prototypes\": {\"axe\": {\"traits\": {\"blade\": {\"edge\": 2, \"heat\": 2}}}}}");
  dio_pack* bad = pack_from("{\"diorama_pack\": 1, \"pack\": \"b\", \"traits\": {\"blade\": {}}}");
  const dio_pack* packs[] = {good, bad};
  dio_reloader* reloader = NULL;
  bool changed = true;
  size_t count = 0;
  dio_field field = 0;
  CHECK_OK(dio_set_int(world, axe, "blade", "heat", 9));
  CHECK_OK(dio_reloader_new(world, &reloader));
  CHECK_STATUS(dio_reloader_publish(reloader, packs, 2), DIO_CONFLICT);
  CHECK_OK(dio_reloader_update(world, reloader, &changed));
  CHECK(!changed);
  CHECK_OK(dio_reloader_publish(reloader, packs, 1));
  CHECK_OK(dio_reloader_update(world, reloader, &changed));
  CHECK(changed && blade(world, axe, "edge") == 1);
  CHECK_OK(dio_refresh(world, 0, &count));
  CHECK(count == 1 && blade(world, axe, "edge") == 2 && blade(world, axe, "heat") == 9);
  CHECK_OK(dio_overrides(world, axe, &field, 1, &count));
  CHECK(count == 1);
  CHECK_TEXT(dio_field_name(world, field), "heat");
  dio_reloader_free(reloader);
  dio_pack_free(good);
  dio_pack_free(bad);
}

static void systems_run_and_report(dio_world* world) {
  static const char* const blades[] = {"blade"};
  const dio_entity axe = spawned(world, "axe");
  dio_pack* pack = NULL;
  dio_system_def def;
  dio_value* failures = NULL;
  dio_value* info = NULL;
  const char* names[2];
  size_t total = 0;
  CHECK_OK(dio_pack_new("fire", "1", &pack));
  CHECK_OK(dio_system_def_init(&def, sizeof def));
  CHECK_OK(dio_pack_add_system(pack, "again", &def, tick_again, NULL));
  def.with = blades;
  def.with_count = 1;
  def.priority = -1;
  CHECK_OK(dio_pack_add_system(pack, "warm", &def, warm, NULL));
  CHECK_OK(dio_install(world, pack));
  CHECK_OK(dio_systems(world, names, 2, &total));
  CHECK_TEXT(names[0], "warm");
  CHECK_OK(dio_pack_info(world, "fire", &info));
  CHECK(dio_value_count(dio_value_member(info, "systems")) == 2);
  dio_value_free(info);
  CHECK_OK(dio_tick(world, &failures));
  CHECK(dio_value_count(failures) == 1);
  CHECK(dio_value_int(dio_value_member(dio_value_at(failures, 0), "status")) == DIO_BUSY);
  CHECK_OK(dio_enable_system(world, "warm", false));
  CHECK(!dio_is_system_enabled(world, "warm") && dio_is_system_enabled(world, "again"));
  CHECK_OK(dio_tick(world, NULL));
  CHECK(dio_ticks(world) == 2 && blade(world, axe, "heat") == 1);
  dio_value_free(failures);
  dio_pack_free(pack);
}

static void timers_fire_until_cancelled(dio_world* world) {
  const dio_entity axe = spawned(world, "axe");
  int by_pack = 0;
  int by_host = 0;
  bool cancelled = false;
  dio_pack* pack = NULL;
  dio_value* seven = NULL;
  dio_value* timers = NULL;
  dio_timer_def def;
  CHECK_OK(dio_pack_new("stone", "1", &pack));
  CHECK_OK(dio_pack_add_timer_handler(pack, "hone", hone, &by_pack));
  CHECK_OK(dio_install(world, pack));
  CHECK_OK(dio_value_from_json(world, "7", &seven));
  CHECK_OK(dio_timer_def_init(&def, sizeof def));
  def.every = 2;
  def.data = seven;
  CHECK_OK(dio_set_timer(world, axe, "hone", &def));
  for (int i = 0; i < 5; ++i) {
    if (i == 3) CHECK_OK(dio_set_timer_handler(world, "hone", hone, &by_host));
    CHECK_OK(dio_tick(world, NULL));
  }
  CHECK(by_pack == 1 && by_host == 1 && blade(world, axe, "edge") == 7);
  CHECK_OK(dio_timers(world, axe, &timers));
  CHECK(dio_value_int(dio_value_member(dio_value_at(timers, 0), "after")) == 1);
  CHECK_OK(dio_cancel_timer(world, axe, "hone", &cancelled));
  CHECK_OK(dio_tick(world, NULL));
  CHECK(cancelled && by_host == 1);
  dio_value_free(timers);
  dio_value_free(seven);
  dio_pack_free(pack);
}

static void a_parcel_goes_through_an_inbox(dio_world* north) {
  dio_world* south = open_forge();
  const dio_entity yard = spawned(south, "south:room:yard");
  dio_zone* from = NULL;
  dio_zone* to = NULL;
  dio_inbox* inbox = NULL;
  dio_value* label = NULL;
  char* parcel = NULL;
  size_t size = 0;
  dio_entity axe = spawned(north, "axe");
  CHECK_OK(dio_zone_new("north", 0, &from));
  CHECK_OK(dio_zone_new("south", 0, &to));
  CHECK_OK(dio_inbox_new(&inbox));
  CHECK_OK(dio_zone_send(north, from, axe, "south", "south:room:yard", &parcel, &size));
  CHECK_OK(dio_inbox_post(inbox, parcel, size));
  dio_free(parcel);
  CHECK_OK(dio_inbox_close(inbox));
  CHECK(!dio_exists(north, axe) && dio_inbox_count(inbox) == 1);

  CHECK_OK(dio_inbox_take(inbox, 0, &parcel, &size));
  dio_limits limits;
  dio_pack* too_long = NULL;
  CHECK_OK(dio_limits_init(&limits, sizeof limits));
  limits.file_bytes = 20;
  CHECK_STATUS(dio_pack_from_json("{\"diorama_pack\": 1, \"pack\": \"p\"}", &limits, &too_long),
               DIO_LIMIT);
  CHECK_STATUS(dio_parcel_label(parcel, size, &limits, &label), DIO_LIMIT);
  CHECK_OK(dio_parcel_label(parcel, size, NULL, &label));
  CHECK_OK(dio_zone_receive(south, to, parcel, size, 0, &axe));
  CHECK(dio_location(south, axe) == yard);
  CHECK_TEXT(dio_uuid(south, axe), dio_value_string(dio_value_member(label, "uuid")));
  CHECK_OK(dio_zone_receive(south, to, parcel, size, 0, &axe));
  CHECK(axe == 0);
  dio_free(parcel);
  CHECK_OK(dio_inbox_take(inbox, 1, &parcel, &size));
  CHECK(parcel == NULL);
  dio_value_free(label);
  dio_inbox_free(inbox);
  dio_zone_free(from);
  dio_zone_free(to);
  CHECK_OK(dio_world_free(south));
}

static void a_refused_parcel_is_put_back(dio_world* world) {
  dio_zone* zone = NULL;
  dio_pack* pack = NULL;
  char* parcel = NULL;
  size_t size = 0;
  bool refused = false;
  dio_entity axe = spawned(world, "axe");
  CHECK_OK(dio_pack_new("friction", "1", &pack));
  CHECK_OK(dio_pack_set_transfer(pack, warm, warm, NULL));
  CHECK_OK(dio_install(world, pack));
  CHECK_OK(dio_zone_new("south", 0, &zone));
  CHECK_OK(dio_zone_send(world, zone, axe, "south", "south:room:yard", &parcel, &size));
  CHECK_STATUS(dio_zone_receive(world, zone, parcel, size, 0, &axe), DIO_NOT_FOUND);
  CHECK_OK(dio_zone_refuse(world, zone, parcel, size, &refused));
  CHECK_OK(dio_zone_put_back(world, zone, parcel, size, &axe));
  CHECK(refused && blade(world, axe, "heat") == 2);
  CHECK_TEXT(dio_id(world, axe), "o01");
  dio_free(parcel);
  dio_zone_free(zone);
  dio_pack_free(pack);
}

int main(void) {
  static const study_test tests[] = {
      protocols_are_queried,       a_reload_is_taken_and_refreshed, systems_run_and_report,
      timers_fire_until_cancelled, a_parcel_goes_through_an_inbox,  a_refused_parcel_is_put_back};
  CHECK(dio_pack_format() == 1 && dio_parcel_format() == 2);
  for (size_t i = 0; i < COUNT_OF(tests); ++i) {
    dio_world* world = open_forge();
    tests[i](world);
    CHECK_OK(dio_verify(world));
    CHECK_OK(dio_world_free(world));
  }
  return EXIT_SUCCESS;
}
