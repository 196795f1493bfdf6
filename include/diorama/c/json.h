#ifndef DIORAMA_C_JSON_H
#define DIORAMA_C_JSON_H

// Values and single entities as JSON text.

#include "diorama/c/base.h"

// Where a schema says that a value is an entity, it is written as its ID, and read as `dio_find`
// reads a reference. Where any value may stand, an entity is `{"$entity": REFERENCE}`.

/// Parses JSON into a value. Without a world it can hold no entities. Malformed JSON is
/// DIO_INVALID_VALUE, with a line and a column. Free the result with `dio_value_free`.
DIO_API dio_status dio_value_from_json(DIO_NULLABLE const dio_world* world, const char* json,
                                       dio_value** value);
/// Writes a value as JSON. `world` is needed only if it holds entities. Free the text with
/// `dio_free`.
DIO_API dio_status dio_value_to_json(DIO_NULLABLE const dio_world* world,
                                     DIO_NULLABLE const dio_value* value, char** json);

/// As `dio_get_value`, but gives JSON. An empty path gives an object of all fields. Free the text
/// with `dio_free`.
DIO_API dio_status dio_get_json(const dio_world* world, dio_entity entity, const char* trait,
                                const char* path, char** json);
/// As `dio_set_value`, with the value as JSON.
DIO_API dio_status dio_set_json(dio_world* world, dio_entity entity, const char* trait,
                                const char* path, const char* json);
/// As `dio_attach`, with an object of fields. Those that are left out take their defaults.
DIO_API dio_status dio_attach_json(dio_world* world, dio_entity entity, const char* trait,
                                   const char* json);
/// Sets an attribute to a value that is given as JSON. `null` removes it.
DIO_API dio_status dio_set_attribute_json(dio_world* world, dio_entity entity, const char* name,
                                          const char* json);
/// Sets a story variable to a value that is given as JSON. `null` unsets it.
DIO_API dio_status dio_set_variable_json(dio_world* world, const char* name, const char* json);

/// Writes one entity as a source would have it, with every field of every trait, and with its `id`,
/// its `location` and its `contents` as IDs. Free the text with `dio_free`.
DIO_API dio_status dio_entity_to_json(const dio_world* world, dio_entity entity, char** json);
/// Makes an entity from an object in the form of `dio_entity_to_json`. `id` and `contents` are
/// ignored.
DIO_API dio_status dio_entity_from_json(dio_world* world, const char* json, dio_entity* entity);
/// Makes `entity` match an object in the form of `dio_entity_to_json`, and keeps its handle. What
/// the object leaves out is cleared, but for `location`. `id`, `type`, `proto` and `contents` are
/// ignored.
DIO_API dio_status dio_update_from_json(dio_world* world, dio_entity entity, const char* json);

#endif
