#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diorama/fiction/verdict.hpp"
#include "diorama/world.hpp"

// Actions that obey the rules of the world. A refusal is an answer, not an error. The errors are
// a bad handle, an unknown verb (`not_found`), the wrong nouns for the verb (`bad_request`), and
// whatever a host's rule returns.

namespace diorama {

/// The pack's verbs. A comment gives those that take other than one thing.
namespace verbs {
inline constexpr std::string_view take = "take";
inline constexpr std::string_view drop = "drop";
inline constexpr std::string_view put_in = "put_in";  ///< a thing and a container
inline constexpr std::string_view put_on = "put_on";  ///< a thing and a supporter
inline constexpr std::string_view give = "give";      ///< a thing and an actor
inline constexpr std::string_view open = "open";
inline constexpr std::string_view close = "close";
inline constexpr std::string_view lock = "lock";      ///< a thing and a key
inline constexpr std::string_view unlock = "unlock";  ///< a thing and a key
inline constexpr std::string_view switch_on = "switch_on";
inline constexpr std::string_view switch_off = "switch_off";
inline constexpr std::string_view wear = "wear";
inline constexpr std::string_view take_off = "take_off";
inline constexpr std::string_view eat = "eat";
inline constexpr std::string_view enter = "enter";
inline constexpr std::string_view exit = "exit";  ///< nothing
inline constexpr std::string_view go = "go";      ///< a direction, and perhaps a thing to roll
inline constexpr std::string_view look_under = "look_under";
inline constexpr std::string_view look_behind = "look_behind";
}  // namespace verbs

/// `{verbs::unlock, ann, door, key}`, or `{.verb = verbs::go, .actor = ann, .word = "north"}`.
/// It borrows nothing, so it stays good through changes and in forks.
struct Action {
  /// A string.
  Value verb{};
  Entity actor{};
  Entity thing{};
  Entity other{};
  /// A string: a direction, a topic, or one of the verb's words. Otherwise null.
  Value word{};

  friend bool operator==(const Action&, const Action&) = default;
};

/// What `perform` would answer.
[[nodiscard]] Result<Verdict> check_action(const WorldModel& world, const Action& action);
/// Does it, with all that its rules do, or refuses it and changes nothing.
[[nodiscard]] Result<Verdict> perform(WorldModel& world, const Action& action);

/// Every action that `perform` would allow `actor` now: by verb, the pack's first, and then in
/// the order of `scope`. A verb with a topic is tried with each that it knows, and with none.
[[nodiscard]] Result<std::vector<Action>> possible_actions(const WorldModel& world, Entity actor);
/// As above, into a vector that is cleared first, so that a loop can reuse its storage.
[[nodiscard]] Result<> possible_actions(const WorldModel& world, Entity actor,
                                        std::vector<Action>& actions);

/// `unlock(ann, oak door, iron-key)` or `go(ann) north`: by key, else unique name, else ID.
[[nodiscard]] Result<std::string> format_action(const WorldModel& world, const Action& action);
/// The reverse. Each entity may be given by key, ID or name.
[[nodiscard]] Result<Action> parse_action(const WorldModel& world, std::string_view text);

/// Its own weight and that of all its parts and contents.
[[nodiscard]] Result<double> total_weight(const WorldModel& world, Entity thing);
/// The total weight of its contents: what `Capacity::weight` limits.
[[nodiscard]] Result<double> carried_weight(const WorldModel& world, Entity holder);
/// Whether `lock` lists `key`, or a key rule says that it fits.
[[nodiscard]] Result<bool> key_fits(const WorldModel& world, Entity key, Entity lock);

}  // namespace diorama
