#include "facts.hpp"
#include "upkeep.hpp"

namespace diorama::mud {
namespace {

// The slots that it lists, in the content's order. An empty `kind` is any.
std::vector<std::string> slots_for(const WorldModel& world, Entity item, std::string_view kind) {
  const ContentPtr content = content_of(world);
  std::vector<std::string> names;
  for (const SlotDef& slot : content->slots) {
    if (!kind.empty() && slot.kind != kind) continue;
    if (lists(world.peek(item, &Gear::slots), slot.name)) names.push_back(slot.name);
  }
  return names;
}

// Empty if there is none.
std::string free_slot(const WorldModel& world, Entity item, std::string_view kind) {
  for (std::string& slot : slots_for(world, item, kind)) {
    const Entity occupant = equipped(world, world.location(item), slot);
    if (!occupant || occupant == item) return std::move(slot);
  }
  return {};
}

void check_stated_slot(const WorldModel& world, Entity item, std::string_view slot) {
  const auto reject = [&](std::string_view why) {
    fail(ErrorCode::invalid_value, "{}: gear.slot is \"{}\", but {}", world.describe(item), slot,
         why);
  };
  if (!is_equipped(world, item)) reject("wearable.worn is false");
  if (std::ranges::count(slots_for(world, item, {}), slot) == 0) {
    reject("it must be a defined slot that gear.slots lists");
  }
  if (const Entity first = equipped(world, world.location(item), slot); first && first != item) {
    reject(world.describe(first) + " is there");
  }
}

}  // namespace

Verdict check_slot(const WorldModel& world, Entity item, std::string_view kind) {
  if (is_equipped(world, item)) return Verdict(diorama::reasons::already_worn, item);
  const std::vector<std::string> names = slots_for(world, item, kind);
  if (names.empty()) return Verdict(reasons::no_slot, item);
  if (!free_slot(world, item, kind).empty()) return {};
  return Verdict(reasons::slot_taken, item, equipped(world, world.location(item), names.front()));
}

void equip(WorldModel& world, Entity item, std::string_view kind) {
  update(world, item, &Gear::slot, free_slot(world, item, kind));
  update(world, item, &Wearable::worn, true);
  if (const Entity wearer = world.location(item)) review_affects(world, wearer);
}

void arrange_equipment(WorldModel& world) {
  for (const Entity item : must(world.query({.with = {trait_of<Gear>}}))) {
    const std::string_view slot = world.peek(item, &Gear::slot).as_string();
    if (!slot.empty()) {
      check_stated_slot(world, item, slot);
      if (const Entity wearer = world.location(item)) review_affects(world, wearer);
    } else if (is_equipped(world, item)) {
      if (!world.peek(item, &Gear::slots).items().empty() && free_slot(world, item, {}).empty()) {
        fail(ErrorCode::invalid_value, "{} is worn, but none of its gear.slots is defined and free",
             world.describe(item));
      }
      equip(world, item, {});
    }
  }
}

Result<std::vector<std::string_view>> slots(const WorldModel& world) {
  return guarded([&] {
    const ContentPtr content = content_of(world);
    std::vector<std::string_view> names;
    for (const SlotDef& slot : content->slots) names.emplace_back(slot.name);
    return names;
  });
}

Entity equipped(const WorldModel& world, Entity wearer, std::string_view slot) noexcept {
  if (slot.empty()) return {};
  for (const Entity item : world.contents(wearer)) {
    if (is_equipped(world, item) && world.peek(item, &Gear::slot).as_string() == slot) return item;
  }
  return {};
}

Result<std::int64_t> roll_damage(WorldModel& world, Entity weapon) {
  return world.transact([&] {
    require_pack(world);
    const Weapon dice = must(world.get<Weapon>(weapon));
    std::int64_t sum = 0;
    for (std::int64_t i = 0; i < dice.dice_count && dice.dice_size > 0; ++i) {
      sum += must(world.random(1, dice.dice_size));
    }
    return sum;
  });
}

}  // namespace diorama::mud
