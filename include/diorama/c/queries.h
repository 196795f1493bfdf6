#ifndef DIORAMA_C_QUERIES_H
#define DIORAMA_C_QUERIES_H

// Finding entities by what they have, and by what they refer to.

#include "diorama/c/base.h"

/// Entities with all the traits of `with`, none of `without`, all of `tags`, and the type if given.
typedef struct dio_query_def {
  size_t size;
  const char* const* with;
  size_t with_count;
  const char* const* without;
  size_t without_count;
  const char* const* tags;
  size_t tag_count;
  const char* type;
  /// Protocols, each of which some trait of the entity must provide.
  const char* const* providing;
  size_t providing_count;
} dio_query_def;
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_query_def_init(dio_query_def* def, size_t size);
/// Lists the entities that match all that the def states. A trait that no schema has is
/// DIO_UNKNOWN_TRAIT.
DIO_API dio_status dio_query(const dio_world* world, const dio_query_def* def, dio_entity* entities,
                             size_t capacity, size_t* total);

/// Lists the entities whose indexed fields equal the items of a JSON array, among the contents of
/// `parent` if the trait's index is `within_parent`. DIO_INVALID_VALUE if the trait has no index.
DIO_API dio_status dio_lookup(const dio_world* world, const char* trait, const char* values_json,
                              dio_entity parent, dio_entity* entities, size_t capacity,
                              size_t* total);

/// Lists the entities whose `field` refers to `target`.
DIO_API dio_status dio_referrers(const dio_world* world, dio_entity target, dio_field field,
                                 dio_entity* entities, size_t capacity, size_t* total);

/// A place that refers to an entity: a field of `holder`, or else, if that is zero, a variable.
typedef struct dio_reference {
  DIO_MAYBE_NONE dio_entity holder;
  dio_field field;
  const char* variable;
} dio_reference;
/// Lists every field, relation, attribute and variable that refers to `target`. The variables'
/// names are borrowed until the world next changes.
DIO_API dio_status dio_references_to(const dio_world* world, dio_entity target,
                                     dio_reference* references, size_t capacity, size_t* total);

#endif
