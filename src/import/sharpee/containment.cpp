#include <unordered_set>

#include "migration.hpp"

// Sharpee stores where things are twice. `childToParent` is what it answers from, so that decides
// the parent; `parentToChildren` gives the order.

namespace diorama::sharpee {
namespace {

class Placer {
 public:
  explicit Placer(Migration& migration) : migration_(migration) {}

  void read_parents(Json pairs) {
    for (const Json pair : pairs.items()) {
      if (!pair.is(JsonKind::array) || pair.size() != 2) {
        pair.reject("expected the ID of a child and that of its parent");
      }
      auto part = pair.items();
      Thing* const child = known(*part);
      Thing* const parent = known(*++part);
      if (child != nullptr && parent != nullptr) claim(*child, *parent);
    }
  }

  void read_order(Json lists) {
    for (const Json list : lists.items()) {
      Thing* const parent = known(list.required("parent"));
      for (const Json id : list["children"].items()) {
        Thing* const child = known(id);
        if (child == nullptr || parent == nullptr) continue;
        if (claim(*child, *parent)) order_.push_back(child);
      }
    }
  }

  // Walks up from each thing, and stops at any that an earlier walk has passed.
  void cut_loops() {
    std::unordered_map<const Thing*, const Thing*> walk_of;
    for (Thing& start : migration_.things) {
      Thing* at = &start;
      while (at != nullptr && walk_of.try_emplace(at, &start).second) at = at->parent;
      if (at == nullptr || at->parent == nullptr || walk_of[at] != &start) continue;
      migration_.repaired("{} was inside itself by way of {}; it is now nowhere.",
                          migration_.describe(*at), migration_.describe(*at->parent));
      at->parent = nullptr;
    }
  }

  void arrange() {
    // Those that no list names come last.
    for (Thing& thing : migration_.things) order_.push_back(&thing);
    std::vector<Loader::Placement> placements;
    std::unordered_map<const Thing*, std::size_t> placement_of;
    std::unordered_set<const Thing*> placed;
    for (const Thing* thing : order_) {
      if (thing->parent == nullptr || !placed.insert(thing).second) continue;
      const auto [place, added] = placement_of.try_emplace(thing->parent, placements.size());
      if (added) placements.push_back({thing->parent->entity, {}});
      placements[place->second].contents.push_back(thing->entity);
    }
    must(migration_.loader.arrange(placements));
  }

 private:
  Thing* known(Json id) {
    Thing* const thing = migration_.find(id.string());
    if (thing == nullptr && missing_.insert(id.string()).second) {
      migration_.repaired(
          "The spatial index names \"{}\", which is not in the save; all it held is now nowhere.",
          id.string());
    }
    return thing;
  }

  bool claim(Thing& child, Thing& parent) {
    if (child.parent == nullptr) child.parent = &parent;
    if (child.parent == &parent) return true;
    migration_.repaired("{} was in both {} and {}; it stays in the first.",
                        migration_.describe(child), migration_.describe(*child.parent),
                        migration_.describe(parent));
    return false;
  }

  Migration& migration_;
  std::vector<Thing*> order_;
  std::unordered_set<std::string_view> missing_;
};

}  // namespace

void place_entities(Migration& migration) {
  const Json index = migration.save["spatialIndex"];
  if (!index.is_null() && !index.is(JsonKind::object)) index.reject("expected an object");
  Placer placer(migration);
  placer.read_parents(index["childToParent"]);
  placer.read_order(index["parentToChildren"]);
  placer.cut_loops();
  placer.arrange();
}

}  // namespace diorama::sharpee
