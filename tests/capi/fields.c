// Traits and their fields, values, JSON, definitions and reflection.

#include "check.h"

static const char* text_in(const dio_value* map, const char* key) {
  return dio_value_string(dio_value_member(map, key));
}

static dio_field cursed(const dio_world* world, const char* field) {
  dio_field key = 0;
  CHECK_OK(dio_resolve_field(world, "cursed", field, &key));
  return key;
}

typedef struct curse {
  bool active;
  int64_t power;
  double weight;
  const char* words;
  dio_entity caster;
} curse;

static void written_by_path_and_read_by_key(dio_world* world) {
  const dio_entity chest = the(world, "oak chest");
  curse read = {true, 0, 0, NULL, 0};
  CHECK_OK(dio_set_bool(world, chest, "cursed", "active", false));
  CHECK_OK(dio_set_int(world, chest, "cursed", "power", 9));
  CHECK_OK(dio_set_float(world, chest, "cursed", "weight", 1.5));
  CHECK_OK(dio_set_string(world, chest, "cursed", "words", "a sentence too long to lie inline"));
  CHECK_OK(dio_set_entity(world, chest, "cursed", "caster", chest));
  CHECK_OK(dio_read_bool(world, chest, cursed(world, "active"), &read.active));
  CHECK_OK(dio_read_int(world, chest, cursed(world, "power"), &read.power));
  CHECK_OK(dio_read_float(world, chest, cursed(world, "weight"), &read.weight));
  CHECK_OK(dio_read_string(world, chest, cursed(world, "words"), &read.words));
  CHECK_OK(dio_read_entity(world, chest, cursed(world, "caster"), &read.caster));
  CHECK(!read.active && read.power == 9 && read.weight == 1.5 && read.caster == chest);
  CHECK_TEXT(read.words, "a sentence too long to lie inline");
}

static void written_by_key_and_read_by_path(dio_world* world) {
  const dio_entity chest = the(world, "oak chest");
  curse read = {true, 0, 0, NULL, chest};
  CHECK_OK(dio_write_bool(world, chest, cursed(world, "active"), false));
  CHECK_OK(dio_write_int(world, chest, cursed(world, "power"), 8));
  CHECK_OK(dio_write_float(world, chest, cursed(world, "weight"), 2.5));
  CHECK_OK(dio_write_string(world, chest, cursed(world, "words"), "short"));
  CHECK_OK(dio_write_entity(world, chest, cursed(world, "caster"), 0));
  CHECK_OK(dio_get_bool(world, chest, "cursed", "active", &read.active));
  CHECK_OK(dio_get_int(world, chest, "cursed", "power", &read.power));
  CHECK_OK(dio_get_float(world, chest, "cursed", "weight", &read.weight));
  CHECK_OK(dio_get_string(world, chest, "cursed", "words", &read.words));
  CHECK_OK(dio_get_entity(world, chest, "cursed", "caster", &read.caster));
  CHECK(!read.active && read.power == 8 && read.weight == 2.5 && read.caster == 0);
  CHECK_TEXT(read.words, "short");
}

static void refusals(dio_world* world) {
  const dio_entity chest = the(world, "oak chest");
  bool flag = false;
  CHECK_STATUS(dio_get_bool(world, chest, "cursed", "power", &flag), DIO_INVALID_VALUE);
  CHECK_MESSAGE("oak chest (c01): cursed.power is an int, and cannot be read as a bool");
  CHECK_STATUS(dio_read_bool(world, chest, cursed(world, "words"), &flag), DIO_INVALID_VALUE);
  CHECK_MESSAGE("cursed.words is a string");
  CHECK_STATUS(dio_read_bool(world, dio_player(world), cursed(world, "active"), &flag),
               DIO_NOT_FOUND);
  CHECK_STATUS(dio_set_int(world, chest, "cursed", "power", -1), DIO_INVALID_VALUE);
  CHECK_STATUS(dio_set_int(world, chest, "cursed", "powr", 1), DIO_UNKNOWN_FIELD);
  CHECK_STATUS(dio_attach(world, chest, "blessed"), DIO_UNKNOWN_TRAIT);
}

static void attaching(dio_world* world) {
  const dio_entity torch = the(world, "torch-1");
  dio_trait key = 0;
  dio_trait traits[4];
  dio_field lit = 0;
  size_t total = 0;
  CHECK_OK(dio_resolve_trait(world, "cursed", &key));
  CHECK_OK(dio_attach_trait(world, torch, key));
  CHECK_OK(dio_traits(world, torch, traits, COUNT_OF(traits), &total));
  CHECK(total == 2 && traits[1] == key && dio_has(world, torch, "cursed"));
  CHECK_OK(dio_detach(world, torch, "cursed"));
  CHECK(!dio_has_trait(world, torch, key));
  CHECK_OK(dio_attach_json(world, torch, "cursed", "{\"caster\": \"you\"}"));
  CHECK(dio_value_entity(dio_peek_field(world, torch, cursed(world, "caster"))) ==
        dio_player(world));
  CHECK_OK(dio_detach_trait(world, torch, key));
  CHECK(dio_peek_field(world, torch, cursed(world, "power")) == NULL);

  CHECK_OK(dio_resolve_field(world, "light", "lit", &lit));
  CHECK_OK(dio_write_bool(world, torch, lit, false));
  CHECK(dio_owns_field(world, torch, lit));
  CHECK_OK(dio_reset_field(world, torch, lit));
  CHECK(!dio_owns_field(world, torch, lit) && dio_value_bool(dio_peek_field(world, torch, lit)));
}

static void nested_values(dio_world* world) {
  const dio_entity study = the(world, "Study");
  const dio_value* exits = NULL;
  dio_value* kept = NULL;
  CHECK_OK(dio_set_json(world, study, "room", "exits/up", "{\"to\": \"Hall\"}"));
  CHECK_OK(dio_peek(world, study, "room", "exits", &exits));
  CHECK(dio_value_kind(exits) == DIO_KIND_MAP && dio_value_count(exits) == 2);
  CHECK_TEXT(dio_value_key_at(exits, 1), "up");
  CHECK(dio_value_entity(dio_value_member(dio_value_at(exits, 1), "to")) == the(world, "Hall"));
  CHECK(dio_value_at(exits, 2) == NULL && dio_value_int(dio_value_member(NULL, "to")) == 0);

  const uint64_t hash = dio_hash(world);
  CHECK_OK(dio_value_copy(exits, &kept));
  CHECK_OK(dio_erase(world, study, "room", "exits/north"));
  CHECK(dio_value_count(kept) == 2 && dio_hash(world) != hash);
  CHECK_OK(dio_set_value(world, study, "room", "exits", kept));
  CHECK(dio_hash(world) == hash);
  dio_value_free(kept);

  CHECK_OK(dio_get_value(world, the(world, "oak chest"), "cursed", "", &kept));
  CHECK(dio_value_float(dio_value_member(kept, "power")) == 2 && dio_value_count(kept) == 6);
  dio_value_free(kept);
}

static void json(dio_world* world) {
  const dio_entity chest = the(world, "oak chest");
  dio_entity twin = 0;
  dio_value* value = NULL;
  char* text = NULL;
  CHECK_OK(dio_get_json(world, chest, "cursed", "caster", &text));
  CHECK_TEXT(text, "\"a01\"");
  dio_free(text);
  CHECK_OK(dio_entity_to_json(world, chest, &text));
  CHECK_OK(dio_entity_from_json(world, text, &twin));
  dio_free(text);
  CHECK(twin != chest && dio_has(world, twin, "cursed"));
  CHECK_OK(dio_update_from_json(world, twin, "{\"name\": \"crate\"}"));
  CHECK(the(world, "crate") == twin && !dio_has(world, twin, "cursed"));

  CHECK(dio_value_from_json(NULL, "[1,\n  nope]", &value) != DIO_OK && dio_error_line() == 2);
  CHECK_OK(dio_value_from_json(NULL, "[\"a\\u0000b\"]", &value));
  CHECK(dio_value_string_size(dio_value_at(value, 0)) == 3);
  CHECK_OK(dio_value_to_json(NULL, value, &text));
  CHECK_TEXT(text, "[\"a\\u0000b\"]");
  dio_free(text);
  dio_value_free(value);

  CHECK_OK(dio_value_from_json(NULL, "{\"a\\u0000b\": 1}", &value));
  CHECK(dio_value_key_size_at(value, 0) == 3 && dio_value_key_at(value, 0)[2] == 'b');
  CHECK(dio_value_key_size_at(value, 1) == 0);
  dio_value_free(value);
}

static void reflection(dio_world* world) {
  dio_trait trait = 0;
  dio_field fields[8];
  dio_value* info = NULL;
  size_t total = 0;
  CHECK_OK(dio_all_traits(world, &trait, 1, &total));
  CHECK(total > 3 && dio_has_trait(world, dio_player(world), trait));
  trait = dio_field_trait(world, cursed(world, "power"));
  CHECK_TEXT(dio_trait_name(world, trait), "cursed");
  CHECK_OK(dio_trait_fields(world, trait, fields, COUNT_OF(fields), &total));
  CHECK(total == 6);
  CHECK_TEXT(dio_field_name(world, fields[0]), "power");
  CHECK_TEXT(dio_field_type(world, fields[0]), "int");

  CHECK_OK(dio_field_info(world, fields[5], &info));
  CHECK(dio_value_count(dio_value_member(dio_value_member(info, "of"), "values")) == 2);
  dio_value_free(info);
  CHECK_OK(dio_trait_info(world, trait, &info));
  CHECK_TEXT(dio_value_string(dio_value_member(info, "help")), "Brings bad luck.");
  const dio_value* power = dio_value_at(dio_value_member(info, "fields"), 0);
  CHECK(dio_value_int(dio_value_member(power, "default")) == 1 && dio_value_member(info, "index"));
  dio_value_free(info);

  char* schema = NULL;
  CHECK_OK(dio_trait_to_json(world, trait, &schema));
  CHECK_OK(dio_define_trait(world, "hexed", schema));
  dio_free(schema);
  CHECK_OK(dio_resolve_field(world, "hexed", "power", &fields[0]));
  CHECK_OK(dio_field_info(world, fields[0], &info));
  CHECK_TEXT(dio_value_string(dio_value_member(info, "help")), "How bad.");
  dio_value_free(info);
}

static void definitions(dio_world* world) {
  const char* refs[2];
  dio_value* info = NULL;
  size_t total = 0;
  CHECK_OK(dio_define_type(world, "vehicle", 'v'));
  CHECK(dio_type_prefix(world, "vehicle") == 'v' && dio_type_prefix(world, "other") == 'o');
  CHECK_OK(dio_define_prototype(world, "manor:obj:brand", "{\"extends\": \"manor:obj:torch\"}"));
  CHECK_OK(dio_prototypes(world, refs, COUNT_OF(refs), &total));
  CHECK(total == 2);
  CHECK_OK(dio_prototype_info(world, refs[0], &info));
  CHECK_TEXT(text_in(info, "ref"), "manor:obj:brand");
  CHECK_TEXT(text_in(info, "name"), "torch");
  CHECK(dio_value_bool(dio_value_member(dio_value_at(dio_value_member(info, "traits"), 0), "lit")));
  dio_value_free(info);
}

static dio_status count_opening(dio_world* world, void* user) {
  return dio_set_variable_int(world, "opened", ++*(int*)user);
}

static void packs(dio_world* world) {
  int openings = 0;
  dio_pack* pack = NULL;
  CHECK_OK(dio_pack_new("boats", "2.0", &pack));
  CHECK_OK(dio_pack_add_dependency(pack, "fiction"));
  CHECK_OK(dio_pack_add_type(pack, "boat", 'b'));
  CHECK_OK(dio_pack_add_trait(pack, "afloat", "{\"fields\": {\"knots\": {\"type\": \"int\"}}}"));
  CHECK_OK(dio_pack_add_prototype(pack, "sea:obj:skiff",
                                  "{\"type\": \"boat\", \"traits\": {\"afloat\": {}}}"));
  CHECK_OK(dio_pack_set_finish_source(pack, count_opening, &openings));
  CHECK_OK(dio_install(world, pack));

  const char* names[8];
  dio_value* info = NULL;
  size_t total = 0;
  CHECK_OK(dio_packs(world, names, COUNT_OF(names), &total));
  CHECK_OK(dio_pack_info(world, names[total - 1], &info));
  CHECK_TEXT(text_in(info, "version"), "2.0");
  CHECK_TEXT(text_in(dio_value_member(info, "types"), "boat"), "b");
  CHECK_TEXT(dio_value_string(dio_value_at(dio_value_member(info, "traits"), 0)), "afloat");
  dio_value_free(info);
  CHECK_STATUS(dio_pack_info(world, "ships", &info), DIO_NOT_FOUND);

  const dio_pack* const offered[] = {pack};
  dio_world_def def;
  dio_world* sea = NULL;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.source =
      "{\"diorama\": 1, \"packs\": [\"fiction\", \"boats\"], \"entities\": [{\"proto\": "
      "\"sea:obj:skiff\"}]}";
  def.packs = offered;
  def.pack_count = 1;
  CHECK_OK(dio_world_open(&def, &sea));
  dio_pack_free(pack);
  CHECK(dio_has(sea, the(sea, "b01"), "afloat") && dio_value_int(dio_variable(sea, "opened")) == 1);
  CHECK_OK(dio_world_free(sea));
}

int main(void) {
  const study_test tests[] = {written_by_path_and_read_by_key,
                              written_by_key_and_read_by_path,
                              refusals,
                              attaching,
                              nested_values,
                              json,
                              reflection,
                              definitions,
                              packs};
  run_on_study(tests, COUNT_OF(tests));
  return EXIT_SUCCESS;
}
