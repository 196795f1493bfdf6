#include <algorithm>
#include <random>

#include "diorama/text.hpp"
#include "excerpt.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

constexpr std::string_view kUuidShape = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
constexpr std::string_view kHexDigits = "0123456789abcdef";

bool is_uuid(std::string_view text) noexcept {
  return std::ranges::equal(text, kUuidShape, [](char given, char shape) {
    return shape == '-' ? given == '-' : kHexDigits.find(given) != std::string_view::npos;
  });
}

// Not from the world's generator: two worlds with one seed must not give the same UUID.
std::string random_uuid() {
  std::string uuid(kUuidShape);
  try {
    thread_local std::mt19937_64 generator = [] {
      std::random_device device;
      std::seed_seq seeds{device(), device(), device(), device(), device(), device()};
      return std::mt19937_64(seeds);
    }();
    for (char& digit : uuid) {
      if (digit == 'x') digit = kHexDigits[generator() % 16];
      if (digit == 'y') digit = kHexDigits[8 + generator() % 4];
    }
  } catch (const std::runtime_error& problem) {
    fail(ErrorCode::io, "this system has no source of randomness: {}", problem.what());
  }
  return uuid;
}

// An entity with no name goes by its ID, which the name index leaves out.
Slot nameless_with_id(const World& world, std::string_view name) {
  const auto id = Id::parse(fold(name));
  const Slot slot = id ? world.find_id(*id) : 0;
  return slot != 0 && world.state().given_name(slot).empty() ? slot : 0;
}

template <class Visit>
void for_each_named(const World& world, std::string_view name, Visit&& visit) {
  const State& state = world.state();
  // Namesakes mostly share their text, which then need not be folded again.
  const Value* matched = nullptr;
  state.index(Index::names).for_each(CaseFolder().key(name), [&](Slot slot) {
    const Value& given = state.name_value(slot);
    if ((matched == nullptr || given != *matched) && !same_name(given.as_string(), name)) return;
    matched = &given;
    visit(slot);
  });
  if (state.count == state.index(Index::names).size()) return;
  if (const Slot slot = nameless_with_id(world, name)) visit(slot);
}

// The usual case, in few steps: the name is ASCII and one entity's alone. None if it is not so.
Entity plainly_named(const State& state, std::string_view name) noexcept {
  const std::optional<std::uint64_t> key = ascii_name_key(name);
  const Postings& names = state.index(Index::names);
  const Slot slot = key ? names.sole_member(*key) : 0;
  if (slot == 0 || (state.count != names.size() && name.size() <= Id::kLongest)) return {};
  const std::vector<Column>& columns = state.columns->fields;
  const Cell* own = columns.empty() ? nullptr : columns[intrinsic::name.index].cells.find(slot);
  if (own != nullptr && same_as_ascii(own->value.as_string(), name)) return own->owner;
  return same_as_ascii(state.given_name(slot), name) ? state.handle(slot) : Entity{};
}

[[noreturn]] void reject_unknown(const World& world, std::string_view name) {
  check_text(name, world.validation(), {nullptr, "a name"});
  Suggestions suggestions(name);
  std::vector<Entity> all;
  if (suggestions.wanted()) {
    world.state().for_each_node([&](const Node& node) { all.push_back(node.handle); });
  }
  world.into_creation_order(all, true);
  for (const Entity entity : all) {
    suggestions.consider(world.state().given_name(slot_of(entity)));
    suggestions.consider(world.state().value(slot_of(entity), intrinsic::key.index).as_string());
  }
  fail(ErrorCode::not_found, "nothing is named \"{}\"{}", name, suggestions.hint());
}

[[noreturn]] void reject_ambiguous(const World& world, std::string_view name,
                                   std::span<const Entity> namesakes) {
  const std::string list = listing(namesakes.size(), ", ", [&](std::size_t i) {
    const Slot slot = slot_of(namesakes[i]);
    const Slot parent = world.state().nodes[slot].parent;
    const std::string_view key = world.state().value(slot, intrinsic::key.index).as_string();
    std::string words = world.describe(slot);
    if (!key.empty()) words += fmt::format(" with the key \"{}\"", excerpt(key));
    if (parent != 0) words += fmt::format(" in {}", world.describe(parent));
    return words;
  });
  fail(ErrorCode::ambiguous, "{} entities are named \"{}\": {}", namesakes.size(), name, list);
}

}  // namespace

Slot World::find_text(Field field, std::string_view text) const noexcept {
  const Postings& texts = state().index(Index::texts);
  if (texts.size() == 0 || text.empty()) return 0;
  return texts.find(text_key(field, text), [&](Slot slot) {
    return state().value(slot, field.index).as_string() == text;
  });
}

Slot World::find_id(Id id) const noexcept { return state().columns->ids.find(id); }

void World::check_unique(Slot slot, Field field, std::string_view text) const {
  const bool is_key = field == intrinsic::key;
  if (!is_key && !text.empty() && !is_uuid(text)) {
    fail(ErrorCode::invalid_value, "\"{}\" is not a UUID in lower case", text);
  }
  if (const Slot other = find_text(field, text); other != 0 && other != slot) {
    fail(ErrorCode::conflict, "\"{}\" is already the {} of {}", text, is_key ? "key" : "UUID",
         describe(other));
  }
  const auto id = is_key ? Id::parse(text) : std::nullopt;
  if (const Slot other = id ? find_id(*id) : 0; other != 0 && other != slot) {
    fail(ErrorCode::conflict, "\"{}\" cannot be a key, since it is the ID of {}", text,
         describe(other));
  }
}

}  // namespace core

std::string_view WorldModel::name(Entity entity) const noexcept {
  return exists(entity) ? world_->state().display_name(core::slot_of(entity)) : "";
}

std::string WorldModel::describe(Entity entity) const {
  return !entity || exists(entity) ? world_->describe(core::slot_of(entity)) : "a removed entity";
}

Result<> WorldModel::rename(Entity entity, std::string_view name) {
  return guarded([&] { must(set(entity, intrinsic::name, name)); });
}

std::string_view WorldModel::key(Entity entity) const noexcept {
  return exists(entity) ? peek(entity, intrinsic::key)->as_string() : "";
}

Result<> WorldModel::set_key(Entity entity, std::string_view key) {
  return guarded([&] { must(set(entity, intrinsic::key, key)); });
}

std::string_view WorldModel::uuid(Entity entity) const noexcept {
  return exists(entity) ? peek(entity, intrinsic::uuid)->as_string() : "";
}

Result<std::string_view> WorldModel::ensure_uuid(Entity entity) {
  return guarded([&] {
    if (uuid(entity).empty()) must(set(entity, intrinsic::uuid, core::random_uuid()));
    return uuid(entity);
  });
}

Result<Entity> WorldModel::find(std::string_view reference) const {
  if (const Entity entity = by_key(reference)) return entity;
  if (const Entity entity = by_id(reference)) return entity;
  return find_by_name(reference);
}

Result<Entity> WorldModel::find_by_name(std::string_view name) const {
  if (const Entity entity = core::plainly_named(world_->state(), name)) return entity;
  return guarded([&] {
    const std::vector<Entity> namesakes = must(named(name));
    if (namesakes.empty()) core::reject_unknown(*world_, name);
    if (namesakes.size() > 1) core::reject_ambiguous(*world_, name, namesakes);
    return namesakes.front();
  });
}

Result<std::vector<Entity>> WorldModel::named(std::string_view name) const {
  return guarded([&] {
    std::vector<Entity> namesakes;
    core::for_each_named(
        *world_, name, [&](core::Slot slot) { namesakes.push_back(world_->state().handle(slot)); });
    world_->into_creation_order(namesakes, false);
    return namesakes;
  });
}

Entity WorldModel::by_id(std::string_view id) const noexcept {
  const auto parsed = core::Id::parse(id);
  return parsed ? world_->state().handle(world_->find_id(*parsed)) : Entity{};
}

Entity WorldModel::by_key(std::string_view key) const noexcept {
  return world_->state().handle(world_->find_text(intrinsic::key, key));
}

Entity WorldModel::by_uuid(std::string_view uuid) const noexcept {
  return world_->state().handle(world_->find_text(intrinsic::uuid, uuid));
}

}  // namespace diorama
