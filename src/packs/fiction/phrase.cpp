#include "phrase.hpp"

#include <algorithm>

#include "diorama/text.hpp"
#include "fiction/predicates.hpp"
#include "words.hpp"

namespace diorama::fiction {
namespace {

bool is_cut(const SpeltWord& word, std::size_t at) {
  return at == 0 || at == word.text.size() || std::ranges::binary_search(word.cuts, at);
}

bool is_cut_or_seam(const SpeltWord& word, std::size_t at) {
  return is_cut(word, at) || std::ranges::binary_search(word.seams, at);
}

SpeltWord part_of(const SpeltWord& word, std::size_t from, std::size_t to) {
  const auto within = [&](const std::vector<std::size_t>& offsets) {
    std::vector<std::size_t> kept;
    for (const std::size_t at : offsets) {
      if (at > from && at < to) kept.push_back(at - from);
    }
    return kept;
  };
  return {word.text.substr(from, to - from), within(word.cuts), within(word.seams)};
}

/// One way to read the start of a typed word as a run of known ones.
struct Run {
  /// How many of them are only a part of a word that is written without spaces. Two such could
  /// spell nearly anything.
  int fragments = 0;
  WordRole role = WordRole::none;
};

void keep_better(std::optional<Run>& best, Run run) {
  if (run.fragments > 1) return;
  if (!best || run.fragments < best->fragments ||
      (run.fragments == best->fragments && run.role > best->role)) {
    best = run;
  }
}

// Extends `before` by each place in `known` at which `text` stands. False if it is not in it at
// all.
bool extend(Run before, std::string_view text, const SpeltWord& known, WordRole role,
            std::optional<Run>& best) {
  const std::size_t first = known.text.find(text);
  const bool is_stray_letter = text.size() == 1 && known.text.size() > 1;
  for (std::size_t at = first; at != std::string::npos; at = known.text.find(text, at + 1)) {
    const std::size_t end = at + text.size();
    if (!is_cut_or_seam(known, at) || !is_cut_or_seam(known, end)) continue;
    keep_better(best, {before.fragments + (is_cut(known, at) && is_cut(known, end) ? 0 : 1),
                       is_stray_letter ? before.role : std::max(before.role, role)});
  }
  return first != std::string::npos;
}

}  // namespace

Phrase::Phrase(std::string_view text, const NounOptions& options, Spelling spelling)
    : spelling_(spelling) {
  for (const std::string& article : options.articles) {
    const Words bare = unpunctuated_words(article, true);
    if (bare.empty()) continue;
    articles_.push_back(joined(spelt(article)));
    if (!fold(trim(article)).ends_with(bare.back().text)) elided_.push_back(articles_.back());
  }
  for (const std::string_view ending : options.plural_endings) {
    const std::size_t slash = ending.find('/');
    const bool replaces = slash != std::string_view::npos;
    endings_.push_back({joined(spelt(ending.substr(0, replaces ? slash : 0))),
                        joined(spelt(ending.substr(replaces ? slash + 1 : 0)))});
  }
  words_ = with_elisions_apart(spelt(text));
}

Phrase::Words Phrase::spelt(std::string_view text) const {
  if (spelling_ != Spelling::exact)
    return unpunctuated_words(text, spelling_ == Spelling::unpunctuated);
  Words words;
  for (std::string& word : split_words(text)) words.push_back({std::move(word)});
  return words;
}

std::string Phrase::joined(std::span<const SpeltWord> words) const {
  std::string text;
  for (const SpeltWord& word : words)
    text.append(spelling_ == Spelling::exact && !text.empty() ? " " : "").append(word.text);
  return text;
}

Phrase::Words Phrase::with_elisions_apart(const Words& words) const {
  Words apart;
  for (const SpeltWord& word : words) {
    const auto article = std::ranges::find_if(elided_, [&](const std::string& each) {
      return word.text.size() > each.size() && word.text.starts_with(each) &&
             (spelling_ == Spelling::exact || is_cut(word, each.size()));
    });
    if (article != elided_.end()) apart.push_back({*article});
    apart.push_back(
        part_of(word, article != elided_.end() ? article->size() : 0, word.text.size()));
  }
  return apart;
}

bool Phrase::is_article(std::string_view word) const {
  return std::ranges::find(articles_, word) != articles_.end();
}

// The last word is never an article: "lever A".
std::span<const SpeltWord> Phrase::after_articles(std::span<const SpeltWord> words) const {
  while (words.size() > 1 && is_article(words.front().text)) words = words.subspan(1);
  return words;
}

void Phrase::learn(Vocabulary& known, std::string_view text, WordRole role,
                   WordRole of_last) const {
  const auto add = [&](const Words& words) {
    for (const SpeltWord& word : words)
      known.push_back({word, &word == &words.back() ? of_last : role});
  };
  const Words words = spelt(text);
  add(words);
  if (!elided_.empty()) add(with_elisions_apart(words));
}

// Punctuation, and a script without spaces, let one typed word be several known ones.
std::optional<WordRole> Phrase::role_of(const SpeltWord& word, const Vocabulary& known) const {
  const std::string_view text = word.text;
  std::vector<std::optional<Run>> runs(text.size() + 1);
  runs.front() = Run();
  for (std::size_t from = 0; from < text.size(); ++from) {
    const std::optional<Run> before = runs[from];
    if (!before) continue;
    bool may_go_on = true;
    for (std::size_t to = from + 1; to <= text.size() && may_go_on; ++to) {
      if (!is_cut_or_seam(word, to)) continue;
      const std::string_view part = text.substr(from, to - from);
      may_go_on =
          std::ranges::any_of(articles_, [&](auto& each) { return each.starts_with(part); });
      if (to < text.size() && is_article(part)) keep_better(runs[to], *before);
      for (const auto& [each, role] : known)
        may_go_on |= extend(*before, part, each, role, runs[to]);
    }
  }
  const std::optional<Run> whole = runs.back();
  return whole ? std::optional(whole->role) : std::nullopt;
}

std::optional<WordRole> Phrase::role_as_plural(const WorldModel& world, Entity thing,
                                               const SpeltWord& word,
                                               const Vocabulary& known) const {
  if (const std::string_view plural = world.peek(thing, &Identity::plural).as_string();
      !plural.empty()) {
    Vocabulary more = known;
    learn(more, plural, WordRole::last_word, WordRole::last_word);
    if (const std::optional<WordRole> role = role_of(word, more)) return role;
  }
  if (world.peek(thing, &Identity::plural_named).as_bool() ||
      world.peek(thing, &Identity::proper).as_bool()) {
    return std::nullopt;
  }
  for (const auto& [singular, plural] : endings_) {
    if (word.text.size() < plural.size() + 2 || !word.text.ends_with(plural)) continue;
    SpeltWord stem = part_of(word, 0, word.text.size() - plural.size());
    stem.text += singular;
    if (const std::optional<WordRole> role = role_of(stem, known)) return role;
  }
  return std::nullopt;
}

bool Phrase::is_name(std::string_view name) const {
  const Words own = with_elisions_apart(spelt(name));
  // The capital of "A lever" is a label, and not an article.
  const bool is_label = name.size() > 1 && name[0] >= 'A' && name[0] <= 'Z' && name[1] == ' ';
  return joined(own) == joined(words_) ||
         (!is_label && joined(after_articles(own)) == joined(after_articles(words_)));
}

std::optional<Reading> Phrase::read(const WorldModel& world, Entity thing) const {
  Vocabulary known;
  for_each_wording(world, thing, [&](std::string_view text, bool is_noun) {
    learn(known, text, is_noun ? WordRole::in_name : WordRole::adjective,
          is_noun ? WordRole::last_word : WordRole::adjective);
  });
  Reading reading{thing};
  for (const SpeltWord& word : after_articles(words_)) {
    std::optional<WordRole> role = role_of(word, known);
    if (!role && &word != &words_.back() && is_article(word.text)) {
      reading.skips_article = true;
      continue;
    }
    if (!role) {
      role = role_as_plural(world, thing, word, known);
      reading.is_plural = true;
    }
    if (!role) return std::nullopt;
    reading.role = std::max(reading.role, *role);
  }
  if (reading.role < (reading.is_plural ? WordRole::in_name : WordRole::adjective))
    return std::nullopt;
  reading.is_whole_name = !reading.is_plural && is_name(world.name(thing));
  return reading;
}

}  // namespace diorama::fiction
