#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/text.hpp"
#include "diorama/world.hpp"
#include "fail.hpp"
#include "mud/formula.hpp"

// What a registry's prototypes define, compiled once for that registry.

namespace diorama::mud {

struct AttributeDef {
  std::string name;
  double min = 0;
  double max = 0;
  Formula formula{};
  std::size_t depth = 0;
};

struct ResourceDef {
  std::string name;
  /// Empty for a tally, such as money, which starts at 0.
  std::string max_attribute;
  std::int64_t regen = 0;
  bool regen_in_combat = false;
  bool vital = false;

  /// Whether ticks have anything to do for an entity that has written so much of it.
  [[nodiscard]] bool needs_watching(std::int64_t amount) const noexcept {
    return regen > 0 || (vital && amount == 0);
  }
};

enum class Stacking : std::uint8_t { refresh, stack, extend, ignore, highest };

struct AffectDef {
  std::string name;
  std::int64_t duration = 0;
  Stacking stacking = Stacking::refresh;
  std::int64_t max_stacks = 1;
  std::int64_t tick_interval = 0;
  bool one_per_target = false;
  bool hostile = false;
  Value add;
  Value mul;
  Value per_tick;
  Value prevents;
  Value immunities;
  /// Its name, category and tags: what an immunity can list.
  Value labels;
};

struct SlotDef {
  std::string name;
  /// "worn", "wield" or "hold".
  std::string kind;
  std::int64_t order = 0;
};

struct CorpseDef {
  std::string name;
  std::int64_t loot_window = 0;
  std::int64_t decay = 0;
};

struct Content {
  /// These three are sorted by name.
  std::vector<AttributeDef> attributes;
  std::vector<ResourceDef> resources;
  std::vector<AffectDef> affects;
  std::vector<SlotDef> slots;
  CorpseDef corpse;
  /// Sentences about names that read 0, since nothing defines them.
  std::vector<std::string> warnings;
};

/// Hold it while a host's code may run, as that can change the world's definitions.
using ContentPtr = std::shared_ptr<const Content>;

/// Throws if a definition is malformed, clashes or depends on itself.
[[nodiscard]] ContentPtr compile_content(const Registry& registry);
/// Throws `not_found` without the pack.
[[nodiscard]] ContentPtr content_of(const WorldModel& world);
inline void require_pack(const WorldModel& world) { (void)content_of(world); }
/// Throws `limit` if the world does not allow so deep a formula.
void check_depth(const WorldModel& world, const AttributeDef& attribute);

template <class Def>
const Def* find_def(const std::vector<Def>& defs, std::string_view name) noexcept {
  const auto found = std::partition_point(defs.begin(), defs.end(),
                                          [&](const Def& def) { return def.name < name; });
  return found != defs.end() && found->name == name ? &*found : nullptr;
}

template <class Def>
const Def& require_def(const std::vector<Def>& defs, std::string_view name, std::string_view kind) {
  if (const Def* def = find_def(defs, name)) return *def;
  Suggestions suggestions(name);
  for (const Def& def : defs) suggestions.consider(def.name);
  fail(ErrorCode::not_found, "no content defines the {} \"{}\"{}", kind, name, suggestions.hint());
}

}  // namespace diorama::mud
