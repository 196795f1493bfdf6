#pragma once

#include <cstdint>
#include <vector>

#include "ids.hpp"
#include "postings.hpp"
#include "value/folding.hpp"

namespace diorama::core {

/// The slot of each ID. IDs are counted out, so a table by number serves; only the very high ones,
/// for which a file could make such a table huge, are hashed. It allocates as `Postings` does.
class IdIndex {
 public:
  /// Zero if no entity has it.
  [[nodiscard]] std::uint32_t find(Id id) const noexcept {
    const std::uint32_t number = id.number();
    if (number >= kLowestHashed) return high_.find(key(id), [](std::uint32_t) { return true; });
    const std::uint32_t prefix = prefix_number(id.prefix());
    const std::uint32_t* slot = prefix < low_.size() ? low_[prefix].find(number) : nullptr;
    return slot != nullptr ? *slot : 0;
  }
  [[nodiscard]] std::uint32_t size() const noexcept { return size_; }

  void set(Id id, std::uint32_t slot, bool present) {
    const std::uint32_t number = id.number();
    if (number < kLowestHashed) {
      grown(low_, prefix_number(id.prefix())).own(number) = present ? slot : 0;
    } else if (present) {
      high_.insert(key(id), slot);
    } else {
      high_.erase(key(id), slot);
    }
    size_ = present ? size_ + 1 : size_ - 1;
  }

 private:
  static constexpr std::uint32_t kLowestHashed = 1U << 21U;
  /// A bijection, so what is found needs no checking.
  static std::uint64_t key(Id id) noexcept { return mix(id.word() ^ index_seed()); }

  std::vector<Table<std::uint32_t>> low_;
  Postings high_;
  std::uint32_t size_ = 0;
};

}  // namespace diorama::core
