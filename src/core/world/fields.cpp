#include "diorama/text.hpp"
#include "schema/trait_values.hpp"
#include "value/path.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

// The field that a path starts in, and the steps within it.
struct Address {
  const FieldInfo* field;
  Path path;
  ErrorPath of_trait;
  ErrorPath of_field{};

  /// An open trait's extra fields read as if they were the trait's own.
  [[nodiscard]] const ErrorPath& where() noexcept {
    of_field = {&of_trait, field->schema->name};
    return field->schema->name.empty() ? of_trait : of_field;
  }
};

Address address(const World& world, const TraitInfo& trait, std::string_view text) {
  const Registry& registry = world.registry();
  const ErrorPath of_trait{nullptr, trait.name};
  Path path(text);
  if (const Field whole = registry.find_field(trait.key, text)) {
    path.finish();
    return {registry.info(whole), path, of_trait};
  }
  const Value name = path.take();
  if (const Field first = registry.find_field(trait.key, name.as_string())) {
    return {registry.info(first), path, of_trait};
  }
  if (!trait.extras) reject_field(trait.schema->fields, name.as_string(), of_trait);
  return {registry.info(trait.extras), Path(text), of_trait};
}

void check_uniqueness(const World& world, Slot slot, const FieldInfo& field, const Value& value) {
  if (field.key != intrinsic::key && field.key != intrinsic::uuid) return;
  world.check_unique(slot, field.key, value.as_string());
}

void edit(World& world, Slot slot, Address at, const std::optional<Value>& part) {
  Value whole = world.about(slot, [&] {
    const Value& old = world.state().value(slot, at.field->key.index);
    return tidy_intrinsic(at.field->key, edited(*at.field->schema, old, at.path, part,
                                                world.validation(), at.where()));
  });
  world.write_field(slot, at.field->key, std::move(whole));
}

const Value* inherited_value(const State& state, Entity entity, Field field) noexcept {
  const Node* node = state.find(entity);
  const FieldInfo* info = state.info(field);
  if (node == nullptr || info == nullptr || !state.has(*node, info->trait.index)) return nullptr;
  return &state.inherited(slot_of(entity), *info);
}

void make_conform(const World& world, Slot slot, const FieldInfo& field, Value& value,
                  bool stored) {
  world.about(slot, [&] {
    value = stored_form(world.registry(), field, std::move(value), world.validation(stored));
    check_uniqueness(world, slot, field, value);
  });
}

Result<> set_any(World& world, Entity entity, Field field, Value& value) {
  return guarded([&] {
    const FieldInfo& info = world.field(field);
    world.set(world.holder(entity, info.trait), info, std::move(value));
  });
}

Value all_fields(const State& state, Slot slot, const TraitInfo& trait) {
  std::vector<Member> members;
  if (trait.extras) {
    const auto extras = state.value(slot, trait.extras.index).members();
    members.assign(extras.begin(), extras.end());
  }
  for (std::size_t i = 0; i < trait.fields.size(); ++i) {
    members.push_back({trait.schema->fields[i].name, state.value(slot, trait.fields[i].index)});
  }
  return Value::map(std::move(members));
}

}  // namespace

void World::set(Slot slot, const FieldInfo& field, Value&& value, bool stored) {
  if (!plainly_conforms(*field.schema, value) && !is_plain_text(field, value)) {
    make_conform(*this, slot, field, value, stored);
  }
  write_field(slot, field.key, std::move(value));
}

bool World::is_plain_text(const FieldInfo& field, const Value& value) const noexcept {
  const FieldSchema& schema = *field.schema;
  return schema.type == FieldType::string && value.kind() == Value::Kind::string &&
         schema.min.is_null() && schema.max.is_null() && field.key != intrinsic::key &&
         field.key != intrinsic::uuid && value.as_string().size() <= settings->limits.text_bytes &&
         find_invalid_utf8(value.as_string()) == std::string_view::npos;
}

void World::assign(Slot slot, const FieldInfo& field, const Value& value) {
  if (state().value(slot, field.key.index) == value) return;
  if (state().inherited(slot, field) == value) {
    disown(slot, field.key);
  } else {
    write_field(slot, field.key, value);
  }
}

}  // namespace core

const Value* WorldModel::peek(Entity entity, Field field) const noexcept {
  const Value* own = peek_own(entity, field);
  return own != nullptr ? own : core::inherited_value(world_->state(), entity, field);
}

const Value* WorldModel::peek_own(Entity entity, Field field) const noexcept {
  return world_->state().own_value(entity, field);
}

Error WorldModel::explain_miss(Entity entity, const FieldName& name) const {
  const Result<> outcome = guarded([&] {
    (void)world_->holder(entity, world_->trait(name.trait()).key);
    must(registry().field(name.trait(), name.field()));
    fail(ErrorCode::unknown_field, "that member is not among the fields of its struct");
  });
  return outcome.error();
}

Result<const Value*> WorldModel::peek(Entity entity, TraitRef trait, std::string_view path) const {
  const core::World& world = *world_;
  return guarded([&] {
    const TraitInfo& info = world.trait(trait);
    core::Address at = core::address(world, info, path);
    const core::Slot slot = world.holder(entity, info.key);
    const Value& whole = world.state().value(slot, at.field->key.index);
    return world.about(
        slot, [&] { return &core::value_at(*at.field->schema, whole, at.path, at.where()); });
  });
}

Result<Value> WorldModel::get(Entity entity, Field field) const {
  return guarded([&] {
    return world_->state().value(world_->holder(entity, world_->field(field).trait), field.index);
  });
}

Result<Value> WorldModel::get(Entity entity, TraitRef trait, std::string_view path) const {
  if (!path.empty()) return peek(entity, trait, path).map([](const Value* part) { return *part; });
  return guarded([&] {
    const TraitInfo& info = world_->trait(trait);
    return core::all_fields(world_->state(), world_->holder(entity, info.key), info);
  });
}

Result<> WorldModel::set(Entity entity, Field field, Value value) {
  const FieldInfo* info = world_->state().info(field);
  if (info != nullptr && core::plainly_conforms(*info->schema, value) &&
      world_->journal.write_if_plain(entity, *info, value)) [[likely]] {
    return {};
  }
  return core::set_any(*world_, entity, field, value);
}

Result<> WorldModel::set(Entity entity, TraitRef trait, std::string_view path, Value value) {
  core::World& world = *world_;
  return guarded([&] {
    const TraitInfo& info = world.trait(trait);
    const core::Slot slot = world.holder(entity, info.key);
    const core::Address at = world.about(slot, [&] { return core::address(world, info, path); });
    if (at.path.done()) {
      world.set(slot, *at.field, std::move(value));
    } else {
      core::edit(world, slot, at, std::move(value));
    }
  });
}

Result<> WorldModel::erase(Entity entity, TraitRef trait, std::string_view path) {
  core::World& world = *world_;
  return guarded([&] {
    const TraitInfo& info = world.trait(trait);
    const core::Slot slot = world.holder(entity, info.key);
    const core::Address at = world.about(slot, [&] { return core::address(world, info, path); });
    if (at.path.done()) {
      must(reset(entity, at.field->key));
    } else {
      core::edit(world, slot, at, std::nullopt);
    }
  });
}

Result<> WorldModel::reset(Entity entity, Field field) {
  core::World& world = *world_;
  return guarded([&] {
    const FieldInfo& info = world.field(field);
    const core::Slot slot = world.holder(entity, info.trait);
    const FieldSchema& schema = *info.schema;
    if (schema.required && &world.state().inherited(slot, info) == &schema.default_value) {
      fail(ErrorCode::invalid_value, "{}: {}.{}: it is required, and no prototype gives it",
           world.describe(slot), registry().info(info.trait)->name, schema.name);
    }
    world.disown(slot, field);
  });
}

Result<Value> WorldModel::validate(Field field, const Value& value) const {
  return guarded([&] {
    return core::stored_form(registry(), world_->field(field), value, world_->validation());
  });
}

Result<const FieldSchema*> WorldModel::schema_at(TraitRef trait, std::string_view path) const {
  return guarded([&] {
    core::Address at = core::address(*world_, world_->trait(trait), path);
    return &core::schema_at(*at.field->schema, at.path, at.where());
  });
}

}  // namespace diorama
