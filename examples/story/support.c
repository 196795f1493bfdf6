// Short forms of common calls.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

void must(dio_status status) {
  if (status == DIO_OK) return;
  fprintf(stderr, "play: %s\n", dio_error_message());
  exit(EXIT_FAILURE);
}

void* allocate(size_t count, size_t size) {
  void* memory = calloc(count + 1, size);
  if (memory != NULL) return memory;
  fputs("play: out of memory\n", stderr);
  exit(EXIT_FAILURE);
}

bool is(const char* text, const char* word) { return strcmp(text, word) == 0; }

const char* text_of(const dio_world* world, dio_entity entity, const char* trait,
                    const char* path) {
  const char* text = "";
  return dio_get_string(world, entity, trait, path, &text) == DIO_OK ? text : "";
}

bool flag_of(const dio_world* world, dio_entity entity, const char* trait, const char* path) {
  bool flag = false;
  return dio_get_bool(world, entity, trait, path, &flag) == DIO_OK && flag;
}

const char* text_in(const dio_value* map, const char* member) {
  return dio_value_string(dio_value_member(map, member));
}

bool flag_in(const dio_value* map, const char* member) {
  return dio_value_bool(dio_value_member(map, member));
}
