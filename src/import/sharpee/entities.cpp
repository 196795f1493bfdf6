#include <algorithm>
#include <array>

#include "migration.hpp"

// IDs, keys, types and names.

namespace diorama::sharpee {
namespace {

constexpr int kFirstToPreferIdentity = 3;

// In the order in which an entity's traits decide its type.
constexpr auto kTypeWords =
    std::to_array<std::string_view>({"room", "door", "actor", "exit", "container", "supporter",
                                     "scenery", "region", "scene", "wall", "item", "object"});

std::string_view display_name(Json entity, int generation) {
  const Json attributes = entity["attributes"];
  std::array places{attributes["displayName"], find_trait(entity, "identity")["name"],
                    attributes["name"]};
  if (generation >= kFirstToPreferIdentity) std::swap(places[0], places[1]);
  for (const Json place : places) {
    if (!text_if_any(place).empty()) return place.string();
  }
  return {};
}

void list_things(Migration& migration) {
  const Json entries = migration.save.required("entities");
  migration.things.reserve(entries.size());
  for (const Json entry : entries.items()) {
    Thing& thing = migration.things.emplace_back();
    thing.json = entry.required("entity");
    thing.old_id = (entry["id"] ? entry : thing.json).required("id").string();
    if (!thing.json.is(JsonKind::object)) thing.json.reject("an entity must be an object");
    thing.name = display_name(thing.json, migration.generation);
    // Of two with one ID, Sharpee would have loaded the later.
    migration.by_old_id[thing.old_id] = &thing;
  }
}

bool keeps_id(const Migration& migration, std::string_view id) {
  return migration.generation > 0 && is_id(id, IdStyle::classic);
}

void restore_counters(Migration& migration) {
  for (const Json pair : migration.save["idCounters"].items()) {
    if (!pair.is(JsonKind::array) || pair.size() != 2) {
      pair.reject("an ID counter must be a prefix and a number");
    }
    auto part = pair.items();
    const std::string_view prefix = (*part).string();
    const Json last = *++part;
    // Sharpee's guess at an old ID's number can be anything, and writes null if it is not finite.
    const double number = last.is_null() ? -1 : last.number();
    if (number >= 0 && number <= kClassicIds && prefix.size() == 1 && prefix >= "a" &&
        prefix <= "z") {
      must(migration.loader.raise_counter(prefix.front(), static_cast<std::uint64_t>(number)));
    } else {
      migration.repaired("The counter \"{}\" stood at {}, which no ID can follow; it was rebuilt.",
                         prefix, number);
    }
  }
}

// No new ID may be one that a later entity keeps, or has as its key.
void reserve_ids(Migration& migration) {
  for (const Thing& thing : migration.things) {
    if (keeps_id(migration, thing.old_id)) {
      must(migration.loader.raise_counter(thing.old_id[0], id_number(thing.old_id)));
    } else {
      must(migration.loader.reserve_key(thing.old_id));
    }
  }
}

// In the first generation, `type` usually holds a display name.
std::string_view type_of(Json entity, bool keeps_its_id) {
  const std::string_view stored = text_if_any(entity["type"]);
  if ((keeps_its_id && is_usable_name(stored)) ||
      std::ranges::find(kTypeWords, stored) != kTypeWords.end()) {
    return stored;
  }
  for (const std::string_view word : kTypeWords) {
    if (find_trait(entity, word)) return word;
  }
  return types::object.name;
}

Entity create_with_new_id(Migration& migration, const EntityDef& def) {
  Result<Entity> made = migration.loader.create(def);
  if (made || made.error().code() != ErrorCode::id_overflow) return must(std::move(made));
  migration.world.widen_ids();
  migration.repaired("The IDs for the type \"{}\" ran out, so the world now has wide IDs.",
                     def.type);
  return must(migration.loader.create(def));
}

void create_entity(Migration& migration, Thing& thing) {
  const bool displaced = migration.find(thing.old_id) != &thing;
  const bool id_fits = keeps_id(migration, thing.old_id);
  const bool kept = id_fits && !displaced;
  if (thing.name.empty() && !kept) thing.name = thing.old_id;
  EntityDef def{.type = type_of(thing.json, id_fits)};
  // Without a name of its own it follows `identity.name`, as that changes.
  if (thing.name != text_if_any(find_trait(thing.json, "identity")["name"])) def.name = thing.name;
  if (!kept && !displaced) def.key = thing.old_id;
  thing.entity =
      kept ? must(migration.loader.create(def, thing.old_id)) : create_with_new_id(migration, def);

  if (displaced) {
    migration.repaired("{} had the ID \"{}\", and so has a later entity, which keeps it.",
                       migration.describe(thing), thing.old_id);
    thing.rest = thing.rest.with("id", thing.old_id);
  } else if (!kept) {
    migration.report.new_ids.push_back(
        {std::string(thing.old_id), std::string(migration.world.id(thing.entity))});
  }
}

}  // namespace

Json find_trait(Json entity, std::string_view type) {
  Json found;
  for (const Json trait : entity["traits"].items()) {
    if (text_if_any(trait["type"]) == type) found = trait;
  }
  return found;
}

void create_entities(Migration& migration) {
  list_things(migration);
  restore_counters(migration);
  reserve_ids(migration);
  for (Thing& thing : migration.things) {
    blame(thing.json, [&] { create_entity(migration, thing); });
  }
}

}  // namespace diorama::sharpee
