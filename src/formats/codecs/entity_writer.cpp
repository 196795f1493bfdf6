#include <algorithm>
#include <numeric>

#include "formats/entity_codec.hpp"

namespace diorama::formats {

EntityWriter::EntityWriter(const WorldModel& world, Encoding how)
    : world_(world), how_(std::move(how)), rank_(world.registry().traits().size()) {
  const auto traits = world.registry().traits();
  std::vector<std::uint32_t> sorted(traits.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::sort(sorted, {},
                    [&](std::uint32_t index) -> const std::string& { return traits[index].name; });
  for (std::uint32_t rank = 0; rank < sorted.size(); ++rank) rank_[sorted[rank]] = rank;
}

void EntityWriter::write_type(JsonWriter& out, Entity entity) const {
  const Prototype* prototype = world_.prototype(entity);
  const bool inherited = prototype != nullptr && !prototype->type.empty();
  const std::string_view type = world_.type(entity);
  if (how_.defaults || type != (inherited ? prototype->type : types::object.name)) {
    out.key("type").string(type);
  }
}

const Value* EntityWriter::stated(Entity entity, const FieldInfo& field, bool instance) const {
  if (how_.defaults) return world_.peek(entity, field.key);
  const Value* own = world_.peek_own(entity, field.key);
  if (instance) return own;
  if (field.schema->required) return world_.peek(entity, field.key);
  return own != nullptr && *own != field.schema->default_value ? own : nullptr;
}

void EntityWriter::write_fields(JsonWriter& out, Entity entity, const TraitInfo& trait,
                                bool instance) const {
  const auto fields = world_.registry().fields();
  for (const Field key : trait.fields) {
    const FieldSchema& schema = *fields[key.index].schema;
    const Value* value = stated(entity, fields[key.index], instance);
    if (value != nullptr) encode(out.key(schema.name), schema, *value, how_);
  }
  if (!trait.extras) return;
  const Value* extras = stated(entity, fields[trait.extras.index], instance);
  if (extras == nullptr) return;
  // Where inline members could not say it, the extra fields stand together under no name.
  if (extras->find("") != nullptr || (extras->members().empty() && !how_.defaults)) {
    encode(out.key(""), *fields[trait.extras.index].schema, *extras, how_);
  } else {
    encode_members(out, any_value(), *extras, how_);
  }
}

bool EntityWriter::only_inherits(Entity entity, const TraitInfo& trait) const {
  const auto overridden = [&](Field field) { return world_.peek_own(entity, field) != nullptr; };
  return !how_.defaults && std::ranges::none_of(trait.fields, overridden) &&
         !overridden(trait.extras);
}

void EntityWriter::write(JsonWriter& out, Entity entity) {
  const Registry& registry = world_.registry();
  const Prototype* prototype = world_.prototype(entity);
  write_fields(out, entity, registry.traits().front(), prototype != nullptr);
  must(world_.traits(entity, traits_));
  // What is left is what differs from the prototype: a trait added, overridden or lost.
  if (prototype != nullptr) {
    std::erase_if(traits_, [&](Trait key) {
      return prototype->has(key) && only_inherits(entity, *registry.info(key));
    });
    for (const Trait key : prototype->traits) {
      if (!world_.has(entity, key)) traits_.push_back(key);
    }
  }
  if (traits_.empty() && !how_.defaults) return;
  std::ranges::sort(traits_, {}, [&](Trait key) { return rank_[key.index]; });
  out.key("traits").begin_object();
  for (const Trait key : traits_) {
    const TraitInfo& trait = registry.traits()[key.index];
    out.key(trait.name);
    if (prototype != nullptr && !world_.has(entity, key)) {
      out.null();
      continue;
    }
    out.begin_object();
    write_fields(out, entity, trait, prototype != nullptr);
    out.end_object();
  }
  out.end_object();
}

void EntityWriter::write_contents(JsonWriter& out, Entity entity) const {
  const Contents contents = world_.contents(entity);
  if (contents.empty() && !how_.defaults) return;
  out.key("contents").begin_array();
  for (const Entity thing : contents) out.string(how_.name(thing));
  out.end_array();
}

}  // namespace diorama::formats
