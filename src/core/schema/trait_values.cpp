#include "trait_values.hpp"

#include <algorithm>
#include <unordered_set>

#include "fail.hpp"

namespace diorama::core {
namespace {

bool map_or_null(const Value& value) noexcept {
  return value.is_null() || value.kind() == Value::Kind::map;
}

Value tidy_tags(const Value& value) {
  std::vector<Value> tags(value.items().begin(), value.items().end());
  std::ranges::sort(tags, {}, &Value::as_string);
  tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
  if (!tags.empty() && tags.front().as_string().empty()) {
    fail(ErrorCode::invalid_value, "a tag cannot be empty");
  }
  return Value::list(std::move(tags));
}

Value tidy_relations(const Value& value) {
  std::vector<Member> relations;
  for (const Member& relation : value.members()) {
    std::unordered_set<Entity> seen;
    std::vector<Value> targets;
    for (const Value& target : relation.value.items()) {
      if (seen.insert(target.as_entity()).second) targets.push_back(target);
    }
    if (!targets.empty()) relations.push_back({relation.key, Value::list(std::move(targets))});
  }
  return Value::map(std::move(relations));
}

}  // namespace

std::span<const Member> trait_map(const Value& traits) {
  if (!map_or_null(traits)) {
    fail(ErrorCode::invalid_value, "traits must be a map from each trait's name to its fields");
  }
  return traits.members();
}

std::vector<FieldValue> split_fields(const Registry& registry, const TraitInfo& trait,
                                     const Value& fields) {
  const ErrorPath where{nullptr, trait.name};
  if (!map_or_null(fields)) reject(ErrorCode::invalid_value, where, "expected a map of its fields");
  std::vector<FieldValue> values;
  std::vector<Member> extras;
  for (const Member& member : fields.members()) {
    if (const Field field = registry.find_field(trait.key, member.name())) {
      values.push_back({field, member.value});
    } else if (trait.extras) {
      extras.push_back(member);
    } else {
      reject_field(trait.schema->fields, member.name(), where);
    }
  }
  if (!extras.empty()) values.push_back({trait.extras, Value::map(std::move(extras))});
  return values;
}

Value stored_form(const Registry& registry, const FieldInfo& field, Value value,
                  const Validation& validation) {
  const FieldSchema& schema = *field.schema;
  const TraitInfo& trait = registry.traits()[field.trait.index];
  const ErrorPath of_trait{nullptr, trait.name};
  if (field.key == trait.extras) {
    for (const FieldSchema& listed : trait.schema->fields) {
      if (value.find(listed.name) == nullptr) continue;
      reject(ErrorCode::invalid_value, {&of_trait, listed.name}, "it is not an extra field");
    }
    return conform(schema, std::move(value), validation, of_trait);
  }
  const ErrorPath where{&of_trait, schema.name};
  if (schema.required && value.is_null() && schema.type != FieldType::json && !validation.stored) {
    reject(ErrorCode::invalid_value, where, "it is required, so cannot be null");
  }
  return tidy_intrinsic(field.key, conform(schema, std::move(value), validation, where));
}

Value tidy_intrinsic(Field field, Value value) {
  if (field == intrinsic::tags) return tidy_tags(value);
  if (field == intrinsic::relations) return tidy_relations(value);
  return value;
}

bool provides(const TraitInfo& trait, std::string_view protocol) noexcept {
  const std::vector<std::string>& protocols = trait.schema->protocols;
  return std::ranges::find(protocols, protocol) != protocols.end();
}

void refuse_intrinsic(const TraitInfo& trait) {
  if (trait.key != intrinsic::trait) return;
  fail(ErrorCode::invalid_value, "every entity has {}: it cannot be given or taken", trait.name);
}

void reject_pair(const TraitInfo& trait, const TraitInfo& excluded) {
  fail(ErrorCode::invalid_value,
       "one entity cannot have both {} and {}; give one of them to a part of it", excluded.name,
       trait.name);
}

}  // namespace diorama::core
