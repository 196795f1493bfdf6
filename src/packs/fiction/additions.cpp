#include <algorithm>

#include "fiction/stated_rules.hpp"
#include "rule_set.hpp"
#include "verbs.hpp"

namespace diorama::fiction {
namespace {

bool only_speaks(const language::Node& effects) {
  return std::ranges::all_of(effects.parts, [](const language::Node& effect) {
    return effect.op == language::Op::say ||
           (effect.op == language::Op::branch && only_speaks(effect.parts[1]) &&
            only_speaks(effect.parts[2]));
  });
}

bool only_speaks(const language::Rule& rule) {
  return only_speaks(rule.then) && only_speaks(rule.otherwise);
}

}  // namespace

Additions additions_to(const WorldModel& world) {
  const RulesPtr rules = rules_of(world);
  if (!rules) return {};
  Additions found{
      .have_code = !rules->scope.empty() || !rules->weight.empty() || !rules->keys.empty(),
      .start = !rules->at(Stage::at_start).empty()};
  found.change_play = !rules->key_prototypes.empty();
  bool has_checks = false;
  for (const auto& verb : rules->verbs) {
    has_checks |= static_cast<bool>(verb->own.rule.check);
    found.have_code |= static_cast<bool>(verb->own.rule.effect);
    if (verb->stated) found.change_play |= verb->stated->off || !only_speaks(verb->stated->rule);
  }
  for (std::size_t stage = 0; stage < rules->stages.size(); ++stage) {
    for (const auto& rule : rules->stages[stage]) {
      found.have_code |= !rule->stated;
      if (!rule->stated) continue;
      const bool bars_built_in = stage < static_cast<std::size_t>(Stage::after) &&
                                 (rule->stated->verbs.empty() ||
                                  std::ranges::any_of(rule->stated->verbs, [](const Value& verb) {
                                    return standard_verb(verb.as_string()) != nullptr;
                                  }));
      found.change_play |= bars_built_in || !only_speaks(*rule->stated);
    }
  }
  // A check matters once a rule can make something of the action that it allows.
  found.have_code |= has_checks && found.change_play;
  found.change_play |= found.have_code;
  return found;
}

}  // namespace diorama::fiction
