#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "diorama/fiction/rules.hpp"

// The language of rules that are data (docs/rule-language.md), once it has been read.

namespace diorama::language {

enum class Op : std::uint8_t {
  absent,
  // Values
  literal,
  list,  ///< of values, or of effects
  map,   ///< its `value` lists the keys
  reference,
  actor,
  thing,
  other,
  player,
  room,
  self,
  each,
  given_word,
  room_of,
  holder_of,
  variable,
  field,  ///< its first part is the entity; with a path of several steps, that is its `value`, and
          ///< its second part lists those after the first, as they are stored
  score,
  count,
  selection,
  // Conditions
  all,
  any,
  negation,
  in,
  directly_in,
  with,
  is,
  nowhere,
  worn,
  lit,
  seen_by,
  reached_by,
  has,
  tagged,
  verb,
  word,
  equals,
  above,
  below,
  at_least,
  at_most,
  chance,
  running,
  ending,
  // Effects
  set,
  add,
  subtract,
  swap,
  move,
  attach,
  detach,
  tag,
  untag,
  spawn,
  remove,
  connect,
  disconnect,
  block,
  unblock,
  become,
  award,
  begin_scene,
  end_scene,
  start_timer,
  cancel_timer,
  perform,
  say,
  end,
  fail,
  branch,
  for_each,
};

/// The entity that a reference last meant, or where a variable was last found. Worlds on many
/// threads share it.
struct LastMeant {
  LastMeant() noexcept = default;
  LastMeant(const LastMeant& /*other*/) noexcept {}
  LastMeant& operator=(const LastMeant& /*other*/) noexcept { return *this; }
  ~LastMeant() = default;

  mutable std::atomic<std::uint64_t> bits{0};
};

/// A value, a condition or an effect. The parts of one that has a `Form` (grammar.hpp) are in that
/// form's order, and absent where they are left out; `all` and `any` have just their conditions.
struct Node {
  Op op = Op::absent;
  Value value{};
  std::vector<Node> parts{};
  Trait trait{};
  Field field{};
  LastMeant meant{};

  explicit operator bool() const noexcept { return op != Op::absent; }
  [[nodiscard]] std::string_view text() const noexcept { return value.as_string(); }
};

/// For `const auto& [thing, dest] = parts<2>(move);`.
template <std::size_t Count>
[[nodiscard]] auto parts(const Node& node) noexcept {
  return [&]<std::size_t... Each>(std::index_sequence<Each...>) {
    return std::tie(node.parts[Each]...);
  }
  (std::make_index_sequence<Count>());
}

/// Calls `visit` with a node and all that are inside it, outermost first.
template <class Visit>
void for_each_node(const Node& node, const Visit& visit) {
  visit(node);
  for (const Node& part : node.parts) for_each_node(part, visit);
}

/// A place in a rule's JSON that names something outside the rule.
struct Mention {
  enum class Kind : std::uint8_t {
    entity,
    variable,
    trait,
    field,  ///< `text` is a path into `trait`
    prototype,
    verb,
    word,  ///< of one of the rule's verbs
    timer,
    literal,  ///< a value for `trait` at `field`, or all its fields; `text` has it if it is
              ///< constant
  };

  Kind kind = Kind::entity;
  /// As `WorldModel`'s paths are written.
  std::string path{};
  Value text{};
  /// As they are written.
  std::string trait{};
  std::string field{};
  /// The length of the start of `path` that leads to the innermost condition or effect around it.
  std::size_t clause = 0;
  bool in_condition = false;
};

struct Problem {
  ErrorCode code = ErrorCode::invalid_value;
  std::string path{};
  std::string message{};
};

/// What reading finds besides the meaning. It carries on past a problem.
struct Notes {
  std::vector<Mention> mentions{};
  std::vector<Problem> problems{};
};

/// From each prototype's ref to that of the one that it extends.
using Lineage = std::map<std::string, std::string, std::less<>>;

/// A rule, or what a verb does when no rule takes its place.
struct Rule {
  /// Its id, after the name of its prototype or its pack and a colon.
  Value name{};
  bool is_verb = false;
  /// For errors.
  std::string label{};
  std::string pack{};
  std::string prototype{};
  std::shared_ptr<const Lineage> lineage{};
  /// Where the prototype's instance is in the action.
  Role self_role = Role::thing;

  /// Only `each_turn` and `at_start` go together.
  std::vector<Stage> stages{};
  /// Strings. None means every verb.
  std::vector<Value> verbs{};
  Value timer{};
  bool at_sight = false;
  /// Its filter says which things it is for.
  bool names_thing = false;
  /// Some part of it tests or uses the action's word.
  bool uses_word = false;

  /// An `all` of what it says of the action, and of `once`. Unless this holds, not even `otherwise`
  /// runs. If it names words, they are the first condition.
  Node filter{};
  Node condition{};
  Node then{};
  Node otherwise{};
  /// The reason for which it refuses, having run `then`, which can only say something.
  Value refusal{};

  std::vector<Mention> mentions{};
};

/// `for_each_node` over all that a rule may do.
template <class Visit>
void for_each_effect(const Rule& rule, const Visit& visit) {
  for_each_node(rule.then, visit);
  for_each_node(rule.otherwise, visit);
}

struct StatedVerb {
  VerbDef def{};
  /// It only changes a verb that is defined elsewhere.
  bool adjusts = false;
  bool off = false;
  /// How a player may type it, as in `ask $thing about $word`.
  std::vector<std::string> phrases{};
  Rule rule{};
};

}  // namespace diorama::language
