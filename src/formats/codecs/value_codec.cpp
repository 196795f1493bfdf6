#include "formats/value_codec.hpp"

#include "diorama/text.hpp"

namespace diorama::formats {
namespace {

constexpr std::string_view kEntityKey = "$entity";

// `$entity`, `$$entity` and so on.
bool like_entity_key(std::string_view key) noexcept {
  return key.ends_with(kEntityKey) &&
         key.find_first_not_of('$') == key.size() - kEntityKey.size() + 1;
}

const FieldSchema& or_any(const FieldSchema* field) noexcept {
  return field != nullptr ? *field : any_value();
}

Value decode_reference(Json json, const Resolver& resolve) {
  return json.locate([&] { return resolve(json.string()); });
}

Value decode_at(const FieldSchema& schema, Json json, const Resolver& resolve, std::size_t depth) {
  if (json.is(JsonKind::string)) {
    return schema.type == FieldType::entity ? decode_reference(json, resolve) : json.string();
  }
  if (json.kind() < JsonKind::array) return json.value();
  json.check_depth(depth);
  if (json.is(JsonKind::array)) {
    std::vector<Value> items;
    items.reserve(json.size());
    for (const Json item : json.items()) {
      items.push_back(decode_at(part_schema(schema), item, resolve, depth + 1));
    }
    return Value::list(std::move(items));
  }
  const bool free_form = schema.type == FieldType::json;
  const bool may_be_entity = free_form || schema.type == FieldType::entity;
  if (may_be_entity && json.size() == 1 && json[kEntityKey].is(JsonKind::string)) {
    return decode_reference(json[kEntityKey], resolve);
  }
  std::vector<Member> members;
  members.reserve(json.size());
  for (const JsonMember member : json.members()) {
    const FieldSchema& part = part_schema(schema, member.name);
    const bool escaped = free_form && like_entity_key(member.name) && member.name != kEntityKey;
    members.push_back(
        {member.name.substr(escaped ? 1 : 0), decode_at(part, member.value, resolve, depth + 1)});
  }
  return Value::map(std::move(members));
}

void encode_record(JsonWriter& out, const FieldSchema& schema, const Value& record,
                   const Encoding& how) {
  out.begin_object();
  for (const FieldSchema& field : schema.fields) {
    const Value& value = record[field.name];
    const bool needed = field.required && record[field.unless].is_null();
    if (how.defaults || needed || value != field.default_value) {
      encode(out.key(field.name), field, value, how);
    }
  }
  out.end_object();
}

void encode_free_map(JsonWriter& out, const Value& map, const Encoding& how) {
  out.begin_object();
  for (const Member& member : map.members()) {
    if (like_entity_key(member.name()) && !how.bare_references) {
      out.key('$' + std::string(member.name()));
    } else {
      out.key(member.name());
    }
    encode(out, any_value(), member.value, how);
  }
  out.end_object();
}

}  // namespace

Resolver finding_in(const WorldModel& world) {
  return [&world](std::string_view reference) {
    const std::string_view bare = trim(reference);
    const bool padded =
        bare != reference && !world.by_key(reference) && must(world.named(reference)).empty();
    return must(world.find(padded ? bare : reference));
  };
}

Namer ids_of(const WorldModel& world) {
  return [&world](Entity entity) {
    const std::string_view id = world.id(entity);
    if (id.empty()) must(world.check(entity));
    return id;
  };
}

const FieldSchema& any_value() noexcept {
  static const FieldSchema any;
  return any;
}

const FieldSchema& part_schema(const FieldSchema& whole, std::string_view key) noexcept {
  if (whole.type == FieldType::list || whole.type == FieldType::map) return whole.of();
  return whole.type == FieldType::record ? or_any(whole.field(key)) : any_value();
}

Value decode(const FieldSchema& schema, Json json, const Resolver& resolve) {
  return decode_at(schema, json, resolve, 0);
}

Value decode_fields(const TraitSchema& schema, Json json, const Resolver& resolve) {
  if (!json.is(JsonKind::object)) return json.value();
  std::vector<Member> fields;
  for (const JsonMember member : json.members()) {
    fields.push_back(
        {member.name, decode(or_any(schema.field(member.name)), member.value, resolve)});
  }
  return Value::map(std::move(fields));
}

void encode(JsonWriter& out, const FieldSchema& schema, const Value& value, const Encoding& how) {
  switch (value.kind()) {
    case Value::Kind::entity:
      if (schema.type == FieldType::entity || how.bare_references) {
        return out.string(how.name(value.as_entity()));
      }
      out.begin_object();
      out.key(kEntityKey).string(how.name(value.as_entity()));
      return out.end_object();
    case Value::Kind::list:
      out.begin_array();
      for (const Value& item : value.items()) encode(out, part_schema(schema), item, how);
      return out.end_array();
    case Value::Kind::map:
      if (schema.type == FieldType::record) return encode_record(out, schema, value, how);
      if (schema.type != FieldType::map) return encode_free_map(out, value, how);
      out.begin_object();
      encode_members(out, schema.of(), value, how);
      return out.end_object();
    default:
      return out.value(value);
  }
}

void encode_members(JsonWriter& out, const FieldSchema& item, const Value& map,
                    const Encoding& how) {
  for (const Member& member : map.members())
    encode(out.key(member.name()), item, member.value, how);
}

void encode_fields(JsonWriter& out, const TraitSchema& schema, const Value& fields,
                   const Encoding& how) {
  out.begin_object();
  for (const FieldSchema& field : schema.fields) {
    if (const Value* value = fields.find(field.name))
      encode(out.key(field.name), field, *value, how);
  }
  for (const Member& member : fields.members()) {
    if (schema.field(member.name()) != nullptr) continue;
    encode(out.key(member.name()), any_value(), member.value, how);
  }
  out.end_object();
}

}  // namespace diorama::formats
