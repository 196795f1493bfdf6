#include "samples.h"

// Preparations

static void fail_in_a_file(stage* s) {
  dio_value* value = NULL;
  CHECK_STATUS(dio_value_from_json(s->world, "?", &value), DIO_INVALID_VALUE);
}
static void begin(stage* s) { CHECK_OK(dio_begin(s->world)); }
static void begin_edits(stage* s) {
  dio_document* document = stage_object(s, "dio_document");
  CHECK_OK(dio_document_begin(document));
  CHECK_OK(dio_document_rename(document, 3, "groat"));
}

static void undo(stage* s) { CHECK_OK(dio_undo(s->world)); }
static void close_feed(stage* s) { CHECK_OK(dio_close_feed(s->world)); }
static void widen_ids(stage* s) { CHECK_OK(dio_widen_ids(s->world)); }
static void set_user_data(stage* s) { CHECK_OK(dio_set_user_data(s->world, "colour", s)); }
static void begin_scene(stage* s) {
  CHECK_OK(dio_begin_scene(s->world, the(s->world, "Dawn"), NULL));
}
static void write_save(stage* s) { stage_write(s, dio_save_memory); }
static void write_source(stage* s) { stage_write(s, dio_export_memory); }
static void write_progress(stage* s) { stage_write(s, dio_save_progress_memory); }
static void write_store(stage* s) {
  CHECK_OK(dio_store_free(stage_object(s, "dio_store")));
  stage_forget(s, "dio_store");
}
static void flush_at_once(stage* s) {
  CHECK_OK(dio_store_set_policy(stage_object(s, "dio_store"), 1, 1));
}
static void publish(stage* s) {
  const dio_pack* pack = stage_object(s, "dio_pack");
  CHECK_OK(dio_reloader_publish(stage_object(s, "dio_reloader"), &pack, 1));
}
static void brighten_torches(stage* s) {
  CHECK_OK(
      dio_define_prototype(s->world, "torch", "{\"traits\": {\"light\": {}, \"cursed\": {}}}"));
}
static void win(stage* s) {
  CHECK_OK(dio_grid_place(s->world, dio_player(s->world), the(s->world, "level"), 3, 0));
  CHECK_OK(dio_grid_step(s->world, dio_player(s->world), DIO_GRID_RIGHT));
}
static void lose_the_box(stage* s) { CHECK_OK(dio_test_move(s->world, "box", NULL)); }

// Arguments, by the names of parameters. An entity is a reference, and "" is none. A value is JSON.
// An array has the one item that is given. A number, a choice or a node that is not given is 1.

static const char defaults[] =
    "actor=you|action=close(you, chest)|before=|candidates=chest|description=Well done|dest=you|"
    "direction=north|door=door|entity=chest|field=power|file=" STAGE_OLD_FILE
    "|from=Study|"
    "holder=chest|id=c01|json={}|key=chest|label=next|lock=door|message=No.|name=colour|other=you|"
    "owner=chest|pack=fiction|parent=|path=power|phrase=the chest|place=chest|prefix=v|"
    "proto=torch|reason=shut|reference=chest|region=House|relation=owns|room=Study|rulebook=story|"
    "scene=Dawn|schema_json={\"fields\": {\"n\": \"int\"}}|sibling=chest|subject=chest|"
    "system=tarnish|tag=old|target=you|thing=coin|title=Mine|to=Hall|trait=cursed|type=item|"
    "value=7|version=1|index=0";

// Each row whose pattern matches applies, and a later one wins. Beside arguments and the members of
// structs, a row may give `story`; `gives`, a status; `varies`, if no two runs end alike; and
// `needs`, if this build may lack the function.
static const struct {
  const char* pattern;
  const char* settings;
  void (*prepare)(stage* s);
} rows[] = {
    // Errors and values
    {"dio_error_*", "", fail_in_a_file},
    {"dio_fail", "status=3|gives=3", NULL},
    {"dio_value_*", "value={\"chest\": [1, {\"$entity\": \"you\"}]}|json=[{\"$entity\": \"you\"}]",
     NULL},
    {"dio_value_bool", "value=true", NULL},
    {"dio_value_int", "value=7", NULL},
    {"dio_value_float", "value=7", NULL},
    {"dio_value_entity", "value={\"$entity\": \"you\"}", NULL},
    {"dio_value_string*", "value=\"text\"", NULL},

    // Rules and turns
    {"dio_begin_story", "luck=storm", NULL},
    {"dio_play_turn", "verb=take|actor=you|thing=coin|luck=storm", NULL},
    {"dio_say", "text=Hello|entities=chest", NULL},
    {"dio_end_story", "won=true", NULL},
    {"dio_define_rules",
     "json={\"verbs\": {\"hum\": {\"say\": \"Hm.\"}}, \"rules\": [{\"id\": \"echo\", "
     "\"after\": \"hum\", \"then\": [{\"move\": \"coin\", \"to\": \"$actor\"}]}]}",
     NULL},

    // Worlds and files
    {"dio_world_open", "file=" STAGE_OLD_FILE "|report=", write_source},
    {"dio_load", "file=" STAGE_OLD_FILE "|report=", write_save},
    {"dio_file_info", "file=" STAGE_OLD_FILE, write_save},
    {"dio_file_read", "", write_save},
    {"dio_file_write", "file=" STAGE_NEW_FILE "|bytes=content", NULL},
    {"dio_save*", "file=" STAGE_NEW_FILE, NULL},
    {"dio_export", "file=" STAGE_NEW_FILE, NULL},
    {"dio_restore", "file=" STAGE_OLD_FILE "|report=", write_progress},
    {"dio_set_story",
     "id=other|title=A title of some length|metadata_json={\"slot\": 1}|"
     "declarations_json={\"host_rules\": true}",
     NULL},
    {"dio_has_wide_ids", "", widen_ids},
    {"dio_user_data", "", set_user_data},

    // Entities, fields and state
    {"dio_create_from",
     "name=idol|type=item|key=idol|proto=torch|parent=chest|traits_json={\"cursed\": {}}", NULL},
    {"dio_create_with_id", "id=chosen", NULL},
    {"dio_proto", "entity=torch", NULL},
    {"dio_set_key", "key=coffer", NULL},
    {"dio_ensure_uuid", "entity=coin|varies=", NULL},
    {"dio_by_uuid", "uuid=" STAGE_UUID, NULL},
    {"dio_find_by_name", "name=OAK CHEST", NULL},
    {"dio_named", "name=pin", NULL},
    {"dio_contents", "holder=Study", NULL},
    {"dio_descendants", "holder=Study", NULL},
    {"*_bool", "path=active|field=active", NULL},
    {"*_float", "path=weight|field=weight", NULL},
    {"*_string", "path=words|field=words", NULL},
    {"dio_get_entity", "path=caster", NULL},
    {"dio_read_entity", "field=caster", NULL},
    {"dio_set_*entity", "path=caster|value=coin", NULL},
    {"dio_write_entity", "field=caster|value=coin", NULL},
    {"dio_set_*json", "json=5", NULL},
    {"dio_attach_json", "json={\"power\": 4, \"caster\": \"coin\"}", NULL},
    {"*_from_json", "json={\"name\": \"idol\", \"traits\": {\"cursed\": {\"caster\": \"you\"}}}",
     NULL},
    {"dio_variable", "name=turns", NULL},
    {"dio_tag", "tag=new", NULL},
    {"dio_set_player", "entity=torch", NULL},
    {"dio_random", "high=6", NULL},
    {"dio_query", "with=cursed|without=room|tags=old|type=container|providing=magic", NULL},
    {"dio_lookup", "values_json=[2]", NULL},
    {"dio_referrers", "field=caster", NULL},

    // History
    {"dio_commit", "", begin},
    {"dio_rollback", "", begin},
    {"dio_transaction_depth", "", begin},
    {"dio_redo*", "", undo},
    {"dio_open_feed", "", close_feed},

    // Definitions, prototypes and systems
    {"dio_use_pack", "pack=grid", NULL},
    {"dio_pack_from_json",
     "pack_json={\"diorama_pack\": 1, \"pack\": \"p\", \"traits\": {\"t\": {}}}", NULL},
    {"dio_pack_add_dependency", "name=fiction", NULL},
    {"dio_pack_add_system", "with=cursed|without=room", NULL},
    {"dio_instance_of", "proto=hall", NULL},
    {"dio_overrides", "entity=torch", NULL},
    {"dio_refresh", "entity=torch", brighten_torches},
    {"dio_provider", "protocol=magic", NULL},
    {"dio_reloader_publish", "packs=", NULL},
    {"dio_reloader_update", "", publish},
    {"dio_enable_system", "enabled=0", NULL},
    {"dio_set_timer", "after=2|handler=ring|data=[1]", NULL},
    {"dio_cancel_timer", "name=ring", NULL},

    // Fiction
    {"dio_*_action", "verb=take|actor=you|thing=coin", NULL},
    {"dio_perform", "verb=take|actor=you|thing=coin", NULL},
    {"dio_parse_actions", "lines=go(you) north\ntake(you, coin)", NULL},
    {"dio_connect", "direction=up|door=door|back=down", NULL},
    {"dio_is_shut", "thing=box", NULL},
    {"dio_gives_light", "thing=torch", NULL},
    {"dio_are_identical", "a=pin-1|b=pin-2", NULL},
    {"dio_*_noun*", "articles=the", NULL},
    {"dio_add_verb", "verb=rub|rulebook=mine|thing=2|words=hard", NULL},
    {"dio_add_rule", "stage=2|verb=take|entity=coin|trait=cursed|effect=", NULL},
    {"dio_*award*", "id=found", NULL},
    {"dio_award", "id=another", NULL},
    {"dio_end_scene", "", begin_scene},
    {"dio_is_happening", "", begin_scene},

    // Tests and tools
    {"dio_test_move", "place=you", NULL},
    {"dio_test_expect_contents", "things=coin", NULL},
    {"dio_test_pick", "name=pin|holder=Hall", NULL},
    {"dio_test_expect_field", "json=2", NULL},
    {"dio_test_expect_refusal", "action=open(you, chest)|reason=already_open", NULL},
    {"dio_test_build", "outline=Cell: room\n  Ann: actor\n    lamp: light.lit", NULL},
    {"dio_explore", "varies=", NULL},
    {"dio_try_patch", "story=cell|walkthroughs=take(you, coin)|varies=", NULL},
    {"dio_replay", "walkthrough=take(you, coin)", NULL},
    {"dio_import_trizbort",
     "needs=|bytes=<trizbort><map><room id='1' name='Cave'><objects>lamp</objects></room><line/>"
     "</map></trizbort>",
     NULL},
    {"*starter_story", "file=" STAGE_NEW_FILE "|varies=", NULL},
    {"dio_check", "file=" STAGE_OLD_FILE, write_source},

    // Documents, whose nodes are a room, a chest in it, and a coin in that
    {"dio_document_*", "node=3|parent=1|before=2|path=traits/physical|reference=coin|entity=coin",
     NULL},
    {"dio_document_open", "file=" STAGE_OLD_FILE, write_source},
    {"dio_document_save", "file=" STAGE_NEW_FILE, NULL},
    {"dio_document_children", "node=1", NULL},
    {"dio_document_connect", "from=1|to=1|door=0|direction=up|back=down", NULL},
    {"dio_document_commit", "", begin_edits},
    {"dio_document_rollback", "", begin_edits},
    {"dio_document_set", "json={\"weight\": 5}", NULL},
    {"dio_document_set_key", "key=penny", NULL},
    {"dio_document_rename_definition", "path=prototypes/penny|name=farthing", NULL},
    {"dio_document_replace", "bytes={\"diorama\": 1, \"entities\": [{\"name\": \"Void\"}]}", NULL},

    // Stores and zones
    {"dio_store_*", "needs=store|file=" STAGE_STORE_FILE, NULL},
    {"dio_store_open", "", write_store},
    {"dio_store_read", "", write_store},
    {"dio_store_tick", "", flush_at_once},
    {"dio_zone_*", "to=here|room=hall|parent=Study", NULL},
    {"dio_zone_send", "varies=", NULL},

    {"dio_mud_*",
     "story=keep|entity=Ann|target=Ann|source=Cy|wearer=Ann|receiver=Ann|fighter=Ann|attacker=Ann|"
     "killer=Ann|victim=orc|name=hp|resource=blood|affect=poison|ability=kick|slot=wield|tag=move|"
     "item=sword|weapon=sword|stack=ingot|room=Hall|duration=4",
     NULL},
    {"dio_mud_attribute", "name=max_hp", NULL},
    {"dio_mud_set_base", "name=con", NULL},
    {"dio_mud_deliver", "item=ingot|receiver=Cy", NULL},
    {"dio_mud_start_fight", "target=Cy", NULL},

    {"dio_grid_*",
     "story=board|level=level|agent=human|thing=box|x=2|y=0|action=3|word=up|appearance=human|"
     "variant=laden|traits=agent",
     NULL},
    {"dio_grid_outcome_of", "", win},
    {"dio_grid_sweep", "", lose_the_box},
};

static bool matched[COUNT_OF(rows)];

// A `*` stands for any text.
static bool matches(const char* pattern, const char* name) {
  for (; *pattern != '*'; ++pattern, ++name) {
    if (*pattern != *name) return false;
    if (*name == '\0') return true;
  }
  do {
    if (matches(pattern + 1, name)) return true;
  } while (*name++ != '\0');
  return false;
}

static void add_settings(sample* to, char** room, const char* settings) {
  const size_t size = strlen(settings) + 1;
  CHECK(*room + size <= to->text + kSettingBytes);
  char* name = memcpy(*room, settings, size);
  *room += size;
  while (*name != '\0') {
    char* value = name + strcspn(name, "=");
    CHECK(*value == '=' && to->count < kMostSettings);
    *value++ = '\0';
    to->names[to->count] = name;
    to->values[to->count++] = value;
    name = value + strcspn(value, "|");
    if (*name == '|') *name++ = '\0';
  }
}

void find_sample(const char* function, sample* found) {
  char* room = found->text;
  found->function = function;
  found->count = found->preparation_count = 0;
  add_settings(found, &room, defaults);
  found->default_count = found->count;
  for (size_t i = 0; i < COUNT_OF(rows); ++i) {
    if (!matches(rows[i].pattern, function)) continue;
    matched[i] = true;
    add_settings(found, &room, rows[i].settings);
    CHECK(found->preparation_count < kMostPreparations);
    if (rows[i].prepare != NULL) found->preparations[found->preparation_count++] = rows[i].prepare;
  }
}

const char* sample_value(const sample* of, const char* name, bool is_member) {
  for (size_t i = of->count; i > (is_member ? of->default_count : 0); --i) {
    if (strcmp(of->names[i - 1], name) == 0) return of->values[i - 1];
  }
  return NULL;
}

const char* unused_sample(void) {
  for (size_t i = 0; i < COUNT_OF(rows); ++i) {
    if (!matched[i]) return rows[i].pattern;
  }
  return NULL;
}
