#include "probe.h"

static int faults;

void fault(const probe* p, const char* what) {
  ++faults;
  fprintf(stderr, "%s with %s %s: %s (%s: %s)\n", p->function->name, p->spoilt, p->how, what,
          dio_status_name(p->status), p->status != DIO_OK ? dio_error_message() : "");
}

static bool is_built(const sample* of) {
  const char* needs = sample_value(of, "needs", true);
  char* source = NULL;
  if (needs == NULL) return true;
  if (strcmp(needs, "store") == 0) return dio_store_available();
  const dio_status status = dio_import_trizbort("", 0, NULL, &source, NULL);
  dio_free(source);
  return status != DIO_UNSUPPORTED;
}

static bool is_chosen(int argc, char** argv, const char* function) {
  for (int i = 1; i < argc; ++i) {
    if (strcmp(function, argv[i]) == 0) return true;
  }
  return argc < 2;
}

int for_each_function(int argc, char** argv, void (*test)(const caller*, const sample*)) {
  static sample found;
  int functions = 0;
  for (const caller* function = callers; function->name != NULL; ++function) {
    find_sample(function->name, &found);
    if (!is_chosen(argc, argv, function->name) || !is_built(&found)) continue;
    test(function, &found);
    ++functions;
  }
  free_stories();
  check_that(unused_sample() == NULL, "no function matches", unused_sample(), "samples.c", 0);
  printf("%d functions, %d faults\n", functions, faults);
  return faults == 0 && functions > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool never(probe* p) { return p == NULL; }
static bool once(probe* p) { return p->calls == 0; }

static void start(probe* p, int way, bool (*wants_call)(probe* p)) {
  const probe fresh = {.function = p->function,
                       .sample = p->sample,
                       .stage = p->stage,
                       .wants_call = wants_call,
                       .countdown = way,
                       .spoilt = "its sample",
                       .how = "arguments",
                       .expected = kAnything};
  *p = fresh;
}

void probe_open(probe* p, const caller* function, const sample* of, int way) {
  const char* name = sample_value(of, "story", true);
  p->function = function;
  p->sample = of;
  stage_open(&p->stage, story_named(name != NULL ? name : "sample"));
  for (size_t i = 0; i < of->preparation_count; ++i) of->preparations[i](&p->stage);
  // A rehearsal, so that the objects which the call needs are there before it.
  start(p, 0, never);
  function->call(p);
  const bool changes_world = p->changes_world;
  start(p, way, once);
  p->changes_world = changes_world;
}

void probe_close(probe* p) {
  const dio_world* world = p->stage.world;
  if (p->changes_world && world != NULL && dio_verify(world) != DIO_OK) {
    fault(p, dio_error_message());
  }
  stage_close(&p->stage);
}

bool probe_baseline(probe* p) {
  p->function->call(p);
  // A function without arguments cannot be misused, so an empty answer will do.
  if (p->worked || (!p->has_status && p->countdown == 0)) return true;
  fault(p, "it does not work");
  return false;
}

bool probe_next(probe* p) {
  for (size_t i = 0; i < p->output_count; ++i) p->outputs[i].before = p->outputs[i].now;
  return p->wants_call(p);
}

static void note_return(probe* p) {
  ++p->calls;
  if (p->returned != NULL) p->returned(p);
  for (size_t i = 0; i < p->output_count; ++i) {
    const output* given = &p->outputs[i];
    const size_t from = p->status == DIO_OK ? given->room : 0;
    if (memcmp(given->now.bytes + from, given->before.bytes + from, kOutputBytes - from) != 0) {
      fault(p, "it wrote past an output, or wrote one though it failed");
    }
    for (size_t at = 0; given->is_plain && at < from; ++at) {
      p->result = digest_number(p->result, given->now.bytes[at]);
    }
  }
}

void probe_status(probe* p, dio_status status) {
  const char* gives = sample_value(p->sample, "gives", true);
  p->has_status = true;
  p->status = status;
  p->worked = status == (gives != NULL ? strtol(gives, NULL, 10) : DIO_OK);
  note_return(p);
  if (!p->worked && (dio_error_status() != status || *dio_error_message() == '\0')) {
    fault(p, "it left no error to read");
  }
}

void probe_answer(probe* p, uint64_t answer) {
  p->worked = answer != 0;
  p->result = answer;
  note_return(p);
}

void probe_text_answer(probe* p, const char* text) {
  p->worked = text != NULL && *text != '\0' && strcmp(text, "unknown") != 0;
  p->result = p->worked ? digest_text(0, text) : 0;
  note_return(p);
  if (text == NULL) fault(p, "its text is NULL");
}

void probe_take_text(probe* p, char** text) {
  if (text == NULL || !p->worked || *text == NULL) return;
  p->result = digest_text(p->result, *text);
  dio_free(*text);
}

void probe_take_value(probe* p, dio_value** value) {
  if (value == NULL || !p->worked) return;
  p->result = digest_value(p->result, *value);
  dio_value_free(*value);
}

void probe_take_world(probe* p, dio_world** world) {
  if (world == NULL || !p->worked) return;
  p->result = digest_number(p->result, dio_hash(*world));
  CHECK_OK(dio_verify(*world));
  CHECK_OK(dio_world_free(*world));
}
