#include "core/spelling.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdint>
#include <span>

#include "diorama/text.hpp"

namespace diorama {
namespace {

using CodePoint = utf8proc_int32_t;

// `text` is well formed. `visit` is given each character and its bytes.
template <class Visit>
void for_each_character(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    CodePoint character = 0;
    const auto length = static_cast<std::size_t>(utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character));
    visit(character, text.substr(0, length));
    text.remove_prefix(length);
  }
}

bool is_blank(CodePoint character) noexcept {
  return utf8proc_category_string(character)[0] == 'Z' ||
         utf8proc_category(character) == UTF8PROC_CATEGORY_CC;
}

bool is_punctuation(CodePoint character) noexcept {
  const char kind = utf8proc_category_string(character)[0];
  // Unicode counts the apostrophes of some languages as letters: ʼ and ʻ.
  return kind == 'P' || kind == 'S' || (character >= 0x2B9 && character <= 0x2CF);
}

// The classes between these are vowels, tones and voicing marks, which make another word.
bool is_accent(CodePoint character) noexcept {
  const int place = utf8proc_get_property(character)->combining_class;
  return (place >= 10 && place <= 36) || place >= 200;
}

// utf8proc knows no scripts. Those of East Asia are wide; the rest are Thai, Lao, Burmese and
// Khmer.
bool needs_no_spaces(CodePoint character) noexcept {
  if (utf8proc_category(character) != UTF8PROC_CATEGORY_LO) return false;
  return utf8proc_charwidth(character) == 2 || (character >= 0xE00 && character <= 0xEFF) ||
         (character >= 0x1000 && character <= 0x109F) ||
         (character >= 0x1780 && character <= 0x17FF);
}

std::string without_accents(std::string_view folded) {
  std::string plain;
  for_each_character(folded, [&](CodePoint character, std::string_view /*bytes*/) {
    // No canonical decomposition is longer.
    std::array<CodePoint, 4> parts{};
    const auto count = utf8proc_decompose_char(character, parts.data(), std::ssize(parts),
                                               UTF8PROC_DECOMPOSE, nullptr);
    for (const CodePoint part : std::span(parts).first(static_cast<std::size_t>(count))) {
      if (is_accent(part)) continue;
      std::array<utf8proc_uint8_t, 4> bytes{};
      // By way of its capital, the Turkish dotless i becomes a plain one.
      const auto size = utf8proc_encode_char(utf8proc_toupper(part), bytes.data());
      plain.append(bytes.begin(), bytes.begin() + size);
    }
  });
  return fold(plain);
}

void add_piece(SpeltWord& word, std::string_view piece) {
  if (!piece.empty() && !word.text.empty()) word.cuts.push_back(word.text.size());
  bool after_unspaced = false;
  for_each_character(piece, [&](CodePoint character, std::string_view bytes) {
    const char* category = utf8proc_category_string(character);
    // A mark, or one such as ー, belongs to the letter before it.
    if (category[0] != 'M' && utf8proc_category(character) != UTF8PROC_CATEGORY_LM) {
      const bool unspaced = needs_no_spaces(character);
      if ((unspaced || after_unspaced) && bytes.data() != piece.data())
        word.seams.push_back(word.text.size());
      after_unspaced = unspaced;
    }
    word.text += bytes;
  });
}

}  // namespace

std::vector<SpeltWord> unpunctuated_words(std::string_view text, bool keep_accents) {
  if (find_invalid_utf8(text) != std::string_view::npos) return {};
  std::vector<SpeltWord> words(1);
  std::string piece;
  const auto end_piece = [&] {
    add_piece(words.back(), keep_accents ? fold(piece) : without_accents(fold(piece)));
    piece.clear();
  };
  // Punctuation goes before folding, which would make ´ a space and an accent.
  for_each_character(text, [&](CodePoint character, std::string_view bytes) {
    const bool blank = is_blank(character);
    if (!blank && !is_punctuation(character)) return (void)piece.append(bytes);
    end_piece();
    if (blank && !words.back().text.empty()) words.emplace_back();
  });
  end_piece();
  if (words.back().text.empty()) words.pop_back();
  return words;
}

}  // namespace diorama
