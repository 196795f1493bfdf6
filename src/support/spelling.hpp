#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

#include "characters.hpp"

// How far apart two spellings are, in characters and not in bytes.

namespace diorama {

/// Comparing costs the product of the lengths, and nobody mistypes a paragraph.
inline constexpr std::size_t kLongestMistyped = 80;

using Characters = std::vector<std::string_view>;

[[nodiscard]] inline Characters characters_of(std::string_view text) {
  Characters characters;
  characters.reserve(text.size());
  for (; !text.empty(); text.remove_prefix(characters.back().size()))
    characters.push_back(first_character(text));
  return characters;
}

[[nodiscard]] inline std::size_t count_characters(std::string_view text) noexcept {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

/// Counts an exchange of neighbours as one edit, since that is the commonest slip.
[[nodiscard]] inline std::size_t edit_distance(std::span<const std::string_view> a,
                                               std::span<const std::string_view> b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace diorama
