#include <algorithm>
#include <unordered_set>

#include "fail.hpp"
#include "fiction/predicates.hpp"
#include "fingerprints.hpp"
#include "restoration.hpp"

// Play's change to one field and the author's to another can add up to a lock that neither meant.

namespace diorama::editions {
namespace {

bool is_open_and_locked(const WorldModel& world, Entity thing) noexcept {
  return fiction::is_open(world, thing) && fiction::is_locked(world, thing);
}

std::vector<Entity> locks_around_player(const WorldModel& world) {
  std::vector<Entity> locks;
  for (Entity holder = world.location(world.player()); holder; holder = world.location(holder)) {
    if (fiction::is_closed(world, holder) && fiction::is_locked(world, holder))
      locks.push_back(holder);
  }
  return locks;
}

bool changes_lock(const Changes& changes) {
  const auto trait = std::ranges::find(changes.traits, "fiction:lockable", &TraitEdits::trait);
  return trait != changes.traits.end() &&
         std::ranges::count(trait->edits, "locked", &Edit::name) > 0;
}

// The locks that were as odd in the saved game. Format 1 does not list them, so there it is any
// that the author has not edited.
std::unordered_set<Entity> odd_in_play(const Restoration& r) {
  std::unordered_set<Entity> locks;
  for (const Entity label : r.saved.oddities) locks.insert(r.entity(label));
  for (std::size_t i = 0; r.saved.format == 1 && i < r.entities.size(); ++i) {
    const Entity thing = r.entity(label_at(i));
    const SavedEntity* old = r.saved_entity(label_at(i));
    if (!fiction::is_locked(r.world, thing)) continue;
    if (old == nullptr || fingerprint_of(r.edition, thing) == old->fingerprint) locks.insert(thing);
  }
  return locks;
}

}  // namespace

void capture_locks(const WorldModel& played, ProgressSave& progress) {
  progress.oddities = locks_around_player(played);
  for (const Changes& changes : progress.changed) {
    if (is_open_and_locked(played, changes.self)) progress.oddities.push_back(changes.self);
  }
}

void mend_locks(Restoration& r) {
  const std::unordered_set<Entity> meant = odd_in_play(r);
  const auto unlock = [&](Entity thing, std::string_view why) {
    must(r.world.set(thing, &Lockable::locked, false));
    r.note(Kind::conflict, {thing, "lockable", "locked"}, why, false);
  };
  for (const Changes& changes : r.saved.changed) {
    const Entity thing = r.entity(changes.self);
    if (!is_open_and_locked(r.world, thing) || meant.contains(thing) ||
        is_open_and_locked(r.edition, thing))
      continue;
    if (!changes_lock(changes)) {
      unlock(thing, "this edition locks it, but play opened it, so it is unlocked");
      continue;
    }
    must(r.world.set(thing, &Openable::open, false));
    r.note(Kind::conflict, {thing, "openable", "open"},
           "this edition opens it, but play locked it, so it is shut", false);
  }
  const std::vector<Entity> at_start = locks_around_player(r.edition);
  const std::unordered_set<Entity> authors(at_start.begin(), at_start.end());
  for (const Entity holder : locks_around_player(r.world)) {
    if (meant.contains(holder) || authors.contains(holder)) continue;
    unlock(holder, "in this edition the player would be locked inside, so it is unlocked");
  }
}

}  // namespace diorama::editions
