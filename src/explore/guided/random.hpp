#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "digest.hpp"

namespace diorama::explorer {

/// The standard distributions differ between libraries, and a seed must mean one thing everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) noexcept : state_(seed) {}

  [[nodiscard]] std::size_t below(std::size_t count) noexcept {
    return static_cast<std::size_t>(mix(state_ += kGoldenGamma) % count);
  }
  [[nodiscard]] bool percent(std::size_t times) noexcept { return below(100) < times; }
  template <class Item>
  void shuffle(std::vector<Item>& items) noexcept {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace diorama::explorer
