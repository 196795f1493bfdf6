// Reading lines, and writing text.

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

enum { kColumns = 80 };

static struct {
  char* text;
  size_t length;
  size_t capacity;
  bool is_open;
} draft;

bool read_line(char line[kLineSize]) {
  size_t length = 0;
  bool too_long = false;
  int c = 0;
  fputs("\n> ", stdout);
  fflush(stdout);
  while ((c = getchar()) != EOF && c != '\n') {
    const bool space = isspace(c) || c == '\0';
    if (space && (length == 0 || line[length - 1] == ' ')) continue;
    too_long = too_long || length + 1 == kLineSize;
    if (!too_long) line[length++] = (char)(space ? ' ' : c);
  }
  if (length > 0 && line[length - 1] == ' ') --length;
  line[too_long ? 0 : length] = '\0';
  if (too_long) puts("That is more than I can take in.");
  return c != EOF || length > 0;
}

void print_char(char c) {
  if (!draft.is_open) {
    putchar(c);
    return;
  }
  if (draft.length == draft.capacity) {
    draft.capacity = draft.capacity * 2 + kLineSize;
    char* larger = allocate(draft.capacity, 1);
    if (draft.length > 0) memcpy(larger, draft.text, draft.length);
    free(draft.text);
    draft.text = larger;
  }
  draft.text[draft.length++] = c;
}

void print(const char* text) {
  while (*text != '\0') print_char(*text++);
}

void print_paragraph(const char* text) {
  if (*text == '\0') return;
  size_t column = 0;
  for (; *text != '\0'; ++text) {
    const bool breaks =
        *text == '\n' || (*text == ' ' && column + 1 + strcspn(text + 1, " \n") > kColumns);
    print_char((char)(breaks ? '\n' : *text));
    column = breaks ? 0 : column + 1;
  }
  if (column > 0) print_char('\n');
}

void begin_draft(void) {
  draft.length = 0;
  draft.is_open = true;
}

const char* end_draft(void) {
  print_char('\0');
  draft.is_open = false;
  return draft.text;
}
