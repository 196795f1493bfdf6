#include "sorted_rules.hpp"

#include <algorithm>
#include <map>

#include "fiction/language/evaluating.hpp"

namespace diorama::outlook {
namespace {

void add_to_verb(SortedRules::Verb& verb, const language::Rule& rule) {
  const Stage stage = rule.stages.front();
  verb.at_sight |= rule.at_sight;
  verb.tells_things_apart |= rule.names_thing;
  const auto note = [&](const language::Node& node) {
    verb.tells_things_apart |= node.op == language::Op::thing;
  };
  for_each_node(rule.condition, note);
  for_each_effect(rule, note);
  if (rule.is_verb) {
    verb.own = &rule;
  } else {
    (stage == Stage::before    ? verb.before
     : stage == Stage::instead ? verb.instead
                               : verb.after)
        .push_back(&rule);
  }
}

void sort_by_word(const WorldModel& world, SortedRules::Verb& verb) {
  constexpr std::size_t kMostPairs = 1'000'000;
  if (verb.words.size() * verb.instead.size() > kMostPairs) return;
  for (const Value& word : verb.words) {
    const Action action{.verb = verb.name, .word = word};
    std::ranges::copy_if(verb.instead, std::back_inserter(verb.instead_by_word[word.as_string()]),
                         [&](const language::Rule* rule) {
                           const std::vector<language::Node>& filter = rule->filter.parts;
                           return filter.empty() || filter.front().op != language::Op::word ||
                                  holds(filter.front(), {world, action});
                         });
  }
}

// Empty if what it selects depends on more than the state.
std::vector<std::string> spelling_of(const language::Node& selection) {
  std::vector<std::string> parts;
  for (const language::Node& part : selection.parts) {
    if (part.op > language::Op::reference) return {};
    parts.push_back(part ? '=' + std::string(part.text()) + std::to_string(part.trait.index) : "");
  }
  return parts;
}

}  // namespace

SortedRules::SortedRules(const WorldModel& world) {
  for (fiction::UsableVerb& verb : fiction::usable_verbs(world)) verbs.push_back({std::move(verb)});
  std::map<std::vector<std::string>, std::size_t> kinds;
  std::unordered_map<std::string_view, Verb*> by_name;
  for (Verb& verb : verbs) by_name.emplace(verb.name, &verb);
  for (const language::Rule* rule : fiction::stated_rules(world.registry())) {
    if (rule->stages.front() > Stage::after) {
      timed.push_back(rule);
    } else if (rule->verbs.empty()) {
      for (Verb& verb : verbs) add_to_verb(verb, *rule);
    }
    for (const Value& name : rule->verbs) {
      if (const auto verb = by_name.find(name.as_string()); verb != by_name.end())
        add_to_verb(*verb->second, *rule);
    }
    const auto note = [&](const language::Node& node) {
      if (node.op == language::Op::spawn) spawned.insert(node.parts.front().text());
      if (node.op != language::Op::selection) return;
      if (std::vector<std::string> spelling = spelling_of(node); !spelling.empty())
        selections[&node] = kinds.try_emplace(std::move(spelling), kinds.size()).first->second;
    };
    for_each_node(rule->condition, note);
    for_each_effect(*rule, note);
    for_each_node(rule->filter, [&](const language::Node& node) {
      if (node.op == language::Op::is && node.parts[0].op == language::Op::room &&
          node.parts[1].op == language::Op::reference && rule->stages.front() < Stage::after) {
        named_rooms.push_back(&node.parts[1]);
      }
    });
  }
  for (Verb& verb : verbs) sort_by_word(world, verb);
}

}  // namespace diorama::outlook
