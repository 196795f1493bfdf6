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

// Nobody is asked "which?" of a plural, so it must be the clear meaning. "Coins" leaves out the
// coin purse; "glasses" are the glasses, and not each glass; "keys" may be one key or the bunch of
// them.
void settle_plurals(std::vector<Reading>& readings) {
  const auto is_sure = [](const Reading& each) {
    return each.is_plural && each.role == WordRole::last_word;
  };
  if (std::ranges::any_of(readings, is_sure))
    std::erase_if(readings, [&](const Reading& each) { return each.is_plural && !is_sure(each); });
  const bool is_lone = std::ranges::count(readings, true, &Reading::is_plural) == 1;
  const auto is_rival = [&](const Reading& each) {
    return each.is_whole_name || (is_lone && !each.is_plural && each.role >= WordRole::in_name);
  };
  if (std::ranges::none_of(readings, is_rival)) return;
  for (Reading& reading : readings) reading.is_plural = false;
}

Fit fit_of(const Reading& reading) noexcept {
  if (reading.is_plural) return Fit::plural;
  if (reading.is_whole_name) return Fit::name;
  return reading.role == WordRole::last_word ? Fit::noun : Fit::partial;
}

// Best first, and all in the strictest spelling that has any.
std::vector<Reading> readings_of(const WorldModel& world, std::span<const Entity> candidates,
                                 std::string_view text, const NounOptions& options) {
  for (const Entity thing : candidates) require_entity(world, thing);
  std::vector<Reading> readings;
  for (const Spelling spelling : {Spelling::exact, Spelling::unpunctuated, Spelling::unaccented}) {
    const Phrase phrase(text, options, spelling);
    for (const Entity thing : candidates) {
      if (const std::optional<Reading> reading = phrase.read(world, thing))
        readings.push_back(*reading);
    }
    if (!readings.empty()) break;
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
    fiction::prefer(readings,
                    [](const Reading& each) { return each.role >= fiction::WordRole::in_name; });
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
