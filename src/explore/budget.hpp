#pragma once

#include <chrono>
#include <cstddef>

#include "diorama/explore.hpp"

namespace diorama::explorer {

/// What all the searches of one exploration have spent, and whether they must stop.
class Budget {
 public:
  /// It borrows `options`.
  explicit Budget(const ExploreOptions& options) noexcept : options_(options) {}

  std::size_t states = 0;
  std::size_t transitions = 0;
  /// What each search now holds.
  std::size_t exact_bytes = 0;
  std::size_t guided_bytes = 0;
  /// The part of the time that may be used, so that some is left for the report.
  double share_of_time = 1;

  /// Once it is false, it stays so. Call it for each state that is expanded.
  [[nodiscard]] bool may_go_on();
  /// For work that adds no state: only time and the host's cancelling stop that.
  [[nodiscard]] bool has_time();
  [[nodiscard]] SearchStop stopped() const noexcept { return stopped_; }
  [[nodiscard]] SearchEffort effort() const;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] SearchStop interruption(double share);

  const ExploreOptions& options_;
  Clock::time_point started_ = Clock::now();
  std::size_t calls_ = 0;
  double next_report_ = 0;
  /// What has ended `may_go_on`, and what has ended `has_time` too.
  SearchStop stopped_ = SearchStop::none;
  SearchStop interrupted_ = SearchStop::none;
};

}  // namespace diorama::explorer
