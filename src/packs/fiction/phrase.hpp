#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/spelling.hpp"
#include "diorama/fiction/nouns.hpp"

// How one noun phrase fits one thing.

namespace diorama::fiction {

/// Each forgives more than the one before.
enum class Spelling : std::uint8_t { exact, unpunctuated, unaccented };

/// What a word is to a thing, least telling first.
enum class WordRole : std::uint8_t {
  none,       ///< an article, or the "s" of "ferryman's"
  adjective,  ///< one of `identity.adjectives`
  in_name,    ///< in its name or an alias
  last_word,  ///< the last of one of those
};

struct Reading {
  Entity thing{};
  /// That of the phrase's most telling word.
  WordRole role = WordRole::none;
  bool is_whole_name = false;
  bool is_plural = false;
  /// The phrase has an article among its words that the thing lacks.
  bool skips_article = false;
};

class Phrase {
 public:
  Phrase(std::string_view text, const NounOptions& options, Spelling spelling);

  [[nodiscard]] std::optional<Reading> read(const WorldModel& world, Entity thing) const;

 private:
  using Words = std::vector<SpeltWord>;
  struct KnownWord {
    SpeltWord word;
    WordRole role;
  };
  using Vocabulary = std::vector<KnownWord>;
  struct Ending {
    std::string singular;
    std::string plural;
  };

  [[nodiscard]] Words spelt(std::string_view text) const;
  [[nodiscard]] std::string joined(std::span<const SpeltWord> words) const;
  [[nodiscard]] Words with_elisions_apart(const Words& words) const;
  [[nodiscard]] bool is_article(std::string_view word) const;
  [[nodiscard]] std::span<const SpeltWord> after_articles(std::span<const SpeltWord> words) const;
  void learn(Vocabulary& known, std::string_view text, WordRole role, WordRole of_last) const;
  [[nodiscard]] std::optional<WordRole> role_of(const SpeltWord& word,
                                                const Vocabulary& known) const;
  [[nodiscard]] std::optional<WordRole> role_as_plural(const WorldModel& world, Entity thing,
                                                       const SpeltWord& word,
                                                       const Vocabulary& known) const;
  [[nodiscard]] bool is_name(std::string_view name) const;

  Spelling spelling_;
  std::vector<std::string> articles_;
  /// Those that are joined to their noun, as "l'" is.
  std::vector<std::string> elided_;
  std::vector<Ending> endings_;
  Words words_;
};

}  // namespace diorama::fiction
