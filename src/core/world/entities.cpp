#include <algorithm>
#include <bit>

#include "schema/schema_rules.hpp"
#include "schema/trait_values.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

Entity new_handle(Slot slot) {
  static std::atomic<std::uint64_t> last_serial{0};
  const std::uint64_t serial = last_serial.fetch_add(1, std::memory_order_relaxed) + 1;
  if (serial > UINT64_MAX >> kSlotBits) {
    fail(ErrorCode::limit, "this process has made all the entities that handles can tell apart");
  }
  return {serial << kSlotBits | slot};
}

// Those that `traits` states, and the rest of the prototype's.
void give_traits(World& world, Slot slot, const Prototype* prototype, const Value& traits) {
  std::vector<const TraitInfo*> stated;
  for (const Member& member : trait_map(traits)) {
    const TraitInfo& trait = world.trait(member.name());
    refuse_intrinsic(trait);
    stated.push_back(&trait);
    const auto values =
        world.about(slot, [&] { return split_fields(world.registry(), trait, member.value); });
    world.put(slot, trait, values, World::Fill::inherited);
  }
  if (prototype != nullptr) {
    for (const Trait key : prototype->traits) {
      const TraitInfo& trait = world.trait(key);
      if (std::ranges::find(stated, &trait) != stated.end()) continue;
      world.put(slot, trait, {}, World::Fill::inherited);
    }
  }
  world.check_all_companions(slot);
}

}  // namespace

Id World::next_id(char prefix, std::string_view type,
                  const std::unordered_set<std::string>* reserved_keys) {
  if (ids == IdStyle::classic && state().count_by_prefix[prefix_number(prefix)] >= kClassicIds) {
    fail(ErrorCode::id_overflow,
         R"(the IDs for the type "{}" have run out, since {} with the prefix {} exist; the option )"
         R"("ids": "wide" allows more)",
         type, kClassicIds, prefix);
  }
  for (std::uint32_t number = state().counters[prefix_number(prefix)] + 1;
       number <= Id::kLastNumber; ++number) {
    const Id id(prefix, number);
    if (find_text(intrinsic::key, id.text()) != 0) continue;
    if (reserved_keys != nullptr && reserved_keys->contains(std::string(id.text()))) continue;
    journal.write({Primitive::Kind::counter, false, prefix_number(prefix), number});
    return id;
  }
  fail(ErrorCode::id_overflow, "the IDs for the type \"{}\" have run out at {}", type,
       Id(prefix, Id::kLastNumber).text());
}

Id World::claim_id(std::string_view text) {
  check_text(text, validation(), {nullptr, "an ID"});
  const std::optional<Id> id = Id::parse(text);
  if (!id) fail(ErrorCode::invalid_value, "\"{}\" is not an ID", text);
  if (const Slot other = std::max(find_id(*id), find_text(intrinsic::key, text))) {
    fail(ErrorCode::conflict, "\"{}\" is already the ID or the key of {}", text, describe(other));
  }
  if (id->number() > state().counters[prefix_number(id->prefix())]) {
    journal.write({Primitive::Kind::counter, false, prefix_number(id->prefix()), id->number()});
  }
  return *id;
}

Entity World::create(const EntityDef& def, const Creation& how) {
  // The texts may be borrowed from this very world, which is about to change.
  Value name = def.name;
  Value key = def.key;
  const Slot parent = def.parent ? slot(def.parent) : 0;
  const auto prototype = def.proto.empty() ? nullptr : must(registry().prototype(def.proto));
  std::string_view type = def.type.empty() && prototype ? prototype->type : def.type;
  if (type.empty()) type = types::object.name;
  if (state().count >= settings->limits.entities) {
    fail(ErrorCode::limit, "another entity would pass the limit entities ({})",
         settings->limits.entities);
  }
  std::uint32_t symbol = state().columns->type_names.find(type);
  if (symbol == 0) {
    check_defined_name(type, "a type");
    check_text(type, validation(), {nullptr, "a type"});
    symbol = journal.type_symbol(type);
    type = state().columns->type_names.name(symbol);
  }

  const Id given =
      how.id.empty() ? next_id(registry().prefix(type), type, how.reserved_keys) : claim_id(how.id);
  const Slot made = journal.free_slot();
  const Entity entity = new_handle(made);
  journal.write(
      {Primitive::Kind::existence, false, symbol, std::bit_cast<std::uint64_t>(given), entity});
  if (prototype) write_prototype(made, pin(prototype));
  if (!name.as_string().empty()) set(made, field(intrinsic::name), std::move(name));
  if (!key.as_string().empty()) set(made, field(intrinsic::key), std::move(key));
  if (parent != 0) write_place(made, parent, 0);
  if (!how.bare && (prototype || !def.traits.is_null())) {
    give_traits(*this, made, prototype.get(), def.traits);
  }
  return entity;
}

void World::strip(Slot slot) {
  state().for_each_trait(state().nodes[slot], [&](const TraitInfo& trait) { drop(slot, trait); });
  if (state().prototype(slot) != nullptr) write_prototype(slot, {});
}

}  // namespace core

Result<Entity> WorldModel::create(std::string_view name, EntityType type) {
  return create({.name = name, .type = type.name});
}

Result<Entity> WorldModel::create(std::string_view name, std::string_view type) {
  return create({.name = name, .type = type});
}

Result<Entity> WorldModel::create(const EntityDef& def) {
  return world_->change([&] { return world_->create(def); });
}

Result<Entity> WorldModel::create_with_id(std::string_view id, std::string_view name) {
  return guarded([&] {
    core::check_name(id, "an entity made with a chosen ID");
    const core::Shared<core::Settings> settings = world_->settings;
    const Entity entity = must(create({.name = name, .key = id}));
    if (settings->log && !std::exchange(world_->warned_of_chosen_ids, true)) {
      settings->log(
          "create_with_id is deprecated: IDs are generated, and the chosen one is kept as the "
          "entity's key");
    }
    return entity;
  });
}

bool WorldModel::exists(Entity entity) const noexcept {
  return world_->state().find(entity) != nullptr;
}

Result<> WorldModel::check(Entity entity) const {
  return guarded([&] { (void)world_->slot(entity); });
}

std::size_t WorldModel::count() const noexcept { return world_->state().count; }

Result<std::vector<Entity>> WorldModel::entities() const { return query({}); }

std::string_view WorldModel::id(Entity entity) const noexcept {
  const core::Node* node = world_->state().find(entity);
  return node != nullptr ? node->id.text() : "";
}

std::string_view WorldModel::type(Entity entity) const noexcept {
  const core::Node* node = world_->state().find(entity);
  return node != nullptr ? world_->state().type_name(*node) : "";
}

}  // namespace diorama
