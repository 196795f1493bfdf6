#include "fingerprints.hpp"

#include <algorithm>
#include <bit>

#include "digest.hpp"
#include "diorama/text.hpp"
#include "formats/name_keys.hpp"
#include "spelling.hpp"

namespace diorama::editions {
namespace {

std::uint64_t digest_name(const WorldModel& world, Entity entity) {
  return digest_text(fold(given_name(world, entity)));
}

// A key that only spells the name counts as the name, so giving such keys changes no fingerprint.
std::uint64_t digest_reference(const WorldModel& world, Entity entity) {
  const std::string_view key = world.key(entity);
  if (key.empty() || formats::is_key_from_name(key, given_name(world, entity)))
    return digest_name(world, entity);
  return digest_text(key);
}

std::uint64_t digest_value(const WorldModel& world, const Value& value,
                           const FormerName& former = {}) {
  if (const Entity entity = value.as_entity()) {
    return entity == former.entity ? digest_text(fold(former.name))
                                   : digest_reference(world, entity);
  }
  if (value.kind() == Value::Kind::string) return digest_text(value.as_string());
  std::uint64_t sum = value.as_bool() ? 1 : std::bit_cast<std::uint64_t>(value.as_float());
  for (const Value& item : value.items()) sum = chain(sum + 1, digest_value(world, item, former));
  for (const Member& member : value.members()) {
    // So that a field which a later edition adds to a record makes no difference while it is unset.
    const std::uint64_t part = digest_value(world, member.value, former);
    if (part != 0) sum += chain(digest_text(member.name()), part);
  }
  return sum;
}

// Zero if it has none.
std::uint64_t digest_references(const WorldModel& world, const Value& value) {
  if (value.as_entity()) return digest_value(world, value);
  std::uint64_t sum = 0;
  for (const Value& item : value.items()) sum += digest_references(world, item);
  for (const Member& member : value.members()) {
    const std::uint64_t part = digest_references(world, member.value);
    if (part != 0) sum += chain(digest_text(member.name()), part);
  }
  return sum;
}

bool is_feature(const WorldModel& world, Field field, const Value& value) {
  return field != intrinsic::name && field != intrinsic::key &&
         value != world.registry().info(field)->schema->default_value;
}

Fingerprint shortened(std::uint64_t sum) noexcept {
  return static_cast<Fingerprint>(mix(sum) % ((Fingerprint{1} << kFingerprintBits) - 1)) + 1;
}

SimilarityHash bit_for(std::uint64_t fact) noexcept {
  return SimilarityHash{1} << mix(fact) % kSimilarityBits;
}

SimilarityHash sketch_value(const WorldModel& world, std::uint64_t path, const Value& value) {
  if (value.kind() != Value::Kind::map) {
    const std::uint64_t digest = digest_value(world, value);
    return digest != 0 ? bit_for(chain(path, digest)) : 0;
  }
  SimilarityHash similarity = 0;
  for (const Member& member : value.members()) {
    similarity ^= sketch_value(world, digest_text(member.name(), path), member.value);
  }
  return similarity;
}

std::uint64_t digest_trait(const WorldModel& world, Entity entity, const TraitInfo& trait,
                           const FormerName& former) {
  std::uint64_t sum = digest_text(trait.full_name);
  for (const auto& [field, value] : own_values(world, entity, trait)) {
    if (!is_feature(world, field, value)) continue;
    const FieldSchema& schema = *world.registry().info(field)->schema;
    sum += chain(digest_text(schema.name), digest_value(world, value, former));
  }
  return mix(sum);
}

}  // namespace

std::vector<FieldValue> stated_values(const WorldModel& world, Entity entity) {
  std::vector<Trait> traits = must(world.traits(entity));
  traits.push_back(intrinsic::trait);
  std::vector<FieldValue> values;
  for (const Trait trait : traits) {
    for (FieldValue& own : own_values(world, entity, *world.registry().info(trait))) {
      if (is_feature(world, own.field, own.value)) values.push_back(std::move(own));
    }
  }
  return values;
}

std::uint64_t digest_of(const WorldModel& world, const Value& value) {
  return digest_value(world, value);
}

std::string_view given_name(const WorldModel& world, Entity entity) noexcept {
  const std::string_view name = world.name(entity);
  return name != world.id(entity) ? name : "";
}

std::string_view sole_proto(const WorldModel& world, Entity entity) noexcept {
  const Prototype* prototype = world.prototype(entity);
  return prototype != nullptr && prototype->single_instance ? prototype->ref : std::string_view();
}

bool is_keyed(const WorldModel& world, Entity entity) noexcept {
  return !world.key(entity).empty() || !sole_proto(world, entity).empty();
}

FingerprintSum::FingerprintSum(const WorldModel& world, Entity entity, const FormerName& former)
    : sum_(digest_trait(world, entity, world.registry().traits().front(), former)) {
  for (const Trait trait : must(world.traits(entity))) {
    sum_ += digest_trait(world, entity, *world.registry().info(trait), former);
  }
  if (const Prototype* prototype = world.prototype(entity)) sum_ += digest_text(prototype->ref);
  for (const Entity thing : world.contents(entity)) sum_ += digest_name(world, thing);
}

FingerprintSum FingerprintSum::with(std::string_view name, std::size_t count) const {
  FingerprintSum other = *this;
  other.sum_ += count * digest_text(fold(name));
  return other;
}

FingerprintSum FingerprintSum::without(std::string_view name, std::size_t count) const {
  FingerprintSum other = *this;
  other.sum_ -= count * digest_text(fold(name));
  return other;
}

Fingerprint FingerprintSum::fingerprint() const noexcept { return shortened(sum_); }

Fingerprint fingerprint_of(const WorldModel& world, Entity entity) {
  return FingerprintSum(world, entity).fingerprint();
}

Fingerprint outline_of(const WorldModel& world, Entity entity) {
  std::uint64_t sum = 0;
  for (const auto& [field, value] : stated_values(world, entity)) {
    sum += digest_references(world, value);
  }
  for (const Entity thing : world.contents(entity)) sum += digest_name(world, thing);
  return sum != 0 ? shortened(sum) : kNoFingerprint;
}

SimilarityHash similarity_hash_of(const WorldModel& world, Entity entity) {
  SimilarityHash similarity = 0;
  for (const auto& [field, value] : stated_values(world, entity)) {
    similarity ^=
        sketch_value(world, digest_text(world.registry().info(field)->schema->name), value);
  }
  for (const Entity thing : world.contents(entity))
    similarity ^= bit_for(digest_name(world, thing));
  return similarity;
}

Fingerprint holder_fingerprint(const WorldModel& world, Entity entity) {
  const Entity place = world.location(entity);
  return shortened(place ? digest_name(world, place) : 0);
}

bool is_featureless(const WorldModel& world, Entity entity) {
  return world.prototype(entity) == nullptr && !world.first_content(entity) &&
         stated_values(world, entity).empty();
}

bool one_typo_apart(std::string_view a, std::string_view b) {
  constexpr std::size_t kShortestWord = 3;
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  if (count_characters(a) > count_characters(b)) std::swap(a, b);
  const std::size_t length = count_characters(b);
  if (length - count_characters(a) > 1 || length > kLongestMistyped) return false;
  const std::size_t space = b.substr(0, at).rfind(' ');
  const std::size_t start = space != std::string_view::npos ? space + 1 : 0;
  const std::string_view word = b.substr(start, b.find(' ', at + 1) - start);
  return count_characters(word) >= kShortestWord &&
         word.find_first_of("0123456789") == std::string_view::npos &&
         edit_distance(characters_of(a.substr(start)), characters_of(b.substr(start))) == 1;
}

std::span<const Entity> Namesakes::anywhere(std::string_view type, std::string_view name) {
  const auto [found, fresh] = anywhere_.try_emplace(Naming(type, fold(name)));
  if (fresh) {
    found->second = must(name.empty() ? world_.query({.type = type}) : world_.named(name));
    std::erase_if(found->second, [&](Entity entity) {
      return world_.type(entity) != type || given_name(world_, entity).empty() != name.empty();
    });
  }
  return found->second;
}

std::span<const Entity> Namesakes::in(Entity place, std::string_view type, std::string_view name) {
  const Naming kind(type, fold(name));
  if (!place) {
    const auto [found, fresh] = nowhere_.try_emplace(kind);
    for (const Entity entity : fresh ? anywhere(type, name) : std::span<const Entity>()) {
      if (!world_.location(entity)) found->second.push_back(entity);
    }
    return found->second;
  }
  const auto [found, fresh] = inside_.try_emplace(place);
  for (const Entity thing : fresh ? world_.contents(place) : Contents()) {
    found->second[Naming(world_.type(thing), fold(given_name(world_, thing)))].push_back(thing);
  }
  return found->second[kind];
}

}  // namespace diorama::editions
