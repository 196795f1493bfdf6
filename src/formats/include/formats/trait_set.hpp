#pragma once

#include <utility>
#include <vector>

#include "diorama/registry.hpp"

namespace diorama::formats {

/// Traits of one registry. Each call takes constant time, so one set serves entity after entity.
class TraitSet {
 public:
  [[nodiscard]] bool contains(Trait trait) const noexcept {
    return trait && trait.index < rounds_.size() && rounds_[trait.index] == round_;
  }
  /// Says whether it is new.
  bool insert(Trait trait) {
    if (trait.index >= rounds_.size()) rounds_.resize(trait.index + 1);
    return std::exchange(rounds_[trait.index], round_) != round_;
  }
  /// Says whether it was there.
  bool erase(Trait trait) noexcept {
    return contains(trait) && std::exchange(rounds_[trait.index], 0) != 0;
  }
  void clear() noexcept { ++round_; }

 private:
  /// By index: the round in which the trait was last put in.
  std::vector<std::uint64_t> rounds_;
  std::uint64_t round_ = 1;
};

}  // namespace diorama::formats
