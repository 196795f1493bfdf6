#pragma once

#include <memory>
#include <string>
#include <vector>

#include "diorama/fiction/rules.hpp"

namespace diorama::fiction {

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

/// An action rule, with what is needed to find its entity and its trait in any later state.
struct BoundRule {
  ActionRule rule;
  RuleSubject subject;
  Trait trait;

  [[nodiscard]] bool applies(const WorldModel& world, const Action& action) const;
};

template <class Rule>
struct Owned {
  std::string owner;
  /// Shared, so that adding a rule never copies a host's callbacks.
  std::shared_ptr<const Rule> rule;

  const Rule& operator*() const noexcept { return *rule; }
  const Rule* operator->() const noexcept { return rule.get(); }
};

/// All the rulebooks of a world, merged. It never changes once a world has it.
struct RuleSet {
  std::vector<std::string> owners{};
  std::vector<Owned<VerbDef>> verbs{};
  std::vector<Owned<BoundRule>> before{};
  std::vector<Owned<BoundRule>> instead{};
  std::vector<Owned<BoundRule>> after{};
  std::vector<Owned<ScopeRule>> scope{};
  std::vector<Owned<WeightRule>> weight{};
  std::vector<Owned<KeyRule>> keys{};
  std::vector<Owned<std::reference_wrapper<const FieldName>>> key_prototypes{};
};

using RulesPtr = std::shared_ptr<const RuleSet>;

/// The host's and the packs'; null if there are none. Hold it while rules run, as one of them may
/// replace the set.
[[nodiscard]] RulesPtr rules_of(const WorldModel& world);
/// The pack's `prepare`: the rules that other packs bring, or null.
[[nodiscard]] Result<std::shared_ptr<const void>> gather_pack_rules(const Registry& registry);

/// Held while a host's code runs. Throws if rules have set each other off too many times over,
/// which would otherwise overflow the stack.
class RuleCall {
 public:
  RuleCall();
  RuleCall(const RuleCall&) = delete;
  RuleCall& operator=(const RuleCall&) = delete;
  ~RuleCall();
};

/// Calls a host's code, and throws the error that it returns.
template <class Callback, class... Args>
auto call_host(const Callback& callback, Args&&... args) {
  const RuleCall call;
  return must(callback(std::forward<Args>(args)...));
}

}  // namespace diorama::fiction
