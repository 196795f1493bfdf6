#include "rule_help.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/loader.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::checking {

using language::Node;
using language::Op;

RuleHelp::RuleHelp(const WorldModel& world) : world_(world) {
  const std::vector<const language::Rule*> rules = fiction::stated_rules(world.registry());
  if (rules.empty()) return;
  if (world.player()) {
    WorldModel trial = must(Loader::committed(world));
    // A goal that cannot be read has a warning of its own.
    if (auto found = guarded([&] { return Forecaster(trial).outlook_of(trial); }); accepted(found))
      outlook = *std::move(found);
  }
  note_ways();
  for (const language::Rule* rule : rules)
    for_each_effect(*rule, [&](const Node& effect) { note_effect(*rule, effect); });
}

void RuleHelp::note_ways() {
  bool leads_anywhere = false;
  for (fiction::RuleWay& way : fiction::rule_ways(world_)) {
    if (way.kind == fiction::RuleWay::Kind::unblock) {
      unblocked_.emplace(way.from, way.direction);
    } else if (way.to) {
      ways_[way.from].push_back(std::move(way));
    } else {
      leads_anywhere = true;
    }
  }
  if (!leads_anywhere) return;
  for (const Entity room : must(world_.entities())) {
    if (world_.has<Room>(room) && (!outlook || outlook->may_meet.contains(room)))
      ways_[{}].push_back({.kind = fiction::RuleWay::Kind::move, .to = room});
  }
}

void RuleHelp::note_effect(const language::Rule& rule, const Node& effect) {
  const Registry& registry = world_.registry();
  const auto is = [&]<class View>(View /*kind*/) {
    return effect.parts[1].trait == registry.resolve(trait_of<View>);
  };
  if (effect.op == Op::set) note_write(rule, effect.parts[0]);
  if (effect.op == Op::swap) {
    for (const Node& target : effect.parts[0].parts) note_write(rule, target);
  }
  if (effect.op == Op::move && effect.parts[1].op != Op::literal)
    note(moved_, rule, effect.parts[0]);
  if (effect.op == Op::remove) note(opened_, rule, effect.parts[0]);
  if (effect.op == Op::attach || effect.op == Op::detach) {
    if (is(Lockable()) || is(Openable())) note(opened_, rule, effect.parts[0]);
    if (effect.op == Op::detach && (is(Fixed()) || is(Scenery()) || is(Part())))
      note(moved_, rule, effect.parts[0]);
    gives_light_ |= effect.op == Op::attach && is(Light());
  }
  if (effect.op == Op::spawn) {
    const auto prototype = registry.find_prototype(effect.parts[0].text());
    gives_light_ |= prototype && prototype->has(registry.resolve(trait_of<Light>));
  }
  if (effect.op == Op::become) note(players_, rule, effect.parts[0]);
}

void RuleHelp::note_write(const language::Rule& rule, const Node& target) {
  if (target.op == Op::variable) return;
  const Registry& registry = world_.registry();
  const Node& owner = target.parts.front();
  if (target.op == Op::holder_of) return note(moved_, rule, owner);
  if (target.trait == registry.resolve(trait_of<Lockable>) ||
      target.trait == registry.resolve(trait_of<Openable>))
    note(opened_, rule, owner);
  if (target.field == registry.resolve(field_of(&Room::dark))) note(lit_, rule, owner);
  gives_light_ |= target.trait == registry.resolve(trait_of<Light>);
}

// A pronoun stands for what the rule's filter says, if it says anything.
void RuleHelp::note(Subjects& subjects, const language::Rule& rule, const Node& entity) const {
  if (entity.op == Op::reference) return (void)subjects.named.insert(entity_named(world_, entity));
  if (entity.op == Op::player || entity.op == Op::actor) return;
  for (const Node& filter : rule.filter.parts) {
    const std::span<const Node> tests =
        filter.op == Op::any ? std::span(filter.parts) : std::span(&filter, 1);
    if (tests.front().op != Op::is || tests.front().parts[0].op != entity.op) continue;
    if (std::ranges::any_of(tests,
                            [](const Node& test) { return test.parts[1].op != Op::reference; }))
      break;
    for (const Node& test : tests) note(subjects, rule, test.parts[1]);
    return;
  }
  subjects.all = true;
}

std::span<const fiction::RuleWay> RuleHelp::ways_from(Entity room) const noexcept {
  const auto found = ways_.find(room);
  return found != ways_.end() ? std::span(found->second) : std::span<const fiction::RuleWay>();
}

bool RuleHelp::unblocks(Entity room, std::string_view direction) const {
  return unblocked_.contains({room, std::string(direction)}) ||
         unblocked_.contains({{}, std::string(direction)});
}

}  // namespace diorama::checking
