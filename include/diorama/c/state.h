#ifndef DIORAMA_C_STATE_H
#define DIORAMA_C_STATE_H

// What needs no schema: attributes, tags, relations, variables, the player and chance.

#include "diorama/c/base.h"

/// NULL if it has no such attribute.
DIO_API const dio_value* dio_attribute(const dio_world* world, dio_entity entity, const char* name);
/// A map of them all.
DIO_API const dio_value* dio_attributes(const dio_world* world, dio_entity entity);
DIO_API dio_status dio_set_attribute_bool(dio_world* world, dio_entity entity, const char* name,
                                          bool value);
DIO_API dio_status dio_set_attribute_int(dio_world* world, dio_entity entity, const char* name,
                                         int64_t value);
DIO_API dio_status dio_set_attribute_float(dio_world* world, dio_entity entity, const char* name,
                                           double value);
DIO_API dio_status dio_set_attribute_string(dio_world* world, dio_entity entity, const char* name,
                                            const char* value);
DIO_API dio_status dio_set_attribute_entity(dio_world* world, dio_entity entity, const char* name,
                                            dio_entity value);
/// Null removes it.
DIO_API dio_status dio_set_attribute_value(dio_world* world, dio_entity entity, const char* name,
                                           DIO_NULLABLE const dio_value* value);

DIO_API bool dio_has_tag(const dio_world* world, dio_entity entity, const char* tag);
/// Sorted.
DIO_API dio_status dio_tags(const dio_world* world, dio_entity entity, const char** tags,
                            size_t capacity, size_t* total);
DIO_API dio_status dio_tag(dio_world* world, dio_entity entity, const char* tag);
DIO_API dio_status dio_untag(dio_world* world, dio_entity entity, const char* tag);

/// Relations are one-way. Relating twice, or undoing what is not there, does nothing.
DIO_API dio_status dio_relate(dio_world* world, dio_entity from, const char* relation,
                              dio_entity to);
DIO_API dio_status dio_unrelate(dio_world* world, dio_entity from, const char* relation,
                                dio_entity to);
/// Its targets, in the order in which they were related.
DIO_API dio_status dio_related(const dio_world* world, dio_entity from, const char* relation,
                               dio_entity* entities, size_t capacity, size_t* total);
/// Those that have `to` as a target.
DIO_API dio_status dio_relating(const dio_world* world, const char* relation, dio_entity to,
                                dio_entity* entities, size_t capacity, size_t* total);

/// NULL if it is not set.
DIO_API const dio_value* dio_variable(const dio_world* world, const char* name);
/// The names of those that are set, sorted.
DIO_API dio_status dio_variables(const dio_world* world, const char** names, size_t capacity,
                                 size_t* total);
DIO_API dio_status dio_set_variable_bool(dio_world* world, const char* name, bool value);
DIO_API dio_status dio_set_variable_int(dio_world* world, const char* name, int64_t value);
DIO_API dio_status dio_set_variable_float(dio_world* world, const char* name, double value);
DIO_API dio_status dio_set_variable_string(dio_world* world, const char* name, const char* value);
DIO_API dio_status dio_set_variable_entity(dio_world* world, const char* name, dio_entity value);
/// Null unsets it.
DIO_API dio_status dio_set_variable_value(dio_world* world, const char* name,
                                          DIO_NULLABLE const dio_value* value);
/// Marks a variable, set or not, to outlive undo, redo, restore and a load of the same story, as a
/// setting should. It can then hold no entity. The mark itself outlives them too; a rollback takes
/// back both.
DIO_API dio_status dio_set_lasting(dio_world* world, const char* name, bool lasting);
/// The names of those that are marked, sorted.
DIO_API dio_status dio_lasting_variables(const dio_world* world, const char** names,
                                         size_t capacity, size_t* total);

DIO_API dio_entity dio_player(const dio_world* world);
DIO_API dio_status dio_set_player(dio_world* world, dio_entity entity);

/// The generator is part of the state: it is saved, hashed, forked and undone.
DIO_API dio_status dio_seed_random(dio_world* world, uint64_t seed);
/// Uniform from `low` to `high`, both included.
DIO_API dio_status dio_random(dio_world* world, int64_t low, int64_t high, int64_t* number);
/// The seed that would go on from here.
DIO_API uint64_t dio_random_state(const dio_world* world);

#endif
