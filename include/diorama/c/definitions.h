#ifndef DIORAMA_C_DEFINITIONS_H
#define DIORAMA_C_DEFINITIONS_H

// Defining traits, types, prototypes and packs, and asking what a world has of them.

#include "diorama/c/base.h"

/// Each adds one of the story's own definitions, and can be undone. The JSON is that of one entry
/// of a source's `traits` or `prototypes`. A trait that is stated again may gain fields and accept
/// more values; a prototype is replaced. Not in a callback.
DIO_API dio_status dio_define_trait(dio_world* world, const char* name, const char* schema_json);
DIO_API dio_status dio_define_type(dio_world* world, const char* name, char prefix);
DIO_API dio_status dio_define_prototype(dio_world* world, const char* proto, const char* json);

/// An empty pack. What is added to it is validated whole when it is installed.
DIO_API dio_status dio_pack_new(const char* name, const char* version, dio_pack** pack);
DIO_API void dio_pack_free(DIO_NULLABLE dio_pack* pack);
/// Names a pack that must be installed first.
DIO_API dio_status dio_pack_add_dependency(dio_pack* pack, const char* name);
DIO_API dio_status dio_pack_add_trait(dio_pack* pack, const char* name, const char* schema_json);
DIO_API dio_status dio_pack_add_type(dio_pack* pack, const char* name, char prefix);
DIO_API dio_status dio_pack_add_prototype(dio_pack* pack, const char* proto, const char* json);
/// `finish` runs when a world source that uses the pack has been read, to complete or refuse it.
/// An export tries it on a fork, to learn whether its source must be read without it.
DIO_API dio_status dio_pack_set_finish_source(dio_pack* pack, DIO_NULLABLE dio_change_fn finish,
                                              void* user);
/// Adds a copy of the pack, or merges it into the one of that name. Not in a callback.
DIO_API dio_status dio_install(dio_world* world, const dio_pack* pack);
/// Installs a built-in pack and those that it needs, unless they are there. Not in a callback.
DIO_API dio_status dio_use_pack(dio_world* world, const char* pack);

/// Every trait that the world knows, `core:entity` first.
DIO_API dio_status dio_all_traits(const dio_world* world, dio_trait* traits, size_t capacity,
                                  size_t* total);
/// The shortest name that finds it.
DIO_API const char* dio_trait_name(const dio_world* world, dio_trait trait);
/// In the schema's order.
DIO_API dio_status dio_trait_fields(const dio_world* world, dio_trait trait, dio_field* fields,
                                    size_t capacity, size_t* total);
/// A map of `name`, `full_name`, `pack`, `help`, `open`, `requires`, `excludes`, `single_instance`,
/// `protocols`, `index` (null, or `fields` and `within_parent`), and `fields`, a list of what
/// `dio_field_info` gives.
DIO_API dio_status dio_trait_info(const dio_world* world, dio_trait trait, dio_value** info);
/// Its schema as `dio_define_trait` takes it.
DIO_API dio_status dio_trait_to_json(const dio_world* world, dio_trait trait, char** json);

DIO_API dio_trait dio_field_trait(const dio_world* world, dio_field field);
DIO_API const char* dio_field_name(const dio_world* world, dio_field field);
/// As a source spells it: "bool", "int", "float", "enum" and so on.
DIO_API const char* dio_field_type(const dio_world* world, dio_field field);
/// A map of `name`, `type`, `help`, `default`, `min`, `max`, `required`, `unless`, `values`,
/// `key_synonyms`, `reset_on_move`, `unhashed` and `additive`. A list or a map also has `of`, one
/// more such map, and a record has `fields`, a list of them.
DIO_API dio_status dio_field_info(const dio_world* world, dio_field field, dio_value** info);

/// The letter that begins the IDs of a type.
DIO_API char dio_type_prefix(const dio_world* world, const char* type);

/// Their refs, sorted.
DIO_API dio_status dio_prototypes(const dio_world* world, const char** protos, size_t capacity,
                                  size_t* total);
/// A map of `ref`, `type`, `name`, `tags` and `traits`, with all that it inherits filled in.
DIO_API dio_status dio_prototype_info(const dio_world* world, const char* proto, dio_value** info);

/// Their names, in the order of installation. The story's own definitions are in the pack "".
DIO_API dio_status dio_packs(const dio_world* world, const char** names, size_t capacity,
                             size_t* total);
/// A map of `name`, `version`, `dependencies`, `types` (from name to prefix), the names of its
/// `traits`, `prototypes`, `verbs`, `rules`, `systems` and `handlers`, and `stand_in`: true if only
/// a save's copy of its schemas is known.
DIO_API dio_status dio_pack_info(const dio_world* world, const char* pack, dio_value** info);

#endif
