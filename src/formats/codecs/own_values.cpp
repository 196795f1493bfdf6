#include "formats/own_values.hpp"

#include <algorithm>

#include "diorama/loader.hpp"

namespace diorama::formats {

std::vector<Field> fields_of(const TraitInfo& trait) {
  std::vector<Field> fields = trait.fields;
  if (trait.extras) fields.push_back(trait.extras);
  return fields;
}

Field field_named(const Registry& registry, const TraitInfo& trait,
                  std::string_view name) noexcept {
  return name.empty() ? trait.extras : registry.find_field(trait.key, name);
}

std::vector<FieldValue> own_values(const WorldModel& world, Entity entity, const TraitInfo& trait) {
  std::vector<FieldValue> values;
  for (const Field field : fields_of(trait)) {
    if (const Value* own = world.peek_own(entity, field)) values.push_back({field, *own});
  }
  return values;
}

Result<> put_field(WorldModel& world, Entity entity, const FieldInfo& field,
                   const std::optional<Value>& value) {
  std::vector<FieldValue> values = own_values(world, entity, *world.registry().info(field.trait));
  std::erase_if(values, [&](const FieldValue& held) { return held.field == field.key; });
  if (value) values.push_back({field.key, *value});
  return Loader(world).put(entity, field.trait, values, Loader::Checking::as_stored);
}

bool inherits(const WorldModel& world, Entity entity, Field field) noexcept {
  const Prototype* prototype = world.prototype(entity);
  return prototype != nullptr && prototype->find(field) != nullptr;
}

bool same_version(const Prototype* a, const Prototype* b) noexcept {
  return a == b ||
         (a != nullptr && b != nullptr && a->ref == b->ref && a->type == b->type &&
          std::ranges::is_permutation(a->traits, b->traits) && a->settings == b->settings);
}

}  // namespace diorama::formats
