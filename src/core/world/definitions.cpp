#include "core/trait_union.hpp"
#include "schema/registry_access.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

struct Holding {
  Slot slot;
  Trait trait;
  /// Each field as it read, and whether the entity held it itself.
  std::vector<std::pair<FieldValue, bool>> fields;
};

std::vector<Holding> holdings_of_changed_traits(const State& state, const Registry& newer) {
  std::vector<Holding> holdings;
  for (const TraitInfo& trait : state.registry->traits()) {
    if (trait.schema == newer.info(trait.key)->schema) continue;
    state.holders(trait.key.index).for_each_slot([&](Slot slot) {
      Holding& holding = holdings.emplace_back(Holding{slot, trait.key, {}});
      for_each_field(trait, [&](Field field) {
        holding.fields.emplace_back(FieldValue{field, state.value(slot, field.index)},
                                    state.own_value(slot, field.index) != nullptr);
      });
    });
  }
  return holdings;
}

}  // namespace

// A schema decides how its values are hashed and indexed, so a trait whose schema changes is taken
// off under the old one and put back under the new. Values stay as they read, whatever the
// defaults.
void World::adopt(Registry::Ptr newer) {
  pins_.clear();
  const std::vector<Holding> holdings = holdings_of_changed_traits(state(), *newer);
  for (const Holding& holding : holdings) drop(holding.slot, *registry().info(holding.trait));
  auto pair =
      std::make_shared<const RegistryChange>(RegistryChange{state().registry, std::move(newer)});
  journal.write({Primitive::Kind::registry, true, 0, 0, ValueAccess::pin(std::move(pair))});
  for (const Holding& holding : holdings) {
    write_trait(holding.slot, holding.trait);
    for (const auto& [held, owned] : holding.fields) {
      if (owned) {
        write_field(holding.slot, held.field, held.value);
      } else {
        assign(holding.slot, field(held.field), held.value);
      }
    }
  }
}

}  // namespace core

Result<> WorldModel::install(Pack pack) {
  return world_->change([&] { world_->adopt(must(registry().with(std::move(pack)))); });
}

Result<> WorldModel::adopt(const Registry::Ptr& newer) {
  return world_->change([&] {
    if (!newer) fail(ErrorCode::bad_request, "no registry was given");
    if (newer == *registry_) return;
    if (RegistryAccess::succeeds(*newer, registry())) return world_->adopt(newer);
    std::vector<Pack> packs;
    for (const bool story : {false, true}) {
      for (const auto& pack : newer->packs().subspan(1)) {
        if (pack->name.empty() != story || registry().find_pack(pack->name) == pack.get()) continue;
        keep_what_is_installed(registry(), packs.emplace_back(*pack));
      }
    }
    if (!packs.empty()) world_->adopt(must(registry().with_all(std::move(packs))));
  });
}

Result<> WorldModel::define(TraitSchema trait) {
  return guarded([&] { must(install({.traits = {std::move(trait)}})); });
}

Result<> WorldModel::define(TypeDef type) {
  return guarded([&] { must(install({.types = {std::move(type)}})); });
}

Result<> WorldModel::define(PrototypeDef prototype) {
  return guarded([&] { must(install({.prototypes = {std::move(prototype)}})); });
}

}  // namespace diorama
