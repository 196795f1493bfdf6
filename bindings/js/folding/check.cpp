// Fails unless folding.cpp and utf8proc fold alike: every code point, each starter that composes
// with each follower, and random runs of them.

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "folding.hpp"

namespace diorama::folding {
namespace {

using Numbers = std::vector<std::int32_t>;

// The folded bytes, or else the error's words.
std::string fold(const std::vector<std::uint8_t>& text, decltype(&decompose) first,
                 decltype(&reencode) second) {
  const auto count = first(text.data(), std::ssize(text), nullptr, 0, kOptions);
  if (count < 0) return utf8proc_errmsg(count);
  Numbers buffer(static_cast<std::size_t>(count) + 1);
  first(text.data(), std::ssize(text), buffer.data(), std::ssize(buffer), kOptions);
  const auto size = second(buffer.data(), count, kOptions);
  return {reinterpret_cast<const char*>(buffer.data()), static_cast<std::size_t>(size)};
}

void compare(const Numbers& code_points) {
  std::vector<std::uint8_t> text(4 * code_points.size());
  std::ptrdiff_t size = 0;
  for (const std::int32_t each : code_points)
    size += utf8proc_encode_char(each, text.data() + size);
  text.resize(static_cast<std::size_t>(size));
  if (fold(text, decompose, reencode) == fold(text, utf8proc_decompose, utf8proc_reencode)) return;
  std::printf("utf8proc folds this otherwise:");
  for (const std::int32_t each : code_points) std::printf(" U+%04X", static_cast<unsigned>(each));
  std::printf("\n");
  std::exit(EXIT_FAILURE);
}

void compare_all() {
  std::set<std::int32_t> starters{kFirstSyllable, kFirstSyllable + 1, kFirstSyllable + kTails};
  std::set<std::int32_t> followers;
  for (std::int32_t code_point = 0; code_point < 0x110000; ++code_point) {
    compare({code_point});
    // Between two marks, its own class shows.
    if (utf8proc_get_property(code_point)->combining_class != 0) {
      compare({'a', 0x301, code_point, 0x323});
    }
    std::array<std::int32_t, 32> parts{};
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
