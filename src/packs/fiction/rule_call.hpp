#pragma once

#include <cstddef>
#include <utility>

#include "diorama/guard.hpp"

namespace diorama::fiction {

/// Held while a rule runs. Throws if rules have set each other off too many times over, which would
/// otherwise overflow the stack.
class RuleCall {
 public:
  RuleCall();
  RuleCall(const RuleCall&) = delete;
  RuleCall& operator=(const RuleCall&) = delete;
  ~RuleCall();

  /// Counts the work of the outermost rule, with all that it sets off. Throws once that is too
  /// much.
  static void spend(std::size_t steps);
};

/// Calls a host's code, and throws the error that it returns.
template <class Callback, class... Args>
auto call_host(const Callback& callback, Args&&... args) {
  const RuleCall call;
  return must(callback(std::forward<Args>(args)...));
}

}  // namespace diorama::fiction
