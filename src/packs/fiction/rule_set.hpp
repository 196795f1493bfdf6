#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "bound_rule.hpp"
#include "rule_call.hpp"
#include "verb_index.hpp"

namespace diorama::fiction {

template <class Rule>
struct Owned {
  std::string owner;
  /// Shared, so that adding a rule never copies a host's callbacks.
  std::shared_ptr<const Rule> rule;

  const Rule& operator*() const noexcept { return *rule; }
  const Rule* operator->() const noexcept { return rule.get(); }
};

/// A host's verb or one that is data; or a change to another's, which is data too.
struct BoundVerb {
  VerbDef def{};
  /// What it does when no instead rule applies.
  BoundRule own{};
  std::shared_ptr<const language::StatedVerb> stated{};
};

/// All the rules of a world, merged. It never changes once a world has it.
struct RuleSet {
  std::vector<std::string> owners{};
  std::vector<Owned<BoundVerb>> verbs{};
  /// By `Stage`.
  std::array<std::vector<Owned<BoundRule>>, 6> stages{};
  std::vector<Owned<ScopeRule>> scope{};
  std::vector<Owned<WeightRule>> weight{};
  std::vector<Owned<KeyRule>> keys{};
  std::vector<Owned<std::reference_wrapper<const FieldName>>> key_prototypes{};
  /// Of all the above.
  VerbIndex index{};

  [[nodiscard]] const std::vector<Owned<BoundRule>>& at(Stage stage) const noexcept {
    return stages[static_cast<std::size_t>(stage)];
  }
  [[nodiscard]] std::vector<Owned<BoundRule>>& at(Stage stage) noexcept {
    return stages[static_cast<std::size_t>(stage)];
  }
};

using RulesPtr = std::shared_ptr<const RuleSet>;

/// The host's, the story's and the packs'; null if there are none. Hold it while rules run, as one
/// of them may replace the set.
[[nodiscard]] RulesPtr rules_of(const WorldModel& world);
/// A set with only the built-in verbs, if `rules` is null.
[[nodiscard]] const RuleSet& or_plain(const RuleSet* rules);

/// Adds a rulebook, but leaves the index as it was. Its rules may name the verbs of `known`, and
/// its verbs must not repeat them. `world` is null for a pack's.
void add_rulebook(RuleSet& set, const RuleSet& known, const Registry& registry,
                  const WorldModel* world, Rulebook rules);

}  // namespace diorama::fiction
