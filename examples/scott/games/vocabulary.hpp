#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "game_file.hpp"

namespace scott {

/// A verb's and a noun's number. An unknown or missing noun is `kNoNoun`.
struct Command {
  int verb = 0;
  int noun = 0;

  friend auto operator<=>(const Command&, const Command&) = default;
};
inline constexpr int kNoNoun = -1;

[[nodiscard]] inline bool is_direction(int noun) noexcept {
  return noun >= 1 && noun <= static_cast<int>(kDirections.size());
}

/// A game's two-word parser, its reverse, and what the story calls each word.
class Vocabulary {
 public:
  /// It borrows the game.
  explicit Vocabulary(const GameFile& game);

  /// Empty if the verb is unknown.
  [[nodiscard]] std::optional<Command> parse(std::string_view typed) const;
  /// What to type for it. Empty if nothing will do, as for a word that an earlier one hides.
  [[nodiscard]] std::optional<std::string> spell(Command command) const;
  /// Whether the parser takes them for one word.
  [[nodiscard]] bool same(std::string_view a, std::string_view b) const;

  /// Those that can be typed, without their synonyms.
  [[nodiscard]] std::set<int> verbs() const;
  [[nodiscard]] std::set<int> nouns() const;
  /// In capitals, which no built-in verb has.
  [[nodiscard]] std::string verb_name(int verb) const;
  [[nodiscard]] std::string topic(int noun) const;
  /// What a player may type for it, in lower case. A star stands for the letters that the game
  /// does not read.
  [[nodiscard]] std::vector<std::string> verb_stems(int verb) const {
    return stems_of(verbs_, verb);
  }
  [[nodiscard]] std::vector<std::string> noun_stems(int noun) const;

 private:
  /// What may be typed for each word.
  using Spellings = std::map<int, std::vector<std::string>>;

  [[nodiscard]] int number_of(std::string_view typed, const std::vector<std::string>& words) const;
  [[nodiscard]] Spellings spellings_of(const std::vector<std::string>& words) const;
  [[nodiscard]] std::vector<std::string> stems_of(const Spellings& words, int number) const;

  const GameFile& game_;
  Spellings verbs_;
  Spellings nouns_;
};

}  // namespace scott
