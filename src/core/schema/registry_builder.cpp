#include "registry_builder.hpp"

#include <algorithm>

#include "conform.hpp"
#include "core/trait_union.hpp"
#include "fail.hpp"
#include "pack_merging.hpp"
#include "registry_access.hpp"
#include "registry_names.hpp"
#include "schema_rules.hpp"
#include "storage/ids.hpp"

namespace diorama {
namespace {

using core::owner;

// Never 0, which means no key, nor 1, which the intrinsic keys have.
std::uint32_t check_of(std::uint64_t salt) noexcept {
  return static_cast<std::uint32_t>(salt) | 2U;
}

const FieldSchema& extras_schema() {
  static const FieldSchema extras{
      .type = FieldType::map, .default_value = Value::map(), .fields = {FieldSchema{}}};
  return extras;
}

template <class Def>
void check_code(std::vector<Def> Pack::*defs, const Pack& pack, const Registry& registry,
                std::string_view what) {
  for (const Def& def : pack.*defs) {
    core::check_defined_name(def.name, fmt::format("a {}", what));
    if (!def.run) fail(ErrorCode::invalid_value, "the {} \"{}\" has no function", what, def.name);
    for (const auto& other : registry.packs()) {
      if (other->name == pack.name) continue;
      if (std::ranges::count((*other).*defs, def.name, &Def::name) == 0) continue;
      fail(ErrorCode::conflict, "{} defines the {} \"{}\", and so does {}", owner(pack.name), what,
           def.name, owner(other->name));
    }
  }
}

// A save must be able to hold them.
void check_rule_data(const std::vector<RuleDef>& defs, std::string_view what) {
  for (const RuleDef& def : defs) {
    core::check_defined_name(def.name, what);
    (void)core::conform(core::any_schema(), def.body, {}, {nullptr, def.name});
  }
}

// Full names keep their meaning when a story later takes the bare ones.
void pin_query(const Registry& registry, std::string_view pack, SystemDef& system) {
  for (std::vector<std::string>* names : {&system.with, &system.without}) {
    for (std::string& name : *names) name = core::trait_for_pack(registry, pack, name).full_name;
  }
}

Trait companion(const Registry& registry, const TraitInfo& trait, const std::string& name) {
  const auto key = guarded([&] { return core::trait_for_pack(registry, trait.pack, name).key; });
  if (!key) fail(key.error().code(), "{}: {}", trait.name, key.error().message());
  return *key;
}

// A trait can name only those of its own pack and of the packs that went in before it.
void check_companions_exist(const Registry& registry, const TraitInfo& trait) {
  for (const auto* names : {&trait.schema->required_traits, &trait.schema->excluded_traits}) {
    for (const std::string& name : *names) companion(registry, trait, name);
  }
}

}  // namespace

RegistryBuilder::RegistryBuilder(const Registry* base)
    : base_(base),
      registry_(std::make_shared<Registry>()),
      names_(std::make_shared<core::RegistryNames>()) {
  static std::atomic<std::uint64_t> last_serial{0};
  registry_->names_ = names_;
  if (base != nullptr) registry_->lineage_ = base->lineage_;
  registry_->lineage_.push_back(++last_serial);
  if (base == nullptr) return;
  *names_ = *base->names_;
  registry_->traits_ = base->traits_;
  registry_->fields_ = base->fields_;
  registry_->packs_ = base->packs_;
  registry_->prefixes_ = base->prefixes_;
  registry_->prototypes_ = base->prototypes_;
}

Registry::Ptr RegistryBuilder::build(const Registry* base, std::vector<Pack> packs) {
  if (packs.empty()) fail(ErrorCode::bad_request, "no pack was given");
  core::check_definition_count(packs.size(), "packs");
  bool has_prototypes = false;
  for (const Pack& pack : packs) {
    if (!pack.name.empty()) core::check_cited_name(pack.name, "a pack", ":");
    if (pack.name.ends_with(".json")) {
      fail(ErrorCode::invalid_value, "a source would take the pack \"{}\" for a file", pack.name);
    }
    if (base != nullptr && pack.name == "core") {
      fail(ErrorCode::conflict, "the pack \"core\" cannot be changed");
    }
    has_prototypes = has_prototypes || !pack.prototypes.empty();
  }
  RegistryBuilder builder(base);
  Registry& registry = *builder.registry_;
  for (const std::size_t next : core::installation_order(packs, registry)) {
    builder.add_pack(std::move(packs[next]));
  }
  builder.link_traits();
  for (FieldInfo& field : registry.fields_) {
    field.watched = registry.traits_[field.trait.index].watched;
    if (field.refers) registry.referring_fields_.push_back(field.key);
  }
  if (has_prototypes) builder.resolve_prototypes();
  builder.prepare_packs();
  return builder.registry_;
}

// Its work is in proportion to the pack, and not to all that went in before.
void RegistryBuilder::add_pack(Pack pack) {
  core::require_distinct_definitions(pack);
  if (const Pack* installed = registry_->find_pack(pack.name); installed && installed->stand_in) {
    keep_what_is_installed(*registry_, pack);
  }
  for (const TypeDef& type : pack.types) add_type(type, pack.name);
  std::vector<Trait> added;
  added.reserve(pack.traits.size());
  for (TraitSchema& trait : pack.traits) added.push_back(add_trait(trait, pack.name));
  for (const Trait key : added) check_companions_exist(*registry_, *registry_->info(key));
  for (PrototypeDef& def : pack.prototypes) core::pin_trait_names(*registry_, pack.name, def);
  check_rule_data(pack.verbs, "a verb");
  check_rule_data(pack.rules, "a rule");
  for (const PrototypeDef& def : pack.prototypes) check_rule_data(def.rules, "a rule");
  check_code(&Pack::systems, pack, *registry_, "system");
  check_code(&Pack::handlers, pack, *registry_, "handler");
  for (SystemDef& system : pack.systems) pin_query(*registry_, pack.name, system);
  for (const std::string& name : pack.watched) {
    registry_->traits_[core::trait_for_pack(*registry_, pack.name, name).key.index].watched = true;
  }
  merge(std::move(pack));
}

void RegistryBuilder::add_type(const TypeDef& type, std::string_view pack) {
  core::check_defined_name(type.name, "a type");
  if (!core::is_prefix(type.prefix)) {
    fail(ErrorCode::invalid_value, "the prefix of the type \"{}\" must be a letter from a to z",
         type.name);
  }
  if (names_->types.find(type.name) == 0) {
    core::check_definition_count(names_->types.add(type.name), "types");
    registry_->prefixes_.push_back(type.prefix);
  }
  const char known = registry_->prefix(type.name);
  if (known == type.prefix) return;
  const auto first = std::ranges::find_if(registry_->packs_, [&](const auto& other) {
    return std::ranges::count(other->types, type.name, &TypeDef::name) != 0;
  });
  fail(ErrorCode::conflict, "{} gives the type \"{}\" the prefix {}, but {} gave it {}",
       owner(pack), type.name, type.prefix, owner((*first)->name), known);
}

Field RegistryBuilder::add_field(const TraitInfo& trait, const FieldSchema& schema) {
  const std::uint64_t salt = digest_text(schema.name, trait.salt);
  const Field key{static_cast<std::uint32_t>(registry_->fields_.size()),
                  trait.key == intrinsic::trait ? intrinsic::name.check : check_of(salt)};
  registry_->fields_.push_back(
      {key, trait.key, &schema, core::can_hold_entities(schema), false, salt});
  return key;
}

// A bare name goes to the story's own trait, whichever comes first.
TraitInfo& RegistryBuilder::name_trait(const std::string& bare, std::string full_name,
                                       std::string_view pack) {
  std::vector<TraitInfo>& traits = registry_->traits_;
  core::check_definition_count(traits.size() + 1, "traits");
  const auto index = static_cast<std::uint32_t>(traits.size());
  const bool is_intrinsic = index == intrinsic::trait.index;
  const TraitInfo* namesake = RegistryAccess::packs_trait(*registry_, bare);
  if (namesake != nullptr && !pack.empty()) {
    fail(ErrorCode::conflict, "{} defines the trait \"{}\", and so does {}", owner(pack), bare,
         owner(namesake->pack));
  }
  if (namesake != nullptr) traits[namesake->key.index].name = namesake->full_name;
  const bool goes_bare = !is_intrinsic && !registry_->find_trait(bare);
  names_->traits.insert(core::RegistryNames::key(full_name), index + 1);
  if (!is_intrinsic && !pack.empty()) {
    names_->traits.insert(core::RegistryNames::key(bare), index + 1);
  }
  TraitInfo& added = traits.emplace_back();
  added.salt = digest_text(full_name);
  added.key = is_intrinsic ? intrinsic::trait : Trait{index, check_of(added.salt)};
  added.name = goes_bare ? bare : full_name;
  added.full_name = std::move(full_name);
  added.pack = pack;
  return added;
}

Trait RegistryBuilder::add_trait(TraitSchema& stated, std::string_view pack) {
  const auto schema = std::make_shared<TraitSchema>(std::move(stated));
  core::complete(*schema);
  stated = *schema;
  // A story's trait may have a colon in its name, as one from a legacy save can, but must not
  // pass for a pack's.
  const std::size_t colon = schema->name.find(':');
  if (!pack.empty() || (colon != std::string::npos && colon != 0 &&
                        registry_->find_pack(schema->name.substr(0, colon)) != nullptr)) {
    core::check_defined_name(schema->name, "a trait", ":");
  }
  const std::string full_name =
      pack.empty() ? schema->name : fmt::format("{}:{}", pack, schema->name);
  const TraitInfo* restated = trait_in_full(*registry_, full_name);
  TraitInfo& trait = restated ? registry_->traits_[restated->key.index]
                              : name_trait(schema->name, full_name, pack);
  if (trait.pack != pack) {
    fail(ErrorCode::conflict, "the story already has a trait \"{}\"", full_name);
  }
  if (restated && *trait.schema == *schema) return trait.key;
  if (restated) core::check_successor(*trait.schema, *schema);

  std::vector<Field> fields;
  for (const FieldSchema& field : schema->fields) {
    const Field kept = restated ? registry_->find_field(trait.key, field.name) : Field{};
    fields.push_back(kept ? kept : add_field(trait, field));
    FieldInfo& info = registry_->fields_[fields.back().index];
    info.schema = &field;
    info.indexed = false;
  }
  trait.schema = schema;
  trait.fields = std::move(fields);
  trait.index_fields.clear();
  if (schema->open && !trait.extras) trait.extras = add_field(trait, extras_schema());
  if (!schema->index) return trait.key;
  for (const std::string& name : schema->index->fields) {
    trait.index_fields.push_back(registry_->find_field(trait.key, name));
    registry_->fields_[trait.index_fields.back().index].indexed = true;
  }
  return trait.key;
}

// All are linked afresh, since the story may have taken a name that one of its own traits uses.
void RegistryBuilder::link_traits() {
  std::vector<TraitInfo>& traits = registry_->traits_;
  for (TraitInfo& trait : traits) {
    trait.required_traits.clear();
    trait.excluded_traits.clear();
  }
  for (TraitInfo& trait : traits) {
    for (const std::string& name : trait.schema->required_traits) {
      const Trait other = companion(*registry_, trait, name);
      if (other != trait.key) trait.required_traits.push_back(other);
    }
    for (const std::string& name : trait.schema->excluded_traits) {
      const Trait other = companion(*registry_, trait, name);
      if (other == trait.key || other == intrinsic::trait) {
        fail(ErrorCode::invalid_value, "the trait {} cannot exclude {}", trait.name, name);
      }
      trait.excluded_traits.push_back(other);
      traits[other.index].excluded_traits.push_back(trait.key);
    }
  }
  std::vector<const void*> last_seen_in(traits.size());
  for (TraitInfo& trait : traits) {
    for (std::vector<Trait>* keys : {&trait.required_traits, &trait.excluded_traits}) {
      std::erase_if(
          *keys, [&](Trait key) { return std::exchange(last_seen_in[key.index], keys) == keys; });
    }
  }
}

void RegistryBuilder::prepare_packs() {
  for (const auto& pack : registry_->packs_) {
    if (!pack->prepare) continue;
    if (auto data = must(pack->prepare(*registry_))) {
      registry_->prepared_.push_back({pack->name, std::move(data)});
    }
  }
}

void RegistryBuilder::merge(Pack pack) {
  std::uint32_t number = names_->packs.find(pack.name);
  if (number == 0) {
    number = names_->packs.add(pack.name);
    core::check_definition_count(number, "packs");
    registry_->packs_.emplace_back();
  }
  std::shared_ptr<const Pack>& installed = registry_->packs_[number - 1];
  installed = std::make_shared<const Pack>(core::merged_pack(installed.get(), std::move(pack)));
}

const TraitInfo& core::trait_for_pack(const Registry& registry, std::string_view pack,
                                      std::string_view name) {
  const TraitInfo* found = registry.info(must(registry.trait(name)));
  if (pack.empty() || !found->pack.empty()) return *found;
  if (const TraitInfo* shadowed = RegistryAccess::packs_trait(registry, name)) return *shadowed;
  fail(ErrorCode::unknown_trait, "{} cannot use the story's own trait \"{}\"", owner(pack), name);
}

}  // namespace diorama
