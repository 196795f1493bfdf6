#include "schemas.hpp"

#include "diorama/mud/traits.hpp"

namespace diorama::mud {
namespace {

// Bounds on loops of random draws, and on their sums.
constexpr std::int64_t kMostDraws = 10'000;
constexpr std::int64_t kMostSides = kLargest / kMostDraws;

FieldSchema boolean(const char* name, const char* help) { return {name, FieldType::boolean, help}; }
FieldSchema text(const char* name, const char* help) { return {name, FieldType::string, help}; }

FieldSchema whole(const char* name, const char* help, std::int64_t least = 0,
                  std::int64_t usual = 0, std::int64_t most = kLargest) {
  return {name, FieldType::integer, help, usual, least, most};
}

FieldSchema real(const char* name, const char* help, double usual = 0) {
  return {name, FieldType::real, help, usual, -kLargest, kLargest};
}

FieldSchema moment(const char* name, const char* help) {
  return {.name = name, .type = FieldType::integer, .help = help, .min = 0};
}

FieldSchema one_of(const char* name, const char* help, std::vector<std::string> values) {
  return {.name = name, .type = FieldType::enumeration, .help = help, .values = std::move(values)};
}

FieldSchema list_of(const char* name, const char* help, FieldSchema item = text("", "")) {
  return {.name = name, .type = FieldType::list, .help = help, .fields = {std::move(item)}};
}

FieldSchema map_of(const char* name, const char* help, FieldSchema item = real("", "")) {
  return {.name = name, .type = FieldType::map, .help = help, .fields = {std::move(item)}};
}

FieldSchema record(std::vector<FieldSchema> fields) {
  return {.type = FieldType::record, .fields = std::move(fields)};
}

FieldSchema needed(FieldSchema field) {
  field.required = true;
  return field;
}

TraitSchema& declare(Pack& pack, const char* name, const char* help,
                     std::vector<FieldSchema> fields = {}) {
  return pack.traits.emplace_back(TraitSchema{name, help, std::move(fields)});
}

void add_definitions(Pack& pack) {
  constexpr auto kBound = static_cast<double>(kLargest);
  declare(pack, "attribute_def",
          "Its prototype defines the attribute named by its ref's last part.",
          {text("formula", "The base of an entity that has none of its own."),
           real("min", "The least that it reads.", -kBound),
           real("max", "The most that it reads.", kBound)});
  declare(
      pack, "resource_def", "Its prototype defines the resource named by its ref's last part.",
      {text("max_attribute", "Gives its maximum. Without one it is a tally, which starts at 0."),
       whole("regen", "What each tick adds."),
       boolean("regen_in_combat", "It regenerates during a fight."),
       boolean("vital", "Draining it to 0 kills.")});
  declare(pack, "affect_def", "Its prototype defines the affect named by its ref's last part.",
          {whole("duration", "In ticks; 0 is for ever."),
           // In the order of `Stacking`.
           one_of("stacking", "What applying it again does.",
                  {"refresh", "stack", "extend", "ignore", "highest"}),
           whole("max_stacks", "The cap on its stacks.", 1, 1),
           one_of("scope", "An entity holds one instance for each of these.", {"source", "target"}),
           whole("tick_interval", "Ticks between its own; 0 is never."),
           map_of("per_tick", "What each of those adds to resources, for each stack.",
                  whole("", "", -kLargest)),
           map_of("add", "Added to attributes, times magnitude and stacks."),
           map_of("mul", "Multiplies attributes, once for each instance."),
           list_of("prevents", "Verbs, \"move\", \"death\", or tags of the host's own."),
           list_of("immunities", "The names, categories and tags of affects that it keeps off."),
           text("category", "Its family, for immunities."),
           boolean("hostile", "A player who respawns is rid of it.")});
  declare(pack, "slot_def", "Its prototype defines the slot named by its ref's last part.",
          {one_of("kind", "How it is filled.", {"worn", "wield", "hold"}),
           whole("order", "Lower comes first; equals go by name.", -kLargest)});
  FieldSchema name = text("name", "A corpse's name, in which {} stands for the mob's.");
  name.default_value = "corpse of {}";
  constexpr std::int64_t kMinute = 240;
  declare(
      pack, "corpse_def", "Its prototype says what all corpses are like.",
      {name, whole("loot_window", "Ticks for which only the killer may loot.", 0, kMinute),
       whole("decay", "Ticks until it spills its contents and goes; 0 is never.", 0, 5 * kMinute)});
}

void add_places(Pack& pack) {
  declare(pack, "presence", "How it shows in a room.",
          {text("room_text", "Its line in the room's description.")})
      .required_traits = {"core:identity"};
  FieldSchema coord =
      list_of("coord", "Its x, y and z, if it is on a map.", whole("", "", -kLargest));
  coord.max = 3;
  declare(pack, "terrain", "What kind of place a room is.",
          {text("sector", "Such as \"forest\"."), coord, list_of("flags", "The host's own.")})
      .required_traits = {"fiction:room"};
  declare(pack, "start_room", "Players respawn in the first such room.").required_traits = {
      "fiction:room"};
}

void add_creatures(Pack& pack) {
  const FieldSchema count = whole("", "");
  const FieldSchema threat = record({needed({"attacker", FieldType::entity, "Who dealt it."}),
                                     whole("amount", "The damage so far.")});
  declare(pack, "living", "A player or a mob.",
          {map_of("bases", "Its own bases, by attribute."),
           map_of("resources", "The amounts as last written.", count),
           list_of("flags", "The host's own."),
           map_of("tracks", "Progress, by track.", count),
           map_of("abilities", "Its rank in each that it knows.", count),
           map_of("professions", "Its rank in each that it has.", count),
           one_of("position", "How it is when it is not fighting.",
                  {"standing", "resting", "sleeping", "dead"}),
           map_of("cooldowns", "The tick at which each ability is ready again.", moment("", "")),
           {"fighting", FieldType::entity, "The target that it keeps to."},
           list_of("threat", "Who has hurt it.", threat)});
  declare(pack, "recovering", "Ticks regenerate its resources.");
  declare(pack, "engaged", "It is in a fight, so ticks review its target.");
  const FieldSchema instance =
      record({needed(text("affect", "Its name.")),
              {"source", FieldType::entity, "Who or what applied it."},
              whole("remaining", "Ticks left; -1 is for ever.", kIndefinite, kIndefinite),
              real("magnitude", "Scales its additions.", 1),
              whole("stacks", "Scales its additions and its ticks.", 1, 1),
              whole("since_tick", "Ticks since its own last one."),
              text("source_uuid", "Stands for a source that is in another zone.")});
  declare(pack, "affected", "It is under affects.",
          {list_of("affects", "In the order applied.", instance),
           boolean("dormant", "None counts down or ticks, so ticks pass it by.")})
      .index = IndexSchema{{"dormant"}};
  declare(pack, "player_controlled", "A player's character. The connection is the host's.",
          {map_of("aliases", "What each of the player's own commands stands for.", text("", ""))});
  declare(pack, "scripted", "It has a script, which the host runs.",
          {text("source", "The script."), {"data", FieldType::json, "What the script keeps."}});
}

void add_equipment(Pack& pack) {
  FieldSchema slot = text("slot", "The one that it fills while it is worn.");
  slot.reset_on_move = true;
  declare(pack, "gear", "While it is worn, wielded or held, it changes its wearer.",
          {list_of("slots", "Those that it can fill."), map_of("add", "Added to attributes."),
           map_of("mul", "Multiplies attributes."),
           list_of("equip_affects", "Affects that it gives."), slot})
      .required_traits = {"fiction:wearable"};
  declare(pack, "weapon", "It deals damage.",
          {whole("dice_count", "How many dice.", 0, 0, kMostDraws),
           whole("dice_size", "The sides of each.", 0, 0, kMostSides),
           text("damage_type", "Such as \"slash\"."), text("class", "Such as \"sword\"."),
           text("attack_verb", "For the host's messages.")});
  declare(
      pack, "quality", "What was rolled when it dropped.",
      {whole("level", "Its level."), map_of("affixes", "Added to attributes while it is worn.")});
  const FieldSchema affix =
      record({needed(text("attribute", "What it adds to.")), whole("min", "The least.", -kLargest),
              whole("max", "The most.", -kLargest)});
  declare(pack, "quality_range", "What its quality is rolled from.",
          {whole("min_level", "The lowest level."), whole("max_level", "The highest level."),
           whole("draws", "How many affixes are drawn, with replacement.", 0, 0, kMostDraws),
           list_of("affixes", "What they are drawn from.", affix)});
}

void add_items(Pack& pack) {
  declare(
      pack, "item_meta", "How it binds, stacks and salvages.",
      {one_of("bind", "When it becomes bound.", {"none", "on_pickup", "on_equip"}),
       text("tier", "Its rarity."),
       whole("max_stack", "Above 0, it is a material, whose stacks are topped up to this."),
       text("salvage_table", "For the host."), boolean("no_salvage", "It cannot be salvaged.")});
  declare(pack, "stack", "It stands for several of its kind. Without this it is one.",
          {whole("count", "How many.", 1, 1)});
  declare(pack, "bound", "Its holder can never part with it.");
  declare(pack, "kept", "Its holder has chosen not to part with it.");
  declare(pack, "keyhole", "Its lock takes any instance of some prototypes.",
          {list_of("keys", "The prototypes.", {.type = FieldType::proto})})
      .required_traits = {"fiction:lockable"};
  declare(pack, "corpse_owner", "It is a corpse, which for a time only its owner may loot.",
          {{"owner", FieldType::entity, "The player who made the kill."},
           moment("until", "The tick from which anyone may."),
           text("owner_uuid", "Stands for an owner who has been to another zone.")});
}

}  // namespace

void add_schemas(Pack& pack) {
  add_definitions(pack);
  add_places(pack);
  add_creatures(pack);
  add_equipment(pack);
  add_items(pack);
}

}  // namespace diorama::mud
