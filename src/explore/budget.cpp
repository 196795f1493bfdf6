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
  constexpr std::size_t kCallsBetweenReports = 1024;
  constexpr double kSecondsBetweenReports = 0.1;
  const SearchEffort so_far = effort();
  if (is_over(so_far.seconds, options_.max_seconds * share)) return SearchStop::time;
  if (!options_.progress || (calls_++ % kCallsBetweenReports != 0 && so_far.seconds < next_report_))
    return SearchStop::none;
  next_report_ = so_far.seconds + kSecondsBetweenReports;
  return options_.progress(so_far) ? SearchStop::none : SearchStop::cancelled;
}

bool Budget::may_go_on() {
  constexpr std::size_t kMostStates = std::numeric_limits<std::uint32_t>::max() / 2;
  if (stopped_ != SearchStop::none) return false;
  // A state of a large game can take a hundred moves to expand, and a host may be waiting.
  constexpr std::size_t kMovesToAState = 5;
  const std::size_t spent =
      options_.first_win ? std::max(states, transitions / kMovesToAState) : states;
  if (is_over(spent, options_.max_states) || states > kMostStates) {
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
