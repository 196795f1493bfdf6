#include "rule_set.hpp"

#include <algorithm>
#include <mutex>

#include "fail.hpp"
#include "prepared.hpp"
#include "verbs.hpp"

namespace diorama {
namespace fiction {
namespace {

bool has_verb(const RuleSet& set, std::string_view name) {
  return is_reserved_verb(name) || std::ranges::any_of(set.verbs, [&](const auto& verb) {
           return verb->def.name == name && !(verb->stated && verb->stated->adjusts);
         });
}

void check_shape(const ActionRule& rule) {
  if (rule.stage == Stage::timer)
    fail(ErrorCode::invalid_value, "a host's code for a timer is a handler, and not a rule");
  if (rule.stage == Stage::before && (!rule.check || rule.effect))
    fail(ErrorCode::invalid_value, "a before rule has a check and no effect");
  if (rule.stage >= Stage::after && (rule.check || !rule.effect))
    fail(ErrorCode::invalid_value, "an {} rule has an effect and no check", to_string(rule.stage));
  if (rule.stage > Stage::after && !rule.verb.empty())
    fail(ErrorCode::invalid_value, "an {} rule has no verb", to_string(rule.stage));
  if (rule.at_sight && rule.stage != Stage::instead)
    fail(ErrorCode::invalid_value, "only an instead rule can take over at sight");
}

BoundRule bind_rule(const Registry& registry, const WorldModel* world, std::string_view owner,
                    ActionRule rule) {
  const Value name = rule.name.empty() ? owner : rule.name;
  const Trait trait = rule.trait.empty() ? Trait{} : must(registry.trait(rule.trait));
  const Entity entity = rule.entity;
  if (!entity) return {name, std::move(rule), {}, trait};
  if (world == nullptr) fail(ErrorCode::invalid_value, "a pack's rule cannot name an entity");
  must(world->check(entity));
  return {name, std::move(rule), RuleSubject(*world, entity), trait};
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

// The host's action rules run before the others, and its weight rules after them. Of two verbs with
// one name the index keeps the first, so a story's outranks the host's that a load has kept.
RulesPtr combine(const RuleSet& host, const RuleSet& packs) {
  const auto all = std::make_shared<RuleSet>(packs);
  const auto follow = [](auto& rules, const auto& more) {
    rules.insert(rules.end(), more.begin(), more.end());
  };
  for (std::size_t stage = 0; stage < host.stages.size(); ++stage) {
    all->stages[stage] = host.stages[stage];
    follow(all->stages[stage], packs.stages[stage]);
  }
  follow(all->verbs, host.verbs);
  follow(all->scope, host.scope);
  follow(all->weight, host.weight);
  follow(all->keys, host.keys);
  follow(all->key_prototypes, host.key_prototypes);
  all->index = VerbIndex(*all);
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
  return std::static_pointer_cast<const HostRules>(world.rules(kPackName));
}

RuleSet copy_rules(const WorldModel& world) {
  const auto host = host_rules(world);
  return host ? host->own : RuleSet();
}

void store_rules(WorldModel& world, RuleSet set) {
  set.index = VerbIndex(set);
  must(world.set_rules(kPackName,
                       set.owners.empty() ? nullptr : std::make_shared<HostRules>(std::move(set))));
}

}  // namespace

void add_rulebook(RuleSet& set, const RuleSet& known, const Registry& registry,
                  const WorldModel* world, Rulebook rules) {
  const std::string& owner = rules.name;
  if (std::ranges::count(set.owners, owner) == 0) set.owners.push_back(owner);
  for (VerbDef& verb : rules.verbs) {
    check_verb_def(verb);
    if (has_verb(known, verb.name) || has_verb(set, verb.name)) {
      fail(ErrorCode::conflict, "the verb \"{}\" exists: change it with an instead rule",
           verb.name);
    }
    BoundRule own{verb.name, {.check = std::move(verb.check), .effect = std::move(verb.effect)}};
    append(set.verbs, owner, {std::move(verb), std::move(own)});
  }
  for (ActionRule& rule : rules.actions) {
    check_shape(rule);
    if (!rule.verb.empty() && !has_verb(known, rule.verb) && !has_verb(set, rule.verb)) {
      VerbIndex(RuleSet{.verbs = known.verbs.empty() ? set.verbs : known.verbs}).require(rule.verb);
    }
    auto& stage = set.at(rule.stage);
    append(stage, owner, bind_rule(registry, world, owner, std::move(rule)));
  }
  append_all(set.scope, owner, rules.scope);
  append_all(set.weight, owner, rules.weight);
  append_all(set.keys, owner, rules.keys);
  for (const auto field : rules.key_prototypes) append(set.key_prototypes, owner, field);
}

RulesPtr rules_of(const WorldModel& world) {
  const Prepared* prepared = prepared_for(world.registry());
  RulesPtr packs = prepared != nullptr ? prepared->rules : nullptr;
  const auto host = host_rules(world);
  if (!host) return packs;
  return packs ? host->with(packs) : RulesPtr(host, &host->own);
}

const RuleSet& or_plain(const RuleSet* rules) {
  if (rules != nullptr) return *rules;
  static const RuleSet plain{.index = VerbIndex(RuleSet())};
  return plain;
}

}  // namespace fiction

std::string_view to_string(Stage stage) noexcept {
  constexpr std::array<std::string_view, 6> kNames{"before",    "instead",  "after",
                                                   "each_turn", "at_start", "timer"};
  return kNames[static_cast<std::size_t>(stage)];
}

Result<> add_rules(WorldModel& world, Rulebook rules) {
  return guarded([&] {
    if (rules.name.empty()) fail(ErrorCode::invalid_value, "a rulebook needs a name");
    fiction::RuleSet set = fiction::copy_rules(world);
    const fiction::RulesPtr present = fiction::rules_of(world);
    fiction::add_rulebook(set, fiction::or_plain(present.get()), world.registry(), &world,
                          std::move(rules));
    fiction::store_rules(world, std::move(set));
  });
}

Extension pack_rules(Rulebook rules) {
  return {std::string(fiction::kPackName), std::make_shared<const Rulebook>(std::move(rules))};
}

Result<> remove_rules(WorldModel& world, std::string_view name) {
  return guarded([&] {
    fiction::RuleSet set = fiction::copy_rules(world);
    const auto remove_from = [&](auto&... lists) {
      (std::erase_if(lists, [&](const auto& rule) { return rule.owner == name; }), ...);
    };
    remove_from(set.verbs, set.scope, set.weight, set.keys, set.key_prototypes);
    for (auto& stage : set.stages) remove_from(stage);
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
