#pragma once

#include <cstddef>
#include <utility>

namespace diorama::ticking {

/// Bounds the work of rules that are data. While one lives, this thread's rules draw on it and not
/// on any that was made before.
class StepBudget {
 public:
  static constexpr std::size_t kUsualSteps = 1'000'000;

  explicit StepBudget(std::size_t steps = kUsualSteps) noexcept
      : steps_(steps), left_(steps), outer_(std::exchange(innermost_, this)) {}
  StepBudget(const StepBudget&) = delete;
  StepBudget& operator=(const StepBudget&) = delete;
  ~StepBudget() { innermost_ = outer_; }

  [[nodiscard]] static bool is_open() noexcept { return innermost_ != nullptr; }
  /// In the budget that is open, if one is.
  [[nodiscard]] static std::size_t spent() noexcept {
    return is_open() ? innermost_->steps_ - innermost_->left_ : 0;
  }
  /// Throws `limit` once too many are spent. With no budget, steps are free.
  static void spend(std::size_t steps) {
    StepBudget* budget = innermost_;
    if (budget == nullptr) return;
    if (steps > budget->left_) budget->run_out();
    budget->left_ -= steps;
  }

 private:
  [[noreturn]] void run_out();

  static inline thread_local constinit StepBudget* innermost_ = nullptr;
  std::size_t steps_;
  std::size_t left_;
  StepBudget* outer_;
};

}  // namespace diorama::ticking
