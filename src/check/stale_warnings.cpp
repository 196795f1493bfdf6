// Most of what an author types is prose, or data for the story's own code, which no warning reads.
// A warning that comes to read more than is listed here must be allowed for.

#include "stale_warnings.hpp"

#include <algorithm>

#include "diorama/fiction/survey.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"
#include "fiction/keys.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::checking {
namespace {

// They may read anything.
bool has_rules(const WorldModel& world) {
  return !fiction::stated_rules(world.registry()).empty() || fiction::has_key_rules(world);
}

// One entity, before and after an edit.
class EditedEntity {
 public:
  EditedEntity(const WorldModel& before, const WorldModel& after, Entity entity) noexcept
      : before_(before), after_(after), registry_(after.registry()), entity_(entity) {}

  /// In what any warning may read.
  [[nodiscard]] bool is_basically_same() const {
    const auto same_trait = [&](const TraitInfo& trait) {
      return trait.pack != "fiction" ||
             before_.has(entity_, trait.key) == after_.has(entity_, trait.key);
    };
    return before_.exists(entity_) && after_.exists(entity_) &&
           before_.name(entity_) == after_.name(entity_) &&
           before_.prototype(entity_) == after_.prototype(entity_) && same(intrinsic::key) &&
           same(intrinsic::tags) &&
           std::ranges::equal(before_.contents(entity_), after_.contents(entity_)) &&
           std::ranges::all_of(registry_.traits(), same_trait);
  }

  [[nodiscard]] bool plays_the_same() const {
    if (has_rules(after_)) return false;
    std::vector<Field> read = fiction::key_prototype_fields(after_);
    for (const TraitInfo& trait : registry_.traits()) {
      if (trait.pack == "fiction" && trait.key != registry_.resolve(trait_of<Readable>))
        read.insert(read.end(), trait.fields.begin(), trait.fields.end());
    }
    return std::ranges::all_of(read, [&](Field field) { return same(field); });
  }

  [[nodiscard]] bool has_same_namesakes() const {
    // Any field at all can tell a thing from another of its name.
    const auto same_likeness = [&](Entity other) {
      return are_identical(before_, entity_, other) == are_identical(after_, entity_, other);
    };
    return same(&Identity::aliases) && same(&Identity::adjectives) && same(&Room::exits) &&
           same(&Backdrop::rooms) &&
           std::ranges::all_of(must(after_.named(after_.name(entity_))), same_likeness);
  }

 private:
  template <class View, class Type>
  [[nodiscard]] bool same(Type View::*member) const {
    return same(registry_.resolve(field_of(member)));
  }

  // To gain a trait is not to change its fields, if they have their defaults.
  [[nodiscard]] bool same(Field field) const {
    const FieldInfo* info = registry_.info(field);
    const auto value_in = [&](const WorldModel& world) -> const Value& {
      const Value* value = world.peek(entity_, field);
      return value != nullptr ? *value : info->schema->default_value;
    };
    return info == nullptr || value_in(before_) == value_in(after_);
  }

  const WorldModel& before_;
  const WorldModel& after_;
  const Registry& registry_;
  Entity entity_;
};

}  // namespace

StaleWarnings stale_warnings(const WorldModel& before, const WorldModel& after) {
  // A pack that finishes the source may change more than the edit did.
  if (&before.registry() != &after.registry() || before.player() != after.player()) return {};
  const std::vector<Entity> touched = must(Loader::touched(before, after));
  if (touched.empty()) return {.of_play = has_rules(after), .of_namesakes = false};
  if (touched.size() > 1) return {};
  const EditedEntity edited(before, after, touched.front());
  if (!edited.is_basically_same()) return {};
  return {.of_play = !edited.plays_the_same(), .of_namesakes = !edited.has_same_namesakes()};
}

}  // namespace diorama::checking
