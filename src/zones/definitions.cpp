#include <algorithm>

#include "definition_codec.hpp"
#include "diorama/open.hpp"
#include "fail.hpp"
#include "parcel.hpp"

namespace diorama::zones {
namespace {

using persist::Json;

// Comparing text spares the usual parcel, whose sender has the same packs, any registry of its own.
bool agrees(const Registry& registry, const Parcel& parcel) {
  persist::JsonWriter ours;
  for (const Json pack : parcel.document.root()["packs"].items()) {
    for (const persist::JsonMember theirs : pack["traits"].members()) {
      const TraitInfo* trait = registry.info(registry.find_trait(theirs.name));
      if (trait == nullptr || trait->pack != pack.required("pack").string()) return false;
      ours.clear();
      persist::write_schema(ours, *trait->schema, false);
      if (!parcel.document.text().substr(theirs.value.offset()).starts_with(ours.text())) {
        return false;
      }
    }
  }
  // A parcel never states the core's own trait, whose name a story can take.
  return registry.find_trait("identity") == registry.resolve(trait_of<Identity>);
}

bool has_every_part(const std::vector<FieldSchema>& ours, const std::vector<FieldSchema>& theirs) {
  return std::ranges::all_of(theirs, [&](const FieldSchema& field) {
    const auto known = std::ranges::find(ours, field.name, &FieldSchema::name);
    return known != ours.end() && has_every_part(known->fields, field.fields) &&
           std::ranges::all_of(field.values, [&](const std::string& value) {
             return std::ranges::count(known->values, value) != 0;
           });
  });
}

void install_what_is_lacking(WorldModel& world, Pack pack) {
  if (!pack.name.empty() && world.registry().find_pack(pack.name) == nullptr) {
    const Result<> built_in = use_pack(world, pack.name);
    if (!built_in && built_in.error().code() != ErrorCode::not_found) must(built_in);
  }
  if (world.registry().find_pack(pack.name) != nullptr) pack.version.clear();
  std::erase_if(pack.traits, [&](const TraitSchema& theirs) {
    const TraitInfo* ours = persist::trait_in_full(
        world.registry(), pack.name.empty() ? theirs.name : pack.name + ':' + theirs.name);
    return ours != nullptr && has_every_part(ours->schema->fields, theirs.fields) &&
           (ours->schema->open || !theirs.open);
  });
  if (!pack.traits.empty()) must(world.install(std::move(pack)));
}

}  // namespace

Registry::Ptr senders_registry(WorldModel& world, const Parcel& parcel) {
  if (agrees(world.registry(), parcel)) return must(world.options()).registry;
  Registry::Ptr theirs = must(Registry::core());
  for (const Json object : parcel.document.root()["packs"].items()) {
    object.allow_only({"pack", "version", "traits"});
    Pack pack = persist::read_pack(object);
    pack.stand_in = !pack.name.empty();
    theirs = persist::with_pack(*theirs, pack, object);
    object.locate([&] { install_what_is_lacking(world, std::move(pack)); });
  }
  // A `proto` field may name any prototype that the world has.
  Pack refs;
  for (const auto& prototype : world.registry().prototypes()) {
    refs.prototypes.push_back({.ref = prototype->ref});
  }
  return must(theirs->with(std::move(refs)));
}

}  // namespace diorama::zones
