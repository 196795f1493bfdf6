#include "leniency.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

namespace diorama {
namespace {

constexpr auto kNone = std::string_view::npos;

// Just past the comment that opens at `at`, or `at` if none does or it is never closed.
std::size_t skip_comment(std::string_view text, std::size_t at) noexcept {
  const std::string_view opening = text.substr(at, 2);
  if (opening == "//") return std::min(text.find_first_of("\r\n", at), text.size());
  const std::size_t close = opening == "/*" ? text.find("*/", at + 2) : kNone;
  return close != kNone ? close + 2 : at;
}

constexpr std::size_t kUnitLength = 6;
constexpr std::int32_t kHighHalf = 0xd800;
constexpr std::int32_t kLowHalf = 0xdc00;
constexpr std::int32_t kPastHalves = 0xe000;

// What the `\uXXXX` at `at` stands for, or -1 if none is there.
std::int32_t escaped_unit(std::string_view text, std::size_t at) noexcept {
  if (text.size() < at + kUnitLength || text.substr(at, 2) != "\\u") return -1;
  std::uint16_t value = 0;
  const char* end = text.data() + at + kUnitLength;
  return std::from_chars(text.data() + at + 2, end, value, 16).ptr == end ? value : -1;
}

}  // namespace

std::size_t skip_string(std::string_view text, std::size_t at) noexcept {
  while ((at = text.find('"', at + 1)) != kNone) {
    const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
    if (backslashes % 2 == 0) return at + 1;
  }
  return text.size();
}

std::string without_comments(std::string_view text) {
  std::string cleaned(text);
  const auto blank = [&](std::size_t from, std::size_t to) {
    for (; from < to; ++from) {
      if (text[from] != '\n' && text[from] != '\r') cleaned[from] = ' ';
    }
  };
  std::size_t comma = kNone;
  bool after_value = false;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '/') {
      const std::size_t end = skip_comment(text, at);
      if (end == at) break;
      blank(std::exchange(at, end), end);
      continue;
    }
    if ((c == ']' || c == '}') && comma != kNone) blank(comma, comma + 1);
    if (c != ' ' && c != '\n' && c != '\r' && c != '\t') {
      comma = c == ',' && after_value ? at : kNone;
      after_value = c != ',' && c != '[' && c != '{' && c != ':';
    }
    at = c == '"' ? skip_string(text, at) : at + 1;
  }
  return cleaned;
}

std::size_t find_long_string(std::string_view text, std::size_t most) noexcept {
  for (std::size_t at = 0; at < text.size() && text.size() - at > most;) {
    if (text[at] != '"') {
      at = std::max(at + 1, text[at] == '/' ? skip_comment(text, at) : at);
      continue;
    }
    const std::string_view string = text.substr(at, skip_string(text, at) - at);
    const auto escapes = static_cast<std::size_t>(std::ranges::count(string, '\\'));
    if (string.size() > 2 + escapes * (kUnitLength - 1) + most) return at;
    at += string.size();
  }
  return kNone;
}

std::vector<std::size_t> replace_half_pairs(std::string& text) {
  constexpr std::string_view kReplacement = "\\ufffd";
  std::vector<std::size_t> offsets;
  for (std::size_t at = 0; (at = text.find('\\', at)) != kNone; at += 2) {
    const std::int32_t unit = escaped_unit(text, at);
    if (unit < kHighHalf || unit >= kPastHalves) continue;
    const std::int32_t next = escaped_unit(text, at + kUnitLength);
    if (unit < kLowHalf && next >= kLowHalf && next < kPastHalves) {
      at += kUnitLength;
    } else {
      text.replace(offsets.emplace_back(at), kReplacement.size(), kReplacement);
    }
  }
  return offsets;
}

}  // namespace diorama
