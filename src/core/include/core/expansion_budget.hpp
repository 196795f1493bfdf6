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
  /// A saved game holds what a world really held, so only a gigabyte or so of it is refused.
  enum class For : unsigned char { source = 1, saved_game = 32 };

  ExpansionBudget(std::size_t file_bytes, const Limits& limits, For use = For::source) noexcept
      : outer_(std::exchange(current_, this)),
        per_byte_(limits.expansion),
        leeway_(static_cast<unsigned>(use)),
        left_(kFreeInAll * leeway_ +
              static_cast<double>(file_bytes) * static_cast<double>(per_byte_)) {}
  ExpansionBudget(const ExpansionBudget&) = delete;
  ExpansionBudget& operator=(const ExpansionBudget&) = delete;
  ~ExpansionBudget() { current_ = outer_; }

  [[nodiscard]] static bool is_for_source() noexcept {
    return current_ != nullptr && current_->leeway_ == 1;
  }
  [[nodiscard]] static bool is_spent() noexcept {
    return current_ != nullptr && current_->left_ < 0;
  }
  [[nodiscard]] static bool is_untouched() noexcept {
    return current_ == nullptr || !current_->is_touched_;
  }
  /// For one instance, prototype or record. Throws `limit` once the budget is spent.
  static void spend(std::size_t values) {
    if (values <= kFreeEach || current_ == nullptr) return;
    current_->is_touched_ = true;
    current_->left_ -= static_cast<double>(values - kFreeEach);
    require_unspent();
  }
  /// For fields that an instance only reads, which cost time but no memory.
  static void spend_time(std::size_t fields) {
    if (current_ != nullptr) spend(fields / current_->leeway_);
  }
  static void require_unspent() {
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
  unsigned leeway_;
  /// A double, so that no limit can overflow it.
  double left_;
  bool is_touched_ = false;
};

}  // namespace diorama
