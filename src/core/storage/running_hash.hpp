#pragma once

#include <atomic>
#include <cstdint>

namespace diorama::core {

/// The state hash, which writes keep up to date only while somebody asks for it. Few hosts do, and
/// hashing would be most of the cost of a write.
///
/// Each `get` has it kept for some more writes. After those it is dropped, and the next `get` works
/// it out from nothing. Its members are atomic since several threads may read one world; they all
/// store the same values.
class RunningHash {
 public:
  RunningHash() noexcept = default;
  RunningHash(const RunningHash& other) noexcept { *this = other; }
  RunningHash& operator=(const RunningHash& other) noexcept {
    if (this == &other) return *this;
    writes_left_.store(other.writes_left_.load(std::memory_order_acquire), kRelaxed);
    sum_.store(other.sum_.load(kRelaxed), kRelaxed);
    return *this;
  }
  ~RunningHash() = default;

  [[nodiscard]] bool is_kept() const noexcept { return writes_left_.load(kRelaxed) != 0; }

  /// Counts a write. While the hash is kept, it gains what `change` returns.
  template <class Change>
  void add(const Change& change) noexcept {
    const std::uint64_t left = writes_left_.load(kRelaxed);
    if (left == 0) return;
    writes_left_.store(left - 1, kRelaxed);
    sum_.store(sum_.load(kRelaxed) + change(), kRelaxed);
  }

  template <class WorkOut>
  [[nodiscard]] std::uint64_t get(std::uint64_t writes_to_keep,
                                  const WorkOut& work_out) const noexcept {
    const std::uint64_t left = writes_left_.load(std::memory_order_acquire);
    if (left == 0) sum_.store(work_out(), kRelaxed);
    if (left != writes_to_keep) writes_left_.store(writes_to_keep, std::memory_order_release);
    return sum_.load(kRelaxed);
  }

 private:
  static constexpr std::memory_order kRelaxed = std::memory_order_relaxed;

  mutable std::atomic<std::uint64_t> sum_{0};
  mutable std::atomic<std::uint64_t> writes_left_{0};
};

}  // namespace diorama::core
