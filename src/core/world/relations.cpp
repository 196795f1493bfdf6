#include <algorithm>

#include "schema/schema_rules.hpp"
#include "world_core.hpp"

// Attributes, tags and relations, which are all fields of `core:entity`.

namespace diorama {
namespace {

bool lists(const Value& list, const Value& item) noexcept {
  return std::ranges::find(list.items(), item) != list.items().end();
}

template <class Keep>
Value filtered(const Value& list, Keep&& keep) {
  std::vector<Value> kept;
  std::ranges::copy_if(list.items(), std::back_inserter(kept), keep);
  return Value::list(std::move(kept));
}

}  // namespace

const Value& WorldModel::attribute(Entity entity, std::string_view name) const noexcept {
  return exists(entity) ? (*peek(entity, intrinsic::attributes))[name] : null_value();
}

Result<> WorldModel::set_attribute(Entity entity, std::string_view name, Value value) {
  return guarded([&] {
    const Value old = must(get(entity, intrinsic::attributes));
    must(set(entity, intrinsic::attributes,
             value.is_null() ? old.without(name) : old.with(name, std::move(value))));
  });
}

std::span<const Value> WorldModel::tags(Entity entity) const noexcept {
  return (exists(entity) ? *peek(entity, intrinsic::tags) : null_value()).items();
}

bool WorldModel::has_tag(Entity entity, std::string_view tag) const noexcept {
  return std::ranges::binary_search(tags(entity), tag, {}, &Value::as_string);
}

Result<> WorldModel::tag(Entity entity, std::string_view tag) {
  return guarded([&] {
    if (has_tag(entity, tag)) return;
    must(set(entity, intrinsic::tags, must(get(entity, intrinsic::tags)).appended(tag)));
  });
}

Result<> WorldModel::untag(Entity entity, std::string_view tag) {
  return guarded([&] {
    const Value old = must(get(entity, intrinsic::tags));
    if (!has_tag(entity, tag)) return;
    must(set(entity, intrinsic::tags,
             filtered(old, [&](const Value& other) { return other.as_string() != tag; })));
  });
}

Result<> WorldModel::relate(Entity from, std::string_view relation, Entity to) {
  return guarded([&] {
    const Value old = must(get(from, intrinsic::relations));
    must(check(to));
    core::check_name(relation, "a relation");
    if (lists(old[relation], to)) return;
    must(set(from, intrinsic::relations, old.with(relation, old[relation].appended(to))));
  });
}

Result<> WorldModel::unrelate(Entity from, std::string_view relation, Entity to) {
  return guarded([&] {
    const Value old = must(get(from, intrinsic::relations));
    must(check(to));
    if (!lists(old[relation], to)) return;
    Value kept =
        filtered(old[relation], [&](const Value& other) { return other.as_entity() != to; });
    must(set(from, intrinsic::relations, old.with(relation, std::move(kept))));
  });
}

Result<std::vector<Entity>> WorldModel::related(Entity from, std::string_view relation) const {
  return guarded([&] {
    return Convert<std::vector<Entity>>::from(must(get(from, intrinsic::relations))[relation]);
  });
}

Result<std::vector<Entity>> WorldModel::relating(std::string_view relation, Entity to) const {
  return guarded([&] {
    std::vector<Entity> holders;
    must(referrers(to, intrinsic::relations, holders));
    std::erase_if(holders, [&](Entity holder) {
      return !lists((*peek(holder, intrinsic::relations))[relation], to);
    });
    return holders;
  });
}

}  // namespace diorama
