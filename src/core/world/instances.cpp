#include <algorithm>

#include "core/expansion_budget.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

bool overrides_any(const State& state, Slot slot, const TraitInfo& trait) noexcept {
  bool found = false;
  for_each_field(trait, [&](Field field) { found = found || state.own_value(slot, field.index); });
  return found;
}

// A required field that only the old version gave becomes the instance's own, so that it stays set.
void keep_required(World& world, Slot slot, const TraitInfo& trait, const Prototype& newer) {
  for (const Field field : trait.fields) {
    if (!world.field(field).schema->required || newer.find(field) != nullptr) continue;
    world.write_field(slot, field, world.state().value(slot, field.index));
  }
}

// A pack rewrites these for each instance, as the clock does when it starts inherited timers.
std::size_t watched_values(const World& world, const Prototype& prototype) {
  std::size_t values = 0;
  for (const FieldValue& setting : prototype.settings) {
    if (!world.field(setting.field).watched) continue;
    for (const Member& entry : setting.value.members()) values += entry.value.members().size();
  }
  return values;
}

bool refresh_instance(World& world, Slot slot) {
  const State& state = world.state();
  const Value* pin = state.columns->prototypes.find(slot);
  if (pin == nullptr) return false;
  const auto older = ValueAccess::share<Prototype>(*pin);
  const auto newer = world.registry().find_prototype(older->ref);
  if (!newer || newer == older) return false;
  for (const Trait key : older->traits) {
    const TraitInfo& trait = world.trait(key);
    if (!newer->has(key) && !overrides_any(state, slot, trait)) world.drop(slot, trait);
    if (state.has(state.nodes[slot], key.index)) keep_required(world, slot, trait, *newer);
  }
  world.write_prototype(slot, world.pin(newer));
  for (const Trait key : newer->traits) {
    if (older->has(key) || state.has(state.nodes[slot], key.index)) continue;
    world.put(slot, world.trait(key), {}, World::Fill::inherited);
  }
  world.check_all_companions(slot);
  return true;
}

}  // namespace

Slot World::find_instance(std::string_view proto) const noexcept {
  return state().index(Index::texts).find(instance_key(proto), [&](Slot slot) {
    const Prototype* prototype = state().prototype(slot);
    return prototype != nullptr && prototype->ref == proto;
  });
}

Value World::pin(std::shared_ptr<const Prototype> version) {
  Value& shared = pins_[version.get()];
  if (shared.is_null()) shared = ValueAccess::pin(std::move(version));
  return shared;
}

void World::write_prototype(Slot slot, Value pin) {
  const auto* prototype = ValueAccess::pinned<Prototype>(pin);
  if (prototype != nullptr) {
    std::size_t inherited = prototype->traits.size();
    for (const Trait key : prototype->traits) inherited += trait(key).fields.size();
    ExpansionBudget::spend_time(inherited);
    if (ExpansionBudget::is_for_source()) ExpansionBudget::spend(watched_values(*this, *prototype));
  }
  if (prototype != nullptr && prototype->single_instance) {
    if (const Slot other = find_instance(prototype->ref); other != 0 && other != slot) {
      fail(ErrorCode::conflict, "the prototype \"{}\" can have one instance, and that is {}",
           prototype->ref, describe(other));
    }
  }
  journal.write({Primitive::Kind::prototype, prototype != nullptr, slot, 0, std::move(pin)});
}

}  // namespace core

Result<Entity> WorldModel::spawn(std::string_view proto) {
  return world_->change([&] {
    if (proto.empty()) fail(ErrorCode::not_found, "no prototype was named");
    return world_->create({.proto = proto});
  });
}

const Prototype* WorldModel::prototype(Entity entity) const noexcept {
  return exists(entity) ? world_->state().prototype(core::slot_of(entity)) : nullptr;
}

Entity WorldModel::instance_of(std::string_view proto) const noexcept {
  return world_->state().handle(world_->find_instance(proto));
}

Result<std::size_t> WorldModel::refresh(Entity entity) {
  return world_->change([&] {
    std::size_t changed = 0;
    for (const Entity each : entity ? std::vector{entity} : must(entities())) {
      if (core::refresh_instance(*world_, world_->slot(each))) ++changed;
    }
    return changed;
  });
}

Result<std::vector<Field>> WorldModel::overrides(Entity entity) const {
  return guarded([&] {
    const core::State& state = world_->state();
    const core::Slot slot = world_->slot(entity);
    std::vector<Field> fields;
    if (state.prototype(slot) == nullptr) return fields;
    state.for_each_trait(state.nodes[slot], [&](const TraitInfo& trait) {
      core::for_each_field(trait, [&](Field field) {
        if (state.own_value(slot, field.index) != nullptr) fields.push_back(field);
      });
    });
    return fields;
  });
}

}  // namespace diorama
