#ifndef DIORAMA_C_TESTING_H
#define DIORAMA_C_TESTING_H

// Helpers for a story's own tests, tied to no framework.

#include "diorama/c/base.h"

// They take references as `dio_find` does. An expectation that does not hold is DIO_EXPECTATION,
// with a message such as `expected lamp (i01) in Kitchen (r01), but it is in chest (c01)`.

/// The entity that `dio_find` would give, or zero if there is not exactly one.
DIO_API dio_entity dio_test_get(const dio_world* world, const char* reference);
/// As `dio_find`, but finding none or several is DIO_EXPECTATION.
DIO_API dio_status dio_test_expect(const dio_world* world, const char* reference,
                                   dio_entity* entity);
/// Moves `thing` into `place`, or nowhere if that is NULL. It applies no rule of any story.
DIO_API dio_status dio_test_move(dio_world* world, const char* thing,
                                 DIO_NULLABLE const char* place);
/// Expects `thing` to be directly in `place`, or nowhere if that is NULL.
DIO_API dio_status dio_test_expect_location(const dio_world* world, const char* thing,
                                            DIO_NULLABLE const char* place);

typedef int32_t dio_test_order;
enum { DIO_TEST_IN_ORDER = 0, DIO_TEST_ANY_ORDER = 1 };
/// Expects exactly these direct contents. A name that several entities share matches any of them.
DIO_API dio_status dio_test_expect_contents(const dio_world* world, const char* holder,
                                            const char* const* things, size_t count,
                                            dio_test_order order);

/// Of the entities called `name`, the first that is inside `holder`, directly if any is.
DIO_API dio_status dio_test_pick(const dio_world* world, const char* name, const char* holder,
                                 dio_entity* entity);
/// Expects the value at a path. An int matches an equal float, and a reference its entity.
DIO_API dio_status dio_test_expect_field(const dio_world* world, const char* reference,
                                         const char* trait, const char* path, const char* json);

typedef int32_t dio_test_perceived;
enum {
  DIO_TEST_UNSEEN = 0,
  DIO_TEST_SEEN = 1,  ///< within reach or not
  DIO_TEST_OUT_OF_REACH = 2,
  DIO_TEST_REACHED = 3
};
/// Expects `actor` to perceive `thing` as `how` says. The message says what is in the way.
DIO_API dio_status dio_test_expect_perceived(const dio_world* world, const char* actor,
                                             const char* thing, dio_test_perceived how);
/// Performs an action, written like `take(you, lamp)`, and expects it to be allowed.
DIO_API dio_status dio_test_expect_done(dio_world* world, const char* action);
/// Expects an action to be refused for this reason. It is only asked, never done.
DIO_API dio_status dio_test_expect_refusal(const dio_world* world, const char* action,
                                           const char* reason);
/// Builds a world from an outline such as `"Study: room\n  Ann: actor\n  lamp: light.lit"`, whose
/// form is in docs/testing.md. Free it with `dio_world_free`.
DIO_API dio_status dio_test_build(const char* outline, dio_world** world);

#endif
