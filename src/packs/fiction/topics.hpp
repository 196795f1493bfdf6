#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diorama/value.hpp"

namespace diorama::fiction {

/// Its words, folded and without punctuation, with one space between them.
[[nodiscard]] Value stored_topic(std::string_view text);

/// The topics that a verb knows, by each way of typing them.
class Topics {
 public:
  /// Takes a stored topic.
  void add(const Value& topic);
  /// Takes one of a verb's `words`, such as `lamp|lantern|light*`, and gives its stored topic.
  Value add_synonyms(std::string_view word);
  /// The topic with the longest spelling whose words `typed` has in a row; else `typed`.
  [[nodiscard]] Value match(const Value& typed) const;

 private:
  struct Spelling {
    /// With a space before it and, unless it is a stem, one after.
    std::string text;
    Value topic;
  };

  std::vector<Spelling> spellings_;
};

}  // namespace diorama::fiction
