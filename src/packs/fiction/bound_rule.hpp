#pragma once

#include <memory>
#include <string>
#include <vector>

#include "diorama/fiction/rules.hpp"
#include "fiction/language/tree.hpp"
#include "rule_call.hpp"

namespace diorama::fiction {

class Transcript;

/// Names the rule, unless the error names one that it set off.
[[noreturn]] void rethrow_from(const language::Rule& rule, const Error& error);

/// Takes a step, and does part of a rule's work.
template <class Body>
auto within_rule(const language::Rule& rule, const Body& body) {
  try {
    StepBudget::spend(1);
    return body();
  } catch (const Error& error) {
    rethrow_from(rule, error);
  }
}

/// What finds a rule's entity again once its handle has ended, as after a load.
class RuleSubject {
 public:
  RuleSubject() = default;
  RuleSubject(const WorldModel& world, Entity entity);

  [[nodiscard]] bool is(const WorldModel& world, Entity entity) const;

 private:
  [[nodiscard]] std::vector<Entity> namesakes_in(const WorldModel& opened) const;

  std::string key_;
  std::string id_;
  std::string type_;
  /// As the story opened, or else as the rule was added.
  std::string name_;
  /// Which of how many of that type and name it was as the story opened. None if play made it.
  std::size_t position_ = 0;
  std::size_t namesakes_ = 0;
};

/// A host's rule, with what finds its entity and its trait in any later state; or else a rule that
/// is data. Its calls throw, and take a null transcript outside a turn.
struct BoundRule {
  /// As a `Turn` has it.
  Value name{};
  ActionRule rule{};
  RuleSubject subject{};
  Trait trait{};
  std::shared_ptr<const language::Rule> stated{};

  [[nodiscard]] bool at_sight() const noexcept { return stated ? stated->at_sight : rule.at_sight; }
  /// Whether, as an instead rule on `go`, it hears of an attempt to roll what cannot be rolled.
  [[nodiscard]] bool takes_any_thing() const noexcept { return !stated || stated->names_thing; }
  /// For a before or an instead rule of the action's verb.
  [[nodiscard]] bool applies(const WorldModel& world, const Action& action) const;
  [[nodiscard]] Verdict check(const WorldModel& world, const Action& action,
                              Transcript* transcript) const;
  /// For an instead rule that applies and has allowed the action. Gives the code of a `fail`.
  Value take_over(WorldModel& world, const Action& action, Transcript* transcript) const;
  /// For any later stage: runs it if it applies, and says whether it did.
  bool try_to_run(WorldModel& world, const Action& action, Transcript* transcript) const;
  /// The same for a timer's rule.
  void run_for(Entity owner, WorldModel& world, Transcript* transcript) const;
};

}  // namespace diorama::fiction
