// Plays any world: a source, a save or a legacy save. With none, it plays The Fog Bell.
//
//   play [FILE]
//
// It prints the story variable "intro" first, and "victory" when the story is won. If a world
// defines a trait "prize" with "points", taking or visiting such an entity scores them.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

extern const unsigned char built_in_story[];

static dio_world* open_story(const char* file) {
  dio_world_def def;
  dio_world* world = NULL;
  must(dio_world_def_init(&def, sizeof def));
  def.file = file;
  def.source = file == NULL ? (const char*)built_in_story : NULL;
  must(dio_world_open(&def, &world));
  if (dio_player(world) == 0) {
    must(dio_fail(DIO_NOT_FOUND, "this world names no \"player\", so there is nobody to play"));
  }
  add_engine_rules(world);
  return world;
}

static void print_passage(const char* text) {
  print_paragraph(text);
  if (*text != '\0') putchar('\n');
}

static void announce_ending(game* g) {
  const dio_value* ending = dio_variable(g->world, "fiction:ending");
  const char* name = text_in(ending, "name");
  const bool won = flag_in(ending, "won");
  putchar('\n');
  if (won) print_passage(dio_value_string(dio_variable(g->world, "victory")));
  printf("*** You have %s%s%s ***\n\n", won ? "won" : "lost", *name != '\0' ? ": " : "", name);
  do_score(g, "");
  puts("\nYou can undo, restore or quit.");
}

int main(int argc, char** argv) {
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
    fputs("usage: play [FILE]\n", stderr);
    return 2;
  }
  game g = {.world = open_story(argc == 2 ? argv[1] : NULL)};
  print_passage(dio_story_title(g.world));
  print_passage(dio_value_string(dio_variable(g.world, "intro")));
  begin_story(&g);
  print_passage("(Type \"help\" for the commands.)");
  do_look(&g, "");

  char line[kLineSize] = "";
  bool was_over = false;
  while (!g.quit) {
    if (is_over(g.world) && !was_over) announce_ending(&g);
    was_over = is_over(g.world);
    memcpy(line, g.pending, sizeof line);
    g.pending[0] = '\0';
    if (line[0] == '\0' && !read_line(line)) break;
    if (line[0] != '\0') obey(&g, line);
  }
  putchar('\n');
  free(g.them.things);
  must(dio_world_free(g.world));
  return EXIT_SUCCESS;
}
