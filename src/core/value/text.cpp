#include "diorama/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <chrono>
#include <span>

#include "digest.hpp"
#include "folding.hpp"
#include "spelling.hpp"
#include "suggestion_budget.hpp"

namespace diorama {
namespace {

constexpr std::uint64_t kEachByte = 0x0101010101010101;
constexpr std::uint64_t kHighBits = 0x80 * kEachByte;

bool is_ascii(std::string_view text) noexcept {
  std::uint64_t seen = 0;
  for_each_word(text, [&](std::uint64_t word) { seen |= word; });
  return (seen & kHighBits) == 0;
}

// The bit that sets the case, in each of eight ASCII bytes that lies from `first` to `last`.
std::uint64_t case_bits(std::uint64_t word, std::uint64_t first, std::uint64_t last) noexcept {
  const std::uint64_t from_first = word + (0x80 - first) * kEachByte;
  return ((from_first ^ (word + (0x7f - last) * kEachByte)) & kHighBits) >> 2U;
}

char lower(char c) noexcept { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

const utf8proc_uint8_t* bytes_of(std::string_view text) noexcept {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

constexpr auto kNfkcCasefold = static_cast<utf8proc_option_t>(
    UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);

int combining_class(std::int32_t code_point) noexcept {
  return utf8proc_get_property(code_point)->combining_class;
}

// `utf8proc_decompose` would do this too, but in time that is the square of a run's length.
void put_marks_in_order(std::span<std::int32_t> text) {
  for (auto run = text.begin(); run != text.end();) {
    const auto end = std::ranges::find(run, text.end(), 0, combining_class);
    // A stable sort allocates, and nearly every run is in order already.
    if (!std::ranges::is_sorted(run, end, {}, combining_class)) {
      std::ranges::stable_sort(run, end, {}, combining_class);
    }
    run = end == text.end() ? end : end + 1;
  }
}

bool has_word(std::string_view phrase, std::string_view word) noexcept {
  for (auto at = phrase.find(word); at != std::string_view::npos; at = phrase.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || phrase[at - 1] == ' ') && (end == phrase.size() || phrase[end] == ' ')) {
      return true;
    }
  }
  return false;
}

}  // namespace

namespace core {

std::uint64_t index_seed() noexcept {
  static const std::uint64_t seed = chain(
      reinterpret_cast<std::uintptr_t>(&kEachByte),
      static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count()));
  return seed;
}

std::string_view CaseFolder::fold(std::string_view text) {
  std::ptrdiff_t count = 0;
  for (std::string_view rest = text; !rest.empty();) {
    utf8proc_int32_t code_point = 0;
    const auto length = utf8proc_iterate(bytes_of(rest), std::ssize(rest), &code_point);
    if (length < 0) return text;
    const std::ptrdiff_t room = std::ssize(buffer_) - count;
    const auto parts =
        utf8proc_decompose_char(code_point, buffer_.data() + count, room, kNfkcCasefold, nullptr);
    if (parts < 0) return text;
    // One slot stays free, since re-encoding writes a NUL after the last code point.
    if (parts < room) {
      count += parts;
      rest.remove_prefix(static_cast<std::size_t>(length));
    } else {
      buffer_.resize(static_cast<std::size_t>(count + count / 2 + parts) + rest.size());
    }
  }
  if (count == 0) return {};
  put_marks_in_order(std::span(buffer_).first(static_cast<std::size_t>(count)));
  const auto size = utf8proc_reencode(buffer_.data(), count, kNfkcCasefold);
  if (size < 0) return text;
  return {reinterpret_cast<const char*>(buffer_.data()), static_cast<std::size_t>(size)};
}

std::optional<std::uint64_t> ascii_name_key(std::string_view name) noexcept {
  std::uint64_t seen = 0;
  std::uint64_t key = (index_seed() + name.size()) * kGoldenGamma;
  for_each_word(name, [&](std::uint64_t word) {
    seen |= word;
    key = (key ^ (word | case_bits(word, 'A', 'Z'))) * kGoldenGamma;
    key ^= key >> 32U;
  });
  if ((seen & kHighBits) != 0) return std::nullopt;
  key *= kGoldenGamma;
  return key ^ key >> 32U;
}

std::uint64_t CaseFolder::key(std::string_view name) {
  if (const auto key = ascii_name_key(name)) return *key;
  const std::string_view folded = fold(name);
  return ascii_name_key(folded).value_or(digest_text(folded, index_seed()));
}

bool same_as_ascii(std::string_view name, std::string_view ascii) noexcept {
  const std::size_t size = ascii.size();
  if (name.size() != size) return false;
  if (size < sizeof(std::uint64_t)) return std::ranges::equal(name, ascii, {}, lower, lower);
  std::uint64_t differences = 0;
  const auto compare = [&](std::size_t at) {
    const std::uint64_t word = load_little_endian<std::uint64_t>(&ascii[at]);
    const std::uint64_t letters = case_bits(word | kHighBits >> 2U, 'a', 'z');
    differences |= (word ^ load_little_endian<std::uint64_t>(&name[at])) & ~letters;
  };
  for (std::size_t at = 0; at + 8 < size; at += 8) compare(at);
  compare(size - 8);
  return differences == 0;
}

bool same_name(std::string_view a, std::string_view b) {
  return (is_ascii(b) && same_as_ascii(a, b)) || fold(a) == fold(b);
}

}  // namespace core

std::size_t find_invalid_utf8(std::string_view text) noexcept {
  if (is_ascii(text)) return std::string_view::npos;
  for (std::size_t at = 0; at < text.size();) {
    utf8proc_int32_t code_point = 0;
    const std::string_view rest = text.substr(at);
    const auto length = utf8proc_iterate(bytes_of(rest), std::ssize(rest), &code_point);
    if (length < 0) return at;
    at += static_cast<std::size_t>(length);
  }
  return std::string_view::npos;
}

std::string fold(std::string_view text) {
  if (!is_ascii(text)) return std::string(core::CaseFolder().fold(text));
  std::string folded(text);
  std::ranges::transform(folded, folded.begin(), lower);
  return folded;
}

std::string_view trim(std::string_view text) noexcept {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

Suggestions::Suggestions(std::string_view word) {
  if (!SuggestionBudget::is_spent()) word_ = fold(word);
  if (count_characters(word_) > kLongestMistyped) word_.clear();
}

void Suggestions::consider(std::string_view candidate) {
  if (!wanted()) return;
  SuggestionBudget::count_comparison();
  // No character has more than four bytes.
  if (candidate.size() > 4 * kLongestMistyped || count_characters(candidate) > kLongestMistyped)
    return;
  const std::string folded = fold(candidate);
  const std::size_t allowed = std::min<std::size_t>(1 + count_characters(word_) / 5, 3);
  const auto [shorter, longer] = std::minmax({count_characters(word_), count_characters(folded)});
  std::size_t distance = longer - shorter > allowed
                             ? longer
                             : edit_distance(characters_of(word_), characters_of(folded));
  if (distance > allowed || distance >= longer) {
    if (!has_word(folded, word_)) return;
    distance = allowed + 1;
  }
  if (std::ranges::find(nearest_, candidate, &Near::text) != nearest_.end()) return;
  Near near{distance, std::string(candidate)};
  bool displacing = false;
  for (Near& kept : nearest_) {
    displacing = displacing || near.distance < kept.distance;
    if (displacing) std::swap(near, kept);
  }
}

std::string Suggestions::hint() const {
  std::string hint;
  for (const Near& near : nearest_) {
    if (near.text.empty()) break;
    hint += (hint.empty() ? "; did you mean \"" : " or \"") + near.text + '"';
  }
  return hint.empty() ? hint : hint + '?';
}

}  // namespace diorama
