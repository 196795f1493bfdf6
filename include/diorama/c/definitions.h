#ifndef DIORAMA_C_DEFINITIONS_H
#define DIORAMA_C_DEFINITIONS_H

// Defining traits, types, prototypes and packs, and asking what a world has of them.

#include "diorama/c/base.h"

/// Adds a trait to the story, from the JSON of one entry of a source's `traits`. One that is
/// defined again may gain fields and accept more values. It can be undone. Not in a callback.
DIO_API dio_status dio_define_trait(dio_world* world, const char* name, const char* schema_json);
/// Adds an entity type to the story, whose IDs begin with `prefix`, a letter from a to z.
/// DIO_CONFLICT if the type already has another prefix. It can be undone. Not in a callback.
DIO_API dio_status dio_define_type(dio_world* world, const char* name, char prefix);
/// Adds a prototype to the story, from the JSON of one entry of a source's `prototypes`. It
/// replaces one with the same ref, for later spawns. It can be undone. Not in a callback.
DIO_API dio_status dio_define_prototype(dio_world* world, const char* proto, const char* json);

/// Makes an empty pack. What is added to it is validated as a whole when it is installed. Free it
/// with `dio_pack_free`.
DIO_API dio_status dio_pack_new(const char* name, const char* version, dio_pack** pack);
/// Frees a pack. Worlds that have installed it keep their own copies.
DIO_API void dio_pack_free(DIO_NULLABLE dio_pack* pack);
/// Names a pack that must be installed first.
DIO_API dio_status dio_pack_add_dependency(dio_pack* pack, const char* name);
/// Adds a trait to the pack, with a schema as `dio_define_trait` takes it.
DIO_API dio_status dio_pack_add_trait(dio_pack* pack, const char* name, const char* schema_json);
/// Adds an entity type to the pack, as `dio_define_type` does to a story.
DIO_API dio_status dio_pack_add_type(dio_pack* pack, const char* name, char prefix);
/// Adds a prototype to the pack, with JSON as `dio_define_prototype` takes it.
DIO_API dio_status dio_pack_add_prototype(dio_pack* pack, const char* proto, const char* json);
/// Sets the callback that completes or refuses a source that uses the pack, once that has been
/// read. NULL removes it. An export runs it on a fork, to learn whether its source must be read
/// without it.
DIO_API dio_status dio_pack_set_finish_source(dio_pack* pack, DIO_NULLABLE dio_change_fn finish,
                                              void* user);
/// Adds a copy of the pack, or merges it into the one of that name. Not in a callback.
DIO_API dio_status dio_install(dio_world* world, const dio_pack* pack);
/// Installs a built-in pack and those that it needs, unless they are there. DIO_NOT_FOUND if none
/// has that name. Not in a callback.
DIO_API dio_status dio_use_pack(dio_world* world, const char* pack);

/// Lists every trait that the world knows, `core:entity` first.
DIO_API dio_status dio_all_traits(const dio_world* world, dio_trait* traits, size_t capacity,
                                  size_t* total);
/// The shortest name that finds the trait: its bare name, or else `pack:trait`. It is borrowed
/// until the world next changes.
DIO_API const char* dio_trait_name(const dio_world* world, dio_trait trait);
/// Lists the keys of a trait's fields, in the schema's order.
DIO_API dio_status dio_trait_fields(const dio_world* world, dio_trait trait, dio_field* fields,
                                    size_t capacity, size_t* total);
/// Describes a trait, in a map of `name`, `full_name`, `pack`, `help`, `open`, `requires`,
/// `excludes`, `single_instance`, `protocols`, `index` (null, or `fields` and `within_parent`), and
/// `fields`, a list of what `dio_field_info` gives. Free the result with `dio_value_free`.
DIO_API dio_status dio_trait_info(const dio_world* world, dio_trait trait, dio_value** info);
/// Gives a trait's schema, as `dio_define_trait` takes it. Free the text with `dio_free`.
DIO_API dio_status dio_trait_to_json(const dio_world* world, dio_trait trait, char** json);

/// The trait that a field belongs to, or zero for a bad key.
DIO_API dio_trait dio_field_trait(const dio_world* world, dio_field field);
/// A field's name, without its trait's. It is borrowed until the world next changes.
DIO_API const char* dio_field_name(const dio_world* world, dio_field field);
/// A field's type, as a source spells it: "bool", "int", "float", "enum" and so on.
DIO_API const char* dio_field_type(const dio_world* world, dio_field field);
/// Describes a field, in a map of `name`, `type`, `help`, `default`, `min`, `max`, `required`,
/// `unless`, `values`, `key_synonyms`, `reset_on_move`, `unhashed` and `additive`. A list or a map
/// also has `of`, one more such map, and a record has `fields`, a list of them. Free the result
/// with `dio_value_free`.
DIO_API dio_status dio_field_info(const dio_world* world, dio_field field, dio_value** info);

/// The letter that begins the IDs of a type. It is 'o' for a type that has none of its own.
DIO_API char dio_type_prefix(const dio_world* world, const char* type);

/// Lists the refs of the world's prototypes, sorted. The text is borrowed until the world next
/// changes.
DIO_API dio_status dio_prototypes(const dio_world* world, const char** protos, size_t capacity,
                                  size_t* total);
/// Describes a prototype, in a map of `ref`, `type`, `name`, `tags` and `traits`, with all that it
/// inherits filled in. DIO_NOT_FOUND if there is none. Free the result with `dio_value_free`.
DIO_API dio_status dio_prototype_info(const dio_world* world, const char* proto, dio_value** info);

/// Lists the names of the world's packs, in the order of installation. The story's own definitions
/// are in the pack "". The text is borrowed until the world next changes.
DIO_API dio_status dio_packs(const dio_world* world, const char** names, size_t capacity,
                             size_t* total);
/// Describes an installed pack, in a map of `name`, `version`, `dependencies`, `types` (from name
/// to prefix), the names of its `traits`, `prototypes`, `verbs`, `rules`, `systems` and `handlers`,
/// and `stand_in`: true if only a save's copy of its schemas is known. DIO_NOT_FOUND if there is
/// none. Free the result with `dio_value_free`.
DIO_API dio_status dio_pack_info(const dio_world* world, const char* pack, dio_value** info);

#endif
