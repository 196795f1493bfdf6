#ifndef DIORAMA_TESTS_PROBE_H
#define DIORAMA_TESTS_PROBE_H

// A probe makes the arguments of one call, from the function's sample, and notes what comes back.
//
// generate.py writes a caller for each function, which asks the probe for each argument. Every
// way in which an argument could be spoilt has a number, and the probe spoils at most that one.

#include "samples.h"

enum {
  kOutputs = 4,
  kOutputBytes = 512,
  kArrays = 5,
  // What a call may be expected to give, beside one exact status.
  kAnything = -1,
  kAnyFailure = -2,
  kSameTotal = -3
};

typedef struct probe probe;

typedef struct caller {
  const char* name;
  void (*call)(probe* p);
  /// Its comment says "Not in a callback".
  bool manages;
} caller;
/// One for each function of the C API, and then one without a name.
extern const caller callers[];

typedef struct output {
  union {
    unsigned char bytes[kOutputBytes];
    uint64_t alignment;
  } now, before;
  size_t room;
  /// It holds no pointer or handle, and so is the same from run to run.
  bool is_plain;
} output;

struct probe {
  const caller* function;
  const sample* sample;
  stage stage;
  /// Says whether the caller is to make the call, now that it has the arguments or has made it.
  bool (*wants_call)(probe* p);
  /// Runs as soon as the call has returned.
  void (*returned)(probe* p);
  int calls;

  /// Counts down to the way of spoiling that is used. It stays above zero if there are too few.
  int countdown;
  const char* spoilt;
  const char* how;
  dio_status expected;

  bool changes_world;
  output outputs[kOutputs];
  size_t output_count;
  const size_t* total;
  const void* items[kArrays];
  size_t array_count;
  /// Of the array, the list or the bytes that were last given.
  size_t length;

  bool has_status;
  dio_status status;
  /// It succeeded, or its answer was not empty.
  bool worked;
  /// A digest of its answer and its outputs.
  uint64_t result;
};

// For the tests

/// Runs `test` on each function that this build has, or on those that `argv` names.
int for_each_function(int argc, char** argv, void (*test)(const caller*, const sample*));
/// Sets the stage, with all that the call will need. A `way` of zero spoils nothing.
void probe_open(probe* p, const caller* function, const sample* of, int way);
/// Checks that the world is sound.
void probe_close(probe* p);
/// Makes the function's sample call, which must work.
bool probe_baseline(probe* p);
void fault(const probe* p, const char* what);

// For the callers. A `member` is of a struct, and keeps its `initial` value unless a row names it.

bool probe_next(probe* p);
/// Whether to pass NULL this time.
bool probe_null(probe* p, const char* name, bool nullable);
dio_world* probe_world(probe* p, const char* name, bool to_change);
const char* probe_text(probe* p, const char* name, bool member);
dio_entity probe_entity(probe* p, const char* name, bool member);
dio_trait probe_trait(probe* p, const char* name);
dio_field probe_field(probe* p, const char* name);
dio_node probe_node(probe* p, const char* name);
dio_value* probe_value(probe* p, const char* name, bool member);
int32_t probe_choice(probe* p, const char* name, bool member);
int64_t probe_number(probe* p, const char* name, int64_t initial, bool member);
double probe_real(probe* p, const char* name, double initial, bool member);
bool probe_has_member(const probe* p, const char* name);
size_t probe_struct_size(probe* p, size_t size);

// Each of these sets `length`.
const void* probe_bytes(probe* p, const char* name);
const char* const* probe_texts(probe* p, const char* name, bool member);
const dio_pack* const* probe_packs(probe* p, const char* name);
void* probe_list(probe* p, const char* name, size_t item_size);

void* probe_output(probe* p, const char* name, size_t size, bool is_plain);
dio_feed_cursor* probe_cursor(probe* p, const char* name, bool is_read);

void probe_status(probe* p, dio_status status);
void probe_answer(probe* p, uint64_t answer);
void probe_text_answer(probe* p, const char* text);
/// Each takes what the call put in an output, if it did, and frees it.
void probe_take_text(probe* p, char** text);
void probe_take_value(probe* p, dio_value** value);
void probe_take_world(probe* p, dio_world** world);

#endif
