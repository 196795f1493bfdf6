#include "rule_set.hpp"

#include <algorithm>
#include <mutex>

#include "diorama/fiction/map.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "verbs.hpp"

namespace diorama {
namespace fiction {
namespace {

constexpr std::string_view kRulesName = "fiction";
constexpr int kDeepestRuleCall = 64;
thread_local int rule_calls = 0;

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

void check_verb(const RuleSet& set, const VerbDef& verb) {
  if (verb.name.empty() || verb.name.find_first_of(" \t\r\n,()") != std::string::npos ||
      find_invalid_utf8(verb.name) != std::string_view::npos) {
    fail(ErrorCode::invalid_value, "a verb's name must be one word, with no comma or bracket");
  }
  if (find_verb(&set, verb.name)) {
    fail(ErrorCode::conflict, "the verb \"{}\" exists: change it with an instead rule", verb.name);
  }
  if (verb.thing == Need::none && verb.other != Need::none) {
    fail(ErrorCode::invalid_value, "the verb \"{}\" has a second noun but no first", verb.name);
  }
  for (const std::string& word : verb.words) {
    if (word.empty() || trim(word) != word || std::ranges::count(verb.words, word) > 1) {
      fail(ErrorCode::invalid_value, "the words of the verb \"{}\" must be distinct and not blank",
           verb.name);
    }
  }
}

// `world` is null for a pack's rule.
BoundRule bind_rule(const Registry& registry, const WorldModel* world, const RuleSet& set,
                    ActionRule rule) {
  if (rule.stage == Stage::before && (!rule.check || rule.effect)) {
    fail(ErrorCode::invalid_value, "a before rule has a check and no effect");
  }
  if (rule.stage == Stage::after && (rule.check || !rule.effect)) {
    fail(ErrorCode::invalid_value, "an after rule has an effect and no check");
  }
  if (!rule.verb.empty()) require_verb(&set, rule.verb);
  const Trait trait = rule.trait.empty() ? Trait{} : must(registry.trait(rule.trait));
  const Entity entity = rule.entity;
  if (!entity) return {std::move(rule), {}, trait};
  if (world == nullptr) fail(ErrorCode::invalid_value, "a pack's rule cannot name an entity");
  must(world->check(entity));
  return {std::move(rule), RuleSubject(*world, entity), trait};
}

template <class Rule>
void append(std::vector<Owned<Rule>>& rules, const std::string& owner, Rule rule) {
  rules.push_back({owner, std::make_shared<const Rule>(std::move(rule))});
}

template <class Callback>
void append_all(std::vector<Owned<Callback>>& rules, const std::string& owner,
                std::vector<Callback>& added) {
  for (Callback& callback : added) {
    if (!callback) fail(ErrorCode::invalid_value, "a rule of \"{}\" has no callback", owner);
    append(rules, owner, std::move(callback));
  }
}

// `known` has the verbs of other sets that the new rules may name, and must not repeat.
void add_rulebook(RuleSet& set, RuleSet known, const Registry& registry, const WorldModel* world,
                  Rulebook rules) {
  const std::string& owner = rules.name;
  if (std::ranges::count(set.owners, owner) == 0) set.owners.push_back(owner);
  for (VerbDef& verb : rules.verbs) {
    check_verb(known, verb);
    append(set.verbs, owner, std::move(verb));
    known.verbs.push_back(set.verbs.back());
  }
  for (ActionRule& rule : rules.actions) {
    auto& stage = rule.stage == Stage::before    ? set.before
                  : rule.stage == Stage::instead ? set.instead
                                                 : set.after;
    append(stage, owner, bind_rule(registry, world, known, std::move(rule)));
  }
  append_all(set.scope, owner, rules.scope);
  append_all(set.weight, owner, rules.weight);
  append_all(set.keys, owner, rules.keys);
  for (const auto field : rules.key_prototypes) append(set.key_prototypes, owner, field);
}

// The host's action rules run before the packs', and its weight rules after them.
RulesPtr combine(const RuleSet& host, const RuleSet& packs) {
  const auto all = std::make_shared<RuleSet>(packs);
  const auto lead = [](auto& rules, const auto& more) {
    rules.insert(rules.begin(), more.begin(), more.end());
  };
  const auto follow = [](auto& rules, const auto& more) {
    rules.insert(rules.end(), more.begin(), more.end());
  };
  lead(all->before, host.before);
  lead(all->instead, host.instead);
  lead(all->after, host.after);
  for (const Owned<VerbDef>& verb : host.verbs) {
    if (!find_verb(&packs, verb->name)) all->verbs.push_back(verb);
  }
  follow(all->scope, host.scope);
  follow(all->weight, host.weight);
  follow(all->keys, host.keys);
  follow(all->key_prototypes, host.key_prototypes);
  return all;
}

/// What `add_rules` has given a world. Forks share it, perhaps across threads.
class HostRules {
 public:
  explicit HostRules(RuleSet rules) : own(std::move(rules)) {}

  /// These and `packs` as one set, which is kept until the world's definitions change.
  [[nodiscard]] RulesPtr with(const RulesPtr& packs) const {
    const std::scoped_lock lock(mutex_);
    if (packs != packs_) {
      combined_ = combine(own, *packs);
      packs_ = packs;
    }
    return combined_;
  }

  const RuleSet own;

 private:
  mutable std::mutex mutex_;
  mutable RulesPtr packs_;
  mutable RulesPtr combined_;
};

std::shared_ptr<const HostRules> host_rules(const WorldModel& world) noexcept {
  return std::static_pointer_cast<const HostRules>(world.rules(kRulesName));
}

RuleSet copy_rules(const WorldModel& world) {
  const auto host = host_rules(world);
  return host ? host->own : RuleSet();
}

void store_rules(WorldModel& world, RuleSet set) {
  must(world.set_rules(kRulesName,
                       set.owners.empty() ? nullptr : std::make_shared<HostRules>(std::move(set))));
}

}  // namespace

RulesPtr rules_of(const WorldModel& world) {
  RulesPtr packs = std::static_pointer_cast<const RuleSet>(world.registry().prepared(kRulesName));
  const auto host = host_rules(world);
  if (!host) return packs;
  return packs ? host->with(packs) : RulesPtr(host, &host->own);
}

Result<std::shared_ptr<const void>> gather_pack_rules(const Registry& registry) {
  return guarded([&]() -> std::shared_ptr<const void> {
    RuleSet set;
    for (const auto& pack : registry.packs()) {
      for (const Extension& extension : pack->extensions) {
        if (extension.pack != kRulesName || !extension.data) continue;
        Rulebook rules = *std::static_pointer_cast<const Rulebook>(extension.data);
        rules.name = pack->name;
        add_rulebook(set, {.verbs = set.verbs}, registry, nullptr, std::move(rules));
      }
    }
    return set.owners.empty() ? nullptr : std::make_shared<RuleSet>(std::move(set));
  });
}

RuleCall::RuleCall() {
  if (rule_calls == kDeepestRuleCall) {
    fail(ErrorCode::limit, "rules have set each other off {} deep: one must be calling itself",
         kDeepestRuleCall);
  }
  ++rule_calls;
}

RuleCall::~RuleCall() { --rule_calls; }

RuleSubject::RuleSubject(const WorldModel& world, Entity entity)
    : key_(world.key(entity)),
      id_(world.id(entity)),
      type_(world.type(entity)),
      name_(world.name(entity)) {
  if (!key_.empty()) return;
  const WorldModel opened = must(world.baseline());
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
  const WorldModel opened = must(world.baseline());
  if (namesakes_ == 0 || !opened.exists(entity)) {
    return world.id(entity) == id_ && (world.name(entity) == name_ || opened.name(entity) == name_);
  }
  const std::vector<Entity> all = namesakes_in(opened);
  return all.size() == namesakes_ && all[position_] == entity;
}

bool BoundRule::applies(const WorldModel& world, const Action& action) const {
  if (!rule.verb.empty() && rule.verb != action.verb.as_string()) return false;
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

}  // namespace fiction

Result<> add_rules(WorldModel& world, Rulebook rules) {
  return guarded([&] {
    if (rules.name.empty()) fail(ErrorCode::invalid_value, "a rulebook needs a name");
    fiction::RuleSet set = fiction::copy_rules(world);
    fiction::RuleSet known;
    if (const fiction::RulesPtr present = fiction::rules_of(world)) known.verbs = present->verbs;
    fiction::add_rulebook(set, std::move(known), world.registry(), &world, std::move(rules));
    fiction::store_rules(world, std::move(set));
  });
}

Extension pack_rules(Rulebook rules) {
  return {std::string(fiction::kRulesName), std::make_shared<const Rulebook>(std::move(rules))};
}

Result<> remove_rules(WorldModel& world, std::string_view name) {
  return guarded([&] {
    fiction::RuleSet set = fiction::copy_rules(world);
    const auto remove_from = [&](auto&... lists) {
      (std::erase_if(lists, [&](const auto& rule) { return rule.owner == name; }), ...);
    };
    remove_from(set.verbs, set.before, set.instead, set.after, set.scope, set.weight, set.keys,
                set.key_prototypes);
    std::erase(set.owners, name);
    fiction::store_rules(world, std::move(set));
  });
}

Result<std::vector<std::string>> rulebooks(const WorldModel& world) {
  const auto host = fiction::host_rules(world);
  return guarded([&] { return host ? host->own.owners : std::vector<std::string>(); });
}

bool has_host_rules(const WorldModel& world) noexcept {
  const auto host = fiction::host_rules(world);
  return host && std::ranges::any_of(host->own.owners, [&](const std::string& owner) {
           return world.registry().find_pack(owner) == nullptr;
         });
}

}  // namespace diorama
