#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "characters.hpp"

// A file can have many messages quote one long text or list. Each quotes a bounded part of it, or
// together they would cost the square of the file's size.

namespace diorama {

/// In bytes. No definition's name is longer, so a message has all of one.
inline constexpr std::size_t kLongestExcerpt = 255;

/// `text`, or the start of it and "...".
[[nodiscard]] inline std::string excerpt(std::string_view text) {
  std::string start(characters_within(text, kLongestExcerpt));
  if (start.size() < text.size()) start += "...";
  return start;
}

/// `word_at(i)` for the first few of `count` items, and how many are left out.
template <class WordAt>
[[nodiscard]] std::string listing(std::size_t count, std::string_view between, WordAt&& word_at) {
  constexpr std::size_t kMostListed = 30;
  std::string list;
  for (std::size_t i = 0; i < std::min(count, kMostListed); ++i) {
    if (i > 0) list += between;
    list += word_at(i);
  }
  if (count > kMostListed) list += " and " + std::to_string(count - kMostListed) + " more";
  return list;
}

/// `"a" uses "b" uses "a"`, where `name_at(i)` names each of the `count` steps of a loop.
template <class NameAt>
[[nodiscard]] std::string loop_text(std::size_t count, std::string_view verb, NameAt&& name_at) {
  return listing(count + 1, verb,
                 [&](std::size_t i) { return '"' + excerpt(name_at(i % count)) + '"'; });
}

}  // namespace diorama
