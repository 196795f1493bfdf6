#ifndef DIORAMA_C_ACTIONS_H
#define DIORAMA_C_ACTIONS_H

// The `fiction` pack: actions that obey the rules of the world. A refusal is a verdict, and the
// status is then DIO_OK. An unknown verb is DIO_NOT_FOUND, and the wrong nouns DIO_BAD_REQUEST.

#include "diorama/c/perception.h"

/// The pack's verbs, by what they take:
///   - nothing: "exit";
///   - a thing: "take", "drop", "open", "close", "switch_on", "switch_off", "wear", "take_off",
///     "eat", "enter", "look_under", "look_behind";
///   - a thing and another: "put_in", "put_on", "give", and with a key, "lock" and "unlock";
///   - a direction, and perhaps a thing to roll: "go".
typedef struct dio_action {
  const char* verb;
  dio_entity actor;
  DIO_MAYBE_NONE dio_entity thing;
  DIO_MAYBE_NONE dio_entity other;
  /// A direction, a topic, or one of the verb's words. Otherwise "", which may be given as NULL.
  const char* word;
} dio_action;

/// Gives the verdict that `dio_perform` would give, and changes nothing.
DIO_API dio_status dio_check_action(const dio_world* world, const dio_action* action,
                                    dio_verdict* verdict);
/// Carries out the action and its rules, or refuses it and changes nothing. No time passes: for a
/// whole turn, use `dio_play_turn`.
DIO_API dio_status dio_perform(dio_world* world, const dio_action* action, dio_verdict* verdict);

/// A list that owns its text, so that it stays good while its actions are tried and undone.
typedef struct dio_actions dio_actions;
/// The number of actions in the list.
DIO_API size_t dio_actions_count(const dio_actions* actions);
/// The action at `index`, or NULL past the end. It lives as long as the list.
DIO_API const dio_action* dio_actions_at(const dio_actions* actions, size_t index);
/// Frees the list, and the text of its actions.
DIO_API void dio_actions_free(DIO_NULLABLE dio_actions* actions);

/// Lists every action that `dio_perform` would allow `actor` now, the host's included. Free the
/// list with `dio_actions_free`.
DIO_API dio_status dio_possible_actions(const dio_world* world, dio_entity actor,
                                        dio_actions** actions);

/// Writes an action as text, such as `unlock(ann, oak door, iron-key)` or `go(ann) north`. An
/// entity is written as its key, else as a name that it alone has, else as its ID. Free the text
/// with `dio_free`.
DIO_API dio_status dio_format_action(const dio_world* world, const dio_action* action, char** text);
/// Reads an action in the form of `dio_format_action` from each line that is not empty. Entities
/// are found as by `dio_find`, and a malformed line is DIO_BAD_REQUEST. Free the list with
/// `dio_actions_free`.
DIO_API dio_status dio_parse_actions(const dio_world* world, const char* lines,
                                     dio_actions** actions);

/// Gives the weight of `thing` together with all its parts and contents.
DIO_API dio_status dio_total_weight(const dio_world* world, dio_entity thing, double* weight);
/// Gives the total weight of the contents of `holder`, which is what `capacity.weight` limits.
DIO_API dio_status dio_carried_weight(const dio_world* world, dio_entity holder, double* weight);
/// Whether `lock` lists `key`, or a key rule says that it fits.
DIO_API dio_status dio_key_fits(const dio_world* world, dio_entity key, dio_entity lock,
                                bool* fits);

#endif
