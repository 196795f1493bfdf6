#include "diorama/c/definitions.h"
#include "diorama/json.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

Value describe_field(const FieldSchema& schema);

Value describe_fields(const std::vector<FieldSchema>& schemas) {
  std::vector<Value> fields;
  fields.reserve(schemas.size());
  for (const FieldSchema& schema : schemas) fields.push_back(describe_field(schema));
  return Value::list(std::move(fields));
}

Value describe_field(const FieldSchema& schema) {
  std::vector<Member> synonyms;
  synonyms.reserve(schema.key_synonyms.size());
  for (const auto& [synonym, stored] : schema.key_synonyms) synonyms.push_back({synonym, stored});
  const Value common = Value::map({{"name", schema.name},
                                   {"type", to_string(schema.type)},
                                   {"help", schema.help},
                                   {"default", schema.default_value},
                                   {"min", schema.min},
                                   {"max", schema.max},
                                   {"required", schema.required},
                                   {"unless", schema.unless},
                                   {"values", string_list(schema.values)},
                                   {"key_synonyms", Value::map(std::move(synonyms))},
                                   {"reset_on_move", schema.reset_on_move},
                                   {"unhashed", schema.unhashed},
                                   {"additive", schema.additive}});
  if (schema.type == FieldType::record)
    return common.with("fields", describe_fields(schema.fields));
  return schema.fields.empty() ? common : common.with("of", describe_field(schema.of()));
}

Value describe_trait(const TraitInfo& trait) {
  const TraitSchema& schema = *trait.schema;
  Value index;
  if (schema.index) {
    index = Value::map({{"fields", string_list(schema.index->fields)},
                        {"within_parent", schema.index->within_parent}});
  }
  return Value::map({{"name", trait.name},
                     {"full_name", trait.full_name},
                     {"pack", trait.pack},
                     {"help", schema.help},
                     {"open", schema.open},
                     {"requires", string_list(schema.required_traits)},
                     {"excludes", string_list(schema.excluded_traits)},
                     {"single_instance", schema.single_instance},
                     {"protocols", string_list(schema.protocols)},
                     {"index", index},
                     {"fields", describe_fields(schema.fields)}});
}

Value stated_fields(const Registry& registry, const Prototype& prototype, const TraitInfo& trait) {
  const Value* extras = trait.extras ? prototype.find(trait.extras) : nullptr;
  Value fields = extras != nullptr ? *extras : Value::map();
  for (const Field field : trait.fields) {
    const Value* stated = prototype.find(field);
    if (stated != nullptr) fields = fields.with(registry.info(field)->schema->name, *stated);
  }
  return fields;
}

Value describe_prototype(const Registry& registry, const Prototype& prototype) {
  std::vector<Member> traits;
  for (const Trait key : prototype.traits) {
    const TraitInfo& trait = *registry.info(key);
    traits.push_back({trait.name, stated_fields(registry, prototype, trait)});
  }
  const Value* name = prototype.find(intrinsic::name);
  const Value* tags = prototype.find(intrinsic::tags);
  return Value::map({{"ref", prototype.ref},
                     {"type", prototype.type},
                     {"name", name != nullptr ? *name : ""},
                     {"tags", tags != nullptr ? *tags : Value::list()},
                     {"traits", Value::map(std::move(traits))}});
}

Value describe_pack(const Pack& pack) {
  std::vector<Member> types;
  types.reserve(pack.types.size());
  for (const TypeDef& type : pack.types) types.push_back({type.name, std::string(1, type.prefix)});
  const auto name = [](const auto& def) { return std::string_view(def.name); };
  const auto ref = [](const PrototypeDef& prototype) { return std::string_view(prototype.ref); };
  return Value::map({{"name", pack.name},
                     {"version", pack.version},
                     {"dependencies", string_list(pack.dependencies)},
                     {"types", Value::map(std::move(types))},
                     {"traits", string_list(each(pack.traits, name))},
                     {"prototypes", string_list(each(pack.prototypes, ref))},
                     {"verbs", string_list(each(pack.verbs, name))},
                     {"rules", string_list(each(pack.rules, name))},
                     {"systems", string_list(each(pack.systems, name))},
                     {"handlers", string_list(each(pack.handlers, name))},
                     {"stand_in", pack.stand_in}});
}

}  // namespace

dio_status dio_all_traits(const dio_world* world, dio_trait* traits, size_t capacity,
                          size_t* total) {
  return reading(world, List{traits, capacity, total},
                 [&](const WorldModel& w) { return each(w.registry().traits(), &TraitInfo::key); });
}

const char* dio_trait_name(const dio_world* world, dio_trait trait) {
  return asking(world,
                [&](const WorldModel& w) { return std::string_view(trait_info(w, trait).name); });
}

dio_status dio_trait_fields(const dio_world* world, dio_trait trait, dio_field* fields,
                            size_t capacity, size_t* total) {
  return reading(world, List{fields, capacity, total},
                 [&](const WorldModel& w) { return std::span(trait_info(w, trait).fields); });
}

dio_status dio_trait_info(const dio_world* world, dio_trait trait, dio_value** info) {
  return reading(world, info,
                 [&](const WorldModel& w) { return describe_trait(trait_info(w, trait)); });
}

dio_status dio_trait_to_json(const dio_world* world, dio_trait trait, char** json) {
  return reading(world, json,
                 [&](const WorldModel& w) { return schema_to_json(*trait_info(w, trait).schema); });
}

dio_trait dio_field_trait(const dio_world* world, dio_field field) {
  return asking(world, [&](const WorldModel& w) { return field_info(w, field).trait; });
}

const char* dio_field_name(const dio_world* world, dio_field field) {
  return asking(world, [&](const WorldModel& w) {
    return std::string_view(field_info(w, field).schema->name);
  });
}

const char* dio_field_type(const dio_world* world, dio_field field) {
  return asking(world,
                [&](const WorldModel& w) { return to_string(field_info(w, field).schema->type); });
}

dio_status dio_field_info(const dio_world* world, dio_field field, dio_value** info) {
  return reading(world, info,
                 [&](const WorldModel& w) { return describe_field(*field_info(w, field).schema); });
}

char dio_type_prefix(const dio_world* world, const char* type) {
  return asking(world,
                [&](const WorldModel& w) { return w.registry().prefix(utf8(type, "type")); });
}

dio_status dio_prototypes(const dio_world* world, const char** protos, size_t capacity,
                          size_t* total) {
  return reading(world, List{protos, capacity, total}, [&](const WorldModel& w) {
    return each(w.registry().prototypes(), [](const auto& one) { return one->ref.c_str(); });
  });
}

dio_status dio_prototype_info(const dio_world* world, const char* proto, dio_value** info) {
  return reading(world, info, [&](const WorldModel& w) {
    return describe_prototype(w.registry(), *must(w.registry().prototype(utf8(proto, "proto"))));
  });
}

dio_status dio_packs(const dio_world* world, const char** names, size_t capacity, size_t* total) {
  return reading(world, List{names, capacity, total}, [&](const WorldModel& w) {
    return each(w.registry().packs(), [](const auto& one) { return one->name.c_str(); });
  });
}

dio_status dio_pack_info(const dio_world* world, const char* pack, dio_value** info) {
  return reading(world, info, [&](const WorldModel& w) {
    const Pack* found = w.registry().find_pack(utf8(pack, "pack"));
    if (found == nullptr) fail(ErrorCode::not_found, "the world has no pack \"{}\"", pack);
    return describe_pack(*found);
  });
}
