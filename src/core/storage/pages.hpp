#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "diorama/value.hpp"

// Copy-on-write storage. Copying any of these shares everything; `own` copies the little that a
// write needs. What has been owned stays owned until the next copy, and nothing ever shrinks, which
// is why taking back a write never allocates.

namespace diorama::core {

/// A counted pointer that is copied on first write. Null stands for a default `T`.
template <class T>
class Shared {
 public:
  Shared() noexcept = default;
  Shared(const Shared& other) noexcept : box_(other.box_) {
    if (box_ != nullptr) box_->count.fetch_add(1, std::memory_order_relaxed);
  }
  Shared(Shared&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
  Shared& operator=(Shared other) noexcept {
    std::swap(box_, other.box_);
    return *this;
  }
  ~Shared() {
    if (box_ == nullptr) return;
    if (unique() || box_->count.fetch_sub(1, std::memory_order_acq_rel) == 1) delete box_;
  }

  [[nodiscard]] const T* get() const noexcept { return box_ != nullptr ? &box_->value : nullptr; }
  /// These three need `own` to have been called on it, or on what it was copied from.
  const T& operator*() const noexcept { return box_->value; }
  const T* operator->() const noexcept { return &box_->value; }

  [[nodiscard]] bool unique() const noexcept {
    return box_->count.load(std::memory_order_acquire) == 1;
  }

  [[nodiscard]] T* if_owned() noexcept { return unique() ? &box_->value : nullptr; }
  T& own() {
    if (box_ == nullptr || !unique()) [[unlikely]] {
      copy();
    }
    return box_->value;
  }

 private:
  struct Box {
    T value{};
    std::atomic<std::uint32_t> count{1};
  };

  [[gnu::noinline]] void copy() {
    Shared fresh;
    fresh.box_ = box_ != nullptr ? new Box{box_->value} : new Box;
    std::swap(box_, fresh.box_);
  }

  Box* box_ = nullptr;
};

/// The item at `index`, which is added, with all before it, if it is not there.
template <class T>
T& grown(std::vector<T>& items, std::size_t index) {
  if (index >= items.size()) [[unlikely]] {
    items.resize(index + 1);
  }
  return items[index];
}

inline constexpr std::uint32_t kFanOut = 64;

/// A sparse array of pages. Two counted levels own them, so that the first write after a fork
/// counts a few hundred pointers at most; a flat list of plain addresses finds them in one step.
template <class Page>
class Pages {
 public:
  Pages() noexcept = default;
  Pages(const Pages&) noexcept = default;
  Pages& operator=(const Pages&) noexcept = default;
  ~Pages() = default;

  [[nodiscard]] const Page* find(std::uint32_t number) const noexcept {
    return number < size_ ? page_at(addresses_[number]) : nullptr;
  }
  /// For a page that is known to be there.
  const Page& operator[](std::uint32_t number) const noexcept {
    return *page_at(addresses_[number]);
  }

  [[nodiscard]] Page* if_owned(std::uint32_t number) noexcept {
    const bool owned = number < size_ && root_.unique() &&
                       !root_->copied.load(std::memory_order_relaxed) &&
                       (addresses_[number] & kOwned) != 0;
    return owned ? page_at(addresses_[number]) : nullptr;
  }
  Page& own(std::uint32_t number) {
    if (Page* page = if_owned(number)) [[likely]] {
      return *page;
    }
    return claim(number);
  }
  /// For a page that is known to be there, when `own` has been called since the last copy.
  Page& own_another(std::uint32_t number) {
    const std::uintptr_t address = addresses_[number];
    if ((address & kOwned) != 0) [[likely]] {
      return *page_at(address);
    }
    return claim(number);
  }

  /// Calls `visit(number, page)` for each page, in order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for_each_unshared(Pages{}, [&](std::uint32_t number, const Page* page, const Page*) {
      visit(number, *page);
    });
  }

  /// Calls `visit(number, ours, theirs)` for each page that the two do not share. One may be null.
  template <class Visit>
  void for_each_unshared(const Pages& other, Visit&& visit) const {
    const std::uint32_t branches = std::max(branch_count(), other.branch_count());
    for (std::uint32_t branch = 0; branch < branches; ++branch) {
      if (branch_at(branch) == other.branch_at(branch)) continue;
      for (std::uint32_t number = branch * kFanOut; number < (branch + 1) * kFanOut; ++number) {
        const Page* ours = find(number);
        const Page* theirs = other.find(number);
        if (ours != theirs) visit(number, ours, theirs);
      }
    }
  }

 private:
  using Branch = std::array<Shared<Page>, kFanOut>;

  /// In an address: the page and its branch are known to be this root's alone.
  static constexpr std::uintptr_t kOwned = 1;

  struct Root {
    Root() = default;
    Root(const Root& other) : branches(other.branches), addresses(other.addresses) {
      other.copied.store(true, std::memory_order_relaxed);
    }
    Root& operator=(const Root&) = delete;

    std::vector<Shared<Branch>> branches;
    std::vector<std::uintptr_t> addresses;
    /// The marks in `addresses` are out of date. A copier sets it before it lets go of the root,
    /// so whoever then finds the root unique sees it.
    mutable std::atomic<bool> copied{true};
  };

  static Page* page_at(std::uintptr_t address) noexcept {
    return reinterpret_cast<Page*>(address & ~kOwned);
  }

  [[gnu::noinline]] Page& claim(std::uint32_t number) {
    Root& root = root_.own();
    addresses_ = root.addresses.data();
    if (root.copied.load(std::memory_order_relaxed)) {
      for (std::uintptr_t& address : root.addresses) address &= ~kOwned;
      root.copied.store(false, std::memory_order_relaxed);
    }
    Page& page = grown(root.branches, number / kFanOut).own()[number % kFanOut].own();
    grown(root.addresses, number) = reinterpret_cast<std::uintptr_t>(&page) | kOwned;
    addresses_ = root.addresses.data();
    size_ = static_cast<std::uint32_t>(root.addresses.size());
    return page;
  }

  [[nodiscard]] std::uint32_t branch_count() const noexcept {
    return (size_ + kFanOut - 1) / kFanOut;
  }
  [[nodiscard]] const Branch* branch_at(std::uint32_t branch) const noexcept {
    return branch < branch_count() ? root_->branches[branch].get() : nullptr;
  }

  /// These two are the root's, kept here to save a step.
  const std::uintptr_t* addresses_ = nullptr;
  std::uint32_t size_ = 0;
  Shared<Root> root_;
};

/// Rows by index. One that was never written is a default `Row`.
template <class Row>
class Table {
 public:
  using Page = std::array<Row, kFanOut>;

  [[nodiscard]] const Row* find(std::uint32_t index) const noexcept {
    const Page* page = pages_.find(index / kFanOut);
    return page != nullptr ? &(*page)[index % kFanOut] : nullptr;
  }
  /// For a row that is known to be there.
  const Row& operator[](std::uint32_t index) const noexcept {
    return pages_[index / kFanOut][index % kFanOut];
  }
  [[nodiscard]] Row* if_owned(std::uint32_t index) noexcept {
    Page* page = pages_.if_owned(index / kFanOut);
    return page != nullptr ? &(*page)[index % kFanOut] : nullptr;
  }
  Row& own(std::uint32_t index) { return pages_.own(index / kFanOut)[index % kFanOut]; }
  /// As `Pages::own_another`.
  Row& own_another(std::uint32_t index) {
    return pages_.own_another(index / kFanOut)[index % kFanOut];
  }
  [[nodiscard]] const Pages<Page>& pages() const noexcept { return pages_; }

 private:
  Pages<Page> pages_;
};

[[nodiscard]] constexpr std::uint64_t bit(std::uint32_t index) noexcept {
  return std::uint64_t{1} << (index % kFanOut);
}

template <class Visit>
void for_each_bit(std::uint64_t word, Visit&& visit) {
  for (; word != 0; word &= word - 1) visit(static_cast<std::uint32_t>(std::countr_zero(word)));
}

/// A set of slots.
class SlotSet {
 public:
  /// Bit `n` of word `w` is slot `64w + n`.
  [[nodiscard]] std::uint64_t word(std::uint32_t number) const noexcept {
    const std::uint64_t* word = words_.find(number);
    return word != nullptr ? *word : 0;
  }
  [[nodiscard]] bool contains(std::uint32_t slot) const noexcept {
    return (word(slot / kFanOut) & bit(slot)) != 0;
  }
  [[nodiscard]] std::uint32_t size() const noexcept { return size_; }

  void toggle(std::uint32_t slot) {
    std::uint64_t& word = words_.own(slot / kFanOut);
    word ^= bit(slot);
    size_ = (word & bit(slot)) != 0 ? size_ + 1 : size_ - 1;
  }

  void insert(std::uint32_t slot) {
    std::uint64_t& word = words_.own(slot / kFanOut);
    size_ += (word & bit(slot)) == 0 ? 1 : 0;
    word |= bit(slot);
  }

  void include(const SlotSet& other) {
    other.for_each_word([&](std::uint32_t number, std::uint64_t added) {
      std::uint64_t& word = words_.own(number);
      size_ += static_cast<std::uint32_t>(std::popcount(added & ~word));
      word |= added;
    });
  }

  /// Calls `visit(number, word)` for each word that is not zero, in order.
  template <class Visit>
  void for_each_word(Visit&& visit) const {
    words_.pages().for_each([&](std::uint32_t page_number, const auto& page) {
      for (std::uint32_t i = 0; i < kFanOut; ++i) {
        if (page[i] != 0) visit(page_number * kFanOut + i, page[i]);
      }
    });
  }
  template <class Visit>
  void for_each_slot(Visit&& visit) const {
    for_each_word([&](std::uint32_t number, std::uint64_t word) {
      for_each_bit(word, [&](std::uint32_t offset) { visit(number * kFanOut + offset); });
    });
  }
  [[nodiscard]] const auto& pages() const noexcept { return words_.pages(); }

 private:
  Table<std::uint64_t> words_;
  std::uint32_t size_ = 0;
};

/// An entity's own value of one field. It has the handle, so that a read needs no other row.
struct Cell {
  /// None, and the value null, where the entity inherits its value.
  Entity owner;
  Value value;

  friend bool operator==(const Cell&, const Cell&) = default;
};

/// One field's values, by slot.
struct Column {
  [[nodiscard]] const Value* find(std::uint32_t slot) const noexcept {
    const Cell* cell = cells.find(slot);
    return cell != nullptr && cell->owner ? &cell->value : nullptr;
  }

  Table<Cell> cells;
  /// `Field::check` of the field whose values it holds.
  std::uint32_t check = 0;
};

}  // namespace diorama::core
