#include "rule_call.hpp"

#include "fail.hpp"

namespace diorama::fiction {
namespace {

constexpr int kDeepestRuleCall = 64;
thread_local int rule_calls = 0;

}  // namespace

RuleCall::RuleCall() {
  if (rule_calls == kDeepestRuleCall) {
    fail(ErrorCode::limit, "rules have set each other off {} deep: one must be calling itself",
         kDeepestRuleCall);
  }
  ++rule_calls;
}

RuleCall::~RuleCall() { --rule_calls; }

ActionBudget::ActionBudget() noexcept {
  if (rule_calls == 0 || !StepBudget::is_open()) own_.emplace();
}

}  // namespace diorama::fiction
