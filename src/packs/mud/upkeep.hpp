#pragma once

#include "content.hpp"
#include "diorama/fiction/rules.hpp"

// What the parts of the pack ask of each other. All of it throws an `Error`, and needs a
// transaction around it.

namespace diorama::mud {

// resources.cpp

/// Writes a resource, clamped, and gives what it wrote. It kills nobody.
std::int64_t write_resource(WorldModel& world, Entity entity, const ResourceDef& resource,
                            std::int64_t amount);
/// Kills it and gives true, if a vital resource is drained and nothing prevents death.
bool succumb(WorldModel& world, Entity entity, Entity killer);
/// One tick's regeneration.
void recover(WorldModel& world, Entity entity);

// affects.cpp

/// Makes ticks visit it or pass it by, as its affects and gear now need.
void review_affects(WorldModel& world, Entity entity);
void remove_hostile_affects(WorldModel& world, Entity entity);
/// Stores UUIDs beside the references between it and its affects' sources, which a transfer may
/// cut.
void remember_sources(WorldModel& world, Entity traveller);
/// One tick of every entity's affects.
void run_affects(WorldModel& world);

// combat.cpp

/// Makes its present target the one that it keeps, or ends its fight.
void settle_target(WorldModel& world, Entity fighter);
enum class Tables : std::uint8_t { in_its_room, everywhere };
/// Ends all fights by and against it, empties its threat table and takes it off others.
void leave_fights(WorldModel& world, Entity entity, Tables tables);

// death.cpp

inline constexpr std::string_view kDecayTimer = "mud:decay";
void decay(WorldModel& world, Entity corpse);

// items.cpp

/// Binds it if that is its `bind` rule.
void bind_if(WorldModel& world, Entity item, std::string_view rule);
/// What follows an item's coming into someone's hands. Gives it, or the last stack it went into.
Entity stow(WorldModel& world, Entity item);

// gear.cpp

/// Whether the holder of `item` has a free slot of that kind for it.
[[nodiscard]] Verdict check_slot(const WorldModel& world, Entity item, std::string_view kind);
/// Equips it in the first such slot.
void equip(WorldModel& world, Entity item, std::string_view kind);
/// Gives a slot to each worn piece of gear that a source left without, and refuses wrong ones.
void arrange_equipment(WorldModel& world);

// rules.cpp

[[nodiscard]] Rulebook mud_rules();

}  // namespace diorama::mud
