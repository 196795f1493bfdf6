#include "possibilities.hpp"

#include <algorithm>

#include "diorama/fiction/progress.hpp"
#include "diorama/systems.hpp"
#include "fiction/room_walk.hpp"

namespace diorama::outlook {
namespace {

std::vector<Entity> with_none(std::vector<Entity> entities) {
  entities.emplace(entities.begin());
  return entities;
}

}  // namespace

Possibilities::Possibilities(const WorldModel& start, const std::vector<Entity>& unborn)
    : world(start),
      score{{diorama::score(start)}},
      entities_(with_none(must(start.entities()))),
      living_(empty()),
      many_(empty()),
      rooms_(empty()),
      removed_(empty()),
      places_(count(), empty()),
      exits_(count()) {
  players = only(index_of(world.player()));
  for (const Entity entity : unborn) many_.add(index_of(entity));
  const Trait timed = world.registry().find_trait("clock:timers");
  for (Index index = kNone; index < count(); ++index) {
    const Entity each = entity(index);
    if (!many_.has(index)) places_[index].add(index_of(world.location(each)));
    if (each && !many_.has(index)) living_.add(index);
    if (world.has<Room>(each)) rooms_.add(index);
    fiction::for_each_passage(world, each, [&](const fiction::Passage& way) {
      exits_[index].insert({std::string(way.direction), index_of(way.to), index_of(way.door)});
    });
    if (each && !world.has(each, timed)) continue;
    for (const Timer& timer : must(diorama::timers(world, each)))
      timers.try_emplace(timer.handler.empty() ? timer.name : timer.handler, empty())
          .first->second.add(index);
  }
}

Index Possibilities::index_of(Entity entity) const noexcept {
  const auto found = std::ranges::lower_bound(entities_, entity);
  return found != entities_.end() && *found == entity
             ? static_cast<Index>(found - entities_.begin())
             : kNone;
}

EntitySet Possibilities::only(Index index) const {
  EntitySet set = empty();
  set.add(index);
  if (may_be_removed(index)) set.add(kNone);
  return set;
}

Index Possibilities::sole(const EntitySet& set) const noexcept {
  const Index found = set.sole();
  return stands_for_many(found) || may_be_removed(found) ? kNone : found;
}

// What it holds goes with it. That is looked at afresh, since more may have been put in it.
void Possibilities::add_removal(Index index) {
  grew |= removed_.add(index);
  may_remove_any_ = true;
  living_.for_each([&](Index thing) {
    if (places_[thing].meets(removed_)) grew |= removed_.add(thing);
    if (removed_.has(thing)) grew |= places_[thing].add(kNone);
  });
}

EntitySet Possibilities::places(const EntitySet& things) const {
  EntitySet all = empty();
  things.any([&](Index thing) {
    all.add(places_[thing]);
    return false;
  });
  return all;
}

EntitySet Possibilities::around(const EntitySet& things) const {
  return outwards(things, [](Index /*holder*/) { return true; });
}

EntitySet Possibilities::rooms_of(const EntitySet& things) const {
  const EntitySet met =
      outwards(things, [&](Index holder) { return !rooms_.has(holder) || may_be_removed(holder); });
  EntitySet rooms = met.where([&](Index holder) { return rooms_.has(holder); });
  if (met.has(kNone)) rooms.add(kNone);
  return rooms;
}

void Possibilities::add_places(const EntitySet& things, const EntitySet& holders) {
  things.for_each([&](Index thing) { grew |= places_[thing].add(holders); });
}

bool Possibilities::may_have(Index index, Trait trait, bool wanted) const {
  return world.has(entity(index), trait) == wanted || (!wanted && may_be_removed(index)) ||
         (trait && flipped_traits_.contains(key(index, trait.index)));
}

void Possibilities::add_trait(Index index, Trait trait, bool has) {
  if (world.has(entity(index), trait) != has)
    grew |= flipped_traits_.insert(key(index, trait.index)).second;
}

bool Possibilities::may_be_tagged(Index index, std::string_view tag, bool wanted) const {
  return world.has_tag(entity(index), tag) == wanted || (!wanted && may_be_removed(index)) ||
         (!flipped_tags_.empty() && flipped_tags_.contains({index, std::string(tag)}));
}

void Possibilities::add_tag(Index index, std::string_view tag, bool has) {
  if (world.has_tag(entity(index), tag) != has) grew |= flipped_tags_.emplace(index, tag).second;
}

bool Possibilities::is_written(Index index, Field field) const {
  return fields_.contains(key(index, field.index));
}

ValueSet Possibilities::field(Index index, Field field) const {
  const FieldInfo* info = world.registry().info(field);
  const Value* now = world.peek(entity(index), field);
  ValueSet values{{now != nullptr ? *now : Value()}};
  if (info == nullptr || index == kNone) return values;
  if (const auto written = fields_.find(key(index, field.index)); written != fields_.end())
    values.add(written->second);
  if (may_have(index, info->trait, false)) values.add(Value());
  if (info->schema->reset_on_move) {
    values.add(info->schema->default_value);
    const Prototype* prototype = world.prototype(entity(index));
    if (const Value* inherited = prototype != nullptr ? prototype->find(field) : nullptr)
      values.add(*inherited);
  }
  if (field == key_of(&Room::visited)) values.add(true);
  return values;
}

void Possibilities::add_field(Index index, Field field, const ValueSet& values) {
  if (field) grew |= fields_[key(index, field.index)].add(values);
}

const ValueSet& Possibilities::variable(std::string_view name) {
  const auto [known, is_new] = variables_.try_emplace(name);
  if (!is_new) return known->second;
  known->second.add(world.variable(name));
  // The library itself writes these.
  known->second.anything = name.starts_with("clock:") || name.starts_with("fiction:");
  return known->second;
}

void Possibilities::add_variable(std::string_view name, const ValueSet& values) {
  (void)variable(name);
  grew |= variables_[name].add(values);
}

EntitySet Possibilities::entities_in(const ValueSet& values) const {
  EntitySet set = values.anything ? living_ : empty();
  if (values.anything) set.add(kNone);
  for (const Value& value : values.some) set.add(only(index_of(value.as_entity())));
  return set;
}

ValueSet Possibilities::as_values(const EntitySet& set) const {
  ValueSet values;
  set.any([&](Index index) {
    values.some.emplace_back(entity(index));
    return false;
  });
  return values;
}

bool Possibilities::may_be_clear(Index room, std::string_view direction) const {
  return world.peek(entity(room), &Room::blocked).find(direction) == nullptr ||
         cleared_.contains({room, std::string(direction)});
}

}  // namespace diorama::outlook
