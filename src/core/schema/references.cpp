#include "diorama/references.hpp"

#include "conform.hpp"

namespace diorama {
namespace {

using Replace = std::function<Entity(Entity)>;

struct Replaced {
  Value value;
  /// It should leave the list or the map that it is in.
  bool gone = false;
};

Replaced replaced(const FieldSchema& schema, const Value& value, const Replace& replace);

Replaced replaced_record(const FieldSchema& schema, const Value& value, const Replace& replace) {
  bool gone = false;
  std::vector<Member> members;
  for (const FieldSchema& field : schema.fields) {
    Replaced part = replaced(field, value[field.name], replace);
    const bool needed = field.required && value[field.unless].is_null();
    gone = gone || (part.gone && (needed || field.type == FieldType::record));
    if (part.value == value[field.name]) continue;
    if (members.empty()) members.assign(value.members().begin(), value.members().end());
    // Of two members with one key, a map keeps the later.
    members.push_back({field.name, std::move(part.value)});
  }
  return {members.empty() ? value : Value::map(std::move(members)), gone};
}

Replaced replaced(const FieldSchema& schema, const Value& value, const Replace& replace) {
  if (const Entity entity = value.as_entity()) {
    const Entity other = replace(entity);
    return {other, !other};
  }
  if (schema.type == FieldType::record) return replaced_record(schema, value, replace);
  const FieldSchema& item_schema = schema.fields.empty() ? core::any_schema() : schema.of();
  if (value.kind() == Value::Kind::list) {
    std::vector<Value> items;
    for (const Value& item : value.items()) {
      Replaced part = replaced(item_schema, item, replace);
      if (!part.gone) items.push_back(std::move(part.value));
    }
    return {Value::list(std::move(items))};
  }
  if (value.kind() != Value::Kind::map) return {value};
  std::vector<Member> members;
  for (const Member& member : value.members()) {
    Replaced part = replaced(item_schema, member.value, replace);
    if (!part.gone) members.push_back({member.key, std::move(part.value)});
  }
  return {Value::map(std::move(members))};
}

}  // namespace

Value replace_entities(const FieldSchema& schema, const Value& value, const Replace& replace) {
  return replaced(schema, value, replace).value;
}

}  // namespace diorama
