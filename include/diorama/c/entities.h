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
/// Fills `def` with its defaults. Pass its `sizeof` as `size`.
DIO_API dio_status dio_entity_def_init(dio_entity_def* def, size_t size);

/// Makes an entity, which is nowhere yet. A NULL `type` means "object". DIO_ID_OVERFLOW if the
/// type's prefix has no IDs left.
DIO_API dio_status dio_create(dio_world* world, const char* name, DIO_NULLABLE const char* type,
                              dio_entity* entity);
/// Makes an entity with the def's name, key, prototype, parent and traits, all in one step. Fails
/// as `dio_create`, `dio_set_key`, `dio_spawn` and `dio_attach_json` would.
DIO_API dio_status dio_create_from(dio_world* world, const dio_entity_def* def, dio_entity* entity);
/// Makes an entity whose key is `id`, and warns once through the log. It is deprecated, since IDs
/// are generated: use `dio_create_from` with a `key`.
DIO_API DIO_DEPRECATED dio_status dio_create_with_id(dio_world* world, const char* id,
                                                     const char* name, dio_entity* entity);
/// Makes an instance of a prototype, which is nowhere yet and shares its values until they are
/// written. DIO_NOT_FOUND if there is no such prototype, and DIO_CONFLICT for a second instance of
/// one that allows only one.
DIO_API dio_status dio_spawn(dio_world* world, const char* proto, dio_entity* entity);
/// Copies `entity` and all inside it. The copy is nowhere yet, and has no keys or UUIDs. References
/// within the subtree lead to the copies.
DIO_API dio_status dio_clone(dio_world* world, dio_entity entity, dio_entity* copy);

/// What becomes of a removed entity's contents.
typedef int32_t dio_removal;
enum {
  DIO_REMOVE_CONTENTS = 0,  ///< they are removed too
  DIO_SPILL_CONTENTS = 1    ///< they take its place in its parent
};
/// Removes an entity and every reference to it. Removing the player is DIO_INVALID_VALUE.
DIO_API dio_status dio_remove(dio_world* world, dio_entity entity, dio_removal removal);

/// Whether the handle means an entity of this world that has not been removed.
DIO_API bool dio_exists(const dio_world* world, dio_entity entity);
/// DIO_OK if the entity exists, or else the error that a call with it would give.
DIO_API dio_status dio_check_entity(const dio_world* world, dio_entity entity);
/// The number of entities in the world.
DIO_API size_t dio_count(const dio_world* world);
/// Lists every entity, in creation order.
DIO_API dio_status dio_entities(const dio_world* world, dio_entity* entities, size_t capacity,
                                size_t* total);
/// An entity's ID, such as "r01", by which saves and logs know it. It is borrowed until the world
/// next changes.
DIO_API const char* dio_id(const dio_world* world, dio_entity entity);
/// An entity's type, such as "room" or "object". It is borrowed until the world next changes.
DIO_API const char* dio_type(const dio_world* world, dio_entity entity);
/// The ref of the prototype that an entity was spawned from, or "". It is borrowed until the world
/// next changes.
DIO_API const char* dio_proto(const dio_world* world, dio_entity entity);

/// An entity's display name: the first that is not empty of its own name, `identity.name`, the
/// attribute `name`, and its ID. It is borrowed until the world next changes.
DIO_API const char* dio_name(const dio_world* world, dio_entity entity);
/// Names an entity as messages do: `brass lamp (i01)`, or `nowhere` for zero. Free the text with
/// `dio_free`.
DIO_API dio_status dio_describe(const dio_world* world, dio_entity entity, char** text);
/// Sets an entity's own name, which need not be unique. An empty name clears it.
DIO_API dio_status dio_rename(dio_world* world, dio_entity entity, const char* name);
/// An entity's key, which is the author's unique name for it, or "". It is borrowed until the world
/// next changes.
DIO_API const char* dio_key(const dio_world* world, dio_entity entity);
/// Sets an entity's key. An empty key removes it. DIO_CONFLICT if it is another entity's key or ID.
DIO_API dio_status dio_set_key(dio_world* world, dio_entity entity, const char* key);
/// An entity's UUID, or "" until it is given one. It is borrowed until the world next changes.
DIO_API const char* dio_uuid(const dio_world* world, dio_entity entity);
/// Gives an entity a random UUID unless it has one. For one of your own, set the field `uuid` of
/// `core:entity`. The text is borrowed until the world next changes.
DIO_API dio_status dio_ensure_uuid(dio_world* world, dio_entity entity, const char** uuid);

/// Finds an entity by key, else by ID, else by name. Fails as `dio_find_by_name` does.
DIO_API dio_status dio_find(const dio_world* world, const char* reference, dio_entity* entity);
/// Finds the one entity with that name, ignoring case. The message of DIO_NOT_FOUND suggests near
/// spellings, and that of DIO_AMBIGUOUS lists the entities that share the name.
DIO_API dio_status dio_find_by_name(const dio_world* world, const char* name, dio_entity* entity);
/// Lists every entity with that name, ignoring case. Finding none is not a failure.
DIO_API dio_status dio_named(const dio_world* world, const char* name, dio_entity* entities,
                             size_t capacity, size_t* total);
/// The entity with exactly that ID, or zero.
DIO_API dio_entity dio_by_id(const dio_world* world, const char* id);
/// The entity with exactly that key, or zero.
DIO_API dio_entity dio_by_key(const dio_world* world, const char* key);
/// The entity with that UUID, or zero.
DIO_API dio_entity dio_by_uuid(const dio_world* world, const char* uuid);

/// Makes `thing` the last content of `dest`, or puts it nowhere if `dest` is zero. Fails with
/// DIO_CYCLE if `dest` is `thing` or lies inside it. It applies no rule of any story.
DIO_API dio_status dio_move(dio_world* world, dio_entity thing, dio_entity dest);
/// Puts `thing` just before `sibling`, in `sibling`'s parent. DIO_INVALID_VALUE if `sibling` has no
/// parent, and DIO_CYCLE as for `dio_move`.
DIO_API dio_status dio_move_before(dio_world* world, dio_entity thing, dio_entity sibling);
/// What directly holds an entity, or zero if it is nowhere.
DIO_API dio_entity dio_location(const dio_world* world, dio_entity entity);
/// Lists the direct contents of `holder`, in their own order.
DIO_API dio_status dio_contents(const dio_world* world, dio_entity holder, dio_entity* entities,
                                size_t capacity, size_t* total);
/// The first of the direct contents of `holder`, or zero. With `dio_next_sibling`, it walks them
/// without an array.
DIO_API dio_entity dio_first_content(const dio_world* world, dio_entity holder);
/// The entity after this one in its parent's contents, or zero after the last.
DIO_API dio_entity dio_next_sibling(const dio_world* world, dio_entity entity);
/// Whether `thing` is inside `holder`, at any depth.
DIO_API bool dio_encloses(const dio_world* world, dio_entity holder, dio_entity thing);
/// Lists all that is inside `holder`, at any depth, each parent before its contents.
DIO_API dio_status dio_descendants(const dio_world* world, dio_entity holder, dio_entity* entities,
                                   size_t capacity, size_t* total);

#endif
