// Asks utf8proc how it folds each code point, and writes the answers as folding.cpp's tables.
//
// usage: folding_distil HEADER

#include <array>
#include <cstdint>
#include <cstdio>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "folding.hpp"

namespace diorama::folding {
namespace {

using Numbers = std::vector<std::int32_t>;

constexpr std::int32_t kCodePoints = 0x110000;

Numbers decomposed(std::int32_t code_point, utf8proc_option_t options) {
  if (is_syllable(code_point)) return {code_point};
  std::array<std::int32_t, 32> parts{};
  const auto count =
      utf8proc_decompose_char(code_point, parts.data(), std::ssize(parts), options, nullptr);
  return {parts.begin(), parts.begin() + count};
}

bool folds_to_itself(std::int32_t code_point) {
  return decomposed(code_point, kOptions) == Numbers{code_point};
}

std::int32_t composite(std::int32_t first, std::int32_t second) {
  std::array pair{first, second};
  return utf8proc_normalize_utf32(pair.data(), 2, kOptions) == 1 ? pair[0] : 0;
}

// Columns of numbers, end to end. Each number is kept as its difference from the one before, with
// the sign in the lowest bit and seven bits to a byte, since that is what gzip makes least of.
class Tables {
 public:
  void add(const std::string& name, const Numbers& column) {
    columns_ += "inline constexpr Column " + name + "{" + std::to_string(count_) + ", " +
                std::to_string(column.size()) + "};\n";
    count_ += column.size();
    for (const std::int32_t number : column) {
      std::int32_t code = number >= last_ ? 2 * (number - last_) : 2 * (last_ - number) - 1;
      for (; code >= 0x80; code >>= 7) add_byte(0x80 | (code & 0x7f));
      add_byte(code);
      last_ = number;
    }
  }

  [[nodiscard]] std::string source() const {
    return "struct Column { std::size_t start, size; };\n" + columns_ +
           "inline constexpr std::size_t kNumberCount = " + std::to_string(count_) +
           ";\ninline constexpr std::array<std::uint8_t, " + std::to_string(size_) + "> kPacked{" +
           bytes_ + "};\n";
  }

 private:
  void add_byte(std::int32_t byte) {
    bytes_ += (size_++ % 24 == 0 ? "\n" : "") + std::to_string(byte) + ",";
  }

  std::string columns_;
  std::string bytes_;
  std::size_t count_ = 0;
  std::size_t size_ = 0;
  std::int32_t last_ = 0;
};

// A code point becomes a head and then a rest, or nothing if its head is 0.
void add_mappings(Tables& tables) {
  Numbers mapped;
  Numbers heads;
  Numbers bounds{0};
  Numbers rests;
  for (std::int32_t code_point = 0; code_point < kCodePoints; ++code_point) {
    if (folds_to_itself(code_point)) continue;
    const Numbers parts = decomposed(code_point, kOptions);
    mapped.push_back(code_point);
    heads.push_back(parts.empty() ? 0 : parts[0]);
    if (!parts.empty()) rests.insert(rests.end(), parts.begin() + 1, parts.end());
    bounds.push_back(static_cast<std::int32_t>(rests.size()));
  }
  tables.add("kMapped", mapped);
  tables.add("kRestBounds", bounds);
  tables.add("kHeads", heads);
  tables.add("kRests", rests);
}

void add_marks(Tables& tables) {
  Numbers marks;
  Numbers classes;
  for (std::int32_t code_point = 0; code_point < kCodePoints; ++code_point) {
    if (const int rank = utf8proc_get_property(code_point)->combining_class; rank != 0) {
      marks.push_back(code_point);
      classes.push_back(rank);
    }
  }
  tables.add("kMarks", marks);
  tables.add("kMarkClasses", classes);
}

// Only the pairs that can meet in folded text, which has no capitals.
void add_pairs(Tables& tables) {
  std::set<std::int32_t> starters;
  std::set<std::int32_t> followers;
  for (std::int32_t code_point = 0; code_point < kCodePoints; ++code_point) {
    const Numbers parts = decomposed(code_point, UTF8PROC_DECOMPOSE);
    for (std::size_t i = 0; parts.size() > 1 && i < parts.size(); ++i) {
      if (folds_to_itself(parts[i])) (i == 0 ? starters : followers).insert(parts[i]);
    }
  }
  std::map<std::pair<std::int32_t, std::int32_t>, std::int32_t> pairs;
  while (!starters.empty()) {
    const std::int32_t first = starters.extract(starters.begin()).value();
    for (const std::int32_t second : followers) {
      if (const std::int32_t both = composite(first, second); both != 0) {
        pairs[{second, first}] = both;
        starters.insert(both);
      }
    }
  }
  Numbers seconds;
  Numbers firsts;
  Numbers composites;
  for (const auto& [pair, both] : pairs) {
    seconds.push_back(pair.first);
    firsts.push_back(pair.second);
    composites.push_back(both);
  }
  tables.add("kPairSeconds", seconds);
  tables.add("kPairFirsts", firsts);
  tables.add("kPairComposites", composites);
}

std::string header() {
  Tables tables;
  add_mappings(tables);
  add_marks(tables);
  add_pairs(tables);
  // utf8proc 2.8 takes the code point before the first tail for a tail, and drops it.
  const int first_tail = composite(kFirstSyllable, kNoTail) != 0 ? kNoTail : kNoTail + 1;
  return std::string("// Generated by distil.cpp from utf8proc ") + utf8proc_version() +
         ".\n#pragma once\n#include <array>\n#include <cstdint>\n"
         "// NOLINTBEGIN\nnamespace diorama::folding {\ninline constexpr int kFirstTail = " +
         std::to_string(first_tail) + ";\n" + tables.source() + "}\n// NOLINTEND\n";
}

}  // namespace
}  // namespace diorama::folding

int main(int argc, char** argv) {
  const std::string text = diorama::folding::header();
  std::FILE* file = argc == 2 ? std::fopen(argv[1], "w") : nullptr;
  if (file == nullptr) return 1;
  const bool written = std::fputs(text.c_str(), file) >= 0;
  return std::fclose(file) == 0 && written ? 0 : 1;
}
