#ifndef DIORAMA_C_STATE_H
#define DIORAMA_C_STATE_H

// What needs no schema: attributes, tags, relations, variables, the player and chance.

#include "diorama/c/base.h"

/// An attribute's value, or NULL if the entity has no such attribute. It is borrowed until the
/// world next changes.
DIO_API const dio_value* dio_attribute(const dio_world* world, dio_entity entity, const char* name);
/// A map of all an entity's attributes. It is borrowed until the world next changes.
DIO_API const dio_value* dio_attributes(const dio_world* world, dio_entity entity);
/// Sets an attribute to a bool, in place of a value of any kind.
DIO_API dio_status dio_set_attribute_bool(dio_world* world, dio_entity entity, const char* name,
                                          bool value);
/// Sets an attribute to an int, in place of a value of any kind.
DIO_API dio_status dio_set_attribute_int(dio_world* world, dio_entity entity, const char* name,
                                         int64_t value);
/// Sets an attribute to a float. DIO_INVALID_VALUE unless it is finite.
DIO_API dio_status dio_set_attribute_float(dio_world* world, dio_entity entity, const char* name,
                                           double value);
/// Sets an attribute to a copy of the text, in place of a value of any kind.
DIO_API dio_status dio_set_attribute_string(dio_world* world, dio_entity entity, const char* name,
                                            const char* value);
/// Sets an attribute to refer to an entity. Zero removes the attribute.
DIO_API dio_status dio_set_attribute_entity(dio_world* world, dio_entity entity, const char* name,
                                            dio_entity value);
/// Sets an attribute to a value of any kind. Null removes the attribute.
DIO_API dio_status dio_set_attribute_value(dio_world* world, dio_entity entity, const char* name,
                                           DIO_NULLABLE const dio_value* value);

/// Whether an entity has the tag.
DIO_API bool dio_has_tag(const dio_world* world, dio_entity entity, const char* tag);
/// Lists an entity's tags, sorted. The text is borrowed until the world next changes.
DIO_API dio_status dio_tags(const dio_world* world, dio_entity entity, const char** tags,
                            size_t capacity, size_t* total);
/// Gives an entity a tag, unless it has it. An empty tag is DIO_INVALID_VALUE.
DIO_API dio_status dio_tag(dio_world* world, dio_entity entity, const char* tag);
/// Takes a tag off an entity, if it has it.
DIO_API dio_status dio_untag(dio_world* world, dio_entity entity, const char* tag);

/// Adds a named, one-way link from one entity to another, unless it is there already.
DIO_API dio_status dio_relate(dio_world* world, dio_entity from, const char* relation,
                              dio_entity to);
/// Takes away a link that `dio_relate` made, if it is there.
DIO_API dio_status dio_unrelate(dio_world* world, dio_entity from, const char* relation,
                                dio_entity to);
/// Lists the entities to which `from` has that relation, in the order in which they were related.
DIO_API dio_status dio_related(const dio_world* world, dio_entity from, const char* relation,
                               dio_entity* entities, size_t capacity, size_t* total);
/// Lists the entities that have that relation to `to`.
DIO_API dio_status dio_relating(const dio_world* world, const char* relation, dio_entity to,
                                dio_entity* entities, size_t capacity, size_t* total);

/// A story variable's value, or NULL if it is not set. It is borrowed until the world next changes.
DIO_API const dio_value* dio_variable(const dio_world* world, const char* name);
/// Lists the names of the variables that are set, sorted. The text is borrowed until the world next
/// changes.
DIO_API dio_status dio_variables(const dio_world* world, const char** names, size_t capacity,
                                 size_t* total);
/// Sets a story variable to a bool. It need not have been declared.
DIO_API dio_status dio_set_variable_bool(dio_world* world, const char* name, bool value);
/// Sets a story variable to an int. It need not have been declared.
DIO_API dio_status dio_set_variable_int(dio_world* world, const char* name, int64_t value);
/// Sets a story variable to a float. DIO_INVALID_VALUE unless it is finite.
DIO_API dio_status dio_set_variable_float(dio_world* world, const char* name, double value);
/// Sets a story variable to a copy of the text. It need not have been declared.
DIO_API dio_status dio_set_variable_string(dio_world* world, const char* name, const char* value);
/// Sets a story variable to refer to an entity. Zero unsets it. A lasting variable refuses an
/// entity with DIO_INVALID_VALUE.
DIO_API dio_status dio_set_variable_entity(dio_world* world, const char* name, dio_entity value);
/// Sets a story variable to a value of any kind. Null unsets it.
DIO_API dio_status dio_set_variable_value(dio_world* world, const char* name,
                                          DIO_NULLABLE const dio_value* value);
/// Marks a variable, set or not, to outlive undo, redo, restore and a load of the same story, as a
/// setting should. It can then hold no entity. The mark itself outlives them too; a rollback takes
/// back both.
DIO_API dio_status dio_set_lasting(dio_world* world, const char* name, bool lasting);
/// Lists the names that `dio_set_lasting` has marked, sorted. The text is borrowed until the world
/// next changes.
DIO_API dio_status dio_lasting_variables(const dio_world* world, const char** names,
                                         size_t capacity, size_t* total);

/// The player, or zero if the world has none.
DIO_API dio_entity dio_player(const dio_world* world);
/// Makes any entity the player. Zero leaves the world without one.
DIO_API dio_status dio_set_player(dio_world* world, dio_entity entity);

/// Sets the state of the random generator, which is saved, hashed, forked and undone.
DIO_API dio_status dio_seed_random(dio_world* world, uint64_t seed);
/// Draws a number from `low` to `high`, both included and all equally likely. DIO_INVALID_VALUE if
/// `low` is above `high`.
DIO_API dio_status dio_random(dio_world* world, int64_t low, int64_t high, int64_t* number);
/// The generator's state. Given to `dio_seed_random`, it makes the same numbers follow.
DIO_API uint64_t dio_random_state(const dio_world* world);

#endif
