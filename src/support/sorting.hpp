#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <utility>

// The library sorts through these. Each use of a standard sort is a kilobyte of the npm package, so
// a build for size has one sort for all types, which is slower.

namespace diorama {

/// A stable merge sort that allocates nothing, and knows its items only by their positions.
class CompactSort {
 public:
  template <class Iterator, class Before>
  static void sort(Iterator items, std::ptrdiff_t count, Before before) {
    using Subject = std::pair<Iterator, Before>;
    Subject subject(items, before);
    const auto compare = [](void* erased, std::ptrdiff_t a, std::ptrdiff_t b) -> bool {
      auto& [first, in_order] = *static_cast<Subject*>(erased);
      return in_order(first[a], first[b]);
    };
    const auto exchange = [](void* erased, std::ptrdiff_t a, std::ptrdiff_t b) {
      const Iterator first = static_cast<Subject*>(erased)->first;
      std::ranges::iter_swap(first + a, first + b);
    };
    CompactSort(&subject, compare, exchange).sort_part(0, count);
  }

 private:
  template <class Answer>
  using Operation = Answer (*)(void* subject, std::ptrdiff_t a, std::ptrdiff_t b);

  CompactSort(void* subject, Operation<bool> before, Operation<void> swap) noexcept
      : subject_(subject), before_(before), swap_(swap) {}

  void sort_part(std::ptrdiff_t start, std::ptrdiff_t end) const {
    if (end - start < 2) return;
    const std::ptrdiff_t middle = start + (end - start) / 2;
    sort_part(start, middle);
    sort_part(middle, end);
    merge(start, middle, end);
  }

  // Rotates the items that belong in the other half into it, which leaves a merge in each half.
  void merge(std::ptrdiff_t start, std::ptrdiff_t second, std::ptrdiff_t end) const {
    if (start == second || second == end || !before_(subject_, second, second - 1)) return;
    const std::ptrdiff_t half = start + (end - start) / 2;
    // If the first run stays up to `cut`, the second fills the lower half up to `mirror - cut`.
    const std::ptrdiff_t mirror = second + half;
    std::ptrdiff_t cut = std::max(start, mirror - end);
    for (std::ptrdiff_t most = std::min(second, half); cut < most;) {
      const std::ptrdiff_t tried = cut + (most - cut) / 2;
      if (before_(subject_, mirror - tried - 1, tried)) {
        most = tried;
      } else {
        cut = tried + 1;
      }
    }
    if (cut < second && second < mirror - cut) {
      reverse(cut, second);
      reverse(second, mirror - cut);
      reverse(cut, mirror - cut);
    }
    merge(start, cut, half);
    merge(half, mirror - cut, end);
  }

  void reverse(std::ptrdiff_t start, std::ptrdiff_t end) const {
    while (start < --end) swap_(subject_, start++, end);
  }

  void* subject_;
  Operation<bool> before_;
  Operation<void> swap_;
};

/// As `std::ranges::stable_sort`.
template <class Range, class Less = std::ranges::less, class Key = std::identity>
void stable_sort_items(Range&& items, Less less = {}, Key key = {}) {
#ifdef __OPTIMIZE_SIZE__
  CompactSort::sort(std::begin(items), std::ssize(items), [&](auto& a, auto& b) {
    return less(std::invoke(key, a), std::invoke(key, b));
  });
#else
  std::ranges::stable_sort(items, less, key);
#endif
}

/// As `std::ranges::sort`.
template <class Range, class Less = std::ranges::less, class Key = std::identity>
void sort_items(Range&& items, Less less = {}, Key key = {}) {
#ifdef __OPTIMIZE_SIZE__
  stable_sort_items(items, less, key);
#else
  std::ranges::sort(items, less, key);
#endif
}

}  // namespace diorama
