#pragma once

#include <cstddef>
#include <utility>

#include "diorama/options.hpp"
#include "fail.hpp"

namespace diorama {

/// A few bytes can name a prototype or a record with thousands of fields. While one of these lives,
/// its thread may fill in only as many as `Limits::expansion` allows for a file of that size.
class ExpansionBudget {
 public:
  ExpansionBudget(std::size_t file_bytes, const Limits& limits) noexcept
      : outer_(std::exchange(current_, this)),
        per_byte_(limits.expansion),
        left_(kFreeInAll + static_cast<double>(file_bytes) * static_cast<double>(per_byte_)) {}
  ExpansionBudget(const ExpansionBudget&) = delete;
  ExpansionBudget& operator=(const ExpansionBudget&) = delete;
  ~ExpansionBudget() { current_ = outer_; }

  [[nodiscard]] static bool is_spent() noexcept {
    return current_ != nullptr && current_->left_ < 0;
  }
  /// For one instance, prototype or record. Throws `limit` once the budget is spent.
  static void spend(std::size_t values) {
    if (values <= kFreeEach || current_ == nullptr) return;
    current_->left_ -= static_cast<double>(values - kFreeEach);
    if (!is_spent()) return;
    fail(ErrorCode::limit,
         "what this file leaves to prototypes and defaults passes the limit expansion ({} values "
         "for each byte)",
         current_->per_byte_);
  }

 private:
  static constexpr std::size_t kFreeEach = 64;
  static constexpr double kFreeInAll = 1'000'000;
  static inline thread_local constinit ExpansionBudget* current_ = nullptr;

  ExpansionBudget* outer_;
  std::size_t per_byte_;
  /// A double, so that no limit can overflow it.
  double left_;
};

}  // namespace diorama
