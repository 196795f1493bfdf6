#include "catalog/catalog.hpp"

#include <algorithm>
#include <array>

#include "diorama/fiction.hpp"
#include "diorama/grid/traits.hpp"
#include "diorama/mud/traits.hpp"
#include "diorama/open.hpp"
#include "diorama/systems.hpp"
#include "fail.hpp"

namespace diorama {
namespace catalog {
namespace {

struct BuiltIn {
  std::string_view name;
  Pack (*make)();
};

constexpr std::array kBuiltIn{
    BuiltIn{"clock", clock_pack},
    BuiltIn{"fiction", fiction_pack},
    BuiltIn{"mud", mud_pack},
    BuiltIn{"grid", grid_pack},
};

// Nearly every world starts from this one, so they share it.
const Registry::Ptr& fiction_registry() {
  static const Registry::Ptr registry = must(must(Registry::core())->with(fiction_pack()));
  return registry;
}

bool is_installed(const Registry& registry, std::string_view name) noexcept {
  const Pack* pack = registry.find_pack(name);
  return pack != nullptr && !pack->stand_in;
}

std::optional<Pack> find_pack(std::string_view name, std::span<const Pack> offered) {
  const auto hosts = std::ranges::find(offered, name, &Pack::name);
  if (hosts != offered.end()) return *hosts;
  const auto ours = std::ranges::find(kBuiltIn, name, &BuiltIn::name);
  return ours != kBuiltIn.end() ? std::optional(ours->make()) : std::nullopt;
}

// Adds to `wanted` the named pack and all that it needs, but for those that `registry` has. One
// that cannot be had is left for the registry to report.
void gather(std::string_view name, const Registry& registry, std::span<const Pack> offered,
            std::vector<Pack>& wanted) {
  if (is_installed(registry, name) || std::ranges::count(wanted, name, &Pack::name) != 0) return;
  std::optional<Pack> pack = find_pack(name, offered);
  if (!pack) return;
  const std::vector<std::string> needs = pack->dependencies;
  wanted.push_back(*std::move(pack));
  for (const std::string& needed : needs) gather(needed, registry, offered, wanted);
}

}  // namespace

Registry::Ptr add_pack(const Registry::Ptr& registry, std::string_view name,
                       std::span<const Pack> offered) {
  if (is_installed(*registry, name)) return registry;
  if (name == "fiction" && registry == must(Registry::core()) &&
      std::ranges::count(offered, name, &Pack::name) == 0) {
    return fiction_registry();
  }
  std::vector<Pack> wanted;
  gather(name, *registry, offered, wanted);
  if (wanted.empty()) return nullptr;
  Result<Registry::Ptr> grown = registry->with_all(wanted);
  if (grown || grown.error().code() != ErrorCode::not_found) return must(std::move(grown));
  // Its prototypes may name those of the host's other packs, as an exit names another zone's room.
  for (const Pack& pack : offered) gather(pack.name, *registry, offered, wanted);
  return must(registry->with_all(std::move(wanted)));
}

bool is_shared(const Pack& pack) { return fiction_registry()->find_pack(pack.name) == &pack; }

std::vector<std::string_view> built_in_packs() {
  std::vector<std::string_view> names(kBuiltIn.size());
  std::ranges::transform(kBuiltIn, names.begin(), &BuiltIn::name);
  return names;
}

}  // namespace catalog

Result<> use_pack(WorldModel& world, std::string_view name) {
  return guarded([&] {
    const Registry::Ptr grown = catalog::add_pack(must(world.options()).registry, name, {});
    if (!grown) fail(ErrorCode::not_found, "there is no built-in pack of that name");
    must(world.adopt(grown));
  });
}

}  // namespace diorama
