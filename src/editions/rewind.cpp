#include <algorithm>
#include <set>

#include "formats/definition_codec.hpp"
#include "formats/save_parts.hpp"
#include "restoration.hpp"

// Takes a world back to its baseline by ordinary changes, so that undo and change feeds follow.

namespace diorama::editions {
namespace {

class Rewinder {
 public:
  explicit Rewinder(WorldModel& world)
      : world_(world),
        loader_(world),
        opened_(must(Loader::stored_baseline(world))),
        story_(formats::as_opened(world)) {}

  void rewind(std::span<const Entity> kept) {
    const std::vector<Entity> touched = must(Loader::touched(story_, world_));
    must(world_.set_player({}));
    std::vector<Entity> doomed;
    for (const Entity entity : touched) {
      if (!world_.exists(entity)) continue;
      give_up_what_is_unique(entity);
      if (!story_.exists(entity) && !std::ranges::binary_search(kept, entity)) {
        doomed.push_back(entity);
      }
    }
    must(loader_.remove(doomed));
    std::vector<Loader::Placement> placements;
    for (const Entity entity : touched) {
      if (story_.exists(entity) && !world_.exists(entity)) must(loader_.revive(entity));
      if (world_.exists(entity))
        placements.push_back({entity, story_.contents(entity).to_vector()});
    }
    must(loader_.arrange(placements));
    for (const Loader::Placement& placement : placements) put_back(placement.parent);
    put_back_variables();
  }

 private:
  // Another entity may need its key, its UUID or its single-instance prototype.
  void give_up_what_is_unique(Entity entity) {
    if (world_.key(entity) != story_.key(entity)) must(world_.reset(entity, intrinsic::key));
    if (world_.uuid(entity) != story_.uuid(entity)) must(world_.reset(entity, intrinsic::uuid));
    if (!same_version(world_.prototype(entity), story_.prototype(entity))) {
      must(loader_.set_prototype(entity, nullptr));
    }
  }

  [[nodiscard]] std::shared_ptr<const Prototype> shared(const Prototype& version) const {
    auto known = opened_.registry().find_prototype(version.ref);
    if (same_version(known.get(), &version)) return known;
    return must(world_.registry().version_of(formats::flattened(world_.registry(), version)));
  }

  void put_back(Entity entity) {
    const Prototype* version = story_.prototype(entity);
    if (version != nullptr && world_.prototype(entity) == nullptr) {
      must(loader_.set_prototype(entity, shared(*version)));
    }
    for (const Trait trait : must(world_.traits(entity))) {
      if (!story_.has(entity, trait)) must(loader_.drop(entity, trait));
    }
    std::vector<Trait> traits{intrinsic::trait};
    if (story_.exists(entity))
      std::ranges::copy(must(story_.traits(entity)), back_inserter(traits));
    for (const Trait key : traits) {
      const TraitInfo& trait = *world_.registry().info(key);
      const std::vector<FieldValue> values = own_values(story_, entity, trait);
      if (world_.has(entity, key) && values == own_values(world_, entity, trait)) continue;
      must(loader_.put(entity, key, values, Loader::Checking::as_stored));
    }
  }

  void put_back_variables() {
    std::set<std::string> names;
    for (const WorldModel* world : {&world_, &story_}) {
      for (const std::string_view name : must(world->variables())) names.emplace(name);
    }
    for (const std::string& name : names) {
      if (!is_lasting(world_, name) && world_.variable(name) != story_.variable(name)) {
        must(world_.set_variable(name, story_.variable(name)));
      }
    }
    must(world_.seed_random(story_.random_state()));
  }

  WorldModel& world_;
  Loader loader_;
  WorldModel opened_;
  /// `opened_`, with the world's current definitions.
  WorldModel story_;
};

}  // namespace

void rewind(WorldModel& world, std::span<const Entity> kept) { Rewinder(world).rewind(kept); }

}  // namespace diorama::editions
