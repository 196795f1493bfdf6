#include "budget.hpp"

#include <limits>

namespace diorama::explorer {
namespace {

template <class Amount>
bool is_over(Amount amount, Amount budget) noexcept {
  return budget > 0 && amount > budget;
}

}  // namespace

SearchEffort Budget::effort() const {
  return {states, transitions, std::chrono::duration<double>(Clock::now() - started_).count()};
}

SearchStop Budget::interruption(double share) {
  constexpr std::size_t kClockEvery = 16;
  constexpr std::size_t kProgressEvery = 1024;
  const std::size_t call = calls_++;
  if (call % kClockEvery == 0 && is_over(effort().seconds, options_.max_seconds * share))
    return SearchStop::time;
  const bool reports = options_.progress && call % kProgressEvery == 0;
  return reports && !options_.progress(effort()) ? SearchStop::cancelled : SearchStop::none;
}

bool Budget::may_go_on() {
  constexpr std::size_t kMostStates = std::numeric_limits<std::uint32_t>::max() / 2;
  if (stopped_ != SearchStop::none) return false;
  if (is_over(states, options_.max_states) || states > kMostStates) {
    stopped_ = SearchStop::states;
  } else if (is_over(exact_bytes + guided_bytes, options_.max_bytes)) {
    stopped_ = SearchStop::memory;
  } else {
    stopped_ = interrupted_ != SearchStop::none ? interrupted_ : interruption(share_of_time);
  }
  return stopped_ == SearchStop::none;
}

bool Budget::has_time() {
  if (interrupted_ == SearchStop::none && stopped_ != SearchStop::cancelled)
    interrupted_ = interruption(1);
  return interrupted_ == SearchStop::none && stopped_ != SearchStop::cancelled;
}

}  // namespace diorama::explorer
