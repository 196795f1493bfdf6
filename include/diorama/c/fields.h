#ifndef DIORAMA_C_FIELDS_H
#define DIORAMA_C_FIELDS_H

// An entity's traits, and their fields: by name and path, or by resolved key.

#include "diorama/c/base.h"

/// Gives an entity a trait with its defaults, or replaces the one that it has; `dio_attach_json`
/// also sets fields. DIO_UNKNOWN_TRAIT if there is no such trait, and DIO_INVALID_VALUE if it does
/// not go with the entity's others.
DIO_API dio_status dio_attach(dio_world* world, dio_entity entity, const char* trait);
/// Takes a trait off an entity. Succeeds if the entity lacks it, and fails if another of its traits
/// requires this one.
DIO_API dio_status dio_detach(dio_world* world, dio_entity entity, const char* trait);
/// Whether an entity has the trait. False if there is no such trait.
DIO_API bool dio_has(const dio_world* world, dio_entity entity, const char* trait);
/// Lists an entity's traits in the order of `dio_all_traits`, without `core:entity`, which every
/// entity has.
DIO_API dio_status dio_traits(const dio_world* world, dio_entity entity, dio_trait* traits,
                              size_t capacity, size_t* total);

// A path is a field's name and then keys or list positions, as in `exits/north/to`. In a key, `~1`
// stands for `/` and `~0` for `~`. The position `-` is the one after a list's end.

/// Reads the bool at a path. DIO_NOT_FOUND if the entity lacks the trait or nothing is at the path,
/// DIO_UNKNOWN_TRAIT or DIO_UNKNOWN_FIELD for a name that no schema has, and DIO_INVALID_VALUE for
/// a value of another kind.
DIO_API dio_status dio_get_bool(const dio_world* world, dio_entity entity, const char* trait,
                                const char* path, bool* value);
/// Reads the int at a path. Fails as `dio_get_bool` does.
DIO_API dio_status dio_get_int(const dio_world* world, dio_entity entity, const char* trait,
                               const char* path, int64_t* value);
/// Reads the float or the int at a path. Fails as `dio_get_bool` does.
DIO_API dio_status dio_get_float(const dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, double* value);
/// Reads the text at a path; null reads as "". Fails as `dio_get_bool` does. The text is borrowed
/// until the world next changes.
DIO_API dio_status dio_get_string(const dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, const char** value);
/// Reads the entity at a path; null reads as zero. Fails as `dio_get_bool` does.
DIO_API dio_status dio_get_entity(const dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, DIO_MAYBE_NONE dio_entity* value);
/// Reads a value of any kind. An empty path gives a map of all fields. DIO_NOT_FOUND if the entity
/// lacks the trait or nothing is at the path. Free the result with `dio_value_free`.
DIO_API dio_status dio_get_value(const dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, dio_value** value);
/// As `dio_get_value`, but the value is borrowed until the world next changes, and the path must
/// not be empty.
DIO_API dio_status dio_peek(const dio_world* world, dio_entity entity, const char* trait,
                            const char* path, const dio_value** value);

/// Writes a bool at a path, of which only the last step may be new. DIO_NOT_FOUND if the entity
/// lacks the trait, DIO_UNKNOWN_TRAIT or DIO_UNKNOWN_FIELD for a name that no schema has, and
/// DIO_INVALID_VALUE if the schema refuses the value.
DIO_API dio_status dio_set_bool(dio_world* world, dio_entity entity, const char* trait,
                                const char* path, bool value);
/// Writes an int at a path; a float field takes it too. Fails as `dio_set_bool` does.
DIO_API dio_status dio_set_int(dio_world* world, dio_entity entity, const char* trait,
                               const char* path, int64_t value);
/// Writes a finite float at a path; an int field takes one that is whole. Fails as `dio_set_bool`
/// does.
DIO_API dio_status dio_set_float(dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, double value);
/// Writes a copy of the text at a path. Fails as `dio_set_bool` does.
DIO_API dio_status dio_set_string(dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, const char* value);
/// Writes a reference to an entity at a path, or null for zero. Fails as `dio_set_bool` does.
DIO_API dio_status dio_set_entity(dio_world* world, dio_entity entity, const char* trait,
                                  const char* path, dio_entity value);
/// Writes a value of any kind at a path. The caller keeps its own. Fails as `dio_set_bool` does.
DIO_API dio_status dio_set_value(dio_world* world, dio_entity entity, const char* trait,
                                 const char* path, DIO_NULLABLE const dio_value* value);
/// Takes an item out of a list or an entry out of a map. A whole field, or a record's, is reset.
/// DIO_NOT_FOUND if nothing is at the path.
DIO_API dio_status dio_erase(dio_world* world, dio_entity entity, const char* trait,
                             const char* path);

// Hot code resolves each name once, and then passes its key.

/// Gives the key of a trait, by its bare name or as `pack:trait`. A story's own trait wins over a
/// pack's of the same name. DIO_UNKNOWN_TRAIT if there is none. Resolve it again after a load.
DIO_API dio_status dio_resolve_trait(const dio_world* world, const char* trait, dio_trait* key);
/// Gives the key of a trait's field, for fast reads and writes. DIO_UNKNOWN_TRAIT or
/// DIO_UNKNOWN_FIELD if there is none. Resolve it again after a load.
DIO_API dio_status dio_resolve_field(const dio_world* world, const char* trait, const char* field,
                                     dio_field* key);

/// As `dio_attach`, with a key from `dio_resolve_trait`.
DIO_API dio_status dio_attach_trait(dio_world* world, dio_entity entity, dio_trait trait);
/// As `dio_detach`, with a key from `dio_resolve_trait`.
DIO_API dio_status dio_detach_trait(dio_world* world, dio_entity entity, dio_trait trait);
/// As `dio_has`, with a key from `dio_resolve_trait`.
DIO_API bool dio_has_trait(const dio_world* world, dio_entity entity, dio_trait trait);

/// As `dio_get_bool`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_read_bool(const dio_world* world, dio_entity entity, dio_field field,
                                 bool* value);
/// As `dio_get_int`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_read_int(const dio_world* world, dio_entity entity, dio_field field,
                                int64_t* value);
/// As `dio_get_float`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_read_float(const dio_world* world, dio_entity entity, dio_field field,
                                  double* value);
/// As `dio_get_string`, with a key from `dio_resolve_field`. The text is borrowed until the world
/// next changes.
DIO_API dio_status dio_read_string(const dio_world* world, dio_entity entity, dio_field field,
                                   const char** value);
/// As `dio_get_entity`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_read_entity(const dio_world* world, dio_entity entity, dio_field field,
                                   DIO_MAYBE_NONE dio_entity* value);
/// A field's value, or NULL if it is null or the entity lacks the trait. This is the fastest read.
/// It is borrowed until the world next changes.
DIO_API const dio_value* dio_peek_field(const dio_world* world, dio_entity entity, dio_field field);
/// Whether the entity holds the value itself, and reads neither its prototype's nor the default.
DIO_API bool dio_owns_field(const dio_world* world, dio_entity entity, dio_field field);

/// As `dio_set_bool`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_write_bool(dio_world* world, dio_entity entity, dio_field field, bool value);
/// As `dio_set_int`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_write_int(dio_world* world, dio_entity entity, dio_field field,
                                 int64_t value);
/// As `dio_set_float`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_write_float(dio_world* world, dio_entity entity, dio_field field,
                                   double value);
/// As `dio_set_string`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_write_string(dio_world* world, dio_entity entity, dio_field field,
                                    const char* value);
/// As `dio_set_entity`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_write_entity(dio_world* world, dio_entity entity, dio_field field,
                                    dio_entity value);
/// As `dio_set_value`, with a key from `dio_resolve_field`.
DIO_API dio_status dio_write_value(dio_world* world, dio_entity entity, dio_field field,
                                   DIO_NULLABLE const dio_value* value);
/// Makes the field read its prototype's value again, or else its default. DIO_NOT_FOUND if the
/// entity lacks the trait.
DIO_API dio_status dio_reset_field(dio_world* world, dio_entity entity, dio_field field);

#endif
