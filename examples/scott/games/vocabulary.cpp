#include "vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

namespace scott {
namespace {

constexpr std::size_t kLongestTyped = 9;
constexpr std::string_view kNumberedNoun = "noun";

std::string in_case(std::string_view text, int (*change)(int)) {
  std::string changed(text);
  for (char& c : changed) c = static_cast<char>(change(static_cast<unsigned char>(c)));
  return changed;
}

std::string_view without_star(std::string_view word) {
  return word.substr(word.starts_with('*') ? 1 : 0);
}

bool is_plain(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) {
    return std::isalpha(static_cast<unsigned char>(c)) != 0;
  });
}

// Its first spelling if that is all letters, and else its number.
std::string name_of(const std::vector<std::string>& spellings, std::string_view kind, int number) {
  return is_plain(spellings.front()) ? spellings.front() : fmt::format("{}{}", kind, number);
}

}  // namespace

Vocabulary::Vocabulary(const GameFile& game)
    : game_(game), verbs_(spellings_of(game.verbs)), nouns_(spellings_of(game.nouns)) {}

bool Vocabulary::same(std::string_view a, std::string_view b) const {
  const auto length = static_cast<std::size_t>(game_.word_length);
  return std::ranges::equal(
      a.substr(0, length), b.substr(0, length), {}, [](unsigned char c) { return std::toupper(c); },
      [](unsigned char c) { return std::toupper(c); });
}

// A word with a star is a synonym of the one above it.
int Vocabulary::number_of(std::string_view typed, const std::vector<std::string>& words) const {
  int head = 1;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!words[i].starts_with('*')) head = static_cast<int>(i);
    if (same(typed, without_star(words[i]))) return head;
  }
  return kNoNoun;
}

Vocabulary::Spellings Vocabulary::spellings_of(const std::vector<std::string>& words) const {
  Spellings all;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = without_star(words[i]);
    const std::string typed(word.substr(0, std::min(word.find_first_of(" \t\n"), kLongestTyped)));
    const int number = number_of(typed, words);
    if (number != kNoNoun) all[number].push_back(typed);
  }
  // No noun at all is the last resort, and then one that the game does not know.
  all[number_of("", words)].emplace_back();
  for (char letter = 'Z'; letter >= 'A'; --letter) {
    const std::string nonsense(kLongestTyped / 2, letter);
    if (number_of(nonsense, words) == kNoNoun) all[kNoNoun].push_back(nonsense);
  }
  return all;
}

std::optional<Command> Vocabulary::parse(std::string_view typed) const {
  std::string first;
  std::string second;
  std::istringstream(std::string(typed)) >> first >> second;
  if (second.empty() && first.size() == 1) {
    const std::string letter = in_case(first, tolower);
    if (letter == "i") first = "inventory";
    for (const std::string_view direction : kDirections) {
      if (direction.starts_with(letter)) first = direction;
    }
  }
  first.resize(std::min(first.size(), kLongestTyped));
  second.resize(std::min(second.size(), kLongestTyped));
  if (const int way = number_of(first, game_.nouns); is_direction(way)) return Command{kGo, way};
  const int verb = number_of(first, game_.verbs);
  if (verb == kNoNoun) return std::nullopt;
  return Command{verb, number_of(second, game_.nouns)};
}

std::optional<std::string> Vocabulary::spell(Command command) const {
  const auto nouns = nouns_.find(command.noun);
  if (nouns == nouns_.end()) return std::nullopt;
  const auto verbs = verbs_.find(command.verb);
  std::vector<std::string> firsts =
      verbs != verbs_.end() ? verbs->second : std::vector<std::string>();
  firsts.emplace_back();
  for (const std::string& verb : firsts) {
    for (const std::string& noun : nouns->second) {
      const std::string typed = verb.empty() || noun.empty() ? verb + noun : verb + ' ' + noun;
      // In a script, this would start a chance.
      if (!typed.empty() && !noun.starts_with('!') && parse(typed) == command) return typed;
    }
  }
  return std::nullopt;
}

std::set<int> Vocabulary::verbs() const {
  std::set<int> all;
  for (const auto& [number, spellings] : verbs_) all.insert(number);
  all.erase(kNoNoun);
  return all;
}

std::set<int> Vocabulary::nouns() const {
  std::set<int> all;
  for (const auto& [number, spellings] : nouns_) all.insert(number);
  all.erase(kNoNoun);
  return all;
}

std::string Vocabulary::verb_name(int verb) const {
  return in_case(name_of(verbs_.at(verb), "verb", verb), toupper);
}

std::string Vocabulary::topic(int noun) const {
  return in_case(name_of(nouns_.at(noun), kNumberedNoun, noun), tolower);
}

std::vector<std::string> Vocabulary::stems_of(const Spellings& words, int number) const {
  std::vector<std::string> stems;
  const auto found = words.find(number);
  if (found == words.end()) return stems;
  const auto length = static_cast<std::size_t>(game_.word_length);
  for (const std::string& word : found->second) {
    std::string stem = in_case(word.substr(0, length), tolower);
    if (!is_plain(stem)) continue;
    if (stem.size() == length) stem += '*';
    if (std::ranges::count(stems, stem) == 0) stems.push_back(std::move(stem));
  }
  return stems;
}

std::vector<std::string> Vocabulary::noun_stems(int noun) const {
  std::vector<std::string> stems = stems_of(nouns_, noun);
  // Such a stem would swallow the topics that are numbered.
  std::erase_if(stems, [](std::string_view stem) {
    return stem.ends_with('*') && kNumberedNoun.starts_with(stem.substr(0, stem.size() - 1));
  });
  return stems;
}

}  // namespace scott
