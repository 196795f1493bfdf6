#include "folding.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>

#include "folding_tables.hpp"

namespace diorama::folding {
namespace {

using Numbers = std::span<const std::int32_t>;

// Undoes the packing of distil.cpp, the first time that a name is not ASCII.
Numbers all_numbers() noexcept {
  static std::array<std::int32_t, kNumberCount> numbers;
  static const Numbers unpacked = [] {
    const std::uint8_t* byte = kPacked.data();
    std::int32_t last = 0;
    for (std::int32_t& number : numbers) {
      std::int32_t code = 0;
      for (int shift = 0, more = 1; more != 0; shift += 7, more = *byte++ & 0x80) {
        code |= (*byte & 0x7f) << shift;
      }
      number = last += code % 2 == 0 ? code / 2 : -(code + 1) / 2;
    }
    return Numbers(numbers);
  }();
  return unpacked;
}

Numbers numbers(Column column) noexcept { return all_numbers().subspan(column.start, column.size); }

// The rows of a sorted column that have `key`, as the first and how many.
std::pair<std::size_t, std::size_t> rows_of(Numbers keys, std::int32_t key) noexcept {
  const auto [first, end] = std::equal_range(keys.begin(), keys.end(), key);
  return {first - keys.begin(), end - first};
}

int combining_class(std::int32_t code_point) noexcept {
  const auto [row, found] = rows_of(numbers(kMarks), code_point);
  return found != 0 ? numbers(kMarkClasses)[row] : 0;
}

// The one code point for the two, or 0.
std::int32_t composite(std::int32_t first, std::int32_t second) noexcept {
  const auto within = [](int index, int count) { return index >= 0 && index < count; };
  if (within(first - kFirstLead, kLeads) && within(second - kFirstVowel, kVowels)) {
    return kFirstSyllable + ((first - kFirstLead) * kVowels + second - kFirstVowel) * kTails;
  }
  if (is_syllable(first) && (first - kFirstSyllable) % kTails == 0 && second >= kFirstTail &&
      second < kNoTail + kTails) {
    return first + second - kNoTail;
  }
  const auto [start, count] = rows_of(numbers(kPairSeconds), second);
  const auto [row, found] = rows_of(numbers(kPairFirsts).subspan(start, count), first);
  return found != 0 ? numbers(kPairComposites)[start + row] : 0;
}

// Gives the part of `text` that is left.
Numbers compose(std::span<std::int32_t> text) noexcept {
  std::size_t kept = 0;
  std::int32_t* starter = nullptr;
  // The class of the last mark since the starter, which blocks any that is not of a higher one.
  int blocking = -1;
  for (const std::int32_t next : text) {
    const int rank = combining_class(next);
    const bool reaches = starter != nullptr && rank > blocking;
    if (const std::int32_t both = reaches ? composite(*starter, next) : 0; both != 0) {
      *starter = both;
      continue;
    }
    if (rank == 0) starter = &text[kept];
    blocking = rank == 0 ? -1 : rank;
    text[kept++] = next;
  }
  return text.first(kept);
}

}  // namespace

utf8proc_ssize_t decompose(utf8proc_int32_t code_point, utf8proc_int32_t* buffer,
                           utf8proc_ssize_t room, utf8proc_option_t options, int* /*boundary*/) {
  if (options != kOptions) std::abort();
  utf8proc_ssize_t count = 0;
  const auto add = [&](std::int32_t part) {
    if (count < room) buffer[count] = part;
    ++count;
  };
  const auto [row, found] = rows_of(numbers(kMapped), code_point);
  if (found == 0) {
    add(code_point);
  } else if (const std::int32_t head = numbers(kHeads)[row]; head != 0) {
    add(head);
    const Numbers bounds = numbers(kRestBounds);
    std::for_each(numbers(kRests).data() + bounds[row], numbers(kRests).data() + bounds[row + 1],
                  add);
  }
  return count;
}

const utf8proc_property_t* property(utf8proc_int32_t code_point) {
  static utf8proc_property_t found;
  found.combining_class = static_cast<utf8proc_propval_t>(combining_class(code_point));
  return &found;
}

utf8proc_ssize_t reencode(utf8proc_int32_t* buffer, utf8proc_ssize_t count,
                          utf8proc_option_t options) {
  if (options != kOptions) std::abort();
  const std::span text(buffer, static_cast<std::size_t>(count));
  auto* const bytes = reinterpret_cast<utf8proc_uint8_t*>(buffer);
  utf8proc_ssize_t size = 0;
  for (const std::int32_t code_point : compose(text)) {
    size += utf8proc_encode_char(code_point, bytes + size);
  }
  bytes[size] = 0;
  return size;
}

}  // namespace diorama::folding
