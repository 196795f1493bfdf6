#include "diorama/fiction/nouns.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "diorama/fiction/perception.hpp"
#include "diorama/fiction/survey.hpp"
#include "fiction/predicates.hpp"
#include "phrase.hpp"

namespace diorama {
namespace fiction {
namespace {

// Drops those that fail the test, unless all do.
template <class Test>
void prefer(std::vector<Reading>& readings, const Test& test) {
  if (std::ranges::any_of(readings, test)) std::erase_if(readings, std::not_fn(test));
}

bool has_noun(const Reading& reading) noexcept { return reading.role > WordRole::adjective; }

// Nobody is asked "which?" of a plural, so it must be the clear meaning.
void settle_plurals(std::vector<Reading>& readings) {
  // The word is the noun of "llave roja", but not of "coin purse" or "short sword".
  const auto is_doubtful = [](const Reading& each) {
    return each.is_plural && each.plural_role <= WordRole::before_last;
  };
  const auto doubtful = std::ranges::count_if(readings, is_doubtful);
  const auto sure = std::ranges::count(readings, WordRole::last_word, &Reading::plural_role);
  // "Keys" may be each key, or the bunch of keys.
  const bool has_rival = std::ranges::any_of(
      readings, [](const Reading& each) { return !each.is_plural && has_noun(each); });
  if (has_rival || sure > doubtful) std::erase_if(readings, is_doubtful);
  if (!has_rival && (sure != doubtful || sure == 0)) return;
  for (Reading& reading : readings) reading.is_plural = false;
}

Fit fit_of(const Reading& reading) noexcept {
  if (reading.is_plural) return Fit::plural;
  if (reading.is_whole_name) return Fit::name;
  return reading.role == WordRole::last_word ? Fit::noun : Fit::partial;
}

std::vector<Reading> read_each(const WorldModel& world, std::span<const Entity> candidates,
                               const Phrase& phrase) {
  std::vector<Reading> readings;
  for (const Entity thing : candidates) {
    if (const std::optional<Reading> reading = phrase.read(world, thing))
      readings.push_back(*reading);
  }
  return readings;
}

// Things that match as the phrase is spelt may be better read without their punctuation: "smiths
// anvil" is no plural, and "dr wu" is the whole of "Dr. Wu".
void reconsider(const WorldModel& world, std::vector<Reading>& exact, const Phrase& unpunctuated) {
  const bool has_whole_name = std::ranges::any_of(exact, &Reading::is_whole_name);
  std::vector<Reading> kept;
  for (Reading reading : exact) {
    const Reading bare = unpunctuated.read(world, reading.thing).value_or(reading);
    if (!has_whole_name) reading.is_whole_name = bare.is_whole_name;
    if (!reading.is_plural || bare.is_plural) kept.push_back(reading);
  }
  exact = std::move(kept);
}

// Best first, and all in the strictest spelling that has any.
std::vector<Reading> readings_of(const WorldModel& world, std::span<const Entity> candidates,
                                 std::string_view text, const NounOptions& options) {
  for (const Entity thing : candidates) require_entity(world, thing);
  std::vector<Reading> readings =
      read_each(world, candidates, Phrase(text, options, Spelling::exact));
  reconsider(world, readings, Phrase(text, options, Spelling::unpunctuated));
  for (const Spelling spelling :
       {Spelling::unpunctuated, Spelling::unaccented, Spelling::unelided}) {
    if (readings.empty()) readings = read_each(world, candidates, Phrase(text, options, spelling));
  }
  prefer(readings, [](const Reading& each) { return !each.skips_article; });
  settle_plurals(readings);
  std::vector<Reading> ranked;
  for (const Fit fit : {Fit::plural, Fit::name, Fit::noun, Fit::partial}) {
    std::ranges::copy_if(readings, std::back_inserter(ranked),
                         [&](const Reading& each) { return fit_of(each) == fit; });
  }
  return ranked;
}

}  // namespace
}  // namespace fiction

Result<std::vector<NounMatch>> match_noun(const WorldModel& world,
                                          std::span<const Entity> candidates,
                                          std::string_view phrase, const NounOptions& options) {
  return guarded([&] {
    std::vector<NounMatch> matches;
    for (const auto& reading : fiction::readings_of(world, candidates, phrase, options))
      matches.push_back({reading.thing, fiction::fit_of(reading)});
    return matches;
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
  using fiction::Reading;
  return guarded([&] {
    std::vector<Reading> readings =
        fiction::readings_of(world, must(scope(world, actor)), phrase, options);
    fiction::prefer(readings, [](const Reading& each) { return each.is_plural; });
    fiction::prefer(readings, [](const Reading& each) { return each.is_whole_name; });
    // Any word of a name may be its noun: "cup of tea", "llave inglesa".
    fiction::prefer(readings, fiction::has_noun);
    std::vector<Entity> meant;
    for (const Reading& reading : readings) {
      const auto stands_for_it = [&](Entity other) {
        return world.location(other) == world.location(reading.thing) &&
               are_identical(world, other, reading.thing);
      };
      if (reading.is_plural || std::ranges::none_of(meant, stands_for_it))
        meant.push_back(reading.thing);
    }
    return meant;
  });
}

}  // namespace diorama
