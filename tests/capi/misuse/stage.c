#include "stage.h"

// Digests

uint64_t digest_number(uint64_t digest, uint64_t number) {
  return (digest ^ number) * UINT64_C(0x100000001B3) + 1;
}

uint64_t digest_text(uint64_t digest, const char* text) {
  while (*text != '\0') digest = digest_number(digest, (unsigned char)*text++);
  return digest_number(digest, 0);
}

uint64_t digest_value(uint64_t digest, const dio_value* value) {
  digest = digest_number(digest, (uint64_t)dio_value_kind(value) * 2 + dio_value_bool(value));
  digest = digest_number(digest, (uint64_t)dio_value_int(value));
  digest = digest_text(digest, dio_value_string(value));
  for (size_t i = 0; i < dio_value_count(value); ++i) {
    digest = digest_value(digest_text(digest, dio_value_key_at(value, i)), dio_value_at(value, i));
  }
  return digest;
}

static uint64_t digest_owned(uint64_t digest, char* text) {
  digest = digest_text(digest, text != NULL ? text : "");
  dio_free(text);
  return digest;
}

static uint64_t digest_file(uint64_t digest, const char* file) {
  char* bytes = NULL;
  (void)dio_file_read(file, NULL, &bytes, NULL);
  return digest_owned(digest_number(digest, bytes != NULL), bytes);
}

// Each kind of object: how to make one, what can be seen of it, and how to free it

static void* make_pack(stage* s) {
  dio_pack* pack = NULL;
  (void)s;
  CHECK_OK(dio_pack_new("sample", "1", &pack));
  CHECK_OK(dio_pack_add_trait(pack, "wick", "{\"fields\": {\"left\": \"int\"}}"));
  CHECK_OK(dio_pack_add_prototype(pack, "candle", "{\"traits\": {\"wick\": {}}}"));
  return pack;
}

static uint64_t digest_pack(const stage* s, void* pack) {
  dio_world* fork = NULL;
  dio_value* info = NULL;
  CHECK_OK(dio_fork(s->story->world, &fork));
  if (dio_install(fork, pack) == DIO_OK) CHECK_OK(dio_pack_info(fork, "sample", &info));
  const uint64_t digest = digest_value(0, info);
  dio_value_free(info);
  CHECK_OK(dio_world_free(fork));
  return digest;
}

static void free_pack(void* pack) { dio_pack_free(pack); }

static void* make_reloader(stage* s) {
  dio_reloader* reloader = NULL;
  CHECK_OK(dio_reloader_new(s->world, &reloader));
  return reloader;
}

static uint64_t digest_reloader(const stage* s, void* reloader) {
  dio_world* fork = NULL;
  bool changed = false;
  CHECK_OK(dio_fork(s->story->world, &fork));
  CHECK_OK(dio_reloader_update(fork, reloader, &changed));
  CHECK_OK(dio_world_free(fork));
  return changed;
}

static void free_reloader(void* reloader) { CHECK_OK(dio_reloader_free(reloader)); }

// It has an edit to undo and one to redo.
static void* make_document(stage* s) {
  const dio_pack* pack = hooks_pack();
  dio_world_def def;
  dio_document* document = NULL;
  (void)s;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.packs = &pack;
  def.pack_count = 1;
  def.source =
      "{\"diorama\": 1, \"packs\": [\"hooks\"], \"state\": {\"prize\": {\"$entity\": \"coin\"}},"
      " \"prototypes\": {\"penny\": {}, \"groat\": {\"extends\": \"penny\"}},"
      " \"entities\": [{\"name\": \"Cell\", \"traits\": {\"room\": {}}, \"contents\": ["
      "{\"name\": \"chest\", \"contents\": [{\"name\": \"coin\"}]}]}]}";
  CHECK_OK(dio_document_open(&def, &document));
  CHECK_OK(dio_document_set(document, 3, "traits/physical/weight", "1"));
  CHECK_OK(dio_document_set(document, 3, "traits/physical/weight", "2"));
  CHECK_OK(dio_document_undo(document));
  return document;
}

static uint64_t digest_document(const stage* s, void* document) {
  char* text = NULL;
  dio_value* findings = NULL;
  (void)s;
  CHECK_OK(dio_document_save_memory(document, &text, NULL));
  CHECK_OK(dio_document_findings(document, &findings));
  uint64_t digest = digest_value(digest_owned(0, text), findings);
  dio_value_free(findings);
  digest = digest_number(digest, dio_hash(dio_document_world(document)));
  digest = digest_number(digest, dio_document_undo_depth(document));
  return digest_number(digest, dio_document_redo_depth(document));
}

static void free_document(void* document) { CHECK_OK(dio_document_free(document)); }

// It holds the story without the stage's turn, which is therefore dirty.
static void* make_store(stage* s) {
  dio_store* store = NULL;
  CHECK_OK(dio_store_create(s->story->world, STAGE_STORE_FILE, &store));
  return store;
}

static uint64_t digest_store(const stage* s, void* store) {
  const dio_pack* pack = hooks_pack();
  dio_world_def def;
  dio_world* stored = NULL;
  size_t dirty = 0;
  // One that has been discarded cannot say.
  if (dio_store_dirty(s->world, store, &dirty) != DIO_OK) CHECK_MESSAGE("has been closed");
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.file = STAGE_STORE_FILE;
  def.packs = &pack;
  def.pack_count = 1;
  CHECK_OK(dio_store_read(&def, &stored));
  const uint64_t digest = digest_number(dirty, dio_hash(stored));
  CHECK_OK(dio_world_free(stored));
  return digest;
}

static void free_store(void* store) { CHECK_OK(dio_store_free(store)); }

static void* make_zone(stage* s) {
  dio_zone* zone = NULL;
  (void)s;
  CHECK_OK(dio_zone_new("here", 1, &zone));
  return zone;
}

static void free_zone(void* zone) { CHECK_OK(dio_zone_free(zone)); }

static void* make_inbox(stage* s) {
  dio_inbox* inbox = NULL;
  const char* parcel = stage_parcel(s);
  CHECK_OK(dio_inbox_new(&inbox));
  CHECK_OK(dio_inbox_post(inbox, parcel, s->parcel_size));
  return inbox;
}

static uint64_t digest_inbox(const stage* s, void* inbox) {
  (void)s;
  return dio_inbox_count(inbox);
}

static void free_inbox(void* inbox) { dio_inbox_free(inbox); }

static const struct {
  const char* type;
  void* (*make)(stage* s);
  uint64_t (*digest)(const stage* s, void* object);
  void (*free)(void* object);
} kinds[kObjectKinds] = {{"dio_pack", make_pack, digest_pack, free_pack},
                         {"dio_reloader", make_reloader, digest_reloader, free_reloader},
                         {"dio_document", make_document, digest_document, free_document},
                         {"dio_store", make_store, digest_store, free_store},
                         {"dio_zone", make_zone, NULL, free_zone},
                         {"dio_inbox", make_inbox, digest_inbox, free_inbox}};

static size_t kind_of(const char* type) {
  size_t at = 0;
  while (strcmp(kinds[at].type, type) != 0) {
    check_that(++at < kObjectKinds, type, "stage.c cannot make one", __FILE__, __LINE__);
  }
  return at;
}

// The stage

void stage_open(stage* s, const story* from) {
  memset(s, 0, sizeof *s);
  s->story = from;
  (void)remove(STAGE_NEW_FILE);
  (void)remove(STAGE_STORE_FILE);
  CHECK_OK(dio_fork(from->world, &s->world));
  CHECK_OK(dio_open_feed(s->world, 0, &s->cursor));
  CHECK_OK(dio_checkpoint_labeled(s->world, "this turn"));
  CHECK_OK(dio_set_variable_string(s->world, "turn", "under way"));
  dio_entity made = 0;
  CHECK_OK(dio_create(s->world, "made this turn", NULL, &made));
}

void stage_close(stage* s) {
  for (size_t i = 0; i < kObjectKinds; ++i) kinds[i].free(s->objects[i]);
  dio_value_free(s->value);
  dio_actions_free(s->actions);
  dio_free(s->parcel);
  CHECK_OK(dio_world_free(s->world));
}

void* stage_object(stage* s, const char* type) {
  if (strcmp(type, "dio_actions") == 0) {
    if (s->actions == NULL) CHECK_OK(dio_parse_actions(s->world, "exit(you)", &s->actions));
    return s->actions;
  }
  const size_t kind = kind_of(type);
  if (s->objects[kind] == NULL) s->objects[kind] = kinds[kind].make(s);
  return s->objects[kind];
}

bool stage_has(const stage* s, const char* type) { return s->objects[kind_of(type)] != NULL; }

void stage_forget(stage* s, const char* type) {
  if (strcmp(type, "dio_world") == 0) {
    s->world = NULL;
  } else if (strcmp(type, "dio_value") == 0) {
    s->value = NULL;
  } else if (strcmp(type, "dio_actions") == 0) {
    s->actions = NULL;
  } else {
    s->objects[kind_of(type)] = NULL;
  }
}

dio_value* stage_value(stage* s, const char* json) {
  if (s->value == NULL) CHECK_OK(dio_value_from_json(s->world, json, &s->value));
  return s->value;
}

const char* stage_parcel(stage* s) {
  if (s->parcel != NULL) return s->parcel;
  CHECK_OK(dio_set_string(s->world, the(s->world, "coin"), "core:entity", "uuid",
                          "00000000-0000-4000-8000-000000000002"));
  CHECK_OK(dio_zone_send(s->world, stage_object(s, "dio_zone"), the(s->world, "chest"), "here",
                         "hall", &s->parcel, &s->parcel_size));
  return s->parcel;
}

void stage_write(stage* s, dio_status (*write)(const dio_world*, char**, size_t*)) {
  char* bytes = NULL;
  size_t size = 0;
  CHECK_OK(write(s->world, &bytes, &size));
  FILE* file = fopen(STAGE_OLD_FILE, "wb");
  CHECK(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
  dio_free(bytes);
  // So that loading it, or restoring it, is a change.
  CHECK_OK(dio_test_move(s->world, "coin", "Hall"));
}

uint64_t stage_digest(stage* s) {
  uint64_t digest = digest_file(0, STAGE_NEW_FILE);
  for (size_t i = 0; i < kObjectKinds; ++i) {
    if (s->objects[i] == NULL || kinds[i].digest == NULL) continue;
    digest = digest_number(digest, kinds[i].digest(s, s->objects[i]));
  }
  if (s->world == NULL) return digest;

  const dio_world* world = s->world;
  const uint64_t numbers[] = {dio_hash(world), dio_undo_depth(world), dio_redo_depth(world),
                              dio_transaction_depth(world), dio_user_data(world, "colour") != NULL};
  for (size_t i = 0; i < COUNT_OF(numbers); ++i) digest = digest_number(digest, numbers[i]);
  // A save has what the hash leaves out. Either of these may be refused, which is then the answer.
  dio_feed_cursor cursor = s->cursor;
  char* save = NULL;
  char* changes = NULL;
  (void)dio_save_memory(world, &save, NULL);
  (void)dio_read_feed_text(world, &cursor, &changes);
  return digest_owned(digest_owned(digest, save), changes);
}
