#include "diorama/c/testing.h"

#include "diorama/json.hpp"
#include "diorama/testing.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

static_assert(DIO_TEST_IN_ORDER == static_cast<int>(testing::Order::exact) &&
              DIO_TEST_ANY_ORDER == static_cast<int>(testing::Order::any));

namespace {

testing::Subject place_or_nowhere(const char* place) {
  return place != nullptr ? testing::Subject(utf8(place, "place")) : testing::nowhere;
}

}  // namespace

dio_entity dio_test_get(const dio_world* world, const char* reference) {
  return asking(world,
                [&](const WorldModel& w) { return testing::get(w, utf8(reference, "reference")); });
}

dio_status dio_test_expect(const dio_world* world, const char* reference, dio_entity* entity) {
  return reading(world, entity, [&](const WorldModel& w) {
    return testing::expect(w, utf8(reference, "reference"));
  });
}

dio_status dio_test_move(dio_world* world, const char* thing, const char* place) {
  return writing(world, [&](WorldModel& w) {
    return testing::move(w, utf8(thing, "thing"), place_or_nowhere(place));
  });
}

dio_status dio_test_expect_location(const dio_world* world, const char* thing, const char* place) {
  return reading(world, [&](const WorldModel& w) {
    return testing::expect_location(w, utf8(thing, "thing"), place_or_nowhere(place));
  });
}

dio_status dio_test_expect_contents(const dio_world* world, const char* holder,
                                    const char* const* things, size_t count, dio_test_order order) {
  return reading(world, [&](const WorldModel& w) {
    const auto expected = texts_of<testing::Subject>(things, count, "things");
    return testing::expect_contents(w, utf8(holder, "holder"), expected,
                                    choice(order, testing::Order::any, "order"));
  });
}

dio_status dio_test_pick(const dio_world* world, const char* name, const char* holder,
                         dio_entity* entity) {
  return reading(world, entity, [&](const WorldModel& w) {
    return testing::pick(w, utf8(name, "name"), utf8(holder, "holder"));
  });
}

dio_status dio_test_expect_field(const dio_world* world, const char* reference, const char* trait,
                                 const char* path, const char* json) {
  return reading(world, [&](const WorldModel& w) {
    return testing::expect_field(w, utf8(reference, "reference"), utf8(trait, "trait"),
                                 utf8(path, "path"), must(parse_json(w, utf8(json, "json"))));
  });
}

static_assert(DIO_TEST_REACHED == static_cast<int>(testing::Perceived::reached));

dio_status dio_test_expect_perceived(const dio_world* world, const char* actor, const char* thing,
                                     dio_test_perceived how) {
  return reading(world, [&](const WorldModel& w) {
    return testing::expect_perceived(w, utf8(actor, "actor"), utf8(thing, "thing"),
                                     choice(how, testing::Perceived::reached, "how"));
  });
}

dio_status dio_test_expect_done(dio_world* world, const char* action) {
  return writing(world,
                 [&](WorldModel& w) { return testing::expect_done(w, utf8(action, "action")); });
}

dio_status dio_test_expect_refusal(const dio_world* world, const char* action, const char* reason) {
  return reading(world, [&](const WorldModel& w) {
    return testing::expect_refusal(w, utf8(action, "action"), utf8(reason, "reason"));
  });
}

dio_status dio_test_build(const char* outline, dio_world** world) {
  return attempt(world, [&] { return testing::build(utf8(outline, "outline")); });
}
