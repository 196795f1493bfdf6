#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace diorama::outlook {

/// An entity's position in creation order, from 1.
using Index = std::size_t;
/// No entity, or nowhere.
inline constexpr Index kNone = 0;

/// All the sets of one world have the same capacity.
class EntitySet {
 public:
  EntitySet() = default;
  explicit EntitySet(std::size_t capacity) : words_((capacity + kBits - 1) / kBits) {}

  [[nodiscard]] bool has(Index index) const noexcept {
    return (words_[index / kBits] >> (index % kBits) & 1U) != 0;
  }
  /// These two say whether it grew.
  bool add(Index index) noexcept {
    const bool is_new = !has(index);
    words_[index / kBits] |= std::uint64_t{1} << (index % kBits);
    return is_new;
  }
  bool add(const EntitySet& more) noexcept {
    std::uint64_t fresh = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      fresh |= more.words_[i] & ~words_[i];
      words_[i] |= more.words_[i];
    }
    return fresh != 0;
  }

  /// Whether they share an entity; `kNone` does not count.
  [[nodiscard]] bool meets(const EntitySet& other) const noexcept {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if ((words_[i] & other.words_[i]) > (i == 0 ? 1U : 0U)) return true;
    }
    return false;
  }
  [[nodiscard]] std::size_t size() const noexcept {
    std::size_t count = 0;
    for (std::size_t i = 0; i < words_.size(); ++i)
      count += static_cast<std::size_t>(std::popcount(words_[i]));
    return count;
  }

  /// Whether `test` is true of any member, `kNone` included.
  template <class Test>
  bool any(const Test& test) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t rest = words_[i]; rest != 0; rest &= rest - 1) {
        if (test(i * kBits + static_cast<Index>(std::countr_zero(rest)))) return true;
      }
    }
    return false;
  }
  /// Visits each entity, but not `kNone`.
  template <class Visit>
  void for_each(const Visit& visit) const {
    any([&](Index index) {
      if (index != kNone) visit(index);
      return false;
    });
  }
  /// The entities of which `test` is true.
  template <class Test>
  [[nodiscard]] EntitySet where(const Test& test) const {
    EntitySet kept(words_.size() * kBits);
    for_each([&](Index index) {
      if (test(index)) kept.add(index);
    });
    return kept;
  }
  [[nodiscard]] bool is_empty() const noexcept {
    return !any([](Index) { return true; });
  }
  /// Its one member, or `kNone`.
  [[nodiscard]] Index sole() const noexcept {
    std::size_t met = 0;
    Index found = kNone;
    const bool has_several = any([&](Index index) {
      found = index;
      return ++met > 1;
    });
    return has_several ? kNone : found;
  }
  [[nodiscard]] EntitySet without_none() const {
    EntitySet kept = *this;
    kept.words_[0] &= ~std::uint64_t{1};
    return kept;
  }

 private:
  static constexpr std::size_t kBits = 64;
  /// Most stories' sets need no allocation.
  class Words {
   public:
    explicit Words(std::size_t size = 0) : many_(size > kFew ? size : 0), size_(size) {}
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    std::uint64_t& operator[](std::size_t i) noexcept { return size_ > kFew ? many_[i] : few_[i]; }
    std::uint64_t operator[](std::size_t i) const noexcept {
      return size_ > kFew ? many_[i] : few_[i];
    }

   private:
    static constexpr std::size_t kFew = 4;
    std::array<std::uint64_t, kFew> few_{};
    std::vector<std::uint64_t> many_;
    std::size_t size_;
  };

  Words words_;
};

}  // namespace diorama::outlook
