#include <set>

#include "fail.hpp"
#include "formats/entity_codec.hpp"
#include "formats/source_notes.hpp"

namespace diorama::formats {
namespace {

[[noreturn]] void reject_about(const WorldModel& world, Entity entity, Json place,
                               const Error& error) {
  if (error.code() == ErrorCode::out_of_memory) throw error;
  place.reject(error.code(), fmt::format("{}: {}", world.describe(entity), error.message()));
}

}  // namespace

const TraitInfo& EntityReader::trait_named(Entity entity, const JsonMember& member) const {
  const Registry& registry = world_.registry();
  const Result<Trait> trait = registry.trait(member.name);
  if (!trait) reject_about(world_, entity, member.key, trait.error());
  if (*trait == intrinsic::trait) member.key.reject("those fields stand beside \"traits\"");
  return *registry.info(*trait);
}

void EntityReader::about(Entity entity, Trait trait) const noexcept {
  if (notes_ != nullptr) notes_->about(entity, trait);
}

// `fields` is the entity's own object for the intrinsic trait, so has other members too.
bool EntityReader::decode_values(Entity entity, const TraitInfo& trait, Json fields) {
  const Registry& registry = world_.registry();
  const bool is_intrinsic = trait.key == intrinsic::trait;
  values_.clear();
  std::vector<Member> extras;
  const auto decode_member = [&](const JsonMember& member) {
    Field field = registry.find_field(trait.key, member.name);
    if (member.name.empty()) field = trait.extras;
    if (is_intrinsic && (!field || member.value.is_null())) return;
    if (field) {
      values_.push_back({field, decode(*registry.info(field)->schema, member.value, resolve_)});
    } else if (trait.extras) {
      extras.reserve(fields.size());
      extras.push_back({member.name, decode(any_value(), member.value, resolve_)});
    } else {
      reject_about(world_, entity, member.key, registry.field(trait.name, member.name).error());
    }
  };
  // GCC 12 drops a range's first value if one is assigned to it in `tolerate`, though that throws.
  if (!tolerate(notes_, [&] { (void)fields.members(); })) return false;
  bool all = true;
  for (const JsonMember member : fields.members())
    all &= tolerate(notes_, [&] { decode_member(member); });
  if (!extras.empty()) values_.push_back({trait.extras, Value::map(std::move(extras))});
  return all;
}

// Writes the value, or else those entries of a map that are sound. Says whether it wrote any.
bool EntityReader::salvage_value(Entity entity, FieldValue& given, Json json) {
  const auto write = [&](Json place, const Value& value) {
    return tolerate(notes_,
                    [&] { place.locate([&] { must(world_.set(entity, given.field, value)); }); });
  };
  const FieldSchema& schema = *world_.registry().info(given.field)->schema;
  if (schema.type == FieldType::map && schema.min.is_null() && json.is(JsonKind::object)) {
    std::set<std::string_view> refused;
    for (const JsonMember entry : json.members()) {
      const Value* value = given.value.find(entry.name);
      if (value != nullptr && !write(entry.value, Value::map().with(entry.name, *value))) {
        refused.insert(entry.name);
      }
    }
    std::vector<Member> sound(given.value.members().begin(), given.value.members().end());
    std::erase_if(sound, [&](const Member& entry) { return refused.contains(entry.name()); });
    given.value = Value::map(std::move(sound));
  }
  return write(json, given.value);
}

void EntityReader::salvage(Entity entity, const TraitInfo& trait, Json fields, bool all_decoded) {
  must(loader_.put(entity, trait.key, {}, Loader::Checking::as_stored));
  // A required field that is misspelt or wrong has been reported, and is not also missing.
  Loader::Checking checking = all_decoded ? checking_ : Loader::Checking::as_stored;
  std::vector<FieldValue> sound;
  for (FieldValue& given : values_) {
    const FieldSchema& schema = *world_.registry().info(given.field)->schema;
    if (salvage_value(entity, given, fields[schema.name] ? fields[schema.name] : fields)) {
      sound.push_back(given);
    } else if (schema.required) {
      checking = Loader::Checking::as_stored;
    }
  }
  tolerate(notes_,
           [&] { fields.locate([&] { must(loader_.put(entity, trait.key, sound, checking)); }); });
}

void EntityReader::put(Entity entity, const TraitInfo& trait, Json fields) {
  const Registry& registry = world_.registry();
  about(entity, trait.key);
  const bool all_decoded = decode_values(entity, trait, fields);
  const Result<> outcome = loader_.put(entity, trait.key, values_, checking_);
  if (outcome) return;
  if (notes_ != nullptr) return salvage(entity, trait, fields, all_decoded);
  Json place = fields;
  for (const FieldValue& given : values_) {
    if (world_.validate(given.field, given.value)) continue;
    if (const Json value = fields[registry.info(given.field)->schema->name]) place = value;
    break;
  }
  place.locate([&] { must(outcome); });
}

void EntityReader::read_name(Entity entity, Json object) {
  const Registry& registry = world_.registry();
  const TraitInfo& identity = *registry.info(registry.resolve(trait_of<Identity>));
  const Json traits = object["traits"];
  const Json fields = traits[identity.name] ? traits[identity.name] : traits[identity.full_name];
  const Prototype* prototype = world_.prototype(entity);
  const bool inherited = prototype != nullptr && !fields && prototype->has(identity.key);
  if (inherited || !fields.is_null()) put(entity, identity, fields);
  if (const Json name = object["attributes"]["name"]; name.is(JsonKind::string)) {
    tolerate(notes_, [&] {
      name.locate([&] { must(world_.set_attribute(entity, "name", name.string())); });
    });
  }
}

void EntityReader::read_trait(Entity entity, const JsonMember& member) {
  const TraitInfo& trait = trait_named(entity, member);
  if (!stated_.insert(trait.key)) {
    member.key.reject(fmt::format("the trait {} is given twice", trait.name));
  }
  if (member.value.is_null()) return;
  put(entity, trait, member.value);
  given_.insert(trait.key);
}

void EntityReader::read(Entity entity, Json object) {
  const auto step = [&](const auto& body) {
    about(entity);
    tolerate(notes_, [&] { object.locate(body); });
  };
  put(entity, world_.registry().traits().front(), object);
  must(world_.traits(entity, held_));
  stated_.clear();
  given_.clear();
  const Json traits = object["traits"];
  step([&] { (void)traits.members(); });
  if (traits.is(JsonKind::object)) {
    for (const JsonMember member : traits.members()) step([&] { read_trait(entity, member); });
  }
  const Prototype* prototype = world_.prototype(entity);
  for (std::size_t i = 0; prototype != nullptr && i < prototype->traits.size(); ++i) {
    const Trait key = prototype->traits[i];
    if (stated_.contains(key)) continue;
    step([&] { must(loader_.put(entity, key, {}, checking_)); });
    given_.insert(key);
  }
  for (const Trait key : held_) {
    if (!given_.contains(key)) must(loader_.drop(entity, key));
  }
  if (checking_ == Loader::Checking::as_written &&
      (notes_ == nullptr || !notes_->in_doubt(entity))) {
    step([&] { must(loader_.check_traits(entity)); });
  }
}

}  // namespace diorama::formats
