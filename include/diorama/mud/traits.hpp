#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "diorama/pack.hpp"
#include "diorama/view.hpp"

// Views of the traits that the pack gives to entities. The schemas, which `mud_pack` gives, explain
// each field, and also the traits with which prototypes define content.

// Qt defines this word away.
#pragma push_macro("slots")
#undef slots

namespace diorama {

/// The pack, which needs `fiction` and `clock`; `use_pack(world, "mud")` installs all three.
/// Throws `std::bad_alloc` if memory runs out.
[[nodiscard]] Pack mud_pack();

namespace mud {

/// No attribute, resource or threat goes beyond this, up or down.
inline constexpr std::int64_t kLargest = 1'000'000'000'000;

// Places

struct Presence {
  static constexpr std::string_view trait = "mud:presence";
  std::string room_text{};

  static constexpr auto fields() { return std::tuple{view("room_text", &Presence::room_text)}; }
};

struct Terrain {
  static constexpr std::string_view trait = "mud:terrain";
  std::string sector{};
  std::vector<std::int64_t> coord{};
  std::vector<std::string> flags{};

  static constexpr auto fields() {
    return std::tuple{view("sector", &Terrain::sector), view("coord", &Terrain::coord),
                      view("flags", &Terrain::flags)};
  }
};

struct StartRoom {
  static constexpr std::string_view trait = "mud:start_room";
};

// Creatures

struct Threat {
  Entity attacker{};
  std::int64_t amount = 0;

  static constexpr auto fields() {
    return std::tuple{view("attacker", &Threat::attacker), view("amount", &Threat::amount)};
  }
};

struct Living {
  static constexpr std::string_view trait = "mud:living";
  std::map<std::string, double> bases{};
  /// As last written. `resource` gives what they are now.
  std::map<std::string, std::int64_t> resources{};
  std::vector<std::string> flags{};
  std::map<std::string, std::int64_t> tracks{};
  std::map<std::string, std::int64_t> abilities{};
  std::map<std::string, std::int64_t> professions{};
  /// "standing", "resting", "sleeping" or "dead". `position_of` also tells "fighting".
  std::string position = "standing";
  /// The tick at which each ability is ready again.
  std::map<std::string, std::int64_t> cooldowns{};
  Entity fighting{};
  std::vector<Threat> threat{};

  static constexpr auto fields() {
    return std::tuple{
        view("bases", &Living::bases),         view("resources", &Living::resources),
        view("flags", &Living::flags),         view("tracks", &Living::tracks),
        view("abilities", &Living::abilities), view("professions", &Living::professions),
        view("position", &Living::position),   view("cooldowns", &Living::cooldowns),
        view("fighting", &Living::fighting),   view("threat", &Living::threat)};
  }
};

/// The pack keeps these two on those that a tick has to visit.
struct Recovering {
  static constexpr std::string_view trait = "mud:recovering";
};

struct Engaged {
  static constexpr std::string_view trait = "mud:engaged";
};

/// The `remaining` of an affect that never expires.
inline constexpr std::int64_t kIndefinite = -1;

struct AffectInstance {
  std::string affect{};
  Entity source{};
  std::int64_t remaining = kIndefinite;
  double magnitude = 1;
  std::int64_t stacks = 1;
  std::int64_t since_tick = 0;
  /// Stands for a source that is in another zone.
  std::string source_uuid{};

  static constexpr auto fields() {
    return std::tuple{view("affect", &AffectInstance::affect),
                      view("source", &AffectInstance::source),
                      view("remaining", &AffectInstance::remaining),
                      view("magnitude", &AffectInstance::magnitude),
                      view("stacks", &AffectInstance::stacks),
                      view("since_tick", &AffectInstance::since_tick),
                      view("source_uuid", &AffectInstance::source_uuid)};
  }
};

struct Affected {
  static constexpr std::string_view trait = "mud:affected";
  /// In the order applied.
  std::vector<AffectInstance> affects{};
  /// None counts down or ticks, so ticks pass it by.
  bool dormant = false;

  static constexpr auto fields() {
    return std::tuple{view("affects", &Affected::affects), view("dormant", &Affected::dormant)};
  }
};

struct PlayerControlled {
  static constexpr std::string_view trait = "mud:player_controlled";
  std::map<std::string, std::string> aliases{};

  static constexpr auto fields() { return std::tuple{view("aliases", &PlayerControlled::aliases)}; }
};

struct Scripted {
  static constexpr std::string_view trait = "mud:scripted";
  std::string source{};
  Value data{};

  static constexpr auto fields() {
    return std::tuple{view("source", &Scripted::source), view("data", &Scripted::data)};
  }
};

// Items

/// It is equipped while it is `Wearable::worn`.
struct Gear {
  static constexpr std::string_view trait = "mud:gear";
  std::vector<std::string> slots{};
  std::map<std::string, double> add{};
  std::map<std::string, double> mul{};
  std::vector<std::string> equip_affects{};
  std::string slot{};

  static constexpr auto fields() {
    return std::tuple{view("slots", &Gear::slots), view("add", &Gear::add), view("mul", &Gear::mul),
                      view("equip_affects", &Gear::equip_affects), view("slot", &Gear::slot)};
  }
};

struct Weapon {
  static constexpr std::string_view trait = "mud:weapon";
  std::int64_t dice_count = 0;
  std::int64_t dice_size = 0;
  std::string damage_type{};
  std::string weapon_class{};
  std::string attack_verb{};

  static constexpr auto fields() {
    return std::tuple{
        view("dice_count", &Weapon::dice_count), view("dice_size", &Weapon::dice_size),
        view("damage_type", &Weapon::damage_type), view("class", &Weapon::weapon_class),
        view("attack_verb", &Weapon::attack_verb)};
  }
};

struct ItemMeta {
  static constexpr std::string_view trait = "mud:item_meta";
  /// "none", "on_pickup" or "on_equip".
  std::string bind = "none";
  std::string tier{};
  std::int64_t max_stack = 0;
  std::string salvage_table{};
  bool no_salvage = false;

  static constexpr auto fields() {
    return std::tuple{view("bind", &ItemMeta::bind), view("tier", &ItemMeta::tier),
                      view("max_stack", &ItemMeta::max_stack),
                      view("salvage_table", &ItemMeta::salvage_table),
                      view("no_salvage", &ItemMeta::no_salvage)};
  }
};

struct Quality {
  static constexpr std::string_view trait = "mud:quality";
  std::int64_t level = 0;
  std::map<std::string, double> affixes{};

  static constexpr auto fields() {
    return std::tuple{view("level", &Quality::level), view("affixes", &Quality::affixes)};
  }
};

struct AffixRange {
  std::string attribute{};
  std::int64_t min = 0;
  std::int64_t max = 0;

  static constexpr auto fields() {
    return std::tuple{view("attribute", &AffixRange::attribute), view("min", &AffixRange::min),
                      view("max", &AffixRange::max)};
  }
};

struct QualityRange {
  static constexpr std::string_view trait = "mud:quality_range";
  std::int64_t min_level = 0;
  std::int64_t max_level = 0;
  std::int64_t draws = 0;
  std::vector<AffixRange> affixes{};

  static constexpr auto fields() {
    return std::tuple{view("min_level", &QualityRange::min_level),
                      view("max_level", &QualityRange::max_level),
                      view("draws", &QualityRange::draws), view("affixes", &QualityRange::affixes)};
  }
};

struct Stack {
  static constexpr std::string_view trait = "mud:stack";
  std::int64_t count = 1;

  static constexpr auto fields() { return std::tuple{view("count", &Stack::count)}; }
};

struct Bound {
  static constexpr std::string_view trait = "mud:bound";
};

struct Kept {
  static constexpr std::string_view trait = "mud:kept";
};

struct Keyhole {
  static constexpr std::string_view trait = "mud:keyhole";
  /// Refs of prototypes.
  std::vector<std::string> keys{};

  static constexpr auto fields() { return std::tuple{view("keys", &Keyhole::keys)}; }
};

struct CorpseOwner {
  static constexpr std::string_view trait = "mud:corpse_owner";
  Entity owner{};
  std::int64_t until = 0;
  /// Stands for an owner who has been to another zone.
  std::string owner_uuid{};

  static constexpr auto fields() {
    return std::tuple{view("owner", &CorpseOwner::owner), view("until", &CorpseOwner::until),
                      view("owner_uuid", &CorpseOwner::owner_uuid)};
  }
};

}  // namespace mud
}  // namespace diorama

#pragma pop_macro("slots")
