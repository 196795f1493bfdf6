#include "diorama/json.hpp"
#include "formats/definition_codec.hpp"
#include "formats/entity_codec.hpp"

namespace diorama {
namespace {

template <class Read>
auto from_text(std::string_view text, const Limits& limits, Read&& read) {
  return guarded([&] {
    const JsonDocument document(text, {"", limits, ErrorCode::invalid_value});
    return read(document.root());
  });
}

template <class Write>
Result<std::string> as_text(Write&& write) {
  return guarded([&] {
    JsonWriter out;
    write(out);
    return std::move(out).take();
  });
}

const TraitInfo& info_of(const WorldModel& world, TraitRef trait) {
  const Registry& registry = world.registry();
  const TraitInfo* info = registry.info(trait.find(registry));
  return info != nullptr ? *info : *registry.info(must(registry.trait(trait.name())));
}

void read_whole_entity(WorldModel& world, Entity entity, Json object) {
  object.allow_only({"id", "type", "proto", "name", "key", "uuid", "tags", "attributes",
                     "relations", "traits", "location", "contents"});
  const formats::Resolver resolve = formats::finding_in(world);
  // The move comes first, or it would reset fields that the object states.
  if (const Json location = object["location"]) {
    location.locate([&] {
      const Entity parent = location.is_null() ? Entity{} : resolve(location.string());
      if (parent != world.location(entity)) must(world.move(entity, parent));
    });
  }
  formats::EntityReader(world, resolve, Loader::Checking::as_written).read(entity, object);
}

}  // namespace

Result<Value> parse_json(std::string_view text) {
  return from_text(text, {}, [](Json json) { return json.value(); });
}

Result<Value> parse_json(const WorldModel& world, std::string_view text) {
  return from_text(text, world.limits(), [&](Json json) {
    return formats::decode(formats::any_value(), json, formats::finding_in(world));
  });
}

Result<std::string> to_json(const WorldModel& world, const Value& value) {
  return as_text([&](JsonWriter& out) {
    formats::encode(out, formats::any_value(), value, {formats::ids_of(world)});
  });
}

Result<std::string> get_json(const WorldModel& world, Entity entity, TraitRef trait,
                             std::string_view path) {
  return as_text([&](JsonWriter& out) {
    const Value value = must(world.get(entity, trait, path));
    const formats::Encoding how{.name = formats::ids_of(world), .defaults = true};
    if (path.empty()) {
      formats::encode_fields(out, *info_of(world, trait).schema, value, how);
    } else {
      formats::encode(out, *must(world.schema_at(trait, path)), value, how);
    }
  });
}

Result<> set_json(WorldModel& world, Entity entity, TraitRef trait, std::string_view path,
                  std::string_view json) {
  return from_text(json, world.limits(), [&](Json value) {
    const FieldSchema& schema = *must(world.schema_at(trait, path));
    must(
        world.set(entity, trait, path, formats::decode(schema, value, formats::finding_in(world))));
  });
}

Result<> attach_json(WorldModel& world, Entity entity, TraitRef trait, std::string_view json) {
  return from_text(json, world.limits(), [&](Json fields) {
    const TraitSchema& schema = *info_of(world, trait).schema;
    must(world.attach(entity, trait,
                      formats::decode_fields(schema, fields, formats::finding_in(world))));
  });
}

Result<Value> parse_traits(const WorldModel& world, std::string_view json) {
  return from_text(json, world.limits(), [&](Json object) {
    std::vector<Member> traits;
    for (const JsonMember trait : object.members()) {
      const TraitSchema& schema = *info_of(world, trait.name).schema;
      traits.push_back(
          {trait.name, formats::decode_fields(schema, trait.value, formats::finding_in(world))});
    }
    return Value::map(std::move(traits));
  });
}

Result<std::string> entity_to_json(const WorldModel& world, Entity entity) {
  return as_text([&](JsonWriter& out) {
    const formats::Encoding how{.name = formats::ids_of(world), .defaults = true};
    formats::EntityWriter writer(world, how);
    out.begin_object();
    out.key("id").string(how.name(entity));
    if (const Prototype* prototype = world.prototype(entity))
      out.key("proto").string(prototype->ref);
    writer.write_type(out, entity);
    writer.write(out, entity);
    const Entity parent = world.location(entity);
    out.key("location").value(parent ? Value(world.id(parent)) : Value());
    writer.write_contents(out, entity);
    out.end_object();
  });
}

Result<Entity> entity_from_json(WorldModel& world, std::string_view json) {
  return from_text(json, world.limits(), [&](Json object) {
    return must(world.transact([&] {
      const Entity entity = must(
          Loader(world).create({.type = object["type"].text(), .proto = object["proto"].text()}));
      read_whole_entity(world, entity, object);
      return entity;
    }));
  });
}

Result<> update_from_json(WorldModel& world, Entity entity, std::string_view json) {
  return from_text(json, world.limits(), [&](Json object) {
    must(world.check(entity));
    must(world.transact([&] { read_whole_entity(world, entity, object); }));
  });
}

Result<TraitSchema> parse_schema(std::string_view name, std::string_view json) {
  return from_text(json, {}, [&](Json object) { return formats::read_schema(name, object); });
}

Result<std::string> schema_to_json(const TraitSchema& schema) {
  return as_text([&](JsonWriter& out) { formats::write_schema(out, schema, true); });
}

Result<Pack> parse_rules(std::string_view json) {
  return from_text(json, {}, [&](Json object) {
    object.allow_only({"verbs", "rules"});
    return formats::read_definitions(object);
  });
}

Result<PrototypeDef> parse_prototype(std::string_view ref, std::string_view json) {
  return from_text(json, {}, [&](Json object) { return formats::read_prototype(ref, object); });
}

}  // namespace diorama
