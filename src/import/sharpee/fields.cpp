#include <algorithm>
#include <array>
#include <set>

#include "migration.hpp"

// Sorts what an entity holds into Sharpee's traits, the story's and the rest, and in the end keeps
// whatever was not mapped.

namespace diorama::sharpee {
namespace {

constexpr std::string_view kKeptPrefix = "sharpee.";

bool is_sharpees(std::string_view trait) {
  constexpr auto kNames = std::to_array<std::string_view>({
      "actor",       "attached",       "breakable",
      "button",      "characterModel", "climbable",
      "clothing",    "combatant",      "container",
      "cuttable",    "deadlyRoom",     "destructible",
      "diggable",    "door",           "edible",
      "enterable",   "entry",          "equipped",
      "exit",        "health",         "identity",
      "lightSource", "lockable",       "moveableScenery",
      "npc",         "openInventory",  "openable",
      "pullable",    "pushable",       "readable",
      "region",      "room",           "scene",
      "scenery",     "storyInfo",      "supporter",
      "switchable",  "vehicle",        "weapon",
      "wearable",
  });
  return trait.starts_with("if.trait.") || std::ranges::find(kNames, trait) != kNames.end();
}

// A story's trait cannot have a name that would pass for a pack's, or for one that we keep.
std::string story_trait_name(const Registry& registry, std::string_view name) {
  const std::size_t colon = name.find(':');
  const bool taken =
      name.starts_with(kKeptPrefix) ||
      (colon != std::string_view::npos && registry.find_pack(name.substr(0, colon)) != nullptr);
  return taken ? fmt::format("{}story.{}", kKeptPrefix, name) : std::string(name);
}

void gather_traits(const Migration& migration, Thing& thing) {
  std::vector<Value> strays;
  for (const Json trait : thing.json["traits"].items()) {
    const std::string_view type = text_if_any(trait["type"]);
    if (!is_usable_name(type)) {
      migration.repaired("{} has a trait with no usable type; it is kept in sharpee.entity.traits.",
                         migration.describe(thing));
      strays.push_back(trait.value());
      continue;
    }
    Value& fields = (is_sharpees(type) ? thing.traits : thing.story_traits)[type];
    if (!fields.is_null()) {
      migration.repaired("{} has the trait {} twice; the earlier is kept in sharpee.entity.traits.",
                         migration.describe(thing), type);
      strays.push_back(fields.with("type", type));
    }
    fields = trait.value().without("type");
  }
  if (!strays.empty()) thing.rest = thing.rest.with("traits", Value::list(std::move(strays)));
}

// Whether a member of an entity's JSON has gone elsewhere, or only numbers Sharpee's format.
bool has_own_place(const Migration& migration, const Thing& thing, const JsonMember& member) {
  if (member.name == "id") return text_if_any(member.value) == thing.old_id;
  if (member.name == "type") return text_if_any(member.value) == migration.world.type(thing.entity);
  if (member.name == "attributes") return member.value.is(JsonKind::object);
  if (member.name == "version") return whole_number(member.value.value()).has_value();
  return member.name == "traits" || member.name == "relationships";
}

struct KeptTrait {
  const Thing* thing = nullptr;
  std::string name;
  Value fields;
};

std::vector<KeptTrait> list_kept(const Migration& migration) {
  std::vector<KeptTrait> kept;
  for (const Thing& thing : migration.things) {
    if (!thing.rest.members().empty()) kept.push_back({&thing, "sharpee.entity", thing.rest});
    for (const auto& [name, fields] : thing.traits) {
      kept.push_back({&thing, fmt::format("{}{}", kKeptPrefix, name), fields});
    }
    for (const auto& [name, fields] : thing.story_traits) {
      kept.push_back({&thing, story_trait_name(migration.world.registry(), name), fields});
      if (kept.back().name == name) continue;
      migration.repaired("{}: the name of the trait {} is taken; it is now {}.",
                         migration.describe(thing), name, kept.back().name);
    }
  }
  return kept;
}

}  // namespace

void gather_fields(Migration& migration, Thing& thing) {
  std::vector<Member> rest(thing.rest.members().begin(), thing.rest.members().end());
  for (const JsonMember member : thing.json.members()) {
    if (has_own_place(migration, thing, member)) continue;
    rest.push_back({member.name, member.value.value()});
    if (member.name != "id") continue;
    migration.repaired("{} was listed as \"{}\" but had another ID, kept in sharpee.entity.id.",
                       migration.describe(thing), thing.old_id);
  }
  thing.rest = Value::map(std::move(rest));
  if (const Json attributes = thing.json["attributes"]; attributes.is(JsonKind::object)) {
    must(migration.world.set(thing.entity, intrinsic::attributes, attributes.value()));
  }
  gather_traits(migration, thing);
}

void keep_unmapped(Migration& migration) {
  const std::vector<KeptTrait> kept = list_kept(migration);
  if (kept.empty()) return;
  std::set<std::string_view> names;
  for (const KeptTrait& trait : kept) names.insert(trait.name);
  Pack own;
  for (const std::string_view name : names) {
    own.traits.push_back(
        {.name = std::string(name), .help = "Kept from a Sharpee save.", .open = true});
  }
  must(migration.world.install(std::move(own)));
  for (const KeptTrait& trait : kept) {
    blame(trait.thing->json,
          [&] { must(migration.world.attach(trait.thing->entity, trait.name, trait.fields)); });
  }
}

}  // namespace diorama::sharpee
