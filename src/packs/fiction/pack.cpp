#include <utility>

#include "diorama/fiction/traits.hpp"
#include "directions.hpp"
#include "prepared.hpp"

namespace diorama {
namespace {

FieldSchema flag(const char* name, const char* help) { return {name, FieldType::boolean, help}; }

FieldSchema amount(const char* name, FieldType type, const char* help) {
  return {.name = name, .type = type, .help = help, .min = 0};
}

FieldSchema entity_list(const char* name, const char* help) {
  return {
      .name = name, .type = FieldType::list, .help = help, .fields = {{.type = FieldType::entity}}};
}

FieldSchema by_direction(const char* name, FieldSchema of, const char* help) {
  FieldSchema map{.name = name, .type = FieldType::map, .help = help, .fields = {std::move(of)}};
  for (const fiction::Direction& direction : fiction::kDirections) {
    for (const std::string_view synonym : direction.synonyms) {
      if (!synonym.empty()) map.key_synonyms.emplace_back(synonym, direction.word);
    }
  }
  return map;
}

TraitSchema& add(Pack& pack, const char* name, const char* help,
                 std::vector<FieldSchema> fields = {}) {
  return pack.traits.emplace_back(TraitSchema{name, help, std::move(fields)});
}

void add_places(Pack& pack) {
  FieldSchema to{"to", FieldType::entity, "The room that it leads to."};
  to.required = true;
  to.unless = "proto";
  const FieldSchema exit{
      .type = FieldType::record,
      .fields = {to,
                 {"door", FieldType::entity, "The door on the way, if there is one."},
                 {"proto", FieldType::proto,
                  "In place of \"to\": the prototype of a room, which may be in another zone."}}};
  FieldSchema visited = flag("visited", "The player has been here.");
  visited.unhashed = true;  // or a search would tell apart every path to the same state
  add(pack, "room", "A place.",
      {flag("dark", "It has no light of its own."),
       by_direction("exits", exit, "The ways out, by direction."),
       by_direction("blocked", {.type = FieldType::string},
                    "Directions in which one cannot go, exit or no exit, each with the reason."),
       visited,
       {"region", FieldType::entity, "The region that it lies in."}})
      .single_instance = true;
  add(pack, "region", "A group of rooms.",
      {{"parent", FieldType::entity, "The larger region that it lies in."}});
  add(pack, "door", "Is present in each room whose exits name it, and bars the way when shut.");
  add(pack, "backdrop", "Is present in several rooms at once, as the sky is.",
      {entity_list("rooms", "Where it is present.")});
}

void add_holders(Pack& pack) {
  add(pack, "container", "Things can be put in it. Without \"openable\" it is always open.",
      {flag("transparent", "Light and sight pass through it when it is shut.")})
      .excluded_traits = {"fiction:supporter", "fiction:actor"};
  add(pack, "supporter", "Things can be put on it.").excluded_traits = {"fiction:actor"};
  add(pack, "actor", "A person or an animal, who can carry and wear things.");
  add(pack, "enterable", "An actor can get in it or on it.");
  add(pack, "vehicle", "An actor can get in it or on it, and then go from room to room.");
  add(pack, "capacity", "Limits what actions can put in it, on it or in its hands. 0 is no limit.",
      {amount("items", FieldType::integer, "How many things, not counting parts or worn ones."),
       amount("weight", FieldType::real, "The weight of all that it holds, at any depth."),
       amount("size", FieldType::real, "The sum of the sizes of the things that count as items.")});
}

void add_mechanisms(Pack& pack) {
  add(pack, "openable", "It can be opened and closed.", {flag("open", "It is open.")});
  add(pack, "lockable", "It can be locked and unlocked with a key.",
      {flag("locked", "It is locked."), entity_list("keys", "Any one of these fits.")});
  add(pack, "light", "It gives light while it is lit, or switched on.",
      {flag("lit", "It is alight.")});
  add(pack, "switchable", "It can be switched on and off.", {flag("on", "It is on.")});
}

void add_things(Pack& pack) {
  FieldSchema worn = flag("worn", "Its holder is wearing it. Any move takes it off.");
  worn.reset_on_move = true;
  add(pack, "wearable", "It can be worn.", {worn});
  FieldSchema servings = amount("servings", FieldType::integer, "It goes with the last of these.");
  servings.default_value = 1;
  add(pack, "edible", "It can be eaten.", {servings});
  add(pack, "readable", "There is writing on it.", {{"text", FieldType::string, "What it says."}});
  add(pack, "physical", "Its bulk, in units of the story's choosing.",
      {amount("weight", FieldType::real, "Its own weight, without its contents or parts."),
       amount("size", FieldType::real, "The space that it takes up."),
       {"material", FieldType::string, "What it is made of."}});
  add(pack, "part", "It is fixed to the outside of its parent, as a handle is.");
  add(pack, "scenery", "It cannot be taken, and the room's own description covers it.");
  add(pack, "fixed", "It cannot be taken.");
  add(pack, "rollable", "It can be pushed from room to room, even if it cannot be taken.");
}

void add_hiding(Pack& pack) {
  add(pack, "concealed",
      "It is out of scope, with all that it holds, except to whoever has it. Handling reveals it.");
  std::vector<FieldSchema> fields{{"under", FieldType::entity, "What it lies under."},
                                  {"behind", FieldType::entity, "What it lies behind."},
                                  flag("found", "Someone has looked there.")};
  for (FieldSchema& field : fields) field.reset_on_move = true;
  add(pack, "tucked", "It lies under or behind something beside it, unseen until it is looked for.",
      std::move(fields));
}

void add_plot(Pack& pack) {
  add(pack, "scene", "A stretch of the story's time.",
      {{.name = "state",
        .type = FieldType::enumeration,
        .help = "Whether it is yet to begin, is happening, or is over.",
        .values = {"waiting", "active", "ended"}},
       flag("recurring", "It can begin again after it has ended.")});
}

}  // namespace

Pack fiction_pack() {
  Pack pack{.name = "fiction",
            .version = "1",
            .prepare = fiction::prepare,
            .find_handler = fiction::find_timer_rules,
            .audit_source = fiction::audit_rules};
  add_places(pack);
  add_holders(pack);
  add_mechanisms(pack);
  add_things(pack);
  add_hiding(pack);
  add_plot(pack);
  return pack;
}

}  // namespace diorama
