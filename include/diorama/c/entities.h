#ifndef DIORAMA_C_ENTITIES_H
#define DIORAMA_C_ENTITIES_H

// Entities, their names and their containment.

#include "diorama/c/base.h"

/// What a new entity starts with. All of it is optional.
typedef struct dio_entity_def {
  size_t size;
  const char* name;
  /// NULL means the prototype's type, or else "object". It picks the ID's prefix and nothing else.
  const char* type;
  const char* key;
  const char* proto;
  DIO_MAYBE_NONE dio_entity parent;
  /// An object from each trait's name to its fields, which override the prototype's.
  const char* traits_json;
} dio_entity_def;
DIO_API dio_status dio_entity_def_init(dio_entity_def* def, size_t size);

/// A new entity, which is nowhere yet. Fails with DIO_ID_OVERFLOW if its prefix has no IDs left.
DIO_API dio_status dio_create(dio_world* world, const char* name, DIO_NULLABLE const char* type,
                              dio_entity* entity);
DIO_API dio_status dio_create_from(dio_world* world, const dio_entity_def* def, dio_entity* entity);
/// The old form, in which the caller chose the ID. That becomes the key, and the log is told once.
DIO_API DIO_DEPRECATED dio_status dio_create_with_id(dio_world* world, const char* id,
                                                     const char* name, dio_entity* entity);
/// An instance of a prototype, which shares its values until they are written.
DIO_API dio_status dio_spawn(dio_world* world, const char* proto, dio_entity* entity);
/// A copy of `entity` and all inside it, nowhere yet and without keys or UUIDs. References within
/// the subtree lead to the copies.
DIO_API dio_status dio_clone(dio_world* world, dio_entity entity, dio_entity* copy);

/// What becomes of a removed entity's contents.
typedef int32_t dio_removal;
enum {
  DIO_REMOVE_CONTENTS = 0,  ///< they are removed too
  DIO_SPILL_CONTENTS = 1    ///< they take its place in its parent
};
/// Removes it and every reference to it. Removing the player is DIO_INVALID_VALUE.
DIO_API dio_status dio_remove(dio_world* world, dio_entity entity, dio_removal removal);

DIO_API bool dio_exists(const dio_world* world, dio_entity entity);
/// DIO_OK if it exists, or else the error that a call with it would give.
DIO_API dio_status dio_check_entity(const dio_world* world, dio_entity entity);
DIO_API size_t dio_count(const dio_world* world);
DIO_API dio_status dio_entities(const dio_world* world, dio_entity* entities, size_t capacity,
                                size_t* total);
DIO_API const char* dio_id(const dio_world* world, dio_entity entity);
DIO_API const char* dio_type(const dio_world* world, dio_entity entity);
/// The ref of the prototype that it was spawned from, or "".
DIO_API const char* dio_proto(const dio_world* world, dio_entity entity);

/// The first that is not empty of its own name, `identity.name`, the attribute `name`, its ID.
DIO_API const char* dio_name(const dio_world* world, dio_entity entity);
/// As messages have it: `brass lamp (i01)`, or `nowhere` for none.
DIO_API dio_status dio_describe(const dio_world* world, dio_entity entity, char** text);
DIO_API dio_status dio_rename(dio_world* world, dio_entity entity, const char* name);
DIO_API const char* dio_key(const dio_world* world, dio_entity entity);
/// Fails with DIO_CONFLICT if it is another entity's key or ID. An empty key removes it.
DIO_API dio_status dio_set_key(dio_world* world, dio_entity entity, const char* key);
/// Empty until one is given.
DIO_API const char* dio_uuid(const dio_world* world, dio_entity entity);
/// Gives it a random UUID unless it has one. For one of your own, set `core:entity`'s `uuid`.
DIO_API dio_status dio_ensure_uuid(dio_world* world, dio_entity entity, const char** uuid);

/// By key, else by ID, else by name.
DIO_API dio_status dio_find(const dio_world* world, const char* reference, dio_entity* entity);
/// In any case. A miss suggests near spellings, and DIO_AMBIGUOUS lists the namesakes.
DIO_API dio_status dio_find_by_name(const dio_world* world, const char* name, dio_entity* entity);
DIO_API dio_status dio_named(const dio_world* world, const char* name, dio_entity* entities,
                             size_t capacity, size_t* total);
DIO_API dio_entity dio_by_id(const dio_world* world, const char* id);
DIO_API dio_entity dio_by_key(const dio_world* world, const char* key);
DIO_API dio_entity dio_by_uuid(const dio_world* world, const char* uuid);

/// Makes `thing` the last content of `dest`, or puts it nowhere if `dest` is zero. Fails with
/// DIO_CYCLE if `dest` is `thing` or lies inside it. It applies no rule of any story.
DIO_API dio_status dio_move(dio_world* world, dio_entity thing, dio_entity dest);
/// Puts `thing` just before `sibling`, in `sibling`'s parent.
DIO_API dio_status dio_move_before(dio_world* world, dio_entity thing, dio_entity sibling);
DIO_API dio_entity dio_location(const dio_world* world, dio_entity entity);
/// Its direct contents, in their own order.
DIO_API dio_status dio_contents(const dio_world* world, dio_entity holder, dio_entity* entities,
                                size_t capacity, size_t* total);
DIO_API dio_entity dio_first_content(const dio_world* world, dio_entity holder);
DIO_API dio_entity dio_next_sibling(const dio_world* world, dio_entity entity);
/// Whether `thing` is inside `holder`, at any depth.
DIO_API bool dio_encloses(const dio_world* world, dio_entity holder, dio_entity thing);
/// All that is inside it, each parent before its contents.
DIO_API dio_status dio_descendants(const dio_world* world, dio_entity holder, dio_entity* entities,
                                   size_t capacity, size_t* total);

#endif
