#include "keys.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "diorama/fiction/actions.hpp"
#include "diorama/fiction/traits.hpp"
#include "fiction/keys.hpp"
#include "fiction/predicates.hpp"

namespace diorama::checking {

Keys::Keys(const WorldModel& world, std::span<const Entity> entities) {
  std::vector<Entity> locks;
  std::vector<Entity> things;
  for (const Entity entity : entities) {
    if (!world.has<Room>(entity) && !world.has<Actor>(entity)) things.push_back(entity);
    if (!world.has<Lockable>(entity)) continue;
    locks.push_back(entity);
    add(entity, Convert<std::vector<Entity>>::from(world.peek(entity, &Lockable::keys)));
  }
  const std::vector<Field> fields = fiction::key_prototype_fields(world);
  by_rules_ = fiction::has_key_rules(world) || !fields.empty();
  if (fiction::has_key_rules(world)) {
    add_by_trial(world, locks, things);
  } else if (!fields.empty()) {
    add_by_prototype(world, fields, locks, things);
  }
}

void Keys::add(Entity lock, std::vector<Entity> keys) {
  if (keys.empty()) return;
  by_lock_[lock].push_back(groups_.size());
  groups_.push_back(std::move(keys));
}

// The instances of each prototype are one group.
void Keys::add_by_prototype(const WorldModel& world, std::span<const Field> fields,
                            std::span<const Entity> locks, std::span<const Entity> things) {
  std::unordered_map<std::string_view, Group> by_prototype;
  for (const Entity thing : things) {
    const Prototype* prototype = world.prototype(thing);
    if (prototype == nullptr) continue;
    const auto [known, is_new] = by_prototype.try_emplace(prototype->ref, groups_.size());
    if (is_new) groups_.emplace_back();
    groups_[known->second].push_back(thing);
  }
  for (const Entity lock : locks) {
    for (const Field field : fields) {
      const Value* refs = world.peek(lock, field);
      for (const Value& ref : refs != nullptr ? refs->items() : std::span<const Value>()) {
        const auto group = by_prototype.find(ref.as_string());
        if (group != by_prototype.end()) by_lock_[lock].push_back(group->second);
      }
    }
  }
}

// A host's rule may read anything, so it can only be asked about one key and one lock at a time.
void Keys::add_by_trial(const WorldModel& world, std::span<const Entity> locks,
                        std::span<const Entity> things) {
  for (const Entity lock : locks) {
    // Of a lock that is unlocked, it matters only whether it has any key.
    if (!of(lock).empty() && !fiction::is_locked(world, lock)) continue;
    std::vector<Entity> fitting;
    std::ranges::copy_if(things, std::back_inserter(fitting), [&](Entity thing) {
      const Result<bool> fits = key_fits(world, thing, lock);
      return accepted(fits) && *fits;
    });
    add(lock, std::move(fitting));
  }
}

std::span<const Keys::Group> Keys::of(Entity lock) const noexcept {
  const auto found = by_lock_.find(lock);
  return found != by_lock_.end() ? std::span(found->second) : std::span<const Group>();
}

}  // namespace diorama::checking
