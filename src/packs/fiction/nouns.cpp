#include "diorama/fiction/nouns.hpp"

#include <algorithm>
#include <optional>

#include "diorama/fiction/perception.hpp"
#include "diorama/fiction/survey.hpp"
#include "diorama/text.hpp"
#include "fiction/predicates.hpp"
#include "words.hpp"

namespace diorama {
namespace {

using Words = std::vector<std::string>;

bool has_word(const Words& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

class Phrase {
 public:
  Phrase(std::string_view text, const NounOptions& options) {
    for (const std::string& article : options.articles) articles_.push_back(fold(article));
    words_ = telling_words(text);
  }

  [[nodiscard]] std::optional<Fit> fit(const WorldModel& world, Entity thing) const {
    if (words_.empty()) return std::nullopt;
    if (telling_words(world.name(thing)) == words_) return Fit::name;
    Words known;
    bool has_noun = false;
    const auto learn = [&](std::string_view text, bool ends_in_noun) {
      const Words words = split_words(text);
      has_noun |= ends_in_noun && !words.empty() && has_word(words_, words.back());
      known.insert(known.end(), words.begin(), words.end());
    };
    fiction::for_each_wording(world, thing, learn);
    if (!std::ranges::all_of(words_, [&](const auto& word) { return has_word(known, word); })) {
      return std::nullopt;
    }
    return has_noun ? Fit::noun : Fit::partial;
  }

 private:
  [[nodiscard]] Words telling_words(std::string_view text) const {
    Words words = split_words(text);
    const auto is_article = [&](const std::string& word) { return has_word(articles_, word); };
    if (!std::ranges::all_of(words, is_article)) std::erase_if(words, is_article);
    return words;
  }

  Words articles_;
  Words words_;
};

}  // namespace

Result<std::vector<NounMatch>> match_noun(const WorldModel& world,
                                          std::span<const Entity> candidates,
                                          std::string_view phrase, const NounOptions& options) {
  return guarded([&] {
    const Phrase wanted(phrase, options);
    std::vector<NounMatch> matches;
    for (const Entity thing : candidates) {
      fiction::require_entity(world, thing);
      if (const std::optional<Fit> fit = wanted.fit(world, thing)) matches.push_back({thing, *fit});
    }
    std::vector<NounMatch> ranked;
    for (const Fit fit : {Fit::name, Fit::noun, Fit::partial}) {
      std::ranges::copy_if(matches, std::back_inserter(ranked),
                           [&](const NounMatch& match) { return match.fit == fit; });
    }
    return ranked;
  });
}

Result<std::vector<NounMatch>> match_noun(const WorldModel& world, Entity actor,
                                          std::string_view phrase, const NounOptions& options) {
  return scope(world, actor).and_then([&](const std::vector<Entity>& things) {
    return match_noun(world, things, phrase, options);
  });
}

Result<std::vector<Entity>> resolve_noun(const WorldModel& world, Entity actor,
                                         std::string_view phrase, const NounOptions& options) {
  return guarded([&] {
    const std::vector<NounMatch> matches = must(match_noun(world, actor, phrase, options));
    std::vector<Entity> best;
    for (const NounMatch& match : matches) {
      if (match.fit != matches.front().fit) break;
      const auto stands_for_it = [&](Entity other) {
        return world.location(other) == world.location(match.thing) &&
               are_identical(world, other, match.thing);
      };
      if (std::ranges::none_of(best, stands_for_it)) best.push_back(match.thing);
    }
    return best;
  });
}

}  // namespace diorama
