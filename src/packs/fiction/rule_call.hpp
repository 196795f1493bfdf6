#pragma once

#include <optional>
#include <utility>

#include "diorama/guard.hpp"
#include "systems/step_budget.hpp"

namespace diorama::fiction {

using ticking::StepBudget;

/// Held while a rule runs. Throws if rules have set each other off too many times over, which would
/// otherwise overflow the stack.
class RuleCall {
 public:
  RuleCall();
  RuleCall(const RuleCall&) = delete;
  RuleCall& operator=(const RuleCall&) = delete;
  ~RuleCall();
};

/// Held while an action is judged or done. One that a rule has set off shares that rule's steps.
class ActionBudget {
 public:
  ActionBudget() noexcept;

 private:
  std::optional<StepBudget> own_;
};

/// Calls a host's code, and throws the error that it returns.
template <class Callback, class... Args>
auto call_host(const Callback& callback, Args&&... args) {
  const RuleCall call;
  return must(callback(std::forward<Args>(args)...));
}

}  // namespace diorama::fiction
