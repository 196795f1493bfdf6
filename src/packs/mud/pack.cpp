#include "facts.hpp"
#include "schemas.hpp"
#include "upkeep.hpp"

namespace diorama {
namespace mud {
namespace {

// Attaches the marker traits by which the systems find the entities that need ticking.
void mark_if_busy(WorldModel& world, Entity entity) {
  const Value& amounts = world.peek(entity, &Living::resources);
  const auto is_hurt = [&](const ResourceDef& def) {
    const Value* written = amounts.find(def.name);
    return written != nullptr && def.needs_watching(written->as_int());
  };
  if (std::ranges::any_of(content_of(world)->resources, is_hurt)) mark<Recovering>(world, entity);
  if (world.peek(entity, &Living::fighting).as_entity()) mark<Engaged>(world, entity);
}

void review(WorldModel& world, Entity entity) {
  mark_if_busy(world, entity);
  review_affects(world, entity);
  const Entity wearer = is_equipped(world, entity) ? world.location(entity) : Entity{};
  if (wearer) review_affects(world, wearer);
}

void finish_source(WorldModel& world) {
  const ContentPtr content = content_of(world);
  for (const AttributeDef& def : content->attributes) check_depth(world, def);
  if (const LogCallback log = must(world.options()).log) {
    for (const std::string& warning : content->warnings) log(warning);
  }
  arrange_equipment(world);
  for (const Entity entity : must(world.query({.with = {trait_of<Living>}}))) {
    mark_if_busy(world, entity);
  }
}

// Rewrites each tick that it has stored as `convert` gives it. One that has passed is dropped.
template <class Conversion>
void convert_ticks(WorldModel& world, Entity entity, const Conversion& convert) {
  if (world.has<Living>(entity)) {
    std::vector<Member> cooldowns;
    for (const Member& cooldown : world.peek(entity, &Living::cooldowns).members()) {
      const std::int64_t tick = convert(cooldown.value);
      if (tick > 0) cooldowns.push_back({cooldown.key, tick});
    }
    update(world, entity, &Living::cooldowns, Value::map(std::move(cooldowns)));
  }
  if (const Value& until = world.peek(entity, &CorpseOwner::until); until.as_int() > 0) {
    update(world, entity, &CorpseOwner::until, convert(until));
  }
}

void remember_owner(WorldModel& world, Entity corpse) {
  if (const Entity owner = world.peek(corpse, &CorpseOwner::owner).as_entity()) {
    update(world, corpse, &CorpseOwner::owner_uuid, must(world.ensure_uuid(owner)));
  }
}

// Another zone counts its own ticks, so a moment travels as the time left until it.
void depart(WorldModel& world, Entity entity) {
  leave_fights(world, entity, Tables::everywhere);
  remember_sources(world, entity);
  remember_owner(world, entity);
  for (const Entity corpse : referring_to(world, entity, &CorpseOwner::owner)) {
    remember_owner(world, corpse);
  }
  convert_ticks(world, entity, [&](const Value& tick) { return ticks_until(world, tick); });
}

void arrive(WorldModel& world, Entity entity) {
  convert_ticks(world, entity, [&](const Value& left) { return tick_in(world, left.as_int()); });
}

std::function<Result<>(WorldModel&, Entity)> as_hook(void (*run)(WorldModel&, Entity)) {
  return [run](WorldModel& world, Entity entity) { return guarded([&] { run(world, entity); }); };
}

std::vector<SystemDef> mud_systems() {
  constexpr std::int32_t kFirst = 100;
  const auto affects = [](WorldModel& world, Entity) { run_affects(world); };
  return {{"mud:targets", kFirst, {"mud:engaged", "mud:living"}, {}, as_hook(settle_target)},
          {"mud:affects", 2 * kFirst, {}, {}, as_hook(affects)},
          {"mud:regeneration", 3 * kFirst, {"mud:recovering", "mud:living"}, {}, as_hook(recover)}};
}

}  // namespace
}  // namespace mud

Pack mud_pack() {
  Pack pack{.name = "mud",
            .version = "1",
            .dependencies = {"fiction", "clock"},
            .systems = mud::mud_systems(),
            .extensions = {pack_rules(mud::mud_rules())},
            .depart = mud::as_hook(mud::depart),
            .arrive = mud::as_hook(mud::arrive),
            .watched = {"living", "recovering", "engaged", "affected", "gear", "wearable"},
            .review = mud::as_hook(mud::review)};
  mud::add_schemas(pack);
  pack.handlers.push_back(
      {std::string(mud::kDecayTimer), [](WorldModel& world, Entity corpse, const Value&) {
         return guarded([&] { mud::decay(world, corpse); });
       }});
  pack.prepare = [](const Registry& registry) {
    return guarded([&]() -> std::shared_ptr<const void> { return mud::compile_content(registry); });
  };
  pack.finish_source = [](WorldModel& world) {
    return guarded([&] { mud::finish_source(world); });
  };
  return pack;
}

}  // namespace diorama
