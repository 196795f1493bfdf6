#pragma once

#include <cstdint>
#include <utility>

#include "pages.hpp"

namespace diorama::core {

/// A linear-probing table in copy-on-write pages. `Entry` has `hash()` and `used()`.
///
/// Which places are taken depends only on the set of entries, and `insert` and `erase` own every
/// page of the run that they probe. So the reverse of either probes owned pages only, and cannot
/// allocate. Both change nothing if they throw.
template <class Entry>
class HashTable {
 public:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  /// The place of the entry with this hash that `matches`, or `kAbsent`.
  template <class Matches>
  [[nodiscard]] std::uint32_t locate(std::uint64_t hash, Matches&& matches) const noexcept {
    if (size_ == 0) return kAbsent;
    for (std::uint32_t place = home(hash);; place = after(place)) {
      const Entry& entry = entries_[place];
      if (!entry.used()) return kAbsent;
      if (matches(entry)) return place;
    }
  }
  /// The same entry, or nullptr.
  template <class Matches>
  [[nodiscard]] const Entry* find(std::uint64_t hash, Matches&& matches) const noexcept {
    const Entry* found = nullptr;
    (void)locate(hash, [&](const Entry& entry) { return matches(entry) && (found = &entry); });
    return found;
  }
  const Entry& operator[](std::uint32_t place) const noexcept { return entries_[place]; }
  /// The caller must not change what the hash is made of.
  Entry& own(std::uint32_t place) { return entries_.own(place); }
  [[nodiscard]] std::uint32_t size() const noexcept { return size_; }

  /// Moves no other entry unless the table grows.
  void insert(const Entry& entry) {
    if (size_ >= capacity_ / 8 * 5) grow();
    const auto [vacant, place] = own_run(home(entry.hash()));
    // Filling the gap joins this run to the next, and `erase` will probe them both.
    if (place % kFanOut == kFanOut - 1 || vacant[1].used()) own_run(after(place));
    *vacant = entry;
    ++size_;
  }

  void erase(std::uint32_t hole) {
    own_run(home(entries_[hole].hash()));
    for (std::uint32_t place = after(hole); entries_[place].used(); place = after(place)) {
      const Entry entry = entries_[place];
      if (distance(home(entry.hash()), place) < distance(hole, place)) continue;
      entries_.own(hole) = entry;
      hole = place;
    }
    entries_.own(hole) = {};
    --size_;
  }

 private:
  [[nodiscard]] std::uint32_t home(std::uint64_t hash) const noexcept {
    return static_cast<std::uint32_t>(hash) & (capacity_ - 1);
  }
  [[nodiscard]] std::uint32_t after(std::uint32_t place) const noexcept {
    return (place + 1) & (capacity_ - 1);
  }
  [[nodiscard]] std::uint32_t distance(std::uint32_t from, std::uint32_t to) const noexcept {
    return (to - from) & (capacity_ - 1);
  }

  /// Owns the places from `place` to the first vacant one, and gives that.
  std::pair<Entry*, std::uint32_t> own_run(std::uint32_t place) {
    Entry* entry = &entries_.own(place);
    while (entry->used()) {
      place = after(place);
      entry = place % kFanOut == 0 ? &entries_.own(place) : entry + 1;
    }
    return {entry, place};
  }

  void grow() {
    HashTable larger;
    larger.capacity_ = capacity_ == 0 ? kFanOut : capacity_ * 2;
    larger.size_ = size_;
    std::vector<Entry*> pages(larger.capacity_ / kFanOut);
    for (std::uint32_t page = 0; page < pages.size(); ++page) {
      pages[page] = &larger.entries_.own(page * kFanOut);
    }
    entries_.pages().for_each([&](std::uint32_t, const auto& page) {
      for (const Entry& entry : page) {
        if (!entry.used()) continue;
        std::uint32_t place = larger.home(entry.hash());
        while (pages[place / kFanOut][place % kFanOut].used()) place = larger.after(place);
        pages[place / kFanOut][place % kFanOut] = entry;
      }
    });
    *this = std::move(larger);
  }

  Table<Entry> entries_;
  std::uint32_t capacity_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace diorama::core
