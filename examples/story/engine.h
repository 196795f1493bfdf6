#ifndef DIORAMA_EXAMPLES_ENGINE_H
#define DIORAMA_EXAMPLES_ENGINE_H

// A small story engine. It owns the English; every fact about the world comes from diorama.h.

#include "diorama/diorama.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { kLineSize = 512 };

/// Its owner frees `things`.
typedef struct group {
  dio_entity* things;
  size_t count;
} group;

typedef struct game {
  dio_world* world;
  /// What "it" and "them" mean.
  dio_entity it;
  group them;
  /// The `viewpoint` that was last described.
  dio_entity shown;
  /// A line that was meant to answer "which?", and turned out to be the next command.
  char pending[kLineSize];
  bool shows_rules;
  bool quit;
} game;

// support.c

/// Ends the program with the library's message, unless `status` is DIO_OK.
void must(dio_status status);
/// Zeroed memory that the caller frees.
void* allocate(size_t count, size_t size);
bool is(const char* text, const char* word);
/// "" if the entity lacks the trait.
const char* text_of(const dio_world* world, dio_entity entity, const char* trait, const char* path);
bool flag_of(const dio_world* world, dio_entity entity, const char* trait, const char* path);
const char* text_in(const dio_value* map, const char* member);
bool flag_in(const dio_value* map, const char* member);

// console.c

/// Prompts for a line, and makes its spacing plain. False at the end of the input.
bool read_line(char line[kLineSize]);
void print(const char* text);
void print_char(char c);
/// Breaks long lines between words, and ends the last. An empty text prints nothing.
void print_paragraph(const char* text);
/// Between these two, the three calls above write to a draft, which lasts until the next begins.
void begin_draft(void);
const char* end_draft(void);

// parser.c

void obey(game* g, const char* line);
/// Finds one in the `verbs` of `dio_describe_rules`. NULL if it is unknown, or switched off.
const dio_value* verb_named(const dio_value* verbs, const char* name);

// patterns.c

/// A line, read as one verb or command.
typedef struct reading {
  const struct game* game;
  /// The verb's name, and its description if the story has it.
  const char* name;
  const dio_value* verb;
  /// Each noun must name something, and a word must be one that the verb takes.
  bool strict;
  /// The line may stop short of the topic.
  bool topic_optional;
  /// What was typed for each slot, or "".
  char thing[kLineSize];
  char other[kLineSize];
  char word[kLineSize];
} reading;

/// In a pattern, `a|b` is either word, `a*` is any that begins so, and `$thing`, `$other` and
/// `$word` are slots for one or more.
bool fits(const char* pattern, const char* line, reading* found);
/// Whether the first word of `text` is one of those that the first of `choices` offers.
bool word_fits(const char* choices, const char* text);
const char* after_word(const char* text);
bool has_fixed_words(const dio_value* verb);
/// The one of the verb's words that `typed` is, in any case, or NULL.
const char* known_word(const dio_value* verb, const char* typed);

// nouns.c

/// Whether `find_noun` would find something. With `anywhere`, it need not be in scope.
bool is_noun(const game* g, const char* phrase, bool anywhere);
/// Asks "which?" if it must. Gives 0 once it has told the player why nothing is meant. If the
/// phrase is the `thing` that completes an action, pass that, and what it would work on is
/// preferred.
dio_entity find_noun(game* g, const char* phrase, bool anywhere,
                     DIO_NULLABLE const dio_action* action);
/// Whether it names several things in scope, as "coins" does.
bool is_plural(const game* g, const char* phrase);
/// All in scope that it names, identical or not.
void find_each(const game* g, const char* phrase, group* found);
/// Keeps those that the action would work on, unless that is none. Gives how many are left.
size_t keep_workable(const dio_world* world, dio_action action, dio_entity* things, size_t count);

// groups.c

/// An empty one, with room for every entity.
group new_group(const dio_world* world);
/// Whether the phrase is for `find_group`, and not for `find_noun`.
bool is_group(const game* g, const char* phrase);
/// Whether each of its parts means something.
bool names_a_group(const game* g, const char* phrase, const dio_value* verb);
/// The things for an action that lacks only its `thing`. False once it has told the player why not.
bool find_group(game* g, const char* phrase, const dio_value* verb, const dio_action* action,
                group* meant);

// turns.c

void begin_story(game* g);
/// Plays an action, after any small step that it needs, and tells what happened.
void take_turn(game* g, const dio_action* action);
/// A turn for each thing, which one "undo" takes back.
void take_turns(game* g, dio_action action, const group* each);
void do_wait(game* g, const char* rest);
/// Whether the story has ended, or has left nobody to play.
bool is_over(const dio_world* world);

// rules.c

/// What a turn's events call the engine's own rules.
#define ENGINE_RULE "(engine)"
void add_engine_rules(dio_world* world);

// meta.c: commands that take no turn. `rest` is what followed the command's word.

void do_save(game* g, const char* rest);
void do_restore(game* g, const char* rest);
void do_undo(game* g, const char* rest);
void do_score(game* g, const char* rest);
void do_actions(game* g, const char* rest);
void do_rules(game* g, const char* rest);
void do_help(game* g, const char* rest);
void do_quit(game* g, const char* rest);

// describe.c

void do_look(game* g, const char* rest);
void do_inventory(game* g, const char* rest);
/// The player's room, or in the dark the player. When it changes, the player should look again.
dio_entity viewpoint(const dio_world* world);
void describe_place(const dio_world* world);
void describe_thing(const dio_world* world, dio_entity thing);
void describe_contents(const dio_world* world, dio_entity holder);
/// What is under it, or else behind it.
void describe_covered(const dio_world* world, dio_entity cover, bool under);

// words.c

/// Prints `text`, with `@1` and `@2` as "the first" and "the second", `^1` and `^2` the same with a
/// capital, and `~1` and `~2` as "in" or "on" one of them. `{is|are}` agrees with the last one
/// named.
void say(const dio_world* world, const char* text, dio_entity first, dio_entity second);
/// Prints "a lamp", "some shears", "3 biscuits" or "Ann".
void say_some(const dio_world* world, dio_entity thing, size_t count);
/// Whether its name is itself plural, as "garden shears" is.
bool is_plural_named(const dio_world* world, dio_entity thing);
void say_reason(const dio_world* world, const char* reason, dio_entity subject, dio_entity other);
void say_done(const dio_world* world, const dio_action* action);
/// For an error in one of the story's rules.
void say_fault(const char* message);

#endif
