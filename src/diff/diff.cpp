#include "diorama/diff.hpp"

#include <algorithm>
#include <map>

#include "across_types.hpp"
#include "formats/own_values.hpp"
#include "moves.hpp"
#include "new_names.hpp"

namespace diorama {
namespace diffing {
namespace {

using Kind = Change::Kind;
using formats::field_named;

bool same_definitions(const Registry& before, const Registry& after) {
  if (&before == &after) return true;
  const auto same_trait = [&](const TraitInfo& trait) {
    const TraitInfo* other = after.info(after.find_trait(trait.full_name));
    return other != nullptr && *other->schema == *trait.schema;
  };
  const auto same_pack = [&](const std::shared_ptr<const Pack>& pack) {
    const Pack* other = after.find_pack(pack->name);
    return other != nullptr && pack->version == other->version &&
           std::ranges::is_permutation(pack->types, other->types) &&
           std::ranges::is_permutation(pack->prototypes, other->prototypes) &&
           std::ranges::is_permutation(pack->verbs, other->verbs) && pack->rules == other->rules;
  };
  return before.packs().size() == after.packs().size() &&
         before.traits().size() == after.traits().size() &&
         std::ranges::all_of(before.traits(), same_trait) &&
         std::ranges::all_of(before.packs(), same_pack);
}

// Those that a trait's schema lists, and then the map of any others.
template <class Visit>
void for_each_field_of(const Registry& registry, const TraitInfo& trait, Visit visit) {
  for (const Field field : trait.fields) visit(*registry.info(field));
  if (trait.extras) visit(*registry.info(trait.extras));
}

Value ref_of(const Prototype* prototype) {
  return prototype != nullptr ? Value(prototype->ref) : Value();
}

Value random_of(const WorldModel& world) {
  return world.random_state() != 0 ? Value(world.random_state()) : Value();
}

Value lasting_of(const WorldModel& world) {
  const std::span<const Value> names = world.lasting_variables();
  return names.empty() ? Value() : Value::list({names.begin(), names.end()});
}

class Comparison {
 public:
  Comparison(const WorldModel& before, const WorldModel& after, Types types)
      : before_(before),
        after_(after),
        matching_(before, after, types),
        names_(before, after, types == Types::may_differ) {}

  std::vector<Change> changes() && {
    if (!same_definitions(before_.registry(), after_.registry())) add({.kind = Kind::definitions});
    for (const Entity entity : matching_.suspects()) {
      if (matching_.earlier(entity)) continue;
      add(about(entity, {.kind = Kind::created, .to = after_.type(entity)}));
    }
    for (const Entity entity : matching_.suspects()) compare(matching_.earlier(entity), entity);
    append_moves(before_, after_, matching_, changes_);
    compare_variables();
    add_if_changed(Kind::player, matching_.later(before_.player()), after_.player());
    add_if_changed(Kind::random, random_of(before_), random_of(after_));
    add_if_changed(Kind::lasting, lasting_of(before_), lasting_of(after_));
    for (const Entity old : matching_.removed()) {
      add({.kind = Kind::removed, .entity = old, .id = before_.id(old), .from = before_.type(old)});
    }
    return std::move(changes_);
  }

 private:
  void add(Change change) { changes_.push_back(std::move(change)); }
  void add_if_changed(Kind kind, Value from, Value to) {
    if (from != to) add({.kind = kind, .from = std::move(from), .to = std::move(to)});
  }
  [[nodiscard]] Change about(Entity entity, Change change) const {
    change.entity = entity;
    change.id = after_.id(entity);
    return change;
  }

  [[nodiscard]] Value new_ref_of(const Prototype* old) const {
    return old != nullptr ? Value(names_.prototype(old->ref)) : Value();
  }

  // The field of `known` that is now the one of `trait` called `name`.
  [[nodiscard]] Field earlier_field(const TraitInfo& known, const TraitInfo& trait,
                                    std::string_view name) const {
    const Registry& registry = before_.registry();
    if (!names_.follows() || name.empty()) return field_named(registry, known, name);
    const auto found = std::ranges::find_if(known.fields, [&](Field field) {
      return names_.field(trait, registry.info(field)->schema->name) == name;
    });
    return found != known.fields.end() ? *found : Field{};
  }

  // `old` is none for an entity that was created.
  void compare(Entity old, Entity now) {
    if (old && before_.type(old) != after_.type(now)) {
      add(about(now, {.trait = intrinsic::trait_name,
                      .path = "type",
                      .from = before_.type(old),
                      .to = after_.type(now)}));
    }
    const Prototype* was = before_.prototype(old);
    const Prototype* is = after_.prototype(now);
    if (was != is && (old == now || new_ref_of(was) != ref_of(is))) {
      add(about(now, {.kind = Kind::prototype, .from = ref_of(was), .to = ref_of(is)}));
    }
    if (old) must(before_.traits(old, traits_));
    for (const Trait key : old ? std::span(traits_) : std::span<Trait>()) {
      const TraitInfo& trait = *before_.registry().info(key);
      const TraitInfo* kept = names_.later(trait);
      if (kept != nullptr && after_.has(now, kept->key)) continue;
      add(about(now, {.kind = Kind::detached, .trait = trait.name}));
    }
    compare_trait(old, now, after_.registry().traits().front());
    must(after_.traits(now, traits_));
    for (const Trait key : traits_) compare_trait(old, now, *after_.registry().info(key));
  }

  // A field that one side lacks reads there as it would on a trait that has just been attached.
  void compare_trait(Entity old, Entity now, const TraitInfo& trait) {
    const TraitInfo* known = names_.earlier(trait);
    const bool had = known != nullptr && before_.has(old, known->key);
    if (!had && trait.key != intrinsic::trait) {
      add(about(now, {.kind = Kind::attached, .trait = trait.name}));
    }
    const Prototype* prototype = after_.prototype(now);
    for_each_field_of(after_.registry(), trait, [&](const FieldInfo& field) {
      const Value* from = nullptr;
      if (had) from = before_.peek(old, earlier_field(*known, trait, field.schema->name));
      if (from == nullptr && prototype != nullptr) from = prototype->find(field.key);
      compare_field(now, trait, field, from != nullptr ? *from : field.schema->default_value,
                    *after_.peek(now, field.key));
    });
    if (!had || known->schema == trait.schema) return;
    for_each_field_of(before_.registry(), *known, [&](const FieldInfo& field) {
      const Value& from = *before_.peek(old, field.key);
      if (field_named(after_.registry(), trait, names_.field(trait, field.schema->name))) return;
      if (from != field.schema->default_value) compare_field(now, trait, field, from, {});
    });
  }

  void compare_field(Entity now, const TraitInfo& trait, const FieldInfo& field, const Value& from,
                     const Value& to) {
    Value matched = names_.value(trait, *field.schema, matching_.later(from));
    if (matched == to) return;
    const std::string& name = field.schema->name;
    append_narrowed(about(now, {.trait = trait.name,
                                .path = name.empty() ? Value() : Value(path_step(name)),
                                .from = std::move(matched),
                                .to = to}),
                    changes_);
  }

  void compare_variables() {
    // By their later names.
    std::map<std::string, Value> earlier;
    for (const std::string_view name : must(after_.variables())) earlier.emplace(name, Value());
    for (const std::string_view name : must(before_.variables()))
      earlier[names_.variable(name)] = before_.variable(name);
    for (const auto& [name, value] : earlier) {
      append_narrowed({.kind = Kind::variable,
                       .path = path_step(name),
                       .from = matching_.later(value),
                       .to = after_.variable(name)},
                      changes_);
    }
  }

  const WorldModel& before_;
  const WorldModel& after_;
  Matching matching_;
  NewNames names_;
  std::vector<Trait> traits_;
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> diff_across_types(const WorldModel& before, const WorldModel& after) {
  return Comparison(before, after, Types::may_differ).changes();
}

}  // namespace diffing

Result<std::vector<Change>> diff(const WorldModel& before, const WorldModel& after) {
  return guarded(
      [&] { return diffing::Comparison(before, after, diffing::Types::must_agree).changes(); });
}

}  // namespace diorama
