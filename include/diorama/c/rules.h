#ifndef DIORAMA_C_RULES_H
#define DIORAMA_C_RULES_H

// What a story or another pack adds to the `fiction` pack's rules. An action goes through these:
//
//   1. its nouns must be seen, reached or held, as its verb needs;
//   2. each before rule that applies may refuse it;
//   3. the first instead rule that applies, or else the verb, checks it and then does it;
//   4. each after rule that applies runs.
//
// In each step the host's rules come first, then the story's, then the packs'.
//
// Only an effect may write, and it cannot refuse: so asking and doing always agree. A callback that
// fails takes back the whole action. Rules are not state: forks inherit them and loading keeps
// them, but they are neither saved nor undone. Each belongs to a named rulebook: NULL means
// "story", and a pack gives its own name.

#include "diorama/c/actions.h"

/// `*applies` starts false.
typedef dio_status (*dio_when_fn)(const dio_world* world, const dio_action* action, void* user,
                                  bool* applies);
/// `*verdict` starts allowed. To refuse, `return dio_refuse(...)`.
typedef dio_status (*dio_check_fn)(const dio_world* world, const dio_action* action, void* user,
                                   dio_verdict* verdict);
/// It runs in a transaction, and may perform further actions.
typedef dio_status (*dio_effect_fn)(dio_world* world, const dio_action* action, void* user);

/// Makes `*verdict` a refusal about the action's entities or any others of `world`, which may be
/// zero. The code has from 1 to 31 bytes.
DIO_API dio_status dio_refuse(const dio_world* world, const char* reason, dio_entity subject,
                              dio_entity other, dio_verdict* verdict);

/// What a verb needs of one of its nouns.
typedef int32_t dio_need;
enum {
  DIO_NEED_NONE = 0,  ///< it takes no such noun
  DIO_NEED_SEEN = 1,
  DIO_NEED_REACHED = 2,
  DIO_NEED_HELD = 3,     ///< carried or worn, and not inside something else
  DIO_NEED_ANYWHERE = 4  ///< any entity, in scope or not
};

/// When an action with a verb lets time pass in `dio_play_turn`.
typedef int32_t dio_timing;
enum { DIO_TIMING_IF_ALLOWED = 0, DIO_TIMING_ALWAYS = 1, DIO_TIMING_NEVER = 2 };

typedef struct dio_verb_def {
  size_t size;
  const char* rulebook;
  dio_need thing;
  dio_need other;
  /// If there are any, the action's `word` must be one of them: the settings of a dial.
  const char* const* words;
  size_t word_count;
  /// Either may be NULL.
  dio_check_fn check;
  dio_effect_fn effect;
  void* user;
  /// The action's `word` is any text, or none. Text that contains one of `words`, or a word that a
  /// rule for this verb names, is replaced by that word in lower case.
  bool topic;
  dio_timing time;
} dio_verb_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_verb_def_init(dio_verb_def* def, size_t size);
/// Adds a verb of the host's. Its name has no white space, commas or brackets, and one that exists
/// is DIO_CONFLICT. The def's `user` must stay good while the world or a fork has the verb.
DIO_API dio_status dio_add_verb(dio_world* world, const char* verb, const dio_verb_def* def);

typedef int32_t dio_stage;
enum {
  DIO_STAGE_BEFORE = 0,
  DIO_STAGE_INSTEAD = 1,
  DIO_STAGE_AFTER = 2,
  DIO_STAGE_EACH_TURN = 3,  ///< its action has only an actor: the player
  DIO_STAGE_AT_START = 4    ///< likewise
};

/// Which entity of an action a rule looks at.
typedef int32_t dio_role;
enum {
  DIO_ROLE_THING = 0,
  DIO_ROLE_OTHER = 1,
  DIO_ROLE_ACTOR = 2,
  DIO_ROLE_ROOM = 3  ///< the actor's, when the rule runs: after "go", the one arrived in
};

/// It applies to the actions that meet all that it states.
typedef struct dio_rule_def {
  size_t size;
  const char* rulebook;
  /// NULL for every verb.
  const char* verb;
  dio_role role;
  /// The entity in that role. After a load, the one with its key, or else its ID, takes its place.
  DIO_MAYBE_NONE dio_entity entity;
  /// A trait of the entity in that role.
  const char* trait;
  dio_when_fn when;
  /// For before and instead rules.
  dio_check_fn check;
  /// For all but before rules.
  dio_effect_fn effect;
  void* user;
  /// What a turn's events call it. NULL means its rulebook's name.
  const char* name;
  /// For an instead rule: it takes over even if the nouns are only seen.
  bool at_sight;
} dio_rule_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_rule_def_init(dio_rule_def* def, size_t size);
/// Adds a rule of the host's to a stage, after those that it has there. DIO_NOT_FOUND for an
/// unknown verb, and DIO_INVALID_VALUE if `check` and `effect` do not suit the stage. The def's
/// `user` must stay good while the world or a fork has the rule.
DIO_API dio_status dio_add_rule(dio_world* world, dio_stage stage, const dio_rule_def* def);

/// Hiding wins, but cannot hide what is around the actor.
typedef int32_t dio_scope_effect;
enum {
  DIO_SCOPE_SEEN = 0,     ///< with all that can be seen in it or on it; it may be a room
  DIO_SCOPE_REACHED = 1,  ///< the same, and within reach too
  DIO_SCOPE_HIDDEN = 2    ///< with all that it holds
};

typedef struct dio_scope_change {
  dio_entity thing;
  dio_scope_effect effect;
} dio_scope_change;

/// Fills a list as the library's own calls do. `capacity` is at least 16, and if that is too
/// little it is called once more. Within it, scope is answered as if there were no scope rules.
typedef dio_status (*dio_scope_fn)(const dio_world* world, dio_entity actor, void* user,
                                   dio_scope_change* changes, size_t capacity, size_t* total);
/// Adds a rule that names things which an actor also sees, also reaches, or does not notice.
DIO_API dio_status dio_add_scope_rule(dio_world* world, DIO_NULLABLE const char* rulebook,
                                      dio_scope_fn rule, void* user);

/// `*weight` starts as the thing's own, from `physical` or the rule before.
typedef dio_status (*dio_weight_fn)(const dio_world* world, dio_entity thing, void* user,
                                    DIO_IN_OUT double* weight);
/// Adds a rule that adjusts a thing's own weight, as for a stack of ten.
DIO_API dio_status dio_add_weight_rule(dio_world* world, DIO_NULLABLE const char* rulebook,
                                       dio_weight_fn rule, void* user);

/// Asked of a key that the lock does not list. `*fits` starts false.
typedef dio_status (*dio_key_fn)(const dio_world* world, dio_entity key, dio_entity lock,
                                 void* user, bool* fits);
/// Adds a rule that lets a key fit a lock which does not list it.
DIO_API dio_status dio_add_key_rule(dio_world* world, DIO_NULLABLE const char* rulebook,
                                    dio_key_fn rule, void* user);

/// Takes away the host's verbs and rules that were added under that name, if any. Forks keep
/// theirs.
DIO_API dio_status dio_remove_rules(dio_world* world, DIO_NULLABLE const char* rulebook);
/// Lists the names under which the host has added verbs or rules, in order. Free the result with
/// `dio_value_free`.
DIO_API dio_status dio_rulebooks(const dio_world* world, dio_value** names);

/// Adds to the story's own verbs and rules, from an object with the `verbs` and `rules` of a
/// source. They replace their namesakes, and unlike callbacks they are saved and undone. Not in a
/// callback.
DIO_API dio_status dio_define_rules(dio_world* world, const char* json);
/// For parsers and editors: a map of `verbs`, which lists all that can be used, and `rules`, which
/// says what each rule that is data reads and may write. See docs/rule-language.md.
DIO_API dio_status dio_describe_rules(const dio_world* world, dio_value** description);

#endif
