#include <algorithm>
#include <array>

#include "migration.hpp"

namespace diorama::sharpee {
namespace {

/// Where a trait holds IDs. In a path, `*` is each entry of a map, and `#` is the map's keys.
/// It ends at an ID or a list of them.
struct IdPlace {
  std::string_view trait;
  std::string_view path;
};

constexpr auto kIdPlaces = std::to_array<IdPlace>({
    {"room", "exits/*"},
    {"room", "exits/*/destination"},
    {"room", "exits/*/via"},
    {"room", "regionId"},
    {"room", "walls"},
    {"room", "snippets/*/mentions"},
    {"region", "parentRegionId"},
    {"door", "room1"},
    {"door", "room2"},
    {"exit", "from"},
    {"exit", "to"},
    {"lockable", "keyId"},
    {"lockable", "keyIds"},
    {"wearable", "wornBy"},
    {"clothing", "wornBy"},
    {"entry", "occupants"},
    {"npc", "allowedRooms"},
    {"npc", "forbiddenRooms"},
    {"vehicle", "positionRooms/*"},
    {"attached", "attachedTo"},
    {"climbable", "destination"},
    {"pushable", "activates"},
    {"pullable", "activates"},
    {"pullable", "linkedTo"},
    {"moveableScenery", "reveals"},
    {"moveableScenery", "originalRoom"},
    {"if.trait.concealed_state", "targetId"},
    {"characterModel", "dispositions/#"},
    {"characterModel", "told/#"},
    {"characterModel", "conversationMemory/#"},
    {"characterModel", "conversationThreads/#"},
    {"characterModel", "activeConversation/partnerId"},
    {"openable", "toolId"},
    {"openable", "toolIds"},
    {"cuttable", "toolId"},
    {"cuttable", "toolIds"},
    {"diggable", "toolId"},
    {"diggable", "toolIds"},
});

struct Rewriter {
  const Migration& migration;
  const Thing& holder;
  IdPlace place;

  [[nodiscard]] Value rewrite(const Value& value, std::string_view path) const {
    if (path.empty()) return value.kind() == Value::Kind::list ? entities(value) : entity(value);
    if (value.kind() != Value::Kind::map) return value;
    const std::string_view step = path.substr(0, path.find('/'));
    const std::string_view further = path.substr(std::min(step.size() + 1, path.size()));
    std::vector<Member> members(value.members().begin(), value.members().end());
    for (Member& member : members) {
      if (step == "#") {
        member.key = new_key(member.name());
      } else if (step == "*" || step == member.name()) {
        member.value = rewrite(member.value, further);
      }
    }
    return Value::map(std::move(members));
  }

  [[nodiscard]] Value entity(const Value& id) const {
    if (id.kind() != Value::Kind::string) return id;
    if (const Thing* target = migration.find(id.as_string())) return target->entity;
    if (!id.as_string().empty()) report_missing(id.as_string(), "the reference was cleared");
    return {};
  }

  [[nodiscard]] Value entities(const Value& ids) const {
    std::vector<Value> items;
    for (const Value& id : ids.items()) {
      if (Value item = entity(id); !item.is_null()) items.push_back(std::move(item));
    }
    return Value::list(std::move(items));
  }

  // The entry of a missing entity is marked, since its old ID may now be another's.
  [[nodiscard]] std::string new_key(std::string_view id) const {
    if (const Thing* target = migration.find(id)) {
      return std::string(migration.world.id(target->entity));
    }
    if (id == "*") return "*";
    std::string marked = fmt::format("removed:{}", id);
    report_missing(id, fmt::format("its entry is now \"{}\"", marked));
    return marked;
  }

  void report_missing(std::string_view id, std::string_view outcome) const {
    migration.repaired("{}: {}.{} named \"{}\", which is not in the save; {}.",
                       migration.describe(holder), place.trait,
                       place.path.substr(0, place.path.find('/')), id, outcome);
  }
};

}  // namespace

void rewrite_references(Migration& migration, Thing& thing) {
  for (const IdPlace& place : kIdPlaces) {
    const auto trait = thing.traits.find(place.trait);
    if (trait == thing.traits.end()) continue;
    trait->second = Rewriter{migration, thing, place}.rewrite(trait->second, place.path);
  }
  constexpr IdPlace kScopes{"entity", "minimumScopes/#"};
  thing.rest = Rewriter{migration, thing, kScopes}.rewrite(thing.rest, kScopes.path);
}

}  // namespace diorama::sharpee
