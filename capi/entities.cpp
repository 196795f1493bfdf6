#include "diorama/c/entities.h"

#include "defs.hpp"
#include "diorama/json.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

static_assert(DIO_REMOVE_CONTENTS == static_cast<int>(Removal::with_contents) &&
              DIO_SPILL_CONTENTS == static_cast<int>(Removal::spill));

EntityDef capi::entity_def(const WorldModel& world, const dio_entity_def* def) {
  const dio_entity_def given = completed(def);
  return {.name = utf8_or_empty(given.name, "name"),
          .type = utf8_or_empty(given.type, "type"),
          .key = utf8_or_empty(given.key, "key"),
          .proto = utf8_or_empty(given.proto, "proto"),
          .parent = {given.parent},
          .traits = given.traits_json != nullptr
                        ? must(parse_traits(world, utf8(given.traits_json, "traits_json")))
                        : Value()};
}

dio_status dio_entity_def_init(dio_entity_def* def, size_t size) {
  return attempt([&] { fill(def, size, {}); });
}

dio_status dio_create(dio_world* world, const char* name, const char* type, dio_entity* entity) {
  return writing(world, entity, [&](WorldModel& w) {
    return w.create(unchecked(name, "name"), type != nullptr ? EntityType(type) : types::object);
  });
}

dio_status dio_create_from(dio_world* world, const dio_entity_def* def, dio_entity* entity) {
  return writing(world, entity, [&](WorldModel& w) { return w.create(entity_def(w, def)); });
}

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996)
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
dio_status dio_create_with_id(dio_world* world, const char* id, const char* name,
                              dio_entity* entity) {
  return writing(world, entity, [&](WorldModel& w) {
    return w.create_with_id(utf8(id, "id"), utf8(name, "name"));
  });
}

#ifdef _MSC_VER
#pragma warning(pop)
#else
#pragma GCC diagnostic pop
#endif

dio_status dio_spawn(dio_world* world, const char* proto, dio_entity* entity) {
  return writing(world, entity, [&](WorldModel& w) { return w.spawn(utf8(proto, "proto")); });
}

dio_status dio_clone(dio_world* world, dio_entity entity, dio_entity* copy) {
  return writing(world, copy, [&](WorldModel& w) { return w.clone({entity}); });
}

dio_status dio_remove(dio_world* world, dio_entity entity, dio_removal removal) {
  return writing(world, [&](WorldModel& w) {
    return w.remove({entity}, choice(removal, Removal::spill, "removal"));
  });
}

bool dio_exists(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return w.exists({entity}); });
}

dio_status dio_check_entity(const dio_world* world, dio_entity entity) {
  return reading(world, [&](const WorldModel& w) { return w.check({entity}); });
}

size_t dio_count(const dio_world* world) {
  return asking(world, [&](const WorldModel& w) { return w.count(); });
}

dio_status dio_entities(const dio_world* world, dio_entity* entities, size_t capacity,
                        size_t* total) {
  return reading(world, List{entities, capacity, total},
                 [&](const WorldModel& w) { return w.entities(); });
}

const char* dio_id(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return w.id({entity}); });
}

const char* dio_type(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return w.type({entity}); });
}

const char* dio_proto(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) {
    const Prototype* prototype = w.prototype({entity});
    return prototype != nullptr ? std::string_view(prototype->ref) : "";
  });
}

const char* dio_name(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return w.name({entity}); });
}

dio_status dio_describe(const dio_world* world, dio_entity entity, char** text) {
  return reading(world, text,
                 [&](const WorldModel& w) { return w.describe(existing_or_none(w, entity)); });
}

dio_status dio_rename(dio_world* world, dio_entity entity, const char* name) {
  return writing(world, [&](WorldModel& w) { return w.rename({entity}, utf8(name, "name")); });
}

const char* dio_key(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return w.key({entity}); });
}

dio_status dio_set_key(dio_world* world, dio_entity entity, const char* key) {
  return writing(world, [&](WorldModel& w) { return w.set_key({entity}, utf8(key, "key")); });
}

const char* dio_uuid(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return w.uuid({entity}); });
}

dio_status dio_ensure_uuid(dio_world* world, dio_entity entity, const char** uuid) {
  return writing(world, uuid, [&](WorldModel& w) { return w.ensure_uuid({entity}); });
}

dio_status dio_find(const dio_world* world, const char* reference, dio_entity* entity) {
  return reading(world, entity,
                 [&](const WorldModel& w) { return w.find(unchecked(reference, "reference")); });
}

dio_status dio_find_by_name(const dio_world* world, const char* name, dio_entity* entity) {
  return reading(world, entity,
                 [&](const WorldModel& w) { return w.find_by_name(unchecked(name, "name")); });
}

dio_status dio_named(const dio_world* world, const char* name, dio_entity* entities,
                     size_t capacity, size_t* total) {
  return reading(world, List{entities, capacity, total},
                 [&](const WorldModel& w) { return w.named(utf8(name, "name")); });
}

dio_entity dio_by_id(const dio_world* world, const char* id) {
  return asking(world, [&](const WorldModel& w) { return w.by_id(unchecked(id, "id")); });
}

dio_entity dio_by_key(const dio_world* world, const char* key) {
  return asking(world, [&](const WorldModel& w) { return w.by_key(unchecked(key, "key")); });
}

dio_entity dio_by_uuid(const dio_world* world, const char* uuid) {
  return asking(world, [&](const WorldModel& w) { return w.by_uuid(unchecked(uuid, "uuid")); });
}

dio_status dio_move(dio_world* world, dio_entity thing, dio_entity dest) {
  return writing(world, [&](WorldModel& w) { return w.move({thing}, {dest}); });
}

dio_status dio_move_before(dio_world* world, dio_entity thing, dio_entity sibling) {
  return writing(world, [&](WorldModel& w) { return w.move_before({thing}, {sibling}); });
}

dio_entity dio_location(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return w.location({entity}); });
}

dio_status dio_contents(const dio_world* world, dio_entity holder, dio_entity* entities,
                        size_t capacity, size_t* total) {
  return reading(world, List{entities, capacity, total}, [&](const WorldModel& w) {
    const Contents contents = w.contents({holder});
    if (contents.empty()) existing(w, holder);
    return contents;
  });
}

dio_entity dio_first_content(const dio_world* world, dio_entity holder) {
  return asking(world, [&](const WorldModel& w) { return w.first_content({holder}); });
}

dio_entity dio_next_sibling(const dio_world* world, dio_entity entity) {
  return asking(world, [&](const WorldModel& w) { return w.next_sibling({entity}); });
}

bool dio_encloses(const dio_world* world, dio_entity holder, dio_entity thing) {
  return asking(world, [&](const WorldModel& w) { return w.encloses({holder}, {thing}); });
}

dio_status dio_descendants(const dio_world* world, dio_entity holder, dio_entity* entities,
                           size_t capacity, size_t* total) {
  return reading(world, List{entities, capacity, total},
                 [&](const WorldModel& w) { return w.descendants({holder}); });
}
