#ifndef DIORAMA_C_FIELDS_H
#define DIORAMA_C_FIELDS_H

// An entity's traits, and their fields: by name and path, or by resolved key.

#include "diorama/c/base.h"

/// Gives it the trait with its defaults, or replaces the one that it has. See `dio_attach_json`.
DIO_API dio_status dio_attach(dio_world* world, dio_entity entity, const char* trait);
/// Succeeds if it has no such trait, and fails if another of its traits requires this one.
DIO_API dio_status dio_detach(dio_world* world, dio_entity entity, const char* trait);
DIO_API bool dio_has(const dio_world* world, dio_entity entity, const char* trait);
/// In the order of `dio_all_traits`, without `core:entity`, which every entity has.
DIO_API dio_status dio_traits(const dio_world* world, dio_entity entity, dio_trait* traits,
                              size_t capacity, size_t* total);

// A path is a field's name and then keys or list positions, as in `exits/north/to`. In a key, `~1`
// stands for `/` and `~0` for `~`. The position `-` is the one after a list's end.

/// DIO_NOT_FOUND without the trait or the path, and DIO_INVALID_VALUE for a value of another kind.
/// An int reads as a float too, and null as no entity or as "".
DIO_API dio_status dio_get_bool(const dio_world* world, dio_entity entity, const char* trait,
                                const char* path, bool* value);
DIO_API dio_status dio_get_int(const dio_world* world, dio_entity entity, const char* trait,
                               const char* path, int64_t* value);
DIO_API dio_status dio_get_float(const dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, double* value);
DIO_API dio_status dio_get_string(const dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, const char** value);
DIO_API dio_status dio_get_entity(const dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, DIO_MAYBE_NONE dio_entity* value);
/// A value of any kind. An empty path gives a map of all fields.
DIO_API dio_status dio_get_value(const dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, dio_value** value);
/// The value at a path, which must not be empty, in place.
DIO_API dio_status dio_peek(const dio_world* world, dio_entity entity, const char* trait,
                            const char* path, const dio_value** value);

/// Each write is checked against the schema. Only the path's last step may be new.
DIO_API dio_status dio_set_bool(dio_world* world, dio_entity entity, const char* trait,
                                const char* path, bool value);
DIO_API dio_status dio_set_int(dio_world* world, dio_entity entity, const char* trait,
                               const char* path, int64_t value);
DIO_API dio_status dio_set_float(dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, double value);
DIO_API dio_status dio_set_string(dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, const char* value);
DIO_API dio_status dio_set_entity(dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, dio_entity value);
DIO_API dio_status dio_set_value(dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, DIO_NULLABLE const dio_value* value);
/// Takes an item out of a list or an entry out of a map. A whole field, or a record's, is reset.
DIO_API dio_status dio_erase(dio_world* world, dio_entity entity, const char* trait,
                             const char* path);

// Hot code resolves each name once, and then passes its key.

/// By bare name or `pack:trait`. A story's own trait wins over a pack's of the same name.
DIO_API dio_status dio_resolve_trait(const dio_world* world, const char* trait, dio_trait* key);
DIO_API dio_status dio_resolve_field(const dio_world* world, const char* trait, const char* field,
                                     dio_field* key);

DIO_API dio_status dio_attach_trait(dio_world* world, dio_entity entity, dio_trait trait);
DIO_API dio_status dio_detach_trait(dio_world* world, dio_entity entity, dio_trait trait);
DIO_API bool dio_has_trait(const dio_world* world, dio_entity entity, dio_trait trait);

/// As `dio_get_bool` and its like.
DIO_API dio_status dio_read_bool(const dio_world* world, dio_entity entity, dio_field field,
                                 bool* value);
DIO_API dio_status dio_read_int(const dio_world* world, dio_entity entity, dio_field field,
                                int64_t* value);
DIO_API dio_status dio_read_float(const dio_world* world, dio_entity entity, dio_field field,
                                  double* value);
DIO_API dio_status dio_read_string(const dio_world* world, dio_entity entity, dio_field field,
                                   const char** value);
DIO_API dio_status dio_read_entity(const dio_world* world, dio_entity entity, dio_field field,
                                   DIO_MAYBE_NONE dio_entity* value);
/// The field in place. NULL if it is null, or without the trait.
DIO_API const dio_value* dio_peek_field(const dio_world* world, dio_entity entity, dio_field field);
/// Whether the entity holds the value itself, and reads neither its prototype's nor the default.
DIO_API bool dio_owns_field(const dio_world* world, dio_entity entity, dio_field field);

/// As `dio_set_bool` and its like.
DIO_API dio_status dio_write_bool(dio_world* world, dio_entity entity, dio_field field, bool value);
DIO_API dio_status dio_write_int(dio_world* world, dio_entity entity, dio_field field,
                                 int64_t value);
DIO_API dio_status dio_write_float(dio_world* world, dio_entity entity, dio_field field,
                                   double value);
DIO_API dio_status dio_write_string(dio_world* world, dio_entity entity, dio_field field,
                                    const char* value);
DIO_API dio_status dio_write_entity(dio_world* world, dio_entity entity, dio_field field,
                                    dio_entity value);
DIO_API dio_status dio_write_value(dio_world* world, dio_entity entity, dio_field field,
                                   DIO_NULLABLE const dio_value* value);
/// Makes the field read its prototype's value again, or else its default.
DIO_API dio_status dio_reset_field(dio_world* world, dio_entity entity, dio_field field);

#endif
