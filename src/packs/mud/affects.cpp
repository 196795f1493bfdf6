#include "facts.hpp"
#include "sheet.hpp"
#include "upkeep.hpp"

namespace diorama::mud {
namespace {

using Instances = std::vector<AffectInstance>;

Instances instances_on(const WorldModel& world, Entity entity) {
  return Convert<Instances>::from(world.peek(entity, &Affected::affects));
}

// The one write path, which keeps `dormant` true.
void store_instances(WorldModel& world, Entity entity, const Instances& instances) {
  if (!instances.empty()) mark<Affected>(world, entity);
  if (world.has<Affected>(entity)) {
    update(world, entity, &Affected::affects, Convert<Instances>::to(instances));
  }
  review_affects(world, entity);
}

template <class Test>
std::size_t remove_instances(WorldModel& world, Entity entity, const Test& test) {
  Instances instances = instances_on(world, entity);
  const std::size_t removed = std::erase_if(instances, test);
  if (removed > 0) store_instances(world, entity, instances);
  return removed;
}

template <class Test>
Result<bool> any_influence(const WorldModel& world, Entity entity, const Test& test) {
  return guarded([&] {
    must(world.check(entity));
    const ContentPtr content = content_of(world);
    return std::ranges::any_of(influences_on(world, *content, entity),
                               [&](const Influence& influence) { return test(*influence.def); });
  });
}

bool is_immune(const WorldModel& world, Entity entity, const AffectDef& affect) {
  return must(any_influence(world, entity, [&](const AffectDef& ward) {
    return std::ranges::any_of(affect.labels.items(), [&](const Value& label) {
      return lists(ward.immunities, label.as_string());
    });
  }));
}

std::int64_t interval_of(const Content& content, std::string_view affect) noexcept {
  const AffectDef* def = find_def(content.affects, affect);
  return def != nullptr ? def->tick_interval : 0;
}

void apply_again(const AffectDef& def, AffectInstance& held, AffectInstance fresh) {
  fresh.since_tick = held.since_tick;
  fresh.stacks = held.stacks;
  if (def.stacking == Stacking::stack) fresh.stacks = std::min(held.stacks + 1, def.max_stacks);
  if (def.stacking == Stacking::extend) {
    const bool endless = held.remaining == kIndefinite || fresh.remaining == kIndefinite;
    fresh.remaining = endless ? kIndefinite : std::min(held.remaining + fresh.remaining, kLargest);
  }
  // Where sources share one instance, a weaker one must not take it over.
  if (def.stacking == Stacking::highest && def.one_per_target && held.magnitude > fresh.magnitude) {
    held.remaining = fresh.remaining;
  } else {
    held = std::move(fresh);
  }
}

void run_tick(WorldModel& world, Entity entity, const Influence& influence) {
  const auto source = [&] { return world.exists(influence.source) ? influence.source : Entity{}; };
  announce(world,
           {EventKind::affect_tick, entity, source(), influence.def->name, influence.stacks});
  const ContentPtr content = content_of(world);
  for (const Member& change : influence.def->per_tick.members()) {
    const ResourceDef* def = find_def(content->resources, change.name());
    if (def == nullptr || !is_alive(world, entity)) continue;
    const auto amount = static_cast<std::int64_t>(
        bounded(change.value.as_float() * static_cast<double>(influence.stacks)));
    if (amount >= 0) {
      write_resource(world, entity, *def, must(resource(world, entity, def->name)) + amount);
    } else if (must(damage(world, entity, def->name, -amount,
                           influence.from_gear ? Entity{} : source()))) {
      return;
    }
  }
}

// An earlier tick or a listener may have taken it away, and a stronger instance may eclipse it.
void tick_if_counted(WorldModel& world, const Content& content, Entity entity, Influence due) {
  if (!world.exists(due.source)) due.source = {};
  const auto is_it = [&](const Influence& other) {
    return other.def == due.def && other.source == due.source && other.stacks == due.stacks &&
           other.magnitude == due.magnitude && other.from_gear == due.from_gear;
  };
  if (std::ranges::any_of(influences_on(world, content, entity), is_it)) {
    run_tick(world, entity, due);
  }
}

void expire_if_spent(WorldModel& world, Entity entity, const std::string& affect) {
  Instances instances = instances_on(world, entity);
  const auto spent = std::ranges::find_if(instances, [&](const AffectInstance& held) {
    return held.affect == affect && held.remaining == 0;
  });
  if (spent == instances.end()) return;
  const Entity source = spent->source;
  instances.erase(spent);
  store_instances(world, entity, instances);
  announce(world, {EventKind::affect_expiry, entity, source, affect});
}

// All durations are counted down before any listener runs, so that its changes are not overwritten.
void run_affects_of(WorldModel& world, const Content& content, Entity entity) {
  Instances instances = instances_on(world, entity);
  for (AffectInstance& held : instances) {
    const std::int64_t interval = interval_of(content, held.affect);
    if (interval > 0 && ++held.since_tick >= interval) held.since_tick = 0;
    if (held.remaining > 0) --held.remaining;
  }
  store_instances(world, entity, instances);
  for (const AffectInstance& held : instances) {
    if (interval_of(content, held.affect) > 0 && held.since_tick == 0) {
      tick_if_counted(
          world, content, entity,
          {find_def(content.affects, held.affect), held.source, held.magnitude, held.stacks});
    }
    if (held.remaining == 0) expire_if_spent(world, entity, held.affect);
  }
  for (const Influence& influence : influences_on(world, content, entity)) {
    const std::int64_t interval = influence.from_gear ? influence.def->tick_interval : 0;
    if (interval > 0 && ticks(world) % interval == 0) {
      tick_if_counted(world, content, entity, influence);
    }
  }
}

void note_sources(WorldModel& world, Entity target, Entity only) {
  Instances instances = instances_on(world, target);
  for (AffectInstance& held : instances) {
    if (!held.source || (only && held.source != only)) continue;
    held.source_uuid = must(world.ensure_uuid(held.source));
  }
  if (!instances.empty()) store_instances(world, target, instances);
}

}  // namespace

void review_affects(WorldModel& world, Entity entity) {
  const ContentPtr content = content_of(world);
  const auto held = world.peek(entity, &Affected::affects).items();
  const bool counting = std::ranges::any_of(
      held, [](const Value& instance) { return instance["remaining"].as_int() != kIndefinite; });
  const bool ticking =
      std::ranges::any_of(influences_on(world, *content, entity),
                          [](const Influence& one) { return one.def->tick_interval > 0; });
  const bool needed = ticking || !held.empty();
  mark<Affected>(world, entity, needed);
  if (needed) update(world, entity, &Affected::dormant, !counting && !ticking);
}

void remove_hostile_affects(WorldModel& world, Entity entity) {
  const ContentPtr content = content_of(world);
  remove_instances(world, entity, [&](const AffectInstance& held) {
    const AffectDef* def = find_def(content->affects, held.affect);
    return def != nullptr && def->hostile;
  });
}

void remember_sources(WorldModel& world, Entity traveller) {
  note_sources(world, traveller, {});
  for (const Entity target : referring_to(world, traveller, &Affected::affects)) {
    note_sources(world, target, traveller);
  }
}

void run_affects(WorldModel& world) {
  const ContentPtr content = content_of(world);
  const Value awake = false;
  std::vector<Entity> entities;
  must(world.lookup(trait_of<Affected>, {&awake, 1}, {}, entities));
  for (const Entity entity : entities) {
    if (world.has<Affected>(entity)) run_affects_of(world, *content, entity);
  }
}

Result<bool> apply_affect(WorldModel& world, Entity target, std::string_view affect,
                          const Application& how) {
  return world.transact([&] {
    const ContentPtr content = content_of(world);
    const AffectDef& def = require_def(content->affects, affect, "affect");
    if (how.source) must(world.check(how.source));
    if (how.duration != kIndefinite) require_not_negative(how.duration, "a duration");
    if (is_immune(world, target, def)) return false;
    const std::int64_t duration = how.duration != 0 ? how.duration : def.duration;
    AffectInstance fresh{def.name, how.source,
                         duration > 0 ? std::min(duration, kLargest) : kIndefinite, how.magnitude};
    Instances instances = instances_on(world, target);
    const auto held = std::ranges::find_if(instances, [&](const AffectInstance& other) {
      return other.affect == def.name &&
             (def.one_per_target || refers_to(world, other.source, other.source_uuid, how.source));
    });
    if (held == instances.end()) {
      instances.push_back(std::move(fresh));
    } else if (def.stacking == Stacking::ignore) {
      return false;
    } else {
      apply_again(def, *held, std::move(fresh));
    }
    store_instances(world, target, instances);
    return true;
  });
}

Result<std::size_t> remove_affect(WorldModel& world, Entity target, std::string_view affect,
                                  Entity source) {
  return world.transact([&] {
    require_pack(world);
    must(world.check(target));
    if (source) must(world.check(source));
    return remove_instances(world, target, [&](const AffectInstance& held) {
      return held.affect == affect &&
             (!source || refers_to(world, held.source, held.source_uuid, source));
    });
  });
}

Result<bool> has_affect(const WorldModel& world, Entity target, std::string_view affect) {
  return any_influence(world, target, [&](const AffectDef& def) { return def.name == affect; });
}

Result<bool> is_prevented(const WorldModel& world, Entity target, std::string_view tag) {
  return any_influence(world, target,
                       [&](const AffectDef& def) { return lists(def.prevents, tag); });
}

}  // namespace diorama::mud
