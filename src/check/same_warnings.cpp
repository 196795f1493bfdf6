// Most of what an author types is prose, or data for the story's own code, which no warning reads.
// A new warning that reads any of that must be allowed for here.

#include "same_warnings.hpp"

#include <algorithm>

#include "diorama/fiction/survey.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"
#include "fiction/keys.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::checking {
namespace {

// All the fields of the core and of the fiction pack, but for prose; and those that name keys.
std::vector<Field> fields_warned_of(const WorldModel& world) {
  const Registry& registry = world.registry();
  std::vector<Field> fields = fiction::key_prototype_fields(world);
  std::erase(fields, Field{});
  const std::array unread{registry.resolve(field_of(&Identity::description)),
                          registry.resolve(field_of(&Readable::text)), intrinsic::attributes};
  for (const FieldInfo& field : registry.fields()) {
    const std::string_view pack = registry.info(field.trait)->pack;
    const bool built_in = field.trait == intrinsic::trait || pack == "core" || pack == "fiction";
    if (built_in && std::ranges::count(unread, field.key) == 0) fields.push_back(field.key);
  }
  return fields;
}

const Value& value_or_default(const WorldModel& world, Entity entity, Field field) {
  const Value* value = world.peek(entity, field);
  return value != nullptr ? *value : world.registry().info(field)->schema->default_value;
}

bool looks_the_same(const WorldModel& before, const WorldModel& after, Entity entity) {
  const auto same_trait = [&](const TraitInfo& trait) {
    return trait.pack != "fiction" || before.has(entity, trait.key) == after.has(entity, trait.key);
  };
  const auto same_value = [&](Field field) {
    return value_or_default(before, entity, field) == value_or_default(after, entity, field);
  };
  // Any field at all can tell a thing from its namesake.
  const auto same_likeness = [&](Entity other) {
    return are_identical(before, entity, other) == are_identical(after, entity, other);
  };
  return before.exists(entity) && after.exists(entity) &&
         before.name(entity) == after.name(entity) &&
         before.prototype(entity) == after.prototype(entity) &&
         std::ranges::equal(before.contents(entity), after.contents(entity)) &&
         std::ranges::all_of(after.registry().traits(), same_trait) &&
         std::ranges::all_of(fields_warned_of(after), same_value) &&
         std::ranges::all_of(must(after.named(after.name(entity))), same_likeness);
}

}  // namespace

bool has_same_warnings(const CheckedFile& after, const CheckedFile& before) {
  if (!before.world || !after.world) return false;
  if (!before.notes.problems.empty() || !after.notes.problems.empty()) return false;
  const WorldModel& old = *before.world;
  const WorldModel& world = *after.world;
  // A rule may read anything.
  if (!fiction::stated_rules(world.registry()).empty() || fiction::has_key_rules(world))
    return false;
  // So may a pack that finishes the source, and it may change more than the edit did.
  if (&old.registry() != &world.registry() || old.player() != world.player()) return false;
  const std::vector<Entity> touched = must(Loader::touched(old, world));
  return touched.empty() || (touched.size() == 1 && looks_the_same(old, world, touched.front()));
}

}  // namespace diorama::checking
