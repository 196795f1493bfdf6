#include "diorama/c/queries.h"

#include "defs.hpp"
#include "diorama/json.hpp"
#include "glue.hpp"
#include "per_thread.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

template <class Name>
void read_names(const char* const* names, std::size_t count, const char* what,
                std::vector<Name>& list) {
  list.clear();
  for (const char* name : array_of(names, count, what)) list.emplace_back(utf8(name, what));
}

}  // namespace

void capi::read_query(const dio_query_def* def, Query& query) {
  const dio_query_def given = completed(def);
  read_names(given.with, given.with_count, "with", query.with);
  read_names(given.without, given.without_count, "without", query.without);
  read_names(given.tags, given.tag_count, "tags", query.tags);
  read_names(given.providing, given.providing_count, "providing", query.providing);
  query.type = utf8_or_empty(given.type, "type");
}

dio_status dio_query_def_init(dio_query_def* def, size_t size) {
  return attempt([&] { fill(def, size, {}); });
}

dio_status dio_query(const dio_world* world, const dio_query_def* def, dio_entity* entities,
                     size_t capacity, size_t* total) {
  return reading(world, List{entities, capacity, total}, [&](const WorldModel& w) {
    Query fresh;
    Query* spare = per_thread<Query>();
    Query& query = spare != nullptr ? *spare : fresh;
    read_query(def, query);
    return gathered([&](auto& matches) { return w.query(query, matches); });
  });
}

dio_status dio_lookup(const dio_world* world, const char* trait, const char* values_json,
                      dio_entity parent, dio_entity* entities, size_t capacity, size_t* total) {
  return reading(world, List{entities, capacity, total}, [&](const WorldModel& w) {
    const Value values = must(parse_json(w, utf8(values_json, "values_json")));
    if (values.kind() != Value::Kind::list) {
      fail(ErrorCode::invalid_value, "values_json must be an array, with an item for each field");
    }
    const Entity holder = existing_or_none(w, parent);
    return gathered([&](auto& matches) {
      return w.lookup(utf8(trait, "trait"), values.items(), holder, matches);
    });
  });
}

dio_status dio_referrers(const dio_world* world, dio_entity target, dio_field field,
                         dio_entity* entities, size_t capacity, size_t* total) {
  return reading(world, List{entities, capacity, total}, [&](const WorldModel& w) {
    return gathered(
        [&](auto& holders) { return w.referrers({target}, field_key(field), holders); });
  });
}

dio_status dio_references_to(const dio_world* world, dio_entity target, dio_reference* references,
                             size_t capacity, size_t* total) {
  return reading(world, List{references, capacity, total}, [&](const WorldModel& w) {
    return each(must(w.references_to({target})), [](const Reference& place) {
      return dio_reference{to_c(place.holder), to_c(place.field), to_c(place.variable)};
    });
  });
}
