#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "diorama/change.hpp"
#include "primitives.hpp"

namespace diorama::core {

/// The latest changes, one for each primitive applied. They are pending until `publish`.
class Feed {
 public:
  explicit Feed(std::size_t capacity);

  /// Does `core::apply` and notes it, or throws and does neither.
  void apply(State& state, Primitive& primitive, IndexKeys& scratch);
  /// Forgets the last pending change, which has been taken back.
  void retract() noexcept { changes_.pop_back(); }
  void publish() noexcept;
  void keep_at_least(std::size_t capacity) noexcept { capacity_ = std::max(capacity_, capacity); }

  [[nodiscard]] FeedCursor end() const noexcept { return {serial_, dropped_ + published_}; }
  /// Throws `feed_lost` for a cursor that is not this feed's, or has fallen behind.
  [[nodiscard]] std::vector<Change> since(FeedCursor cursor) const;

 private:
  std::deque<Change> changes_;
  std::size_t capacity_;
  std::size_t published_ = 0;
  std::uint64_t dropped_ = 0;
  std::uint64_t serial_;
};

}  // namespace diorama::core
