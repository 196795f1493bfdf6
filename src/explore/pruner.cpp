#include "pruner.hpp"

#include <algorithm>

#include "diorama/fiction/map.hpp"
#include "fiction/predicates.hpp"
#include "portability.hpp"

namespace diorama::explorer {

void Pruner::rank(const WorldModel& world, std::span<const Action> actions,
                  std::vector<Rank>& ranks) {
  find_needs(world);
  const auto due = std::ranges::find_if(actions, [&](auto& a) { return follows_unlocking(a); });
  ranks.clear();
  for (const Action& action : actions) {
    if (facts_.is_idle(action.thing)) {
      ranks.push_back(kIdle);
    } else if (due != actions.end() ? &action == &*due : helps(world, action)) {
      ranks.push_back(kHelpful);
    } else {
      ranks.push_back(is_suspect(world, action) ? kSuspect : kOther);
    }
  }
}

// What a win needs

void Pruner::find_needs(const WorldModel& world) {
  ++turn_;
  needed_.clear();
  room_ = room_of(world, facts_.actor());
  need(world, facts_.actor());
  for (const Condition& condition : facts_.goal()) {
    need(world, condition.entity);
    need(world, condition.holder);
    if (!asks_for_delivery(condition) || world.has<Room>(condition.holder)) continue;
    for (const Entity inner : facts_.receptacles()) {
      if (world.encloses(condition.holder, inner)) need(world, inner);
    }
  }
  const RoomGraph::Ahead& ahead = facts_.rooms().ahead(world, room_);
  for (const Entity door : ahead.doors) need(world, door);
  if (ahead.darkness || facts_.can_be_shut_in()) {
    for (const Entity light : facts_.lights()) need(world, light);
    // In the dark, what the actor is in or on can still be reached.
    for (const Entity receptacle : facts_.receptacles()) {
      if (is_boardable(world, receptacle)) need(world, receptacle);
    }
  }
  need_holders_and_keys(world, 0);
  may_hit_a_limit_ = may_hit_a_limit(world);
  if (!may_hit_a_limit_) return;
  const std::size_t known = needed_.size();
  for (const Entity receptacle : facts_.receptacles()) need(world, receptacle);
  need_holders_and_keys(world, known);
}

void Pruner::need(const WorldModel& world, Entity thing) {
  if (!thing || world.has<Room>(thing)) return;
  if (std::exchange(needed_in_[thing], turn_) != turn_) needed_.push_back(thing);
}

void Pruner::need_holders_and_keys(const WorldModel& world, std::size_t from) {
  for (std::size_t i = from; i < needed_.size(); ++i) {
    const Entity thing = needed_[i];
    need(world, world.location(thing));
    need(world, world.peek(thing, &Tucked::under).as_entity());
    need(world, world.peek(thing, &Tucked::behind).as_entity());
    if (!fiction::is_locked(world, thing) && !facts_.has_goal_field(thing)) continue;
    for (const Value& key : world.peek(thing, &Lockable::keys).items())
      need(world, key.as_entity());
  }
}

bool Pruner::is_needed(Entity thing) const {
  const auto found = needed_in_.find(thing);
  return found != needed_in_.end() && found->second == turn_;
}

// When the actor may need to drop things

// It asks for something to be somewhere other than with the actor.
bool Pruner::asks_for_delivery(const Condition& condition) const {
  return condition.holder && condition.holder != facts_.actor();
}

bool Pruner::may_hit_a_limit(const WorldModel& world) const {
  if (facts_.needs_every_move() || may_fill_hands(world)) return true;
  // What is dropped from a vehicle stays in it, so a room may be best served by what stands there.
  const auto bound_for_a_room = [&](const Condition& condition) {
    return world.has<Room>(condition.holder) && is_portable(world, condition.entity);
  };
  return std::ranges::any_of(needed_, [&](Entity thing) {
    if (thing == facts_.actor()) return false;
    if (world.has<Capacity>(thing) && may_fill(world, thing)) return true;
    if (!is_boardable(world, thing)) return false;
    return is_portable(world, thing) ||
           (world.has<Vehicle>(thing) && std::ranges::any_of(facts_.goal(), bound_for_a_room));
  });
}

bool Pruner::may_fill_hands(const WorldModel& world) const {
  const Entity actor = facts_.actor();
  if (!world.has<Capacity>(actor)) return false;
  Cargo load;
  double weight = 0;
  const auto add = [&](Entity thing) {
    load.add(world, thing);
    if (facts_.has_weight_limit()) weight += must(total_weight(world, thing));
  };
  for (const Entity thing : world.contents(actor)) add(thing);
  for (const Entity thing : needed_) {
    if (is_takeable(world, thing) && world.location(thing) != actor) add(thing);
  }
  load.weight = weight;
  return load.exceeds(world, actor);
}

bool Pruner::may_fill(const WorldModel& world, Entity holder) const {
  if (facts_.can_overload(holder)) return true;
  Cargo load;
  if (is_boardable(world, holder) || world.encloses(holder, facts_.actor())) {
    load.add(world, facts_.actor());
  }
  for (const Condition& condition : facts_.goal()) {
    if (!asks_for_delivery(condition) || world.has<Room>(condition.holder) ||
        !is_or_encloses(world, condition.holder, holder)) {
      continue;
    }
    for (Entity thing = condition.entity; thing; thing = world.location(thing)) {
      if (is_loose(world, thing) && world.location(thing) != holder) load.add(world, thing);
    }
  }
  if (load.items == 0) return false;
  for (const Entity thing : world.contents(holder)) load.add(world, thing);
  load.weight = 0;
  return load.exceeds(world, holder);
}

bool Pruner::is_in_the_way(const WorldModel& world, Entity thing) const {
  const Entity holder = world.location(thing);
  if (facts_.has_weight_limit() && !world.has<Room>(holder)) return true;
  return any_outwards(world, holder, [&](Entity each) { return world.has<Capacity>(each); });
}

// Ranks

bool Pruner::helps(const WorldModel& world, const Action& action) const {
  const std::string_view verb = action.verb.as_string();
  const Entity thing = action.thing;
  if (!thing) return true;
  if (verb == verbs::take || verb == verbs::go) {
    return is_needed(thing) || (may_hit_a_limit_ && is_in_the_way(world, thing));
  }
  if (verb == verbs::open || verb == verbs::unlock || verb == verbs::switch_on ||
      verb == verbs::enter) {
    return is_needed(thing);
  }
  if (verb == verbs::look_under || verb == verbs::look_behind)
    return is_needed(thing) || may_hit_a_limit_;
  if (verb == verbs::close || verb == verbs::lock || verb == verbs::switch_off) {
    return facts_.has_goal_field(thing);
  }
  if (may_hit_a_limit_) return true;
  if (verb == verbs::wear || verb == verbs::eat) return facts_.has_goal_field(thing);
  return (verb == verbs::take_off && facts_.has_goal_field(thing)) || delivers(world, action);
}

// Whether it puts something where the goal wants it, or takes it off so that it can be put there.
bool Pruner::delivers(const WorldModel& world, const Action& action) const {
  return std::ranges::any_of(facts_.goal(), [&](const Condition& condition) {
    if (!asks_for_delivery(condition) || !is_or_encloses(world, action.thing, condition.entity)) {
      return false;
    }
    if (action.verb.as_string() == verbs::take_off) return true;
    if (!action.other) return world.encloses(condition.holder, action.actor);
    return !world.has<Room>(condition.holder) &&
           is_or_encloses(world, condition.holder, action.other);
  });
}

bool Pruner::is_suspect(const WorldModel& world, const Action& action) const {
  if (!is_needed(action.thing)) return false;
  const std::string_view verb = action.verb.as_string();
  const bool dark = world.peek(room_, &Room::dark).as_bool();
  if (verb == verbs::drop || verb == verbs::take_off) {
    return dark || facts_.rooms().is_point_of_no_return(room_) || !is_takeable(world, action.thing);
  }
  if (verb == verbs::close || verb == verbs::lock) {
    return fiction::is_locked(world, action.thing) ||
           (facts_.rooms().has_loops() && world.has<Lockable>(action.thing));
  }
  return verb == verbs::eat || verb == verbs::give || (dark && verb == verbs::switch_off);
}

// Nothing is unlocked but to be opened, and opening it at once is as good as doing so later.
bool Pruner::follows_unlocking(const Action& action) const {
  return action.verb.as_string() == verbs::open && facts_.starts_locked(action.thing) &&
         is_needed(action.thing) && !facts_.has_goal_field(action.thing);
}

}  // namespace diorama::explorer
