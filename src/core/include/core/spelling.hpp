#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Words with their punctuation or their accents taken out, for matching what a player types.

namespace diorama {

struct SpeltWord {
  /// Folded.
  std::string text{};
  /// The offsets inside it at which punctuation stood, in order.
  std::vector<std::size_t> cuts{};
  /// Those at which a word could end, in a script that is written without spaces.
  std::vector<std::size_t> seams{};
};

/// Only white space parts the words. None is empty, and ill-formed text has none.
[[nodiscard]] std::vector<SpeltWord> unpunctuated_words(std::string_view text, bool keep_accents);

}  // namespace diorama
