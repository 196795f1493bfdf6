#include "diorama/c/perception.h"

#include "conversions.hpp"
#include "diorama/fiction/nouns.hpp"
#include "diorama/fiction/perception.hpp"
#include "diorama/fiction/survey.hpp"

using namespace diorama;
using namespace diorama::capi;

static_assert(DIO_PLACED_BEHIND == static_cast<int>(Placement::behind) &&
              DIO_FIT_PLURAL == static_cast<int>(Fit::plural));

namespace {

NounOptions noun_options(const dio_noun_def* def) {
  if (def == nullptr) return {};
  const dio_noun_def given = completed(def);
  return {texts_of(given.articles, given.article_count, "articles"),
          texts_of(given.plural_endings, given.plural_ending_count, "plural_endings")};
}

std::vector<dio_noun_match> c_matches(const std::vector<NounMatch>& matches) {
  return each(matches, [](const NounMatch& match) {
    return dio_noun_match{match.thing.bits, static_cast<dio_fit>(match.fit)};
  });
}

dio_sighting c_sighting(const Sighting& seen) {
  const auto placement = static_cast<dio_placement>(seen.placement);
  return {seen.thing.bits, seen.holder.bits, seen.depth, seen.count, placement, seen.scenery};
}

}  // namespace

bool dio_is_shut(const dio_world* world, dio_entity thing) {
  return asking(world, [&](const WorldModel& w) { return is_shut(w, {thing}); });
}

bool dio_gives_light(const dio_world* world, dio_entity thing) {
  return asking(world, [&](const WorldModel& w) { return gives_light(w, {thing}); });
}

bool dio_is_lit(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return is_lit(w, {entity}); });
}

dio_status dio_scope(const dio_world* world, dio_entity actor, dio_entity* things, size_t capacity,
                     size_t* total) {
  return reading(world, List{things, capacity, total}, [&](const WorldModel& w) {
    return gathered([&](auto& found) { return scope(w, {actor}, found); });
  });
}

dio_status dio_reachable(const dio_world* world, dio_entity actor, dio_entity* things,
                         size_t capacity, size_t* total) {
  return reading(world, List{things, capacity, total}, [&](const WorldModel& w) {
    return gathered([&](auto& found) { return reachable(w, {actor}, found); });
  });
}

dio_status dio_check_sight(const dio_world* world, dio_entity actor, dio_entity thing,
                           dio_verdict* verdict) {
  return reading(world, verdict, [&](const WorldModel& w) {
    return c_verdict(must(check_sight(w, {actor}, {thing})));
  });
}

dio_status dio_check_reach(const dio_world* world, dio_entity actor, dio_entity thing,
                           dio_verdict* verdict) {
  return reading(world, verdict, [&](const WorldModel& w) {
    return c_verdict(must(check_reach(w, {actor}, {thing})));
  });
}

dio_status dio_survey(const dio_world* world, dio_entity actor, dio_entity* place,
                      dio_sighting* things, size_t capacity, size_t* total) {
  return reading(world, List{things, capacity, total}, [&](const WorldModel& w) {
    const Survey seen = must(survey(w, {actor}));
    std::vector<dio_sighting> sightings = each(seen.things, c_sighting);
    if (place != nullptr) *place = seen.place.bits;
    return sightings;
  });
}

bool dio_are_identical(const dio_world* world, dio_entity a, dio_entity b) {
  return asking(world, [&](const WorldModel& w) { return are_identical(w, {a}, {b}); });
}

dio_status dio_noun_def_init(dio_noun_def* def, size_t size) {
  return attempt([&] { fill(def, size, {}); });
}

dio_status dio_match_noun(const dio_world* world, dio_entity actor, const char* phrase,
                          const dio_noun_def* def, dio_noun_match* matches, size_t capacity,
                          size_t* total) {
  return reading(world, List{matches, capacity, total}, [&](const WorldModel& w) {
    return c_matches(must(match_noun(w, Entity{actor}, utf8(phrase, "phrase"), noun_options(def))));
  });
}

dio_status dio_match_noun_among(const dio_world* world, const dio_entity* candidates, size_t count,
                                const char* phrase, const dio_noun_def* def,
                                dio_noun_match* matches, size_t capacity, size_t* total) {
  return reading(world, List{matches, capacity, total}, [&](const WorldModel& w) {
    std::vector<Entity> things;
    for (const dio_entity thing : array_of(candidates, count, "candidates")) {
      things.push_back({thing});
    }
    return c_matches(must(match_noun(w, things, utf8(phrase, "phrase"), noun_options(def))));
  });
}

dio_status dio_resolve_noun(const dio_world* world, dio_entity actor, const char* phrase,
                            const dio_noun_def* def, dio_entity* things, size_t capacity,
                            size_t* total) {
  return reading(world, List{things, capacity, total}, [&](const WorldModel& w) {
    return resolve_noun(w, {actor}, utf8(phrase, "phrase"), noun_options(def));
  });
}
