#include "matching.hpp"

#include "diorama/loader.hpp"
#include "diorama/references.hpp"
#include "diorama/text.hpp"
#include "formats/renames.hpp"
#include "formats/value_codec.hpp"

namespace diorama::diffing {

Matching::Matching(const WorldModel& before, const WorldModel& after, Types types)
    : before_(before), after_(after) {
  for (const Entity entity : must(Loader::touched(before, after))) {
    (after.exists(entity) ? suspects_ : removed_).push_back(entity);
  }
  // Only forks of one world have a handle in common.
  if (removed_.size() != before.count()) return;
  match_by_key(types);
  match_by_name(Types::must_agree);
  if (types == Types::may_differ) match_by_name(types);
  match_by_id();
}

void Matching::forget_matched() {
  std::erase_if(removed_, [&](Entity old) { return matches_.contains(old); });
}

Entity Matching::earlier(Entity entity) const {
  if (before_.exists(entity)) return entity;
  const auto found = matches_.find(entity);
  return found != matches_.end() ? found->second : Entity{};
}

Entity Matching::later(Entity entity) const {
  const auto found = matches_.find(entity);
  return found != matches_.end() ? found->second : entity;
}

Value Matching::later(const Value& value) const {
  if (matches_.empty()) return value;
  return replace_entities(formats::any_value(), value, [&](Entity old) { return later(old); });
}

void Matching::match(Entity old, Entity now, Types types) {
  if (!now || matches_.contains(now)) return;
  if (types == Types::must_agree && before_.type(old) != after_.type(now)) return;
  matches_.emplace(old, now);
  matches_.emplace(now, old);
}

void Matching::match_by_key(Types types) {
  std::vector<Entity> keyed;
  std::vector<formats::Renames::Keyed> keys;
  for (const Entity old : removed_) {
    if (before_.key(old).empty()) continue;
    keyed.push_back(old);
    keys.push_back({before_.key(old), before_.type(old), before_.name(old)});
  }
  formats::Renames(after_, before_.story()).find_keyed(keys, [&](std::size_t i, Entity now) {
    return before_.id(keyed[i]) == after_.id(now);
  });
  for (std::size_t i = 0; i < keys.size(); ++i) match(keyed[i], keys[i].found, types);
  forget_matched();
}

void Matching::match_by_name(Types types) {
  // From a type and a name to the one unmatched entity that has them, or to none for several.
  const auto by_name = [&](const WorldModel& world, const std::vector<Entity>& entities) {
    std::unordered_map<std::string, Entity> found;
    for (const Entity entity : entities) {
      if (matches_.contains(entity) || world.name(entity) == world.id(entity)) continue;
      const std::string type(types == Types::must_agree ? world.type(entity) : "");
      const auto [entry, first] = found.emplace(type + '\xff' + fold(world.name(entity)), entity);
      if (!first) entry->second = {};
    }
    return found;
  };
  auto in_after = by_name(after_, suspects_);
  for (const auto& [name, old] : by_name(before_, removed_)) {
    if (old) match(old, in_after[name], types);
  }
  forget_matched();
}

void Matching::match_by_id() {
  for (const Entity old : removed_) {
    const Entity now = after_.by_id(before_.id(old));
    // Two keys that differ are the author's word that these are two things.
    if (before_.key(old).empty() || after_.key(now).empty()) match(old, now, Types::must_agree);
  }
  forget_matched();
}

}  // namespace diorama::diffing
