// Fails unless folding.cpp and utf8proc fold alike: every code point, each starter that composes
// with each follower, and random runs of them.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "folding.hpp"

namespace diorama::folding {
namespace {

using Numbers = std::vector<std::int32_t>;

// No code point decomposes to more.
constexpr std::ptrdiff_t kMostParts = 32;

std::string_view bytes_in(const Numbers& buffer, std::ptrdiff_t size) {
  return {reinterpret_cast<const char*>(buffer.data()), static_cast<std::size_t>(size)};
}

std::string fold_here(const Numbers& code_points) {
  Numbers buffer(code_points.size() * kMostParts + 1);
  std::ptrdiff_t count = 0;
  for (const std::int32_t each : code_points) {
    count += decompose(each, buffer.data() + count, kMostParts, kOptions, nullptr);
  }
  const auto rank = [](std::int32_t each) { return property(each)->combining_class; };
  const auto end = buffer.begin() + count;
  for (auto run = buffer.begin(); run < end;) {
    const auto starter = std::ranges::find(run, end, 0, rank);
    std::ranges::stable_sort(run, starter, {}, rank);
    run = starter + 1;
  }
  return std::string(bytes_in(buffer, reencode(buffer.data(), count, kOptions)));
}

std::string fold_by_utf8proc(const Numbers& code_points) {
  std::vector<std::uint8_t> text(4 * code_points.size());
  std::ptrdiff_t size = 0;
  for (const std::int32_t each : code_points) {
    size += utf8proc_encode_char(each, text.data() + size);
  }
  Numbers buffer(code_points.size() * kMostParts + 1);
  const auto count =
      utf8proc_decompose(text.data(), size, buffer.data(), std::ssize(buffer), kOptions);
  if (count < 0) return utf8proc_errmsg(count);
  return std::string(bytes_in(buffer, utf8proc_reencode(buffer.data(), count, kOptions)));
}

void compare(const Numbers& code_points) {
  if (fold_here(code_points) == fold_by_utf8proc(code_points)) return;
  std::printf("utf8proc folds this otherwise:");
  for (const std::int32_t each : code_points) std::printf(" U+%04X", static_cast<unsigned>(each));
  std::printf("\n");
  std::exit(EXIT_FAILURE);
}

void compare_all() {
  std::set<std::int32_t> starters{kFirstSyllable, kFirstSyllable + 1, kFirstSyllable + kTails};
  std::set<std::int32_t> followers;
  for (std::int32_t code_point = 0; code_point < 0x110000; ++code_point) {
    if (utf8proc_codepoint_valid(code_point) == 0) continue;
    compare({code_point});
    // Between two marks, its own class shows.
    if (utf8proc_get_property(code_point)->combining_class != 0) {
      compare({'a', 0x301, code_point, 0x323});
    }
    std::array<std::int32_t, kMostParts> parts{};
    const auto count = utf8proc_decompose_char(code_point, parts.data(), std::ssize(parts),
                                               UTF8PROC_DECOMPOSE, nullptr);
    if (count < 2) continue;
    starters.insert(parts[0]);
    if (!is_syllable(code_point)) starters.insert(code_point);
    followers.insert(parts.begin() + 1, parts.begin() + count);
  }
  followers.insert({kFirstVowel - 1, kFirstVowel + kVowels, kNoTail, kNoTail + kTails, 0xad});
  for (const std::int32_t first : starters) {
    for (const std::int32_t second : followers) compare({first, second});
  }

  const std::array<Numbers, 2> pools{Numbers(starters.begin(), starters.end()),
                                     Numbers(followers.begin(), followers.end())};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (int round = 0; round < 100'000; ++round) {
    Numbers run(random() % 8);
    for (std::int32_t& code_point : run) {
      const Numbers& pool = pools[random() % 3 == 0 ? 0 : 1];
      code_point = pool[random() % pool.size()];
    }
    compare(run);
  }
}

}  // namespace
}  // namespace diorama::folding

int main() { diorama::folding::compare_all(); }
