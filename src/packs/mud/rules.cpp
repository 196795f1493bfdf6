#include "facts.hpp"
#include "upkeep.hpp"

// What the pack adds to fiction's actions.

namespace diorama::mud {
namespace {

namespace basic = diorama::verbs;

// Who may act

Verdict check_able(const WorldModel& world, const Action& action) {
  const Entity actor = action.actor;
  const std::string_view verb = action.verb.as_string();
  if (is_dead(world, actor)) return Verdict(reasons::dead, actor);
  const bool moves = verb == basic::go || verb == basic::enter || verb == basic::exit;
  const bool prevented = must(is_prevented(world, actor, verb)) ||
                         (moves && must(is_prevented(world, actor, prevention::move)));
  return prevented ? Verdict(reasons::prevented, actor) : Verdict();
}

// Moving things

// Whether `holder`, and each creature that would newly bear it, can carry `thing` too.
Verdict check_burden(const WorldModel& world, Entity thing, Entity holder) {
  constexpr double kRounding = 1e-9;
  for (; holder; holder = world.location(holder)) {
    if (!world.has<Living>(holder)) continue;
    if (world.encloses(holder, thing)) break;
    const double limit = must(attribute(world, holder, "carry_capacity"));
    if (limit <= 0) continue;
    const double load = must(carried_weight(world, holder)) + must(total_weight(world, thing));
    if (load > limit * (1 + kRounding)) return Verdict(diorama::reasons::too_heavy, thing, holder);
  }
  return {};
}

// The corpse itself counts too, or it could be carried off whole.
Verdict check_claims(const WorldModel& world, const Action& action) {
  for (Entity corpse = action.thing; corpse; corpse = world.location(corpse)) {
    if (ticks_until(world, world.peek(corpse, &CorpseOwner::until)) == 0) continue;
    const Entity owner = world.peek(corpse, &CorpseOwner::owner).as_entity();
    const std::string_view uuid = world.peek(corpse, &CorpseOwner::owner_uuid).as_string();
    if (!refers_to(world, owner, uuid, action.actor))
      return Verdict(reasons::claimed, corpse, owner);
  }
  return {};
}

Verdict check_pick_up(const WorldModel& world, const Action& action) {
  const Entity thing = action.thing;
  if (Verdict claim = check_claims(world, action); claim.refused()) return claim;
  // For these the verb has a better reason than their weight.
  if (thing == action.actor || world.has<Part>(thing) || world.has<Scenery>(thing) ||
      world.has<Fixed>(thing)) {
    return {};
  }
  if (world.has<Living>(thing)) return Verdict(diorama::reasons::animate, thing);
  return check_burden(world, thing, action.actor);
}

Verdict check_parting(const WorldModel& world, const Action& action) {
  std::vector<Entity> things = must(world.descendants(action.thing));
  things.insert(things.begin(), action.thing);
  for (const Entity thing : things) {
    if (world.has<Bound>(thing)) return Verdict(reasons::bound, thing);
    if (world.has<Kept>(thing)) return Verdict(reasons::kept, thing);
  }
  return check_burden(world, action.thing, action.other);
}

// Each `after` rule looks at what happened, as a host's rule may have taken the verb's place.

void after_receiving(WorldModel& world, const Action& action) {
  const Entity receiver = action.other ? action.other : action.actor;
  if (world.location(action.thing) == receiver) stow(world, action.thing);
}

// Fiction's verb uses up the whole entity, of which only one was eaten.
void after_eating(WorldModel& world, const Action& action) {
  const std::int64_t count = stack_count(world, action.thing);
  if (count < 2 || world.location(action.thing) || !world.has<Edible>(action.thing)) return;
  update(world, action.thing, &Stack::count, count - 1);
  must(world.reset(action.thing, key_of(world, &Edible::servings)));
  must(world.move(action.thing, action.actor));
}

// Gear

Verdict check_wearing(const WorldModel& world, const Action& action) {
  if (world.peek(action.thing, &Gear::slots).items().empty()) return {};
  return check_slot(world, action.thing, "worn");
}

void after_wearing(WorldModel& world, const Action& action) {
  if (!is_equipped(world, action.thing)) return;
  if (world.has<Gear>(action.thing)) equip(world, action.thing, "worn");
  bind_if(world, action.thing, "on_equip");
}

void after_taking_off(WorldModel& world, const Action& action) {
  if (!world.has<Gear>(action.thing) || is_equipped(world, action.thing)) return;
  update(world, action.thing, &Gear::slot, "");
  if (world.exists(action.actor)) review_affects(world, action.actor);
}

// `wield` and `hold` are named after their kinds of slot.
Verdict check_gripping(const WorldModel& world, const Action& action) {
  return check_slot(world, action.thing, action.verb.as_string());
}

void grip(WorldModel& world, const Action& action) {
  equip(world, action.thing, action.verb.as_string());
  bind_if(world, action.thing, "on_equip");
}

// Keeping

template <bool Keep>
Verdict check_keeping(const WorldModel& world, const Action& action) {
  if (world.has<Kept>(action.thing) != Keep) return {};
  return Verdict(Keep ? reasons::kept : reasons::not_kept, action.thing);
}

template <bool Keep>
void set_kept(WorldModel& world, const Action& action) {
  mark<Kept>(world, action.thing, Keep);
}

ActionCheck as_check(Verdict (*check)(const WorldModel&, const Action&)) {
  return [check](const WorldModel& world, const Action& action) {
    return guarded([&] { return check(world, action); });
  };
}

ActionEffect as_effect(void (*effect)(WorldModel&, const Action&)) {
  return [effect](WorldModel& world, const Action& action) {
    return guarded([&] { effect(world, action); });
  };
}

Result<double> weigh_stack(const WorldModel& world, Entity thing, double weight) {
  return weight * static_cast<double>(stack_count(world, thing));
}

}  // namespace

Rulebook mud_rules() {
  Rulebook rules{.weight = {weigh_stack}, .key_prototypes = {field_of(&Keyhole::keys)}};
  const auto verb = [&](std::string_view name, auto* check, auto* effect) {
    rules.verbs.push_back({.name = std::string(name),
                           .thing = Need::held,
                           .check = as_check(check),
                           .effect = as_effect(effect)});
  };
  const auto before = [&](std::string_view name, auto* check) {
    rules.actions.push_back({.verb = std::string(name), .check = as_check(check)});
  };
  const auto after = [&](std::string_view name, auto* effect) {
    rules.actions.push_back(
        {.stage = Stage::after, .verb = std::string(name), .effect = as_effect(effect)});
  };
  verb(verbs::wield, &check_gripping, &grip);
  verb(verbs::hold, &check_gripping, &grip);
  verb(verbs::keep, &check_keeping<true>, &set_kept<true>);
  verb(verbs::unkeep, &check_keeping<false>, &set_kept<false>);
  before("", &check_able);
  before(basic::take, &check_pick_up);
  for (const std::string_view name : {basic::drop, basic::put_in, basic::put_on, basic::give}) {
    before(name, &check_parting);
  }
  before(basic::wear, &check_wearing);
  after(basic::take, &after_receiving);
  after(basic::give, &after_receiving);
  after(basic::eat, &after_eating);
  after(basic::wear, &after_wearing);
  after(basic::take_off, &after_taking_off);
  return rules;
}

}  // namespace diorama::mud
