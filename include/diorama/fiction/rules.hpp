#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/fiction/actions.hpp"

// What a story or another pack adds to this pack's rules. An action goes through these steps:
//
//   1. its nouns must be seen, reached or held, as its verb needs;
//   2. each `before` rule that applies may refuse it;
//   3. the first `instead` rule that applies, or else the verb, checks it and then does it;
//   4. each `after` rule that applies runs.
//
// In each step the host's rules come first, then the story's, then the packs'.
//
// Only an `Effect` may write, and it cannot refuse: so asking and doing always agree. Forks share
// the callbacks, perhaps across threads, so these should keep their state in the world that they
// are given. They fail by returning or throwing an `Error`, which takes back the whole action.

namespace diorama {

using ActionTest = std::function<Result<bool>(const WorldModel&, const Action&)>;
using ActionCheck = std::function<Result<Verdict>(const WorldModel&, const Action&)>;
/// It runs in a transaction, and may `perform` further actions.
using ActionEffect = std::function<Result<>(WorldModel&, const Action&)>;

/// What a verb needs of one of its nouns.
enum class Need : std::uint8_t {
  none,  ///< it takes no such noun
  seen,
  reached,
  held,      ///< carried or worn, and not inside something else
  anywhere,  ///< any entity, in scope or not
};

/// When an action with a verb lets time pass in `play_turn`.
enum class Timing : std::uint8_t { if_allowed, always, never };

struct VerbDef {
  /// No white space, commas or brackets.
  std::string name{};
  Need thing = Need::none;
  Need other = Need::none;
  /// If there are any, the action's `word` must be one of them: the settings of a dial.
  std::vector<std::string> words{};
  /// Either may be empty.
  ActionCheck check{};
  ActionEffect effect{};
  /// The action's `word` is any text, or none. Text that contains one of `words`, or a word that a
  /// rule for this verb names, is replaced by that word in lower case.
  bool topic = false;
  Timing time = Timing::if_allowed;
};

enum class Stage : std::uint8_t {
  before,
  instead,
  after,
  each_turn,  ///< its action has only an actor: the player
  at_start,   ///< likewise
  timer,      ///< only in a `TurnEvent`; a host uses `set_timer_handler`
};

/// As the enumerator is spelt. Followed by a NUL.
[[nodiscard]] std::string_view to_string(Stage stage) noexcept;

/// Which entity of an action a rule looks at.
enum class Role : std::uint8_t {
  thing,
  other,
  actor,
  room,  ///< the actor's, when the rule runs: after `go`, the one arrived in
};

/// It applies to the actions that meet all that it states.
struct ActionRule {
  Stage stage = Stage::before;
  /// Empty for every verb.
  std::string verb{};
  Role role = Role::thing;
  /// The entity in that role. After a load it is found again, as docs/actions.md says.
  Entity entity{};
  /// A trait of the entity in that role.
  std::string trait{};
  ActionTest when{};
  /// For `before` and `instead` rules.
  ActionCheck check{};
  /// For all but `before` rules.
  ActionEffect effect{};
  /// What a `Turn` calls it, if not by its rulebook's name.
  std::string name{};
  /// For an `instead` rule: it takes over even if the nouns are only seen.
  bool at_sight = false;
};

/// What scope rules ask for. Hiding wins, but cannot hide what is around the actor.
struct ScopeChanges {
  /// Each comes with all that can be seen in it or on it, whatever the light. It may be a room.
  std::vector<Entity> seen{};
  /// As `seen`, and within reach too.
  std::vector<Entity> reached{};
  /// Each goes with all that it holds.
  std::vector<Entity> hidden{};
};

/// Within it, `scope` and its kin answer as if there were no scope rules.
using ScopeRule = std::function<Result<>(const WorldModel&, Entity actor, ScopeChanges&)>;
/// Gives a thing's own weight, from what `physical` or the rule before gave.
using WeightRule = std::function<Result<double>(const WorldModel&, Entity thing, double weight)>;
/// Whether a key fits a lock that does not list it.
using KeyRule = std::function<Result<bool>(const WorldModel&, Entity key, Entity lock)>;

struct Rulebook {
  /// Whose rules they are. A pack gives its own name.
  std::string name = "story";
  std::vector<VerbDef> verbs{};
  std::vector<ActionRule> actions{};
  std::vector<ScopeRule> scope{};
  std::vector<WeightRule> weight{};
  std::vector<KeyRule> keys{};
  /// Fields of a lock that list prototypes, any instance of which fits it. Unlike a `KeyRule`,
  /// these let `check` find every lock's keys without trying each pair.
  std::vector<std::reference_wrapper<const FieldName>> key_prototypes{};
};

/// Puts them after those that the world has. They are not state: forks inherit them and loading
/// keeps them, but they are neither saved nor undone. A verb that exists is a `conflict`.
[[nodiscard]] Result<> add_rules(WorldModel& world, Rulebook rules);
/// For `Pack::extensions`: rules that hold in every world with that pack, which must depend on
/// `fiction`. They go by the pack's name, can name no entity, and run after the host's action
/// rules. Throws `std::bad_alloc` if memory runs out.
[[nodiscard]] Extension pack_rules(Rulebook rules);
/// Takes away all that were added under that name.
[[nodiscard]] Result<> remove_rules(WorldModel& world, std::string_view name);
/// The names under which `add_rules` has added any, each once, in order.
[[nodiscard]] Result<std::vector<std::string>> rulebooks(const WorldModel& world);
/// Whether any of those is not the name of an installed pack.
[[nodiscard]] bool has_host_rules(const WorldModel& world) noexcept;

/// Adds the `verbs` and `rules` of a pack from `parse_rules` to the story's own, in place of their
/// namesakes. Unlike a rulebook they are definitions: saved, and undone. See docs/rules.md.
[[nodiscard]] Result<> define_rules(WorldModel& world, Pack rules);
/// For parsers and editors: a map of `verbs`, which lists all that can be used, and `rules`, which
/// says what each rule that is data reads and may write. See docs/rule-language.md.
[[nodiscard]] Result<Value> describe_rules(const WorldModel& world);

}  // namespace diorama
