// The `mud` pack from C. Its rules are tested in C++; here each call is seen to reach them.

#include "check.h"

static dio_entity make(dio_world* world, const char* proto, dio_entity holder) {
  dio_entity thing = 0;
  CHECK_OK(dio_spawn(world, proto, &thing));
  CHECK_OK(dio_move(world, thing, holder));
  return thing;
}

static void numbers(dio_world* world, dio_entity ann) {
  double value = 0;
  int64_t amount = 0;
  bool yes = false;
  CHECK_OK(dio_mud_set_base(world, ann, "con", 12));
  CHECK_OK(dio_mud_apply_affect(world, ann, "hardy", 0, 2, DIO_MUD_INDEFINITE, &yes));
  CHECK(dio_mud_attribute(world, ann, "con", &value) == DIO_OK && yes && value == 18);
  CHECK(dio_mud_has_affect(world, ann, "hardy", &yes) == DIO_OK && yes);
  CHECK(dio_mud_is_prevented(world, ann, "move", &yes) == DIO_OK && !yes);
  size_t removed = 0;
  CHECK(dio_mud_remove_affect(world, ann, "hardy", 0, &removed) == DIO_OK && removed == 1);
  CHECK(dio_mud_set_resource(world, ann, "hp", 500, &amount) == DIO_OK && amount == 120);
  CHECK(dio_mud_spend(world, ann, "hp", 20, &yes) == DIO_OK && yes);
  CHECK(dio_mud_resource(world, ann, "hp", &amount) == DIO_OK && amount == 100);
  CHECK(dio_mud_max_resource(world, ann, "hp", &amount) == DIO_OK && amount == 120);
  CHECK_STATUS(dio_mud_apply_affect(world, ann, "poisson", 0, 1, 0, NULL), DIO_NOT_FOUND);
  CHECK_MESSAGE("did you mean \"poison\"");
  CHECK_OK(dio_mud_start_cooldown(world, ann, "kick", 12));
  CHECK(dio_mud_cooldown_left(world, ann, "kick") == 12);
}

static void items(dio_world* world, dio_entity ann) {
  const dio_entity stack = make(world, "keep:obj:ingot", ann);
  const dio_entity sword = make(world, "keep:obj:sword", ann);
  const char* slots[8];
  size_t total = 0;
  dio_entity given = 0;
  int64_t number = 0;
  CHECK_OK(dio_mud_deliver(world, make(world, "keep:obj:ingot", 0), ann, &given));
  CHECK(given == stack && dio_mud_stack_count(world, stack) == 2);
  CHECK(dio_mud_split_stack(world, stack, 1, &given) == DIO_OK && given != stack);
  CHECK(dio_mud_slots(world, slots, COUNT_OF(slots), &total) == DIO_OK && total == 6);
  CHECK_TEXT(slots[4], "wield");
  CHECK_OK(dio_set_bool(world, sword, "wearable", "worn", true));
  CHECK_OK(dio_set_string(world, sword, "gear", "slot", "wield"));
  CHECK(dio_mud_equipped(world, ann, "wield") == sword);
  CHECK(dio_mud_roll_damage(world, sword, &number) == DIO_OK && number >= 2 && number <= 6);
  CHECK_OK(dio_mud_roll_quality(world, sword));
  CHECK(dio_get_int(world, sword, "quality", "level", &number) == DIO_OK && number >= 4);
}

static dio_status note_loot(dio_world* world, const dio_mud_event* event, void* user) {
  if (event->kind != DIO_MUD_LOOT) return DIO_OK;
  CHECK_TEXT(event->name, "keep:mob:orc");
  CHECK_TEXT(dio_name(world, event->other), "Ann");
  *(dio_entity*)user = event->subject;
  return DIO_OK;
}

static void combat(dio_world* world, dio_entity ann) {
  const dio_entity orc = the(world, "orc");
  dio_entity looted = 0;
  dio_entity corpse = 0;
  bool killed = true;
  CHECK_OK(dio_mud_set_listener(world, note_loot, &looted));
  CHECK_OK(dio_mud_start_fight(world, ann, orc));
  CHECK_TEXT(dio_mud_position_of(world, ann), "fighting");
  CHECK(dio_mud_damage(world, orc, "blood", 30, ann, &killed) == DIO_OK && !killed);
  CHECK(dio_mud_threat(world, orc, ann) == 30 && dio_mud_target_of(world, orc) == ann);
  CHECK(dio_mud_stop_fight(world, ann) == DIO_OK && dio_mud_target_of(world, ann) == 0);
  CHECK(dio_mud_kill(world, orc, ann, &corpse) == DIO_OK && corpse != 0 && looted == corpse);
  CHECK_OK(dio_mud_set_listener(world, NULL, NULL));
  CHECK_OK(dio_mud_remove_room(world, the(world, "Hall")));
  CHECK(dio_location(world, ann) == the(world, "Yard"));
}

int main(void) {
  dio_world_def def;
  dio_world* world = NULL;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.file = DIORAMA_SOURCE_DIR "/tests/packs/mud/keep.world.json";
  CHECK_OK(dio_world_open(&def, &world));
  numbers(world, the(world, "Ann"));
  items(world, the(world, "Ann"));
  combat(world, the(world, "Ann"));
  CHECK_OK(dio_verify(world));
  CHECK_OK(dio_world_free(world));
  return EXIT_SUCCESS;
}
