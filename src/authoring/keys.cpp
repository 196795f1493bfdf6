#include "keys.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "diorama/fiction/actions.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/mud/traits.hpp"
#include "rule_set.hpp"

namespace diorama::authoring {

Keys::Keys(const WorldModel& world, std::span<const Entity> entities) {
  std::vector<Entity> locks;
  std::vector<Entity> things;
  for (const Entity entity : entities) {
    if (!world.has<Room>(entity) && !world.has<Actor>(entity)) things.push_back(entity);
    if (!world.has<Lockable>(entity)) continue;
    locks.push_back(entity);
    add(entity, Convert<std::vector<Entity>>::from(world.peek(entity, &Lockable::keys)));
  }
  const fiction::RulesPtr rules = fiction::rules_of(world);
  by_rules_ = rules && !rules->keys.empty();
  if (!by_rules_) return;
  const bool only_keyholes = rules->keys.size() == 1 && rules->keys.front().owner == "mud" &&
                             world.registry().prepared("mud");
  only_keyholes ? add_by_keyholes(world, locks, things) : add_by_trial(world, locks, things);
}

void Keys::add(Entity lock, std::vector<Entity> keys) {
  if (keys.empty()) return;
  by_lock_[lock].push_back(bunches_.size());
  bunches_.push_back(std::move(keys));
}

// The mud pack's rule asks only for a key's prototype, so each prototype is one bunch.
void Keys::add_by_keyholes(const WorldModel& world, std::span<const Entity> locks,
                           std::span<const Entity> things) {
  std::unordered_map<std::string_view, Bunch> by_prototype;
  for (const Entity thing : things) {
    const Prototype* prototype = world.prototype(thing);
    if (prototype == nullptr) continue;
    const auto [known, is_new] = by_prototype.try_emplace(prototype->ref, bunches_.size());
    if (is_new) bunches_.emplace_back();
    bunches_[known->second].push_back(thing);
  }
  for (const Entity lock : locks) {
    for (const Value& ref : world.peek(lock, &mud::Keyhole::keys).items()) {
      if (const auto bunch = by_prototype.find(ref.as_string()); bunch != by_prototype.end())
        by_lock_[lock].push_back(bunch->second);
    }
  }
}

// A host's rule may read anything, so it can only be asked about one key and one lock at a time.
void Keys::add_by_trial(const WorldModel& world, std::span<const Entity> locks,
                        std::span<const Entity> things) {
  for (const Entity lock : locks) {
    // Of a lock that is unlocked, it matters only whether it has any key.
    if (!of(lock).empty() && !world.peek(lock, &Lockable::locked).as_bool()) continue;
    std::vector<Entity> fitting;
    std::ranges::copy_if(things, std::back_inserter(fitting), [&](Entity thing) {
      const Result<bool> fits = key_fits(world, thing, lock);
      return accepted(fits) && *fits;
    });
    add(lock, std::move(fitting));
  }
}

std::span<const Keys::Bunch> Keys::of(Entity lock) const noexcept {
  const auto found = by_lock_.find(lock);
  return found != by_lock_.end() ? std::span(found->second) : std::span<const Bunch>();
}

}  // namespace diorama::authoring
