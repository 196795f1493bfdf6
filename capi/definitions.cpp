#include "diorama/c/definitions.h"

#include "diorama/json.hpp"
#include "diorama/open.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

TraitSchema trait_from(const char* name, const char* schema_json) {
  return must(parse_schema(utf8(name, "name"), utf8(schema_json, "schema_json")));
}

TypeDef type_from(const char* name, char prefix) {
  return {std::string(utf8(name, "name")), prefix};
}

PrototypeDef prototype_from(const char* proto, const char* json) {
  return must(parse_prototype(utf8(proto, "proto"), utf8(json, "json")));
}

}  // namespace

dio_status dio_define_trait(dio_world* world, const char* name, const char* schema_json) {
  return managing(world, [&](WorldModel& w) { return w.define(trait_from(name, schema_json)); });
}

dio_status dio_define_type(dio_world* world, const char* name, char prefix) {
  return managing(world, [&](WorldModel& w) { return w.define(type_from(name, prefix)); });
}

dio_status dio_define_prototype(dio_world* world, const char* proto, const char* json) {
  return managing(world, [&](WorldModel& w) { return w.define(prototype_from(proto, json)); });
}

dio_status dio_pack_new(const char* name, const char* version, dio_pack** pack) {
  return attempt(pack, [&] {
    Pack made{.name = std::string(utf8(name, "name")),
              .version = std::string(utf8(version, "version"))};
    return reinterpret_cast<dio_pack*>(new Pack(std::move(made)));
  });
}

void dio_pack_free(dio_pack* pack) { delete reinterpret_cast<Pack*>(pack); }

dio_status dio_pack_add_dependency(dio_pack* pack, const char* name) {
  return attempt([&] { pack_of(pack).dependencies.emplace_back(utf8(name, "name")); });
}

dio_status dio_pack_add_trait(dio_pack* pack, const char* name, const char* schema_json) {
  return attempt([&] { pack_of(pack).traits.push_back(trait_from(name, schema_json)); });
}

dio_status dio_pack_add_type(dio_pack* pack, const char* name, char prefix) {
  return attempt([&] { pack_of(pack).types.push_back(type_from(name, prefix)); });
}

dio_status dio_pack_add_prototype(dio_pack* pack, const char* proto, const char* json) {
  return attempt([&] { pack_of(pack).prototypes.push_back(prototype_from(proto, json)); });
}

dio_status dio_pack_set_finish_source(dio_pack* pack, dio_change_fn finish, void* user) {
  return attempt([&] {
    auto& finish_source = pack_of(pack).finish_source;
    if (finish == nullptr) {
      finish_source = nullptr;
      return;
    }
    finish_source = [finish, held = UserPointer(user)](WorldModel& world) {
      return call_back(world, [&](dio_world* read) { return finish(read, held.get()); });
    };
  });
}

dio_status dio_install(dio_world* world, const dio_pack* pack) {
  return managing(world, [&](WorldModel& w) { return w.install(pack_of(pack)); });
}

dio_status dio_use_pack(dio_world* world, const char* pack) {
  return managing(world, [&](WorldModel& w) { return use_pack(w, utf8(pack, "pack")); });
}
