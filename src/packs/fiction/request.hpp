#pragma once

#include <optional>

#include "rule_set.hpp"

// Asking about an action, doing it and listing it all go through `judge`. All here throws an
// `Error`.

namespace diorama::fiction {

struct Ruling {
  Verdict verdict;
  /// The rule that takes the verb's place, if one does.
  const BoundRule* instead = nullptr;
};

/// An action with its verb, and what `VerbEntry::rules_for` gives for its word.
struct Case {
  const RuleSet& set;
  const VerbEntry& verb;
  const Positions* of_word;
  /// If it is given: the instead rules that are known not to apply, whatever the word.
  std::vector<std::uint32_t>* ruled_out = nullptr;
};

[[nodiscard]] bool lacks_trait(const WorldModel& world, const NounSlot& slot, Entity noun) noexcept;
/// What a rule that takes over at sight needs of a noun.
[[nodiscard]] Need at_sight(Need need) noexcept;
/// For an action whose nouns are at hand.
[[nodiscard]] Ruling judge(const Case& tried, const Attempt& attempt, Transcript* transcript);
/// For one whose nouns are seen, but not at hand. Empty unless a rule takes over at sight.
[[nodiscard]] std::optional<Ruling> judge_at_sight(const Case& tried, const Attempt& attempt,
                                                   Transcript* transcript);

/// A well-formed action, with its word as rules know it.
class Request {
 public:
  Request(const WorldModel& world, Action action);

  [[nodiscard]] Timing time() const noexcept { return verb_.time; }
  [[nodiscard]] Ruling decide(const WorldModel& world, Transcript* transcript) const;
  /// For an action that has been allowed. Gives the code of a `fail`, or null.
  Value carry_out(WorldModel& world, const Ruling& ruling, Transcript* transcript) const;

 private:
  RulesPtr rules_;
  const RuleSet& set_;
  Action action_;
  const VerbEntry& verb_;
  const Positions* of_word_ = nullptr;
};

}  // namespace diorama::fiction
