#include "bound_rule.hpp"

#include <algorithm>

#include "diorama/fiction/map.hpp"
#include "diorama/fiction/turns.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"
#include "language/effects.hpp"
#include "rule_call.hpp"
#include "transcript.hpp"

namespace diorama::fiction {
namespace {

Entity in_role(const WorldModel& world, const Action& action, Role role) {
  switch (role) {
    case Role::thing:
      return action.thing;
    case Role::other:
      return action.other;
    case Role::actor:
      return action.actor;
    case Role::room:
      return room_of(world, action.actor);
  }
  return {};
}

Entity self_in(const WorldModel& world, const Action& action, const language::Rule& rule) {
  return rule.prototype.empty() ? Entity{} : in_role(world, action, rule.self_role);
}

Verdict ask_host(const ActionCheck& check, const WorldModel& world, const Action& action) {
  if (!check) return {};
  Verdict verdict = call_host(check, world, action);
  const std::size_t length = verdict.reason().size();
  if (verdict.refused() && (length == 0 || length > Verdict::kLongestReason)) {
    fail(ErrorCode::invalid_value, "a rule that refuses \"{}\" must give a code of 1 to {} bytes",
         action.verb.as_string(), Verdict::kLongestReason);
  }
  return verdict;
}

bool try_stated(const language::Rule& rule, WorldModel& world, const Action& action, Entity self,
                Transcript* transcript) {
  return within_rule(rule, [&] {
    if (!rule.prototype.empty() && (!is_instance(world, self, rule) || has_ended(world)))
      return false;
    const RuleCall call;
    const Transcript::Speaker speaker(transcript, rule.name);
    const language::Context context{world, action, self, {}, &world, &rule};
    if (!holds(rule.filter, context)) return false;
    const bool is_met = holds(rule.condition, context);
    if (!is_met && !rule.otherwise) return false;
    if (transcript != nullptr) transcript->note_firing();
    run_effects(is_met ? rule.then : rule.otherwise, context);
    return true;
  });
}

}  // namespace

void rethrow_from(const language::Rule& rule, const Error& error) {
  const std::string_view message = error.message();
  if (error.code() == ErrorCode::out_of_memory || message.starts_with("the rule \"") ||
      message.starts_with("the verb \"")) {
    throw error;
  }
  fail(error.code(), "{}: {}", rule.label, message);
}

RuleSubject::RuleSubject(const WorldModel& world, Entity entity)
    : key_(world.key(entity)),
      id_(world.id(entity)),
      type_(world.type(entity)),
      name_(world.name(entity)) {
  if (!key_.empty()) return;
  const WorldModel opened = must(Loader::stored_baseline(world));
  if (!opened.exists(entity)) return;
  name_ = opened.name(entity);
  const std::vector<Entity> all = namesakes_in(opened);
  position_ = static_cast<std::size_t>(std::ranges::find(all, entity) - all.begin());
  namesakes_ = position_ < all.size() ? all.size() : 0;
}

std::vector<Entity> RuleSubject::namesakes_in(const WorldModel& opened) const {
  std::vector<Entity> all = must(opened.named(name_));
  std::erase_if(all, [&](Entity other) { return opened.type(other) != type_; });
  return all;
}

// An ID alone proves little: another edition numbers its entities anew, and undo frees numbers.
bool RuleSubject::is(const WorldModel& world, Entity entity) const {
  if (!key_.empty()) return world.key(entity) == key_;
  if (world.type(entity) != type_) return false;
  const WorldModel opened = must(Loader::stored_baseline(world));
  if (namesakes_ == 0 || !opened.exists(entity)) {
    return world.id(entity) == id_ && (world.name(entity) == name_ || opened.name(entity) == name_);
  }
  const std::vector<Entity> all = namesakes_in(opened);
  return all.size() == namesakes_ && all[position_] == entity;
}

bool BoundRule::applies(const WorldModel& world, const Action& action) const {
  if (stated) {
    const language::Context context{world, action, self_in(world, action, *stated)};
    return within_rule(*stated, [&] {
      return (stated->prototype.empty() || is_instance(world, context.self, *stated)) &&
             holds(stated->filter, context) && holds(stated->condition, context);
    });
  }
  const Entity actual = in_role(world, action, rule.role);
  if (rule.entity && actual != rule.entity) {
    if (world.exists(rule.entity) || !subject.is(world, actual)) return false;
  }
  if (trait) {
    const bool still_known = world.registry().info(trait) != nullptr;
    if (!world.has(actual, still_known ? TraitRef(trait) : TraitRef(rule.trait))) return false;
  }
  return !rule.when || call_host(rule.when, world, action);
}

Verdict BoundRule::check(const WorldModel& world, const Action& action,
                         Transcript* transcript) const {
  const Transcript::Speaker speaker(transcript, name);
  if (!stated) return ask_host(rule.check, world, action);
  if (stated->refusal.is_null()) return {};
  if (transcript != nullptr) {
    within_rule(*stated, [&] {
      for (const language::Node& say : stated->then.parts)
        speak(say, {world, action, self_in(world, action, *stated)});
    });
  }
  return Verdict(stated->refusal.as_string(), action.thing ? action.thing : action.actor,
                 action.other);
}

Value BoundRule::take_over(WorldModel& world, const Action& action, Transcript* transcript) const {
  const Transcript::Speaker speaker(transcript, name);
  if (!stated) {
    if (rule.effect) call_host(rule.effect, world, action);
    return {};
  }
  return within_rule(*stated, [&] {
    const RuleCall call;
    return run_effects(stated->then,
                       {world, action, self_in(world, action, *stated), {}, &world, stated.get()});
  });
}

bool BoundRule::try_to_run(WorldModel& world, const Action& action, Transcript* transcript) const {
  if (!stated) {
    if (!applies(world, action)) return false;
    const Transcript::Speaker speaker(transcript, name);
    if (transcript != nullptr) transcript->note_firing();
    call_host(rule.effect, world, action);
    return true;
  }
  if (stated->prototype.empty() || !action.verb.is_null())
    return try_stated(*stated, world, action, self_in(world, action, *stated), transcript);
  const std::vector<Entity> instances = within_rule(*stated, [&] {
    constexpr std::size_t kEntitiesInAStep = 32;
    StepBudget::spend(world.count() / kEntitiesInAStep);
    std::vector<Entity> all = must(world.entities());
    std::erase_if(all, [&](Entity entity) { return !is_instance(world, entity, *stated); });
    return all;
  });
  bool ran = false;
  for (const Entity self : instances) ran |= try_stated(*stated, world, action, self, transcript);
  return ran;
}

void BoundRule::run_for(Entity owner, WorldModel& world, Transcript* transcript) const {
  try_stated(*stated, world, {.actor = world.player()}, owner, transcript);
}

}  // namespace diorama::fiction
