#include "diorama/registry.hpp"

#include <algorithm>

#include "conform.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "registry_access.hpp"
#include "registry_builder.hpp"
#include "registry_names.hpp"

namespace diorama {
namespace {

std::vector<Pack> only(Pack pack) {
  std::vector<Pack> packs;
  packs.push_back(std::move(pack));
  return packs;
}

}  // namespace

Result<Registry::Ptr> Registry::core() {
  return guarded([] {
    static const Ptr registry = RegistryBuilder::build(nullptr, only(core::core_pack()));
    return registry;
  });
}

Result<Registry::Ptr> Registry::with(Pack pack) const {
  return guarded([&] { return RegistryBuilder::build(this, only(std::move(pack))); });
}

Result<Registry::Ptr> Registry::with_all(std::vector<Pack> packs) const {
  return guarded([&] { return RegistryBuilder::build(this, std::move(packs)); });
}

Trait Registry::find_trait(std::string_view name) const noexcept {
  const std::uint32_t found =
      names_->traits.find(core::RegistryNames::key(name), [&](std::uint32_t number) {
        return traits_[number - 1].name == name || traits_[number - 1].full_name == name;
      });
  return found != 0 ? traits_[found - 1].key : Trait{};
}

Field Registry::find_field(Trait trait, std::string_view field) const noexcept {
  const TraitInfo* known = info(trait);
  const FieldSchema* found = known != nullptr ? known->schema->field(field) : nullptr;
  if (found == nullptr) return {};
  return known->fields[static_cast<std::size_t>(found - known->schema->fields.data())];
}

Result<Trait> Registry::trait(std::string_view name) const {
  return guarded([&] {
    if (const Trait key = find_trait(name)) return key;
    core::check_text(name, {}, {nullptr, "a trait's name"});
    Suggestions suggestions(name);
    for (const TraitInfo& trait : traits_) suggestions.consider(trait.name);
    fail(ErrorCode::unknown_trait, "there is no trait \"{}\"{}", name, suggestions.hint());
  });
}

Result<Field> Registry::field(std::string_view trait, std::string_view field) const {
  return guarded([&] {
    const TraitInfo& known = *info(must(this->trait(trait)));
    if (const Field key = find_field(known.key, field)) return key;
    core::reject_field(known.schema->fields, field, {nullptr, known.name});
  });
}

void Registry::remember(std::atomic<std::uint32_t>& ticket, std::uint64_t key) const noexcept {
  static std::atomic<std::uint32_t> last_ticket{0};
  std::uint32_t mine = ticket.load(std::memory_order_relaxed);
  if (mine == 0) {
    // When tickets run out, later names stay right and are merely looked up each time.
    if (last_ticket.load(std::memory_order_relaxed) >= kTickets) return;
    const std::uint32_t drawn = last_ticket.fetch_add(1, std::memory_order_relaxed) + 1;
    if (drawn >= kTickets) return;
    if (ticket.compare_exchange_strong(mine, drawn, std::memory_order_relaxed)) mine = drawn;
  }
  // Zero means "not looked up yet", so a miss is remembered as 1, which is no valid key.
  remembered_[mine].store(key != 0 ? key : 1, std::memory_order_relaxed);
}

Trait Registry::remember(const TraitName& name) const noexcept {
  const Trait key = find_trait(name.trait());
  remember(name.ticket_, std::uint64_t{key.check} << kCheckShift | key.index);
  return key;
}

Field Registry::remember(const FieldName& name) const noexcept {
  const Field key = find_field(find_trait(name.trait()), name.field());
  remember(name.ticket_, std::uint64_t{key.check} << kCheckShift | key.index);
  return key;
}

const Pack* Registry::find_pack(std::string_view name) const noexcept {
  const std::uint32_t number = names_->packs.find(name);
  return number != 0 ? packs_[number - 1].get() : nullptr;
}

const std::shared_ptr<const void>& Registry::prepared(std::string_view pack) const noexcept {
  static constinit const std::shared_ptr<const void> nothing;
  const auto found = std::ranges::find(prepared_, pack, &Extension::pack);
  return found != prepared_.end() ? found->data : nothing;
}

char Registry::prefix(std::string_view type) const noexcept {
  const std::uint32_t number = names_->types.find(type);
  return number != 0 ? prefixes_[number - 1] : TypeDef{}.prefix;
}

std::span<const std::shared_ptr<const Prototype>> Registry::prototypes() const noexcept {
  if (!prototypes_) return {};
  return *prototypes_;
}

std::shared_ptr<const Prototype> Registry::find_prototype(std::string_view ref) const noexcept {
  const auto all = prototypes();
  const auto found = std::partition_point(all.begin(), all.end(),
                                          [&](const auto& other) { return other->ref < ref; });
  return found != all.end() && (*found)->ref == ref ? *found : nullptr;
}

Result<std::shared_ptr<const Prototype>> Registry::prototype(std::string_view ref) const {
  return guarded([&] {
    if (auto found = find_prototype(ref)) return found;
    core::check_text(ref, {}, {nullptr, "a prototype's ref"});
    Suggestions suggestions(ref);
    if (suggestions.wanted()) {
      for (const auto& other : prototypes()) suggestions.consider(other->ref);
    }
    fail(ErrorCode::not_found, "there is no prototype \"{}\"{}", ref, suggestions.hint());
  });
}

const TraitInfo* RegistryAccess::packs_trait(const Registry& registry,
                                             std::string_view name) noexcept {
  const std::uint32_t found =
      registry.names_->traits.find(core::RegistryNames::key(name), [&](std::uint32_t number) {
        const TraitInfo& trait = registry.traits_[number - 1];
        return !trait.pack.empty() && trait.schema->name == name;
      });
  return found != 0 ? &registry.traits_[found - 1] : nullptr;
}

bool RegistryAccess::extends(const Registry& newer, const Registry& older) noexcept {
  const auto kept = [&](const auto& info) { return newer.info(info.key) != nullptr; };
  return &newer == &older ||
         (std::ranges::all_of(older.traits_, kept) && std::ranges::all_of(older.fields_, kept));
}

bool RegistryAccess::succeeds(const Registry& newer, const Registry& older) noexcept {
  return newer.lineage_.size() > older.lineage_.size() &&
         newer.lineage_[older.lineage_.size() - 1] == older.lineage_.back();
}

}  // namespace diorama
