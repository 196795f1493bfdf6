#include "rule_call.hpp"

#include "fail.hpp"

namespace diorama::fiction {
namespace {

constexpr int kDeepestRuleCall = 64;
constexpr std::size_t kMostSteps = 1'000'000;
thread_local int rule_calls = 0;
thread_local std::size_t steps_taken = 0;

}  // namespace

RuleCall::RuleCall() {
  if (rule_calls == kDeepestRuleCall) {
    fail(ErrorCode::limit, "rules have set each other off {} deep: one must be calling itself",
         kDeepestRuleCall);
  }
  if (rule_calls++ == 0) steps_taken = 0;
}

RuleCall::~RuleCall() { --rule_calls; }

void RuleCall::spend(std::size_t steps) {
  steps_taken += steps;
  if (steps_taken > kMostSteps)
    fail(ErrorCode::limit, "with all that it sets off, it takes more than {} steps", kMostSteps);
}

}  // namespace diorama::fiction
