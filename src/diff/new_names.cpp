#include "new_names.hpp"

#include <fmt/format.h>

#include "core/trait_union.hpp"
#include "formats/value_codec.hpp"

namespace diorama::diffing {

NewNames::NewNames(const WorldModel& before, const WorldModel& after, bool follow)
    : renames_(after, before.story()),
      follows_(follow &&
               before.story().declarations["renamed"] != after.story().declarations["renamed"]),
      later_(before.registry().traits().size()),
      earlier_(after.registry().traits().size()) {
  const Registry& registry = after.registry();
  for (const TraitInfo& old : before.registry().traits()) {
    const TraitInfo* now = &old;
    if (&registry != &before.registry()) {
      const std::string name = follows_ ? renames_.trait(old.full_name) : old.full_name;
      now = name != old.full_name ? registry.info(registry.find_trait(name))
                                  : trait_in_full(registry, name);
    }
    if (now == nullptr || earlier_[now->key.index] != nullptr) continue;
    later_[old.key.index] = now;
    earlier_[now->key.index] = &old;
  }
}

std::string NewNames::field(const TraitInfo& trait, std::string_view old) const {
  return follows_ ? renames_.field(trait, "", trait.schema->fields, old) : std::string(old);
}

std::string NewNames::prototype(std::string_view old) const {
  return follows_ ? renames_.prototype(old) : std::string(old);
}

std::string NewNames::variable(std::string_view old) const {
  return follows_ ? renames_.variable(old) : std::string(old);
}

// `path` is the names of the fields that lead here, without keys or positions.
Value NewNames::respelt(const TraitInfo& trait, const FieldSchema& schema, const Value& old,
                        const std::string& path) const {
  if (old.kind() == Value::Kind::string) {
    if (schema.type == FieldType::proto) return renames_.prototype(old.as_string());
    if (schema.type == FieldType::enumeration)
      return renames_.value(trait, path, schema, old.as_string());
  }
  if (old.kind() == Value::Kind::list) {
    std::vector<Value> items;
    for (const Value& item : old.items())
      items.push_back(respelt(trait, formats::part_schema(schema), item, path));
    return Value::list(std::move(items));
  }
  if (old.kind() != Value::Kind::map) return old;
  const bool record = schema.type == FieldType::record;
  std::vector<Member> members;
  for (const Member& member : old.members()) {
    std::string name(member.name());
    if (record) name = renames_.field(trait, path, schema.fields, name);
    const std::string inner = record ? fmt::format("{}/{}", path, name) : path;
    members.push_back(
        {name, respelt(trait, formats::part_schema(schema, name), member.value, inner)});
  }
  return Value::map(std::move(members));
}

}  // namespace diorama::diffing
