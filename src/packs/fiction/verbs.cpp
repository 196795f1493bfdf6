#include "verbs.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "diorama/fiction/perception.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "handling.hpp"
#include "surroundings.hpp"

namespace diorama::fiction {
namespace {

Verdict refuse_if(bool refused, std::string_view reason, Entity subject, Entity other = {}) {
  return refused ? Verdict(reason, subject, other) : Verdict();
}

// Moving things

Verdict check_take(const Attempt& attempt) {
  const WorldModel& world = attempt.world;
  const Entity actor = attempt.action.actor;
  const Entity thing = attempt.action.thing;
  if (thing == actor) return Verdict(reasons::self, thing);
  if (world.has<Part>(thing)) return Verdict(reasons::part, thing, world.location(thing));
  if (world.location(thing) == actor) return Verdict(reasons::already_held, thing);
  if (!is_takeable(world, thing)) return Verdict(why_untakeable(world, thing), thing);
  if (world.encloses(thing, actor)) return Verdict(reasons::occupied, thing, actor);
  if (Verdict owned = check_unowned(attempt, thing); owned.refused()) return owned;
  return check_move(attempt, thing, actor);
}

void do_take(WorldModel& world, const Action& action) { handle(world, action.thing, action.actor); }

Verdict check_let_go(const Attempt& attempt, Entity dest) {
  const Entity thing = attempt.action.thing;
  if (is_worn(attempt.world, thing)) return Verdict(reasons::worn, thing);
  return check_move(attempt, thing, dest);
}

Verdict check_drop(const Attempt& attempt) {
  const Entity floor = attempt.world.location(attempt.action.actor);
  return floor ? check_let_go(attempt, floor) : Verdict(reasons::nowhere, attempt.action.actor);
}

void do_drop(WorldModel& world, const Action& action) {
  handle(world, action.thing, world.location(action.actor));
}

Verdict check_hand_over(const Attempt& attempt) {
  const Entity dest = attempt.action.other;
  if (dest == attempt.action.actor) return Verdict(reasons::self, dest);
  if (dest == attempt.action.thing) return Verdict(reasons::loop, dest, dest);
  if (Verdict shut = check_way_in(attempt, dest); shut.refused()) return shut;
  return check_let_go(attempt, dest);
}

void do_hand_over(WorldModel& world, const Action& action) {
  handle(world, action.thing, action.other);
}

// Mechanisms

template <auto Member, bool To>
void do_set(WorldModel& world, const Action& action) {
  must(world.set(action.thing, Member, To));
}

Verdict check_open(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  if (is_open(attempt.world, thing)) return Verdict(reasons::already_open, thing);
  return refuse_if(is_locked(attempt.world, thing), reasons::locked, thing);
}

Verdict check_close(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  return refuse_if(!is_open(attempt.world, thing), reasons::already_closed, thing);
}

Verdict check_key(const Attempt& attempt) {
  const Entity lock = attempt.action.thing;
  const Entity key = attempt.action.other;
  return refuse_if(!fits(attempt.world, attempt.rules, key, lock), reasons::wrong_key, key, lock);
}

Verdict check_lock(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  if (is_locked(attempt.world, thing)) return Verdict(reasons::already_locked, thing);
  if (is_open(attempt.world, thing)) return Verdict(reasons::still_open, thing);
  return check_key(attempt);
}

Verdict check_unlock(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  return is_locked(attempt.world, thing) ? check_key(attempt) : Verdict(reasons::not_locked, thing);
}

// A lamp that a story has lit counts as on, so that the switch can always put it out.
bool is_running(const WorldModel& world, Entity thing) noexcept {
  return world.peek(thing, &Switchable::on).as_bool() || gives_light(world, thing);
}

Verdict check_switch_on(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  return refuse_if(is_running(attempt.world, thing), reasons::already_on, thing);
}

Verdict check_switch_off(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  return refuse_if(!is_running(attempt.world, thing), reasons::already_off, thing);
}

void do_switch_off(WorldModel& world, const Action& action) {
  must(world.set(action.thing, &Switchable::on, false));
  if (gives_light(world, action.thing)) must(world.set(action.thing, &Light::lit, false));
}

// Clothes and food

Verdict check_wear(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  return refuse_if(is_worn(attempt.world, thing), reasons::already_worn, thing);
}

Verdict check_take_off(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  if (!is_worn(attempt.world, thing)) return Verdict(reasons::not_worn, thing);
  return check_space(attempt.world, thing, attempt.action.actor);
}

Verdict check_eat(const Attempt& attempt) {
  const Entity thing = attempt.action.thing;
  if (is_worn(attempt.world, thing)) return Verdict(reasons::worn, thing);
  return refuse_if(attempt.world.peek(thing, &Edible::servings).as_int() == 0, reasons::not_edible,
                   thing);
}

// What is eaten goes nowhere but is not removed, so that rules and messages can still name it.
void do_eat(WorldModel& world, const Action& action) {
  const std::int64_t left = world.peek(action.thing, &Edible::servings).as_int() - 1;
  must(world.set(action.thing, &Edible::servings, left));
  if (left == 0) handle(world, action.thing, {});
}

void do_enter(WorldModel& world, const Action& action) { shift(world, action.actor, action.thing); }

constexpr NounSlot kHeld{Need::held};
constexpr NounSlot kReached{Need::reached};
constexpr NounSlot kContainer{Need::reached, &trait_of<Container>, reasons::not_container};
constexpr NounSlot kSupporter{Need::reached, &trait_of<Supporter>, reasons::not_supporter};
constexpr NounSlot kRecipient{Need::reached, &trait_of<Actor>, reasons::not_actor};
constexpr NounSlot kOpenable{Need::reached, &trait_of<Openable>, reasons::not_openable};
constexpr NounSlot kLockable{Need::reached, &trait_of<Lockable>, reasons::not_lockable};
constexpr NounSlot kSwitchable{Need::reached, &trait_of<Switchable>, reasons::not_switchable};
constexpr NounSlot kRollable{Need::reached, &trait_of<Rollable>, reasons::not_rollable};
constexpr NounSlot kWearable{Need::held, &trait_of<Wearable>, reasons::not_wearable};
constexpr NounSlot kEdible{Need::held, &trait_of<Edible>, reasons::not_edible};

constexpr std::array<Verb, 19> kStandardVerbs{{
    {verbs::take, kReached, {}, check_take, do_take},
    {verbs::drop, kHeld, {}, check_drop, do_drop},
    {verbs::put_in, kHeld, kContainer, check_hand_over, do_hand_over},
    {verbs::put_on, kHeld, kSupporter, check_hand_over, do_hand_over},
    {verbs::give, kHeld, kRecipient, check_hand_over, do_hand_over},
    {verbs::open, kOpenable, {}, check_open, do_set<&Openable::open, true>},
    {verbs::close, kOpenable, {}, check_close, do_set<&Openable::open, false>},
    {verbs::lock, kLockable, kHeld, check_lock, do_set<&Lockable::locked, true>},
    {verbs::unlock, kLockable, kHeld, check_unlock, do_set<&Lockable::locked, false>},
    {verbs::switch_on, kSwitchable, {}, check_switch_on, do_set<&Switchable::on, true>},
    {verbs::switch_off, kSwitchable, {}, check_switch_off, do_switch_off},
    {verbs::wear, kWearable, {}, check_wear, do_set<&Wearable::worn, true>},
    {verbs::take_off, kWearable, {}, check_take_off, do_set<&Wearable::worn, false>},
    {verbs::eat, kEdible, {}, check_eat, do_eat},
    {verbs::enter, kReached, {}, check_enter, do_enter},
    {verbs::exit, {}, {}, check_exit, do_exit},
    {verbs::go, kRollable, {}, check_go, do_go, true},
    {verbs::look_under, kReached, {}, check_look, do_look},
    {verbs::look_behind, kReached, {}, check_look, do_look},
}};

}  // namespace

Verdict check_move(const Attempt& attempt, Entity thing, Entity dest) {
  if (is_or_encloses(attempt.world, thing, dest)) return Verdict(reasons::loop, thing, dest);
  if (Verdict space = check_space(attempt.world, thing, dest); space.refused()) return space;
  return check_load(attempt.world, attempt.rules, thing, dest);
}

Verdict check_unowned(const Attempt& attempt, Entity thing) {
  const WorldModel& world = attempt.world;
  for (Entity holder = world.location(thing); holder; holder = world.location(holder)) {
    if (world.has<Actor>(holder)) {
      return refuse_if(holder != attempt.action.actor, reasons::possessed, thing, holder);
    }
  }
  return {};
}

Verdict check_way_in(const Attempt& attempt, Entity holder) {
  if (!is_shut(attempt.world, holder)) return {};
  const Ceiling around = ceiling_of(attempt.world, attempt.action.actor, Sense::touch);
  return refuse_if(around.entity != holder || around.kind != Ceiling::Kind::inside, reasons::shut,
                   holder);
}

std::span<const Verb> standard_verbs() noexcept { return kStandardVerbs; }

const Verb* standard_verb(std::string_view name) noexcept {
  const auto found = std::ranges::find(kStandardVerbs, name, &Verb::name);
  return found != kStandardVerbs.end() ? &*found : nullptr;
}

// Looking is mostly the host's work, and many have their own verbs for it.
bool is_reserved_verb(std::string_view name) noexcept {
  return standard_verb(name) != nullptr && name != verbs::look_under && name != verbs::look_behind;
}

Verb defined_verb(const VerbDef& def) noexcept {
  return {.name = def.name, .thing = {def.thing}, .other = {def.other}};
}

void check_verb_def(const VerbDef& def) {
  if (def.name.empty() || def.name.find_first_of(" \t\r\n,()") != std::string::npos ||
      find_invalid_utf8(def.name) != std::string_view::npos) {
    fail(ErrorCode::invalid_value, "a verb's name must be one word, with no comma or bracket");
  }
  if (def.thing == Need::none && def.other != Need::none) {
    fail(ErrorCode::invalid_value, "the verb \"{}\" has a second noun but no first", def.name);
  }
  std::unordered_set<std::string_view> words;
  for (const std::string& word : def.words) {
    if (word.empty() || trim(word) != word || !words.insert(word).second) {
      fail(ErrorCode::invalid_value, "the words of the verb \"{}\" must be distinct and not blank",
           def.name);
    }
  }
}

}  // namespace diorama::fiction
