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
  held,  ///< carried or worn, and not inside something else
};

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
};

enum class Stage : std::uint8_t { before, instead, after };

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
  /// For `instead` and `after` rules.
  ActionEffect effect{};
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

}  // namespace diorama
