#include <algorithm>

#include "conform.hpp"
#include "core/expansion_budget.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "pack_merging.hpp"
#include "registry_builder.hpp"
#include "schema_rules.hpp"
#include "trait_values.hpp"

namespace diorama {
namespace {

struct Stated {
  const PrototypeDef* def = nullptr;
  const Pack* pack = nullptr;
  const Stated* parent = nullptr;
  std::shared_ptr<const Prototype> resolved{};
  bool on_the_way = false;

  [[nodiscard]] std::string_view ref() const noexcept { return def->ref; }
  [[nodiscard]] const Prototype* inherited() const noexcept {
    return parent != nullptr ? parent->resolved.get() : nullptr;
  }
};

template <class Body>
void about_prototype(std::string_view ref, Body&& body) {
  try {
    body();
  } catch (const Error& error) {
    fail(error.code(), "the prototype \"{}\": {}", ref, error.message());
  }
}

std::uint32_t index_of(const FieldValue& setting) noexcept { return setting.field.index; }

// Every instance pays for all that its prototype holds, and so does every prototype that extends
// it.
void check_size(std::size_t count, std::string_view what) {
  if (count <= core::kMostDefinitions) return;
  fail(ErrorCode::limit, "it cannot have more than {} {}, with those that it inherits",
       core::kMostDefinitions, what);
}

Prototype resolve_def(const Registry& registry, const PrototypeDef& def, const Prototype& parent) {
  ExpansionBudget::spend(parent.traits.size() + parent.settings.size());
  Prototype prototype{def.ref, parent.type, parent.traits, {}, parent.single_instance};
  std::vector<FieldValue>& settings = prototype.settings;
  const auto state = [&](Field field, const Value& value) {
    settings.push_back({field, core::stored_form(registry, *registry.info(field), value, {})});
  };
  if (!def.type.empty()) {
    core::check_defined_name(def.type, "a type");
    prototype.type = def.type;
  }
  if (!def.name.empty()) state(intrinsic::name, def.name);
  if (!def.tags.empty()) {
    std::vector<Value> tags(def.tags.begin(), def.tags.end());
    if (const Value* inherited = parent.find(intrinsic::tags)) {
      std::size_t values = 0;
      for (const Value& tag : inherited->items()) values += 1 + tag.as_string().size() / sizeof tag;
      ExpansionBudget::spend(values);
      tags.insert(tags.end(), inherited->items().begin(), inherited->items().end());
    }
    state(intrinsic::tags, Value::list(std::move(tags)));
    check_size(settings.back().value.items().size(), "tags");
  }
  for (const Member& stated : def.traits.members()) {
    const TraitInfo& trait = *registry.info(must(registry.trait(stated.name())));
    if (!parent.has(trait.key)) prototype.traits.push_back(trait.key);
    prototype.single_instance = prototype.single_instance || trait.schema->single_instance;
    for (const FieldValue& given : core::split_fields(registry, trait, stated.value)) {
      state(given.field, given.value);
    }
  }
  std::ranges::sort(prototype.traits, {}, &Trait::index);
  std::ranges::sort(settings, {}, index_of);
  std::vector<FieldValue> all;
  std::ranges::set_union(settings, parent.settings, std::back_inserter(all), {}, index_of,
                         index_of);
  settings = std::move(all);
  check_size(settings.size(), "fields with values");
  return prototype;
}

Prototype resolve_def(const Registry& registry, const PrototypeDef& def, const Prototype* parent) {
  return parent != nullptr ? resolve_def(registry, def, *parent)
                           : resolve_def(registry, def, Prototype{});
}

// One that has not changed stays the same object, which is how instances tell.
std::shared_ptr<const Prototype> shared_version(const Registry* known, Prototype prototype) {
  auto same = known->find_prototype(prototype.ref);
  if (same && same->type == prototype.type && same->traits == prototype.traits &&
      same->settings == prototype.settings) {
    return same;
  }
  return std::make_shared<const Prototype>(std::move(prototype));
}

std::vector<Stated> all_stated(const Registry& registry) {
  std::vector<Stated> all;
  for (const auto& pack : registry.packs()) {
    for (const PrototypeDef& def : pack->prototypes) all.push_back({&def, pack.get()});
  }
  std::ranges::stable_sort(all, {}, &Stated::ref);
  if (const auto twice = std::ranges::adjacent_find(all, {}, &Stated::ref); twice != all.end()) {
    fail(ErrorCode::conflict, "{} defines the prototype \"{}\", and so does {}",
         core::owner(twice[1].pack->name), twice->ref(), core::owner(twice->pack->name));
  }
  return all;
}

Stated* parent_of(std::vector<Stated>& all, const Stated& child) {
  const std::string& ref = child.def->extends;
  if (ref.empty()) return nullptr;
  const auto found = std::ranges::lower_bound(all, ref, {}, &Stated::ref);
  if (found == all.end() || found->ref() != ref) {
    fail(ErrorCode::not_found, "the prototype \"{}\" extends \"{}\", which is not defined",
         child.ref(), ref);
  }
  return &*found;
}

// `start` and those of its ancestors that are not yet resolved, nearest first.
std::vector<Stated*> unresolved_line(std::vector<Stated>& all, Stated& start) {
  std::vector<Stated*> line;
  for (Stated* next = &start; next != nullptr && !next->resolved; next = parent_of(all, *next)) {
    if (next->on_the_way) {
      const std::span loop(std::ranges::find(line, next), line.end());
      fail(ErrorCode::cycle, "a prototype extends itself: {}",
           loop_text(loop.size(), " extends ", [&](std::size_t i) { return loop[i]->ref(); }));
    }
    next->on_the_way = true;
    line.push_back(next);
  }
  return line;
}

void check_refs(const Registry& registry, const Stated& stated) {
  const Prototype* parent = stated.inherited();
  for (const auto& [field, value] : stated.resolved->settings) {
    const FieldInfo& info = *registry.info(field);
    const Value* inherited = parent != nullptr ? parent->find(field) : nullptr;
    if (inherited != nullptr && *inherited == value) continue;
    if (!core::can_name_prototypes(*info.schema)) continue;
    (void)core::stored_form(registry, info, value, {.registry = &registry});
  }
}

// What only the whole set can tell: that refs lead somewhere, and that traits go together.
void check_among_others(const Registry& registry, const Stated& stated) {
  about_prototype(stated.ref(), [&] {
    check_refs(registry, stated);
    for (const Trait key : stated.resolved->traits) {
      const TraitInfo& trait = *registry.info(key);
      for (const Trait other : trait.excluded_traits) {
        if (stated.resolved->has(other)) core::reject_pair(trait, *registry.info(other));
      }
    }
  });
}

// A source's packs are read before its own prototypes, and a baseline has the packs without what
// play defined. A stand-in is let through, since a save of format 1 may have such a pack.
void check_without_story(const Registry& packs_alone, const Stated& stated) {
  if (stated.pack->name.empty() || stated.pack->stand_in) return;
  try {
    if (stated.parent != nullptr) must(packs_alone.prototype(stated.parent->ref()));
    check_refs(packs_alone, stated);
  } catch (const Error& error) {
    fail(error.code(),
         "the prototype \"{}\": {} cannot use the story's own prototypes, and without them {}",
         stated.ref(), core::owner(stated.pack->name), error.message());
  }
}

}  // namespace

const Value* Prototype::find(Field field) const noexcept {
  const auto found = std::ranges::lower_bound(settings, field.index, {}, index_of);
  return found != settings.end() && found->field == field ? &found->value : nullptr;
}

bool Prototype::has(Trait trait) const noexcept {
  const auto found = std::ranges::lower_bound(traits, trait.index, {}, &Trait::index);
  return found != traits.end() && *found == trait;
}

void core::pin_trait_names(const Registry& registry, std::string_view pack, PrototypeDef& def) {
  check_cited_name(def.ref, "a prototype");
  about_prototype(def.ref, [&] {
    std::vector<Member> traits;
    for (const Member& stated : trait_map(def.traits)) {
      const TraitInfo& trait = trait_for_pack(registry, pack, stated.name());
      refuse_intrinsic(trait);
      traits.push_back({trait.full_name, stated.value});
    }
    const std::size_t count = traits.size();
    def.traits = Value::map(std::move(traits));
    if (def.traits.members().size() != count) fail(ErrorCode::conflict, "it has a trait twice");
  });
}

void RegistryBuilder::resolve_prototypes() {
  std::vector<Stated> all = all_stated(*registry_);
  auto prototypes = std::make_shared<Registry::Prototypes>();
  auto of_packs = std::make_shared<Registry::Prototypes>();
  std::vector<const Stated*> fresh;
  for (Stated& stated : all) {
    const std::vector<Stated*> line = unresolved_line(all, stated);
    for (auto step = line.rbegin(); step != line.rend(); ++step) {
      Stated& next = **step;
      next.parent = parent_of(all, next);
      about_prototype(next.ref(), [&] {
        next.resolved = shared_version(base_, resolve_def(*registry_, *next.def, next.inherited()));
        if (next.resolved != base_->find_prototype(next.ref())) fresh.push_back(&next);
      });
    }
    prototypes->push_back(stated.resolved);
    if (!stated.pack->name.empty()) of_packs->push_back(stated.resolved);
  }
  registry_->prototypes_ = prototypes;
  for (const Stated* stated : fresh) check_among_others(*registry_, *stated);
  if (of_packs->size() == prototypes->size()) return;
  registry_->prototypes_ = std::move(of_packs);
  for (const Stated* stated : fresh) {
    const bool is_being_installed = stated->pack != base_->find_pack(stated->pack->name);
    if (is_being_installed) check_without_story(*registry_, *stated);
  }
  registry_->prototypes_ = std::move(prototypes);
}

Result<std::shared_ptr<const Prototype>> Registry::version_of(PrototypeDef def) const {
  return guarded([&] {
    core::pin_trait_names(*this, "", def);
    const auto parent = def.extends.empty() ? nullptr : must(prototype(def.extends));
    std::shared_ptr<const Prototype> version;
    about_prototype(def.ref,
                    [&] { version = shared_version(this, resolve_def(*this, def, parent.get())); });
    return version;
  });
}

}  // namespace diorama
