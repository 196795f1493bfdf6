#include "handling.hpp"

#include <algorithm>

#include "fiction/keys.hpp"
#include "fiction/predicates.hpp"

namespace diorama {
namespace fiction {
namespace {

// Three things of 0.1 must fit a limit of 0.3.
bool exceeds(double amount, double limit) noexcept {
  constexpr double kRounding = 1e-9;
  return limit > 0 && amount > limit * (1 + kRounding);
}

double weigh(const WorldModel& world, const RuleSet* rules, Entity root) {
  double sum = 0;
  for (Entity thing = root; thing; thing = next_inside(world, root, thing)) {
    double own = world.peek(thing, &Physical::weight).as_float();
    if (rules != nullptr) {
      for (const auto& rule : rules->weight) own = call_host(*rule, world, thing, own);
    }
    sum += own;
  }
  return sum;
}

double weigh_contents(const WorldModel& world, const RuleSet* rules, Entity holder) {
  double sum = 0;
  for (const Entity thing : world.contents(holder)) {
    if (!world.has<Part>(thing)) sum += weigh(world, rules, thing);
  }
  return sum;
}

// Whether the weight of `thing` already counts against the limit of `holder`.
bool bears(const WorldModel& world, Entity holder, Entity thing) noexcept {
  while (thing && world.location(thing) != holder) thing = world.location(thing);
  return thing && !world.has<Part>(thing);
}

}  // namespace

bool fits(const WorldModel& world, const RuleSet* rules, Entity key, Entity lock) {
  if (std::ranges::count(world.peek(lock, &Lockable::keys).items(), Value(key)) > 0) return true;
  if (rules == nullptr) return false;
  const Prototype* prototype = world.prototype(key);
  const auto lists_it = [&](const auto& name) {
    const Value* refs = world.peek(lock, world.registry().resolve(name->get()));
    return refs != nullptr &&
           std::ranges::count(refs->items(), prototype->ref, &Value::as_string) > 0;
  };
  const auto says_so = [&](const auto& rule) { return call_host(*rule, world, key, lock); };
  return (prototype != nullptr && std::ranges::any_of(rules->key_prototypes, lists_it)) ||
         std::ranges::any_of(rules->keys, says_so);
}

bool has_key_rules(const WorldModel& world) {
  const RulesPtr rules = rules_of(world);
  return rules && !rules->keys.empty();
}

std::vector<Field> key_prototype_fields(const WorldModel& world) {
  std::vector<Field> fields;
  if (const RulesPtr rules = rules_of(world)) {
    for (const auto& name : rules->key_prototypes)
      fields.push_back(world.registry().resolve(name->get()));
  }
  return fields;
}

Verdict check_space(const WorldModel& world, Entity thing, Entity holder) {
  if (!world.has<Capacity>(holder)) return {};
  std::int64_t items = 1;
  double size = world.peek(thing, &Physical::size).as_float();
  for (const Entity item : world.contents(holder)) {
    if (item == thing || !takes_space(world, item)) continue;
    ++items;
    size += world.peek(item, &Physical::size).as_float();
  }
  const std::int64_t most = world.peek(holder, &Capacity::items).as_int();
  if (most > 0 && items > most) return Verdict(reasons::full, holder, thing);
  if (exceeds(size, world.peek(holder, &Capacity::size).as_float())) {
    return Verdict(reasons::too_big, thing, holder);
  }
  return {};
}

Verdict check_load(const WorldModel& world, const RuleSet* rules, Entity thing, Entity holder,
                   Entity companion) {
  bool as_content = true;
  for (; holder; as_content = !world.has<Part>(holder), holder = world.location(holder)) {
    const double limit = world.peek(holder, &Capacity::weight).as_float();
    if (limit == 0 || !as_content || bears(world, holder, thing)) continue;
    const double added = weigh(world, rules, thing) + weigh(world, rules, companion);
    if (exceeds(weigh_contents(world, rules, holder) + added, limit)) {
      return Verdict(reasons::too_heavy, thing, holder);
    }
  }
  return {};
}

}  // namespace fiction

Result<double> total_weight(const WorldModel& world, Entity thing) {
  return guarded([&] {
    fiction::require_entity(world, thing);
    return fiction::weigh(world, fiction::rules_of(world).get(), thing);
  });
}

Result<double> carried_weight(const WorldModel& world, Entity holder) {
  return guarded([&] {
    fiction::require_entity(world, holder);
    return fiction::weigh_contents(world, fiction::rules_of(world).get(), holder);
  });
}

Result<bool> key_fits(const WorldModel& world, Entity key, Entity lock) {
  return guarded([&] {
    fiction::require_entity(world, key);
    fiction::require_entity(world, lock);
    return fiction::fits(world, fiction::rules_of(world).get(), key, lock);
  });
}

}  // namespace diorama
