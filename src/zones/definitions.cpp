#include "catalog/catalog.hpp"
#include "core/trait_union.hpp"
#include "fail.hpp"
#include "formats/definition_codec.hpp"
#include "parcel.hpp"

namespace diorama::zones {
namespace {

// Most parcels come from a zone with the same packs. Comparing the text avoids building a registry.
bool agrees(const Registry& registry, const Parcel& parcel) {
  JsonWriter ours;
  for (const Json pack : parcel.document.root()["packs"].items()) {
    for (const JsonMember theirs : pack["traits"].members()) {
      const TraitInfo* trait = registry.info(registry.find_trait(theirs.name));
      if (trait == nullptr || trait->pack != pack.required("pack").string()) return false;
      ours.clear();
      formats::write_schema(ours, *trait->schema, false);
      if (!theirs.value.is_spelt(ours.text())) return false;
    }
  }
  // A parcel never states the core's own trait, whose name a story can take.
  return registry.find_trait("identity") == registry.resolve(trait_of<Identity>);
}

// Leaves in `pack` what the world lacks of it, once the world has any built-in pack of its name.
void reduce_to_news(WorldModel& world, Pack& pack) {
  if (!pack.name.empty() && world.registry().find_pack(pack.name) == nullptr) {
    const Registry::Ptr grown = catalog::add_pack(must(world.options()).registry, pack.name);
    if (grown) must(world.adopt(grown));
  }
  if (world.registry().find_pack(pack.name) != nullptr) pack.version.clear();
  keep_what_is_lacking(world.registry(), pack);
}

}  // namespace

Registry::Ptr senders_registry(WorldModel& world, const Parcel& parcel) {
  if (agrees(world.registry(), parcel)) return must(world.options()).registry;
  const Json stated = parcel.document.root()["packs"];
  std::vector<Pack> packs;
  for (const Json object : stated.items()) {
    object.allow_only({"pack", "version", "traits"});
    Pack& pack = packs.emplace_back(formats::read_pack(object));
    pack.stand_in = !pack.name.empty();
  }
  Registry::Ptr theirs = must(Registry::core());
  stated.locate([&] {
    if (!packs.empty()) theirs = must(theirs->with_all(packs));
    for (Pack& pack : packs) reduce_to_news(world, pack);
    std::erase_if(packs, [](const Pack& pack) { return pack.traits.empty(); });
    if (!packs.empty()) must(world.adopt(must(world.registry().with_all(std::move(packs)))));
  });
  // A `proto` field may name any prototype that the world has.
  Pack refs;
  for (const auto& prototype : world.registry().prototypes()) {
    refs.prototypes.push_back({.ref = prototype->ref});
  }
  return must(theirs->with(std::move(refs)));
}

}  // namespace diorama::zones
