#include "exploration.hpp"

#include "diorama/fiction/map.hpp"
#include "diorama/fiction/perception.hpp"
#include "diorama/fiction/traits.hpp"
#include "kinds.hpp"
#include "warnings.hpp"

namespace diorama::authoring {

Exploration::Exploration(const WorldModel& world, const Keys& keys, bool needs_light)
    : world_(world), has_light_(!needs_light), awaiting_(keys.bunch_count()) {
  for (Keys::Bunch bunch = 0; bunch < keys.bunch_count(); ++bunch) {
    for (const Entity key : keys.in(bunch)) bunches_[key].push_back(bunch);
  }
  for (const Entity entity : must(world.entities())) {
    for (const Keys::Bunch bunch : keys.of(entity)) awaiting_[bunch].push_back(entity);
    for (const Value& room : world.peek(entity, &Backdrop::rooms).items()) {
      backdrops_[room.as_entity()].push_back(entity);
    }
  }
}

void Exploration::start_from(Entity entity) {
  pending_.push_back(entity);
  go_on();
}

void Exploration::force(Entity lock) {
  open(lock);
  go_on();
}

bool Exploration::can_hold(Entity thing) const noexcept {
  return explorer::is_takeable(world_, thing) ||
         (world_.player() && world_.location(thing) == world_.player());
}

bool Exploration::can_bring_along(Entity light) const noexcept {
  for (Entity thing = light; thing && !world_.has<Room>(thing); thing = world_.location(thing)) {
    if (can_hold(thing) || thing == world_.player() || world_.has<Rollable>(thing) ||
        world_.has<Vehicle>(thing)) {
      return true;
    }
  }
  return false;
}

void Exploration::go_on() {
  while (!pending_.empty()) {
    const Entity next = pending_.back();
    pending_.pop_back();
    if (next && reached_.insert(next).second) visit(next);
  }
}

void Exploration::visit(Entity entity) {
  if (world_.has<Room>(entity)) return visit_room(entity);
  gain(entity);
  const bool locked = world_.peek(entity, &Lockable::locked).as_bool() && !opened_.contains(entity);
  if (locked) stuck_.insert(entity);
  for (const Entity thing : world_.contents(entity)) {
    const bool shut_in = is_shut(world_, entity) && !world_.has<Part>(thing);
    reach_past(shut_in ? entity : Entity{}, thing);
  }
}

void Exploration::visit_room(Entity room) {
  for (const Member& exit : world_.peek(room, &Room::exits).members()) {
    const Way way = must(way_from(world_, room, exit.name()));
    pending_.push_back(way.door);
    reach_past(world_.peek(way.door, &Openable::open).as_bool() ? Entity{} : way.door, way.to);
  }
  if (has_light_ || is_lit(world_, room)) return search(room);
  dark_.insert(room);
}

void Exploration::search(Entity room) {
  for (const Entity thing : world_.contents(room)) pending_.push_back(thing);
  for (const Entity backdrop : backdrops_[room]) pending_.push_back(backdrop);
}

void Exploration::gain(Entity thing) {
  if (const auto found = bunches_.find(thing); found != bunches_.end() && can_hold(thing)) {
    for (const Keys::Bunch bunch : found->second) {
      for (const Entity lock : std::exchange(awaiting_[bunch], {})) open(lock);
    }
  }
  if (has_light_ || !world_.has<Light>(thing) || !can_bring_along(thing)) return;
  has_light_ = true;
  for (const Entity room : dark_) search(room);
  dark_.clear();
}

void Exploration::open(Entity lock) {
  if (!opened_.insert(lock).second) return;
  stuck_.erase(lock);
  for (const Entity beyond : behind_[lock]) pending_.push_back(beyond);
}

void Exploration::reach_past(Entity lock, Entity beyond) {
  const bool barred = world_.peek(lock, &Lockable::locked).as_bool() && !opened_.contains(lock);
  (barred ? behind_[lock] : pending_).push_back(beyond);
}

}  // namespace diorama::authoring
