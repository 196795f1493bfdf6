#pragma once

#include <cstddef>
#include <utility>

namespace diorama {

/// Each miss compares its word with every name, which a file full of faults cannot have for all.
/// While one of these lives, its thread stops suggesting spellings once the ration is used up.
class HintRation {
 public:
  HintRation() noexcept : outer_(std::exchange(current_, this)) {}
  HintRation(const HintRation&) = delete;
  HintRation& operator=(const HintRation&) = delete;
  ~HintRation() { current_ = outer_; }

  [[nodiscard]] static bool is_spent() noexcept {
    return current_ != nullptr && current_->comparisons_ >= kMostComparisons;
  }
  static void count_comparison() noexcept {
    if (current_ != nullptr) ++current_->comparisons_;
  }

 private:
  static constexpr std::size_t kMostComparisons = 1'000'000;
  static inline thread_local constinit HintRation* current_ = nullptr;

  HintRation* outer_;
  std::size_t comparisons_ = 0;
};

}  // namespace diorama
