// Errands that a story's rules and its goal suggest.

#include <algorithm>
#include <unordered_set>

#include "diorama/fiction/map.hpp"
#include "diorama/fiction/perception.hpp"
#include "diorama/fiction/traits.hpp"
#include "errand_finder.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/predicates.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::explorer {
namespace {

using language::Node;
using language::Op;

// Without an action, it cannot be worked out.
bool needs_action(const Node& node) {
  const bool is_of_action = node.op == Op::thing || node.op == Op::other || node.op == Op::each ||
                            node.op == Op::given_word || node.op == Op::verb ||
                            node.op == Op::word || node.op == Op::chance;
  return is_of_action || std::ranges::any_of(node.parts, needs_action);
}

// Whether it takes or drops a thing, on no other condition than where that is and how much is held.
bool only_carries(const Node& effect, std::span<const Node* const> conditions, Entity actor,
                  const WorldModel& world) {
  if (effect.op != Op::move || effect.parts[0].op != Op::reference) return false;
  const auto is_actor = [&](const Node& node) {
    return node.op == Op::player || node.op == Op::actor ||
           (node.op == Op::reference && entity_named(world, node) == actor);
  };
  bool tests_it = false;
  bool tests_more = false;
  for (const Node* condition : conditions) {
    for_each_node(*condition, [&](const Node& node) {
      const bool is_it = node.op == Op::reference && node.value == effect.parts[0].value;
      tests_it |= is_it;
      tests_more |= node.op == Op::variable || node.op == Op::field ||
                    (node.op == Op::reference && !is_it && !is_actor(node));
    });
  }
  return tests_it && !tests_more && (effect.parts[1].op == Op::room || is_actor(effect.parts[1]));
}

/// Things of some kind, of which a condition counts how many are in one holder.
struct Gathering {
  Entity holder;
  std::vector<Entity> things;
};

std::optional<Gathering> gathering_in(const Node& condition, const language::Context& context) {
  const bool asks_for_some = condition.op == Op::at_least || condition.op == Op::above ||
                             (condition.op == Op::equals && condition.parts[1].value != Value(0));
  if (!asks_for_some || condition.parts[0].op != Op::count) return std::nullopt;
  Node anywhere = condition.parts[0].parts.front();
  const Node& place = anywhere.parts[anywhere.parts[0] ? 0 : 1];
  const bool is_fixed = place.op == Op::reference || place.op == Op::self;
  if (!is_fixed || (!anywhere.parts[2] && !anywhere.parts[3])) return std::nullopt;
  const Entity holder = entity_of(place, context);
  anywhere.parts[0] = anywhere.parts[1] = {};
  if (!context.world.exists(holder)) return std::nullopt;
  return Gathering{holder, selected(anywhere, context)};
}

}  // namespace

void ErrandFinder::read_rules() {
  Occasion winning{.wins = true};
  for (const fiction::Condition& condition : goal_->conditions)
    winning.conditions.push_back(&condition.node);
  want_places(winning);
  occasions_.push_back(std::move(winning));
  if (!reads_rules_) return;
  verbs_ = fiction::usable_verbs(tracker_.world());
  // The before rules that hold for any noun.
  std::vector<const language::Rule*> guards = fiction::stated_rules(tracker_.world().registry());
  std::erase_if(guards, [](const language::Rule* rule) {
    return rule->stages.front() != Stage::before || !rule->condition || !rule->filter.parts.empty();
  });
  for (const language::Rule* rule : fiction::stated_rules(tracker_.world().registry())) {
    Occasion occasion{.conditions = {&rule->filter}, .rule = rule->name};
    note_verbs(*rule, guards, occasion);
    if (rule->condition && !rule->refusal.is_null() && !rule->filter.parts.empty() &&
        rule->prototype.empty()) {
      // Something may come of getting past it.
      Occasion past = occasion;
      past.rule = {};
      past.obstacles.push_back(&rule->condition);
      occasions_.push_back(std::move(past));
    }
    if (rule->condition) occasion.conditions.push_back(&rule->condition);
    if (rule->prototype.empty()) add_occasions(occasion, rule->then);
    for (const Entity entity :
         rule->prototype.empty() ? std::vector<Entity>() : must(tracker_.world().entities())) {
      occasion.self = entity;
      if (is_instance(tracker_.world(), entity, *rule)) add_occasions(occasion, rule->then);
    }
  }
  describe_things();
}

void ErrandFinder::note_verbs(const language::Rule& rule,
                              std::span<const language::Rule* const> guards,
                              Occasion& occasion) const {
  const auto is_its = [&](std::string_view verb) {
    return std::ranges::count(rule.verbs, verb, &Value::as_string) > 0;
  };
  for (const language::Rule* guard : guards) {
    if (std::ranges::any_of(guard->verbs, is_its, &Value::as_string))
      occasion.obstacles.push_back(&guard->condition);
  }
  const auto names_a_noun = [](const Node& part) {
    return part.op == Op::is || part.op == Op::any;
  };
  occasion.is_a_take = is_its(verbs::take);
  occasion.is_an_action = !rule.verbs.empty();
  occasion.is_general = rule.prototype.empty() &&
                        std::ranges::none_of(rule.filter.parts, names_a_noun) &&
                        std::ranges::any_of(verbs_, [&](const fiction::UsableVerb& verb) {
                          return verb.thing != Need::none && is_its(verb.name);
                        });
}

// Which things some rule puts in the player's hands, and which no rule or verb has a use for.
void ErrandFinder::describe_things() {
  const WorldModel& world = tracker_.world();
  const Entity actor = tracker_.actor();
  std::unordered_set<Entity> given;
  std::unordered_set<Entity> tested;
  bool may_use_any =
      fiction::additions_to(world).have_code || tracker_.playground().game().gameplay().won;
  for (const language::Rule* rule : fiction::stated_rules(world.registry())) {
    for_each_effect(*rule, [&](const Node& node) {
      if (node.op != Op::move || node.parts[0].op != Op::reference) return;
      const Node& to = node.parts[1];
      if (to.op == Op::player || to.op == Op::actor ||
          (to.op == Op::reference && entity_named(world, to) == actor))
        given.insert(entity_named(world, node.parts[0]));
    });
  }
  const auto note_tested = [&](const Node& node) {
    if (node.op == Op::reference) tested.insert(entity_named(world, node));
  };
  for (const Occasion& occasion : occasions_) {
    for (const Node* condition : occasion.conditions) for_each_node(*condition, note_tested);
  }
  for (const language::Rule* rule : fiction::stated_rules(world.registry())) {
    if (!rule->refusal.is_null()) for_each_node(rule->condition, note_tested);
  }
  bool can_take = false;
  for (const fiction::UsableVerb& verb : verbs_) {
    can_take |= verb.name == verbs::take;
    may_use_any |= !verb.is_built_in && verb.thing != Need::none;
  }
  for (const Entity thing : must(world.entities())) {
    if (thing == actor ||
        !(given.contains(thing) || (can_take && fiction::is_takeable(world, thing))))
      continue;
    const bool is_plain =
        must(world.traits(thing)).size() == (world.has<Identity>(thing) ? 1 : 0) &&
        world.tags(thing).empty() && world.prototype(thing) == nullptr &&
        must(world.references_to(thing)).empty();
    tracker_.describe_thing(thing, true, is_plain && !may_use_any && !tested.contains(thing));
  }
}

void ErrandFinder::add_occasions(Occasion occasion, const Node& effects) {
  bool does_something = false;
  for (const Node& effect : effects.parts) {
    if (effect.op == Op::branch) {
      Occasion inner = occasion;
      inner.conditions.push_back(&effect.parts[0]);
      add_occasions(std::move(inner), effect.parts[1]);
      add_occasions(occasion, effect.parts[2]);
    }
    if (effect.op == Op::end && effect.parts[0].value.as_int() == 0) return;
    occasion.wins |= effect.op == Op::end;
    does_something |=
        effect.op != Op::say && effect.op != Op::branch &&
        !only_carries(effect, occasion.conditions, tracker_.actor(), tracker_.world());
  }
  if (does_something) want_places(occasion);
  if (does_something && occasions_.size() < kMostOccasions)
    occasions_.push_back(std::move(occasion));
}

// Each thing that is brought where a win needs it is progress.
void ErrandFinder::want_places(const Occasion& occasion) {
  const WorldModel& world = tracker_.world();
  const Action none{.actor = tracker_.actor()};
  const language::Context context{world, none, occasion.self};
  const Tracker::Wish wish = occasion.wins ? Tracker::Wish::of_the_goal : Tracker::Wish::of_a_rule;
  const auto fixed = [&](const Node& node) {
    return node.op == Op::reference || node.op == Op::self ? entity_of(node, context) : Entity{};
  };
  std::vector<const Node*> pending = occasion.conditions;
  while (!pending.empty()) {
    const Node& condition = *pending.back();
    pending.pop_back();
    if (condition.op == Op::all) {
      for (const Node& part : condition.parts) pending.push_back(&part);
    } else if (condition.op == Op::in || condition.op == Op::directly_in) {
      const Entity thing = fixed(condition.parts[0]);
      const Entity holder = fixed(condition.parts[1]);
      const bool is_news =
          holder != world.location(thing) && (holder != none.actor || occasion.wins);
      if (world.exists(thing) && thing != none.actor && holder && is_news)
        tracker_.want(thing, holder, wish);
    } else if (const std::optional<Gathering> gathering = gathering_in(condition, context)) {
      for (const Entity thing : gathering->things) tracker_.want(thing, gathering->holder, wish);
    }
  }
}

std::optional<Errand> ErrandFinder::errand_for(const Occasion& occasion) {
  if (const std::optional<Errand>& found = occasion.found) {
    const auto can_be_met = [&](const auto& each) {
      return each.kind >= Demand::not_held || is_at_hand(each.thing);
    };
    return has_been_to(found->room) && std::ranges::all_of(found->requirements, can_be_met)
               ? found
               : std::nullopt;
  }
  Errand errand;
  occasion_ = &occasion;
  limits_hands_ = false;
  for (const Node* condition : occasion.conditions) {
    if (!require(*condition, true, errand)) return std::nullopt;
  }
  for (const Node* obstacle : occasion.obstacles) {
    if (!require(*obstacle, false, errand)) return std::nullopt;
  }
  if (errand.room == 0 && occasion.is_general) {
    const std::vector<Code> rooms = rooms_entered();
    errand.room = rooms[random_.below(rooms.size())];
  }
  if (errand.room != 0 && random_.percent(50)) add_light(errand);
  if (limits_hands_) empty_hands(errand);
  const bool needs_room = std::ranges::any_of(errand.requirements, [](const auto& each) {
    return each.kind == Demand::in_room || each.kind == Demand::absent;
  });
  if (errand.room == 0 && needs_room) {
    // Any room will do, and one where a thing already lies is the least trouble.
    const Code lying = tracker_.parts()[errand.requirements.front().thing].now;
    errand.room = has_been_to(lying) && errand.requirements.front().kind == Demand::in_room
                      ? lying
                      : tracker_.whereabouts();
  }
  if (errand.room != 0 && !has_been_to(errand.room)) return std::nullopt;
  return errand;
}

void ErrandFinder::add_light(Errand& errand) {
  const WorldModel& world = tracker_.world();
  if (!world.peek(room_of(world, tracker_.holder_for(errand.room)), &Room::dark).as_bool()) return;
  std::vector<Entity> lights = must(world.query({.with = {Light::trait}}));
  random_.shuffle(lights);
  for (const Entity light : lights) {
    const PartId part = tracker_.place_of(light);
    if (is_at_hand(part) && gives_light(world, light))
      return errand.requirements.push_back({part, Demand::present});
  }
}

// The mover is to hold only what it must.
void ErrandFinder::empty_hands(Errand& errand) {
  if (errand.room == 0) errand.room = tracker_.whereabouts();
  for (Errand::Requirement& each : errand.requirements) {
    if (each.kind == Demand::present) each.kind = Demand::in_room;
  }
  for (const Entity thing : tracker_.world().contents(tracker_.actor())) {
    const PartId part = tracker_.place_of(thing);
    if (std::ranges::count(errand.requirements, part, &Errand::Requirement::thing) == 0)
      errand.requirements.push_back({part, Demand::not_held});
  }
}

// Adds to the errand, and says whether the condition may then come out as wanted.
bool ErrandFinder::require(const Node& condition, bool wanted, Errand& errand) {
  const std::vector<Node>& of = condition.parts;
  if (condition.op == Op::negation) return require(of[0], !wanted, errand);
  if (condition.op == Op::all || condition.op == Op::any) {
    if ((condition.op == Op::all) == wanted)
      return std::ranges::all_of(of,
                                 [&](const Node& part) { return require(part, wanted, errand); });
    return !of.empty() && require(of[random_.below(of.size())], wanted, errand);
  }
  const bool is_of_place = condition.op == Op::in || condition.op == Op::directly_in ||
                           condition.op == Op::with || condition.op == Op::is ||
                           condition.op == Op::seen_by || condition.op == Op::reached_by ||
                           condition.op == Op::worn;
  if (is_of_place) return require_place(condition, wanted, errand);
  if (!of.empty() && of[0].op == Op::count) {
    const Action none{.actor = tracker_.actor()};
    const std::optional<Gathering> gathering =
        gathering_in(condition, {tracker_.world(), none, occasion_->self});
    if (wanted && gathering && gathering->holder != none.actor) {
      for (const Entity thing : gathering->things) {
        const PartId part = tracker_.place_of(thing);
        if (is_at_hand(part))
          errand.requirements.push_back(
              {part, Demand::in_place, tracker_.code_of(gathering->holder)});
      }
      return true;
    }
    const Node& holder = of[0].parts[0].parts[of[0].parts[0].parts[0] ? 0 : 1];
    const bool asks_for_few = wanted == (condition.op != Op::above && condition.op != Op::at_least);
    limits_hands_ |=
        asks_for_few && holder &&
        entity_of(holder, {tracker_.world(), {.actor = tracker_.actor()}, occasion_->self}) ==
            tracker_.actor();
    return true;
  }
  return condition.op == Op::lit || needs_action(condition) ||
         holds(condition, {tracker_.world(), {.actor = tracker_.actor()}, occasion_->self}) ==
             wanted;
}

bool ErrandFinder::require_place(const Node& condition, bool wanted, Errand& errand) {
  const WorldModel& world = tracker_.world();
  const Action none{.actor = tracker_.actor()};
  const language::Context context{world, none, occasion_->self};
  const auto& [first, second] = language::parts<2>(condition);
  const auto go_to = [&](Entity room) {
    const Code code = tracker_.code_of(room);
    if (!room || (errand.room != 0 && errand.room != code)) return false;
    errand.room = code;
    return true;
  };
  // A filter on the action's noun, or its room.
  const bool is_filter = condition.op == Op::is;
  const Entity thing = entity_of(is_filter ? second : first, context);
  if (!world.exists(thing) || (is_filter && (!wanted || first.op == Op::actor))) return true;
  if (is_filter && first.op == Op::room) return go_to(thing);
  const Entity holder = condition.op == Op::worn ? none.actor : entity_of(second, context);
  const bool is_nearby =
      is_filter || second.op == Op::room ||
      (condition.op != Op::in && condition.op != Op::directly_in && condition.op != Op::worn);
  if (thing == none.actor) return !wanted || is_nearby || go_to(holder);
  const PartId part = tracker_.place_of(thing);
  if (condition.op == Op::worn && second.value.as_bool() != wanted) return true;
  if (!is_at_hand(part) || (is_filter && occasion_->is_a_take)) {
    if (is_nearby)
      return !wanted || (is_filter && !room_of(world, thing)) || go_to(room_of(world, thing));
    return needs_action(condition) || holds(condition, context) == wanted;
  }
  if (is_nearby) {
    const bool is_floor = condition.op == Op::directly_in;
    if (wanted || !is_floor)
      errand.requirements.push_back({part, !wanted    ? Demand::absent
                                           : is_floor ? Demand::in_room
                                                      : Demand::present});
  } else if (holder == none.actor) {
    errand.requirements.push_back(
        {part, wanted || condition.op == Op::worn ? Demand::held : Demand::not_held});
  } else if (!wanted && holder && world.location(thing) == holder) {
    errand.requirements.push_back({part, Demand::held});
  } else if (wanted && holder) {
    if (world.has<Room>(holder) && !has_been_to(tracker_.code_of(holder))) return false;
    errand.requirements.push_back({part, Demand::in_place, tracker_.code_of(holder)});
  }
  return true;
}

}  // namespace diorama::explorer
