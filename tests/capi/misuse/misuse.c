// Every function of the C API is called with null pointers, stale and foreign handles, bad UTF-8
// and short buffers, and from inside callbacks. It must refuse, say why, and change nothing.

#include "probe.h"

static probe current;

// One argument spoilt

static void judge(const probe* p, size_t usual_total) {
  if (p->expected == kSameTotal) {
    if (!p->worked || *p->total != usual_total) fault(p, "it did not give the same total");
  } else if (p->expected != kAnything && p->worked) {
    fault(p, "it did not fail");
  } else if (p->expected > DIO_OK && p->has_status && p->status != p->expected) {
    fault(p, "it failed with the wrong status");
  }
}

static void spoil_each_argument(const caller* function, const sample* of, size_t usual_total) {
  probe* p = &current;
  for (int way = 1; way == 1 || p->countdown <= 0; ++way) {
    probe_open(p, function, of, way);
    const uint64_t before = stage_digest(&p->stage);
    function->call(p);
    judge(p, usual_total);
    if (p->status != DIO_OK && stage_digest(&p->stage) != before) fault(p, "it changed something");
    probe_close(p);
  }
}

// From inside a callback. Each of these makes the library run one, which makes the call and fails.

static dio_status make_the_call(void) {
  current.function->call(&current);
  return DIO_CANCELLED;
}

static dio_status call_as_body(dio_world* world, void* user) {
  const size_t depth = dio_transaction_depth(world);
  const dio_status status = make_the_call();
  if (dio_transaction_depth(world) < depth) fault(user, "it ended the transaction around it");
  return status;
}

static dio_status call_as_question(const dio_world* world, void* user, bool* won) {
  (void)world;
  (void)user;
  *won = true;
  return make_the_call();
}

static dio_status call_as_reader(const char* file, void* user, const void** bytes, size_t* size) {
  (void)user;
  *bytes = file;
  *size = 0;
  return make_the_call();
}

static dio_status list_no_moves(const dio_world* world, void* user, const char** lines) {
  (void)world;
  (void)user;
  *lines = "";
  return DIO_OK;
}

static dio_status play_nothing(dio_world* world, const char* move, void* user) {
  (void)world;
  (void)user;
  return dio_fail(DIO_NOT_FOUND, move);
}

static dio_status explore_and_call(const dio_world* world) {
  dio_explore_def def;
  dio_value* report = NULL;
  CHECK_OK(dio_explore_def_init(&def, sizeof def));
  def.won = call_as_question;
  def.moves = list_no_moves;
  def.play = play_nothing;
  return dio_explore(world, &def, &report, NULL);
}

static bool starts_with(const probe* p, const char* prefix) {
  return strncmp(p->function->name, prefix, strlen(prefix)) == 0;
}

// Each gives whether the call had to be refused there.

static bool in_a_transaction(probe* p) {
  const uint64_t before = dio_hash(p->stage.world);
  CHECK_STATUS(dio_transact(p->stage.world, call_as_body, p), DIO_CANCELLED);
  if (dio_hash(p->stage.world) != before) fault(p, "it was not rolled back");
  return p->function->manages;
}

static bool in_a_question(probe* p) {
  if (dio_transaction_depth(p->stage.world) > 0) return false;
  CHECK_STATUS(explore_and_call(p->stage.world), DIO_CANCELLED);
  return p->changes_world;
}

static bool in_a_reader(probe* p) {
  dio_world_def def;
  dio_world* unopened = NULL;
  CHECK_OK(dio_world_def_init(&def, sizeof def));
  def.file = "any";
  def.read_file = call_as_reader;
  CHECK_STATUS(dio_world_open(&def, &unopened), DIO_CANCELLED);
  return p->changes_world;
}

static bool in_its_zones_call(probe* p) {
  stage* s = &p->stage;
  char* parcel = NULL;
  if (!stage_has(s, "dio_zone") || !starts_with(p, "dio_zone_")) return false;
  stage_hook = make_the_call;
  CHECK_STATUS(dio_zone_send(s->world, stage_object(s, "dio_zone"), the(s->world, "box"), "there",
                             NULL, &parcel, NULL),
               DIO_CANCELLED);
  return true;
}

static dio_status call_and_go_on(void) {
  (void)make_the_call();
  return DIO_OK;
}

static bool in_its_documents_edit(probe* p) {
  if (!stage_has(&p->stage, "dio_document")) return false;
  dio_document* document = stage_object(&p->stage, "dio_document");
  stage_hook = call_and_go_on;
  CHECK_OK(dio_document_set(document, 3, "traits/physical/weight", "2"));
  CHECK(stage_hook == NULL);
  return p->has_status;
}

static bool on_its_documents_world(probe* p) {
  if (!stage_has(&p->stage, "dio_document")) return false;
  dio_document* document = stage_object(&p->stage, "dio_document");
  const size_t steps = dio_document_undo_depth(document);
  CHECK_STATUS(explore_and_call(dio_document_world(document)), DIO_CANCELLED);
  if (dio_document_undo_depth(document) != steps) fault(p, "it edited the document");
  return starts_with(p, "dio_document_free");
}

static void call_from_each_callback(const caller* function, const sample* of) {
  static const struct {
    const char* how;
    bool (*enter)(probe* p);
  } places[] = {{"in a callback that may change the world", in_a_transaction},
                {"in a callback that may read the world", in_a_question},
                {"in a callback that has no world", in_a_reader},
                {"in a callback of its own zone", in_its_zones_call},
                {"in a callback of its own document", in_its_documents_edit},
                {"in a callback on its document's world", on_its_documents_world}};
  probe* p = &current;
  for (size_t i = 0; i < COUNT_OF(places); ++i) {
    probe_open(p, function, of, 0);
    p->how = places[i].how;
    const bool is_forbidden = places[i].enter(p);
    if (is_forbidden && p->status != DIO_BUSY) fault(p, "it was not refused");
    if (p->has_status && !p->worked && p->status != DIO_BUSY) fault(p, "it failed for no reason");
    probe_close(p);
  }
}

static void misuse(const caller* function, const sample* of) {
  probe* p = &current;
  probe_open(p, function, of, 0);
  const bool works = probe_baseline(p);
  const size_t total = works && p->total != NULL ? *p->total : 0;
  probe_close(p);
  if (!works) return;
  spoil_each_argument(function, of, total);
  call_from_each_callback(function, of);
}

int main(int argc, char** argv) { return for_each_function(argc, argv, misuse); }
