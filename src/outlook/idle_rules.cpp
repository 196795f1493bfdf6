#include "outlook/idle_rules.hpp"

#include <algorithm>

#include "analysis.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/fiction/turns.hpp"

namespace diorama {
namespace outlook {

class IdleRuleFinder {
 public:
  explicit IdleRuleFinder(Analysis& analysis) : analysis_(analysis), state_(analysis.state_) {}

  std::vector<IdleRule> find() && {
    const std::vector<const Rule*> rules = fiction::stated_rules(state_.world.registry());
    for (const Rule* rule : rules) add_actors(*rule);
    while (analysis_.advance()) {
    }
    for (const Rule* rule : rules) {
      if (!analysis_.found_.may_fire.contains(rule))
        evidence_[rule].may_hold.resize(rule->condition.parts.size());
    }
    const bool is_explained = !evidence_.empty() && gather_evidence();
    std::vector<IdleRule> idle;
    for (const Rule* rule : rules) {
      if (evidence_.contains(rule)) idle.push_back(is_explained ? explain(*rule) : IdleRule{rule});
    }
    return idle;
  }

 private:
  /// What the occasions on which a rule's filter holds have shown.
  struct Evidence {
    bool has_occasion = false;
    /// For each of its conditions; and for all at once.
    std::vector<bool> may_hold{};
    bool all_may_hold = false;
    const Rule* shadow = nullptr;
  };

  // A rule that asks who is acting expects a host to move others than the player.
  void add_actors(const Rule& rule) {
    const Roles roles = analysis_.roles_of(state_.players);
    const auto add = [&](const EntitySet& some) {
      analysis_.others_.add(some.where(
          [&](Index each) { return state_.may_have<Actor>(each) && !state_.players.has(each); }));
    };
    const auto asks = [](const Node& test) {
      return (test.op == Op::is || test.op == Op::has || test.op == Op::tagged) &&
             (test.parts[0].op == Op::actor || test.parts[1].op == Op::actor);
    };
    for_each_node(rule.filter, [&](const Node& test) {
      if (!asks(test)) return;
      add(test.parts[1].op == Op::self ? state_.living()
                                       : analysis_.entities(test.parts[1], roles));
    });
    const auto add_all = [&](const Node& test) {
      if (asks(test)) add(state_.living());
    };
    for_each_node(rule.condition, add_all);
    for_each_effect(rule, add_all);
  }

  // Watches one more round, in which nothing grows. False if that is too much work.
  bool gather_evidence() {
    analysis_.steps_ = 0;
    analysis_.on_action_ = [this](const auto&... occasion) { watch(occasion...); };
    try {
      analysis_.advance();
      for (const Rule* rule : analysis_.rules_.timed) watch_timed(*rule);
      return true;
    } catch (const GivingUp&) {
      return false;
    }
  }

  void watch(const SortedRules::Verb& verb, Roles roles, bool only_at_sight) {
    const Rule* first = nullptr;
    for (const SortedRules::Rules* stage : {&verb.before, &verb.instead}) {
      for (const Rule* rule : *stage) {
        if (only_at_sight && stage == &verb.instead && !rule->at_sight) continue;
        note(*rule, roles, first);
        if (first == nullptr && analysis_.applies(*rule, roles, true) == Analysis::Applies::always)
          first = rule;
      }
    }
    roles.room.reset();
    for (const Rule* rule : verb.after)
      note(*rule, roles, first != nullptr && !first->refusal.is_null() ? first : nullptr);
  }

  void watch_timed(const Rule& rule) {
    Roles roles = analysis_.roles_of(state_.players);
    if (rule.stages.front() == Stage::timer) {
      const auto owners = state_.timers.find(rule.timer.as_string());
      if (owners == state_.timers.end()) return;
      roles.self = owners->second;
    }
    note(rule, roles, nullptr);
  }

  void note(const Rule& rule, Roles& roles, const Rule* shadow) {
    const auto found = evidence_.find(&rule);
    if (found == evidence_.end() ||
        analysis_.applies(rule, roles, false) == Analysis::Applies::never)
      return;
    Evidence& evidence = found->second;
    evidence.has_occasion = true;
    for (std::size_t i = 0; i < evidence.may_hold.size(); ++i) {
      if (analysis_.may(rule.condition.parts[i], roles, true)) evidence.may_hold[i] = true;
    }
    if (!analysis_.may(rule.condition, roles, true)) return;
    evidence.all_may_hold = true;
    if (evidence.shadow == nullptr) evidence.shadow = shadow;
  }

  [[nodiscard]] IdleRule explain(const Rule& rule) const {
    using Cause = IdleRule::Cause;
    const Evidence& evidence = evidence_.at(&rule);
    if (!evidence.has_occasion) return {&rule, Cause::no_occasion};
    if (evidence.shadow != nullptr) return {&rule, Cause::shadowed, 0, evidence.shadow};
    const auto fails = std::find(evidence.may_hold.begin(), evidence.may_hold.end(), false);
    if (fails != evidence.may_hold.end())
      return {&rule, Cause::condition, static_cast<std::size_t>(fails - evidence.may_hold.begin())};
    const bool is_refused = evidence.all_may_hold && rule.stages.front() == Stage::after;
    return {&rule, is_refused ? Cause::refused : Cause::unknown};
  }

  Analysis& analysis_;
  Possibilities& state_;
  /// For each rule that never fires.
  std::unordered_map<const Rule*, Evidence> evidence_;
};

}  // namespace outlook

std::vector<IdleRule> idle_rules(WorldModel& world) {
  std::vector<IdleRule> found;
  if (has_ended(world) || !Forecaster(world).is_usable()) return found;
  const outlook::SortedRules rules(world);
  outlook::Analysis::with(world, rules, {}, [&](outlook::Analysis& analysis) {
    found = outlook::IdleRuleFinder(analysis).find();
  });
  return found;
}

}  // namespace diorama
