#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "outlook/outlook.hpp"
#include "possibilities.hpp"
#include "sorted_rules.hpp"

namespace diorama::outlook {

using language::Node;
using language::Op;
using language::Rule;

/// What a rule's pronouns may stand for.
struct Roles {
  EntitySet actor;
  EntitySet thing;
  EntitySet other;
  EntitySet self;
  EntitySet each;
  /// Set only until the action may have moved its actor.
  std::optional<EntitySet> room{};
  Value verb{};
  /// Empty if it may be any.
  std::optional<Value> word{};
};

/// Stands for all the directions that neither a room's exits nor a rule names.
inline constexpr std::string_view kAnyOtherWay = "?";

/// Thrown when the analysis meets what it cannot follow.
struct GivingUp {};

class Analysis {
 public:
  /// Calls `body` with an analysis of the world, which it then puts back as it was. False if the
  /// analysis could not be made, or gave up.
  static bool with(WorldModel& world, const SortedRules& rules, Entity mover,
                   const std::function<void(Analysis&)>& body);

  /// `unborn` has an instance of each prototype that a rule spawns.
  Analysis(const WorldModel& world, const SortedRules& rules, Entity mover,
           const std::vector<Entity>& unborn);

  /// Tries every action and rule once more, and says whether that added anything.
  bool advance();
  [[nodiscard]] bool may_win();
  [[nodiscard]] Outlook outlook() &&;

 private:
  friend class HopeFinder;
  friend class IdleRuleFinder;

  using Verb = SortedRules::Verb;
  struct Scope {
    EntitySet seen;
    EntitySet reached;
    EntitySet held;
  };
  enum class Applies : std::uint8_t { never, perhaps, always };

  // conditions.cpp
  [[nodiscard]] EntitySet entities(const Node& node, const Roles& roles);
  [[nodiscard]] EntitySet rooms_of_actor(const Roles& roles);
  [[nodiscard]] ValueSet values(const Node& node, const Roles& roles);
  [[nodiscard]] ValueSet read_field(const Node& node, const Roles& roles);
  [[nodiscard]] ValueSet count(const Node& selection, const Roles& roles);
  /// Those that may be selected; or, if `wanted` is false, left out.
  [[nodiscard]] EntitySet selected(const Node& selection, const Roles& roles, bool wanted);
  /// Whether the condition can come out as `wanted`.
  [[nodiscard]] bool may(const Node& condition, const Roles& roles, bool wanted);
  [[nodiscard]] bool may_relate(const Node& condition, const Roles& roles, bool wanted);
  [[nodiscard]] bool may_lie(Op relation, const EntitySet& things, const EntitySet& holders,
                             bool wanted) const;

  // effects.cpp
  void run(const Node& effects, const Roles& roles);
  void apply(const Node& effect, const Roles& roles);
  void write(const Node& target, const ValueSet& given, const Roles& roles);
  void add_to(const Node& effect, const Roles& roles);
  void attach(const Node& effect, const Roles& roles);
  void change_way(const Node& effect, const Roles& roles);
  /// For an effect that it cannot follow.
  void give_up() const;

  // analysis.cpp
  [[nodiscard]] Roles roles_of(const EntitySet& actor) const;
  /// It fills in `roles.self`.
  [[nodiscard]] Applies applies(const Rule& rule, Roles& roles, bool with_condition);
  void fire(const Rule& rule, Roles& roles);
  void try_rule(const Rule& rule, Roles& roles);
  void try_verb(const Verb& verb, Roles roles);
  void try_words(const Verb& verb, Roles& roles, bool only_at_sight);
  void try_action(const Verb& verb, Roles& roles, bool only_at_sight);
  void try_verbs(const EntitySet& actors);
  void pass_time();
  void spend(std::size_t steps);

  // built_in_verbs.cpp
  [[nodiscard]] Scope scope_of(const EntitySet& actors) const;
  /// Says whether it may succeed.
  bool try_built_in(std::string_view verb, const Roles& roles);
  bool try_mechanism(std::string_view verb, Index thing, const Roles& roles);
  bool try_to_go(const Roles& roles);
  bool try_to_look(Field side, const Roles& roles);
  void handle(const EntitySet& things, const EntitySet& dests);
  [[nodiscard]] bool may_be(Index index, Field flag, bool wanted) const;

  Possibilities state_;
  const SortedRules& rules_;
  Index mover_;
  EntitySet named_rooms_;
  std::unordered_map<std::string_view, Index> unborn_;
  /// The actions that rules may perform, by their effect.
  std::map<const Node*, Roles> performed_;
  /// That of whoever is acting, and all that the mover may see.
  std::optional<Scope> scope_;
  EntitySet seen_;
  /// These two are kept for one round. If that leaves them short, something has grown, and so there
  /// is another round.
  std::unordered_map<Index, EntitySet> rooms_of_actors_;
  std::unordered_map<std::size_t, ValueSet> counts_;
  std::vector<std::pair<const Rule*, Applies>> whatever_the_word_;
  /// These four serve `hopes_of` and `idle_rules`. The first is who acts besides the mover, and the
  /// second the rooms in which nothing is found.
  EntitySet others_;
  EntitySet unlit_;
  bool is_hopeful_ = false;
  std::function<void(const Verb&, const Roles&, bool only_at_sight)> on_action_;
  Outlook found_;
  std::size_t steps_ = 0;
};

}  // namespace diorama::outlook
