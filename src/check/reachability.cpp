#include "reachability.hpp"

#include "diorama/fiction/actions.hpp"
#include "diorama/fiction/perception.hpp"
#include "diorama/fiction/traits.hpp"
#include "fiction/predicates.hpp"
#include "fiction/room_walk.hpp"
#include "warnings.hpp"

namespace diorama::checking {

Reachability::Reachability(const WorldModel& world, const Keys& keys, const RuleHelp& rules,
                           bool needs_light)
    : world_(world), rules_(rules), has_light_(!needs_light), awaiting_(keys.group_count()) {
  for (Keys::Group group = 0; group < keys.group_count(); ++group) {
    for (const Entity key : keys.in(group)) groups_[key].push_back(group);
  }
  for (const Entity entity : must(world.entities())) {
    for (const Keys::Group group : keys.of(entity)) awaiting_[group].push_back(entity);
    for (const Value& room : world.peek(entity, &Backdrop::rooms).items()) {
      backdrops_[room.as_entity()].push_back(entity);
    }
  }
}

void Reachability::start_from(Entity entity) {
  pending_.push_back(entity);
  go_on();
}

void Reachability::force(Entity lock) {
  open(lock);
  go_on();
}

bool Reachability::can_hold(Entity thing) const {
  return (fiction::is_takeable(world_, thing) && !rules_.lacks(verbs::take)) ||
         (world_.player() && world_.location(thing) == world_.player());
}

bool Reachability::can_bring_along(Entity light) const {
  for (Entity thing = light; thing && !world_.has<Room>(thing); thing = world_.location(thing)) {
    if (can_hold(thing) || thing == world_.player() || world_.has<Rollable>(thing) ||
        world_.has<Vehicle>(thing)) {
      return true;
    }
  }
  return false;
}

void Reachability::go_on() {
  while (!pending_.empty()) {
    const Entity next = pending_.back();
    pending_.pop_back();
    if (next && reached_.insert(next).second) visit(next);
  }
}

void Reachability::visit(Entity entity) {
  if (world_.has<Room>(entity)) return visit_room(entity);
  gain(entity);
  const bool locked = fiction::is_locked(world_, entity) && !opened_.contains(entity);
  if (locked) stuck_.insert(entity);
  for (const Entity thing : world_.contents(entity)) {
    const bool shut_in = is_shut(world_, entity) && !world_.has<Part>(thing);
    reach_past(shut_in ? entity : Entity{}, thing);
  }
}

void Reachability::visit_room(Entity room) {
  fiction::for_each_passage(world_, room, [&](const fiction::Passage& passage) {
    pending_.push_back(passage.door);
    reach_past(fiction::is_open(world_, passage.door) ? Entity{} : passage.door, passage.to);
  });
  for (const fiction::RuleWay& way : rules_.ways_from(room)) {
    pending_.push_back(way.door);
    reach_past(way.door, way.to);
  }
  if (has_light_ || is_lit(world_, room)) return search(room);
  dark_.insert(room);
}

void Reachability::search(Entity room) {
  for (const Entity thing : world_.contents(room)) pending_.push_back(thing);
  for (const Entity backdrop : backdrops_[room]) pending_.push_back(backdrop);
}

void Reachability::gain(Entity thing) {
  if (const auto found = groups_.find(thing);
      found != groups_.end() && can_hold(thing) && !rules_.lacks(verbs::unlock)) {
    for (const Keys::Group group : found->second) {
      for (const Entity lock : std::exchange(awaiting_[group], {})) open(lock);
    }
  }
  if (has_light_ || !world_.has<Light>(thing) || !can_bring_along(thing)) return;
  has_light_ = true;
  for (const Entity room : dark_) search(room);
  dark_.clear();
}

void Reachability::open(Entity lock) {
  if (!opened_.insert(lock).second) return;
  stuck_.erase(lock);
  for (const Entity beyond : behind_[lock]) pending_.push_back(beyond);
}

void Reachability::reach_past(Entity lock, Entity beyond) {
  const bool barred = fiction::is_locked(world_, lock) && !opened_.contains(lock);
  (barred ? behind_[lock] : pending_).push_back(beyond);
}

}  // namespace diorama::checking
