#pragma once

#include "../glue.hpp"
#include "diorama/c/actions.h"
#include "diorama/fiction/actions.hpp"

// Verdicts and actions, which several parts of the pack's C API pass.

namespace diorama::capi {

static_assert(DIO_REASON_SIZE == Verdict::kLongestReason + 1);

inline dio_verdict c_verdict(const Verdict& verdict) noexcept {
  dio_verdict given{verdict.allowed(), {}, verdict.subject().bits, verdict.other().bits};
  verdict.reason().copy(given.reason, Verdict::kLongestReason);
  return given;
}

inline Action action_of(const dio_action* action) {
  const dio_action& given = required(action, "action");
  const std::string_view word = utf8_or_empty(given.word, "word");
  return {utf8(given.verb, "verb"),
          {given.actor},
          {given.thing},
          {given.other},
          word.empty() ? Value() : word};
}

/// It borrows the action's text.
inline dio_action c_action(const Action& action) noexcept {
  return {to_c(action.verb.as_string()), action.actor.bits, action.thing.bits, action.other.bits,
          to_c(action.word.as_string())};
}

}  // namespace diorama::capi
