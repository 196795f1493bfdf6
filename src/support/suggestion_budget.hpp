#pragma once

#include <cstddef>
#include <utility>

namespace diorama {

/// A spelling suggestion compares a word with every name, which is too slow for a file full of
/// faults. While one of these lives, its thread makes only a limited number of comparisons.
class SuggestionBudget {
 public:
  SuggestionBudget() noexcept : outer_(std::exchange(current_, this)) {}
  SuggestionBudget(const SuggestionBudget&) = delete;
  SuggestionBudget& operator=(const SuggestionBudget&) = delete;
  ~SuggestionBudget() { current_ = outer_; }

  void renew() noexcept { comparisons_ = 0; }

  [[nodiscard]] static bool is_spent() noexcept {
    return current_ != nullptr && current_->comparisons_ >= kMostComparisons;
  }
  static void count_comparison() noexcept {
    if (current_ != nullptr) ++current_->comparisons_;
  }

 private:
  static constexpr std::size_t kMostComparisons = 1'000'000;
  static inline thread_local constinit SuggestionBudget* current_ = nullptr;

  SuggestionBudget* outer_;
  std::size_t comparisons_ = 0;
};

}  // namespace diorama
