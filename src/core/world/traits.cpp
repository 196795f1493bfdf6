#include <algorithm>

#include "schema/trait_values.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

// The fields that were given values. A few are scanned, and many sorted.
class GivenFields {
 public:
  explicit GivenFields(std::span<const FieldValue> values) : values_(values) {
    if (values.size() > kQuickerToScan) [[unlikely]] {
      sort();
    }
  }

  [[nodiscard]] bool contains(Field key) const noexcept {
    return sorted_.empty() ? std::ranges::find(values_, key, &FieldValue::field) != values_.end()
                           : std::ranges::binary_search(sorted_, key.index);
  }

 private:
  static constexpr std::size_t kQuickerToScan = 32;

  void sort() {
    for (const FieldValue& given : values_) sorted_.push_back(given.field.index);
    std::ranges::sort(sorted_);
  }

  std::span<const FieldValue> values_;
  std::vector<std::uint32_t> sorted_;
};

}  // namespace

void World::put(Slot slot, const TraitInfo& trait, std::span<const FieldValue> values, Fill fill) {
  const bool fresh = !state().has(state().nodes[slot], trait.key.index);
  if (fresh) write_trait(slot, trait.key);
  const Prototype* prototype = state().prototype(slot);
  for (const FieldValue& stated : values) {
    const FieldInfo& info = field(stated.field);
    if (info.trait != trait.key) {
      fail(ErrorCode::unknown_field, "{} has no field \"{}\"", trait.name, info.schema->name);
    }
    // A struct states every field, and most at their defaults, which need no storage.
    const bool usual = fresh && prototype == nullptr &&
                       stated.value == info.schema->default_value &&
                       plainly_conforms(*info.schema, stated.value);
    if (!usual) set(slot, info, Value(stated.value), fill == Fill::stored);
  }
  const GivenFields given(values);
  for_each_field(trait, [&](Field key) {
    if (given.contains(key)) return;
    const FieldInfo& info = state().fields[key.index];
    const bool inherits = prototype != nullptr && prototype->find(key) != nullptr;
    if (info.schema->required && fill != Fill::stored && !(inherits && fill == Fill::inherited)) {
      fail(ErrorCode::invalid_value, "{}: {}.{}: it is required", describe(slot), trait.name,
           info.schema->name);
    }
    if (!fresh) disown(slot, key);
    if (inherits && fill == Fill::defaults) assign(slot, info, info.schema->default_value);
  });
}

void World::drop(Slot slot, const TraitInfo& trait) {
  if (!state().has(state().nodes[slot], trait.key.index)) return;
  for_each_field(trait, [&](Field key) { disown(slot, key); });
  if (trait.key != intrinsic::trait) write_trait(slot, trait.key);
}

void World::check_companions(Slot slot, const TraitInfo& trait) const {
  const Node& node = state().nodes[slot];
  for (const Trait needed : trait.required_traits) {
    if (state().has(node, needed.index)) continue;
    fail(ErrorCode::invalid_value, "{}: the trait {} requires {}", describe(slot), trait.name,
         registry().info(needed)->name);
  }
  for (const Trait excluded : trait.excluded_traits) {
    if (!state().has(node, excluded.index)) continue;
    about(slot, [&] { reject_pair(trait, *registry().info(excluded)); });
  }
}

void World::check_all_companions(Slot slot) const {
  state().for_each_trait(state().nodes[slot],
                         [&](const TraitInfo& trait) { check_companions(slot, trait); });
}

}  // namespace core

Result<> WorldModel::attach(Entity entity, TraitRef trait, const Value& fields) {
  core::World& world = *world_;
  return world.change([&] {
    const core::Slot slot = world.slot(entity);
    const TraitInfo& info = world.trait(trait);
    core::refuse_intrinsic(info);
    const auto values =
        world.about(slot, [&] { return core::split_fields(registry(), info, fields); });
    world.check_companions(slot, info);
    world.put(slot, info, values, core::World::Fill::defaults);
  });
}

Result<> WorldModel::attach(Entity entity, const TraitName& trait, std::span<const FieldName> names,
                            std::span<FieldValue> values) {
  core::World& world = *world_;
  return world.change([&] {
    const core::Slot slot = world.slot(entity);
    const TraitInfo& info = world.trait(trait);
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i].field = registry().resolve(names[i]);
      if (!values[i].field) must(registry().field(names[i].trait(), names[i].field()));
    }
    core::refuse_intrinsic(info);
    world.check_companions(slot, info);
    world.put(slot, info, values, core::World::Fill::defaults);
  });
}

Result<> WorldModel::detach(Entity entity, TraitRef trait) {
  core::World& world = *world_;
  return world.change([&] {
    const core::Slot slot = world.slot(entity);
    const TraitInfo& info = world.trait(trait);
    core::refuse_intrinsic(info);
    if (!has(entity, info.key)) return;
    world.state().for_each_trait(world.state().nodes[slot], [&](const TraitInfo& other) {
      if (std::ranges::find(other.required_traits, info.key) == other.required_traits.end()) return;
      fail(ErrorCode::invalid_value, "{}: its trait {} requires {}; detach that first",
           world.describe(slot), other.name, info.name);
    });
    world.drop(slot, info);
  });
}

bool WorldModel::has(Entity entity, Trait trait) const noexcept {
  const core::State& state = world_->state();
  // A free row has no traits.
  const core::Node* node = state.nodes.find(core::slot_of(entity));
  return node != nullptr && state.has(*node, trait.index) && node->handle == entity &&
         state.info(trait) != nullptr;
}

Trait WorldModel::provider(Entity entity, std::string_view protocol) const noexcept {
  const core::Node* node = world_->state().find(entity);
  Trait found;
  if (node == nullptr) return found;
  world_->state().for_each_trait(*node, [&](const TraitInfo& trait) {
    if (!found && core::provides(trait, protocol)) found = trait.key;
  });
  return found;
}

Result<std::vector<Trait>> WorldModel::traits(Entity entity) const {
  return guarded([&] {
    std::vector<Trait> keys;
    must(traits(entity, keys));
    return keys;
  });
}

Result<> WorldModel::traits(Entity entity, std::vector<Trait>& keys) const {
  return guarded([&] {
    const core::State& state = world_->state();
    keys.clear();
    state.for_each_trait(state.nodes[world_->slot(entity)], [&](const TraitInfo& trait) {
      if (trait.key != intrinsic::trait) keys.push_back(trait.key);
    });
  });
}

}  // namespace diorama
