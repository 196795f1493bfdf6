#include "pruning_facts.hpp"

#include <algorithm>

#include "diorama/fiction/actions.hpp"
#include "diorama/fiction/map.hpp"
#include "fail.hpp"
#include "fiction/predicates.hpp"
#include "portability.hpp"

namespace diorama::explorer {
namespace {

/// Well beyond the rounding that a limit forgives.
constexpr double kClearlyMore = 1.001;

template <class T, class M>
bool is_about(const WorldModel& world, const Condition& condition, M T::*member) {
  return condition.field == world.registry().resolve(field_of(member));
}

// What is taken out of it could not be put back.
bool is_overfull(const WorldModel& world, Entity holder) {
  Cargo load;
  for (const Entity thing : world.contents(holder)) {
    if (fiction::takes_space(world, thing)) {
      load.add(world, thing);
    }
  }
  load.weight = must(carried_weight(world, holder));
  return load.exceeds(world, holder);
}

// What is put on a thing that is in several rooms travels by no exit, and a door that can come to
// light makes a new way.
bool upsets_the_map(const WorldModel& world, Entity thing) {
  if (is_receptacle(world, thing) &&
      any_outwards(world, thing, [&](Entity each) { return floats(world, each); })) {
    return true;
  }
  const bool may_appear = world.has<Tucked>(thing) ||
                          (world.has<Concealed>(thing) && world.has<Actor>(world.location(thing)));
  return may_appear && !must(door_rooms(world, thing)).empty();
}

}  // namespace

PruningFacts::PruningFacts(const WorldModel& world, Entity actor, const Goal& goal)
    : actor_(actor),
      goal_(goal),
      rooms_(world),
      regular_(rooms_.is_regular() && world.has<Actor>(actor) && !world.has<Part>(actor) &&
               !world.has<Room>(actor) && room_of(world, actor)) {
  if (!regular_) return;
  const std::vector<Entity> all = must(world.entities());
  regular_ = std::ranges::none_of(all, [&](Entity thing) { return upsets_the_map(world, thing); });
  if (!regular_) return;
  for (const Entity thing : all) note_thing(world, thing);
  for (const Entity holder : limited_) note_limit(world, holder, all);
  for (const Condition& condition : goal) needs_every_move_ |= needs_every_move(world, condition);
  note_idle(world, all);
  assurance_ = assess(world, all);
}

void PruningFacts::note_thing(const WorldModel& world, Entity thing) {
  if (world.has<Light>(thing)) lights_.push_back(thing);
  if (world.has<Capacity>(thing)) limited_.push_back(thing);
  if (is_receptacle(world, thing)) receptacles_.push_back(thing);
  if (fiction::is_locked(world, thing)) locked_.insert(thing);
  for (const Value& key : world.peek(thing, &Lockable::keys).items()) keys_.insert(key.as_entity());
  for (const auto side : {&Tucked::under, &Tucked::behind}) {
    if (const Entity cover = world.peek(thing, side).as_entity()) covers_.insert(cover);
  }
  darkness_ |= world.peek(thing, &Room::dark).as_bool();
  if (thing == actor_ || is_boardable(world, thing)) {
    can_be_shut_in_ |= any_outwards(world, thing, [&](Entity each) {
      return is_loose(world, each) || world.has<Openable>(each);
    });
  }
}

void PruningFacts::note_limit(const WorldModel& world, Entity holder,
                              const std::vector<Entity>& all) {
  const double limit = world.peek(holder, &Capacity::weight).as_float();
  weight_limit_ |= limit > 0;
  if (limit == 0 && !world.has<Room>(holder)) return;
  Cargo everything;
  for (const Entity thing : all) {
    // What is too heavy by itself, and is never carried, stays out whatever else is done.
    const double weight = world.peek(thing, &Physical::weight).as_float();
    const bool barred = limit > 0 && weight > limit * kClearlyMore && thing != actor_ &&
                        !is_portable(world, thing) && !world.encloses(holder, thing);
    if (!barred && !world.has<Room>(thing)) everything.add(world, thing);
  }
  if (limit > 0 && everything.weight > limit) overloadable_.insert(holder);
  needs_every_move_ |= world.has<Room>(holder) && everything.exceeds(world, holder);
}

// Getting on a table may take a chair, and a field that a move resets may take any move.
bool PruningFacts::needs_every_move(const WorldModel& world, const Condition& condition) const {
  if (condition.field) {
    return world.registry().info(condition.field)->schema->reset_on_move &&
           !is_about(world, condition, &Wearable::worn);
  }
  return condition.entity == actor_ && !world.has<Room>(condition.holder) &&
         !is_boardable(world, condition.holder);
}

bool PruningFacts::has_goal_field(Entity thing) const {
  return std::ranges::any_of(goal_, [&](auto& each) { return each.field && each.entity == thing; });
}

bool PruningFacts::matters(const WorldModel& world, Entity thing) const {
  const auto names_it = [&](auto& each) { return each.entity == thing || each.holder == thing; };
  return is_receptacle(world, thing) || world.first_content(thing) || keys_.contains(thing) ||
         covers_.contains(thing) || world.has<Openable>(thing) || world.has<Lockable>(thing) ||
         (world.has<Light>(thing) && (darkness_ || can_be_shut_in_)) ||
         std::ranges::any_of(goal_, names_it);
}

// Where capacity is limited, even an irrelevant thing can be in the way, unless it can always be
// dropped.
void PruningFacts::note_idle(const WorldModel& world, const std::vector<Entity>& all) {
  const bool only_hands = limited_ == std::vector{actor_} && !weight_limit_;
  if (!limited_.empty() && !only_hands) return;
  for (const Entity thing : all) {
    if (matters(world, thing) || (only_hands && world.encloses(actor_, thing))) continue;
    idle_.insert(thing);
    if (world.location(thing) && (is_takeable(world, thing) || world.has<Rollable>(thing)))
      idle_things_.push_back(thing);
  }
}

std::string PruningFacts::idle_names(const WorldModel& world) const {
  constexpr std::size_t kNamed = 8;
  std::string names;
  for (std::size_t i = 0; i < std::min(kNamed, idle_count()); ++i) {
    names.append(i > 0 ? ", " : "").append(world.name(idle_things_[i]));
  }
  return idle_count() > kNamed ? fmt::format("{} and {} more", names, idle_count() - kNamed)
                               : names;
}

// Whether `thing` can make a move irreversible, other than a step past a point of no return.
bool PruningFacts::is_hazard(const WorldModel& world, Entity thing) const {
  if (world.has<Room>(thing)) return world.has<Capacity>(thing);
  if (world.has<Capacity>(thing) && (is_boardable(world, thing) || is_overfull(world, thing))) {
    return true;
  }
  if (thing == actor_) return !world.has<Room>(world.location(thing));
  if (world.has<Actor>(thing) || world.has<Vehicle>(thing)) return true;
  const Entity holder = world.location(thing);
  const bool it_matters = matters(world, thing);
  if (holder == actor_ && !is_takeable(world, thing) && it_matters) return true;
  if (holder && is_takeable(world, thing) && !world.has<Room>(holder) &&
      !world.has<Container>(holder) && !world.has<Supporter>(holder) && holder != actor_) {
    return true;
  }
  if (floats(world, thing) && world.first_content(thing)) return true;
  if (starts_locked(thing) && fiction::is_open(world, thing)) return true;
  return it_matters && (world.has<Edible>(thing) || world.has<Rollable>(thing));
}

// Whether this condition could become impossible in some other way than by leaving a thing behind
// at a point of no return.
bool PruningFacts::is_hazard(const WorldModel& world, const Condition& condition) const {
  if (condition.holder) {
    if (!rooms_.has_points_of_no_return() || condition.holder == actor_) return false;
    return !world.has<Room>(condition.holder) || rooms_.is_point_of_no_return(condition.holder);
  }
  if (!condition.field) return false;
  const bool mendable = is_about(world, condition, &Openable::open) ||
                        is_about(world, condition, &Lockable::locked) ||
                        is_about(world, condition, &Switchable::on) ||
                        is_about(world, condition, &Wearable::worn) ||
                        (is_about(world, condition, &Room::visited) && condition.wanted.as_bool());
  return !mendable || !rooms_.is_two_way();
}

// Without hazards, only passing a point of no return can lose. If nothing from before it comes
// back, the worst case is to pass it empty-handed, which dropping things there covers.
Assurance PruningFacts::assess(const WorldModel& world, const std::vector<Entity>& all) const {
  const auto hazard = [&](const auto& each) { return is_hazard(world, each); };
  if (darkness_ || can_be_shut_in_ || needs_every_move_ || rooms_.has_loops() ||
      std::ranges::any_of(all, hazard) || std::ranges::any_of(goal_, hazard)) {
    return Assurance::none;
  }
  return rooms_.has_points_of_no_return() ? Assurance::suspects_suffice : Assurance::harmless;
}

}  // namespace diorama::explorer
