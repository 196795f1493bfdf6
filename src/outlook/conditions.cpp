#include <algorithm>

#include "analysis.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/predicates.hpp"

namespace diorama::outlook {

EntitySet Analysis::entities(const Node& node, const Roles& roles) {
  const auto or_gone = [&](EntitySet set) {
    if (state_.may_remove_any() && set.any([&](Index each) { return state_.may_be_removed(each); }))
      set.add(kNone);
    return set;
  };
  switch (node.op) {
    case Op::reference:
      return state_.only(state_.index_of(entity_named(state_.world, node)));
    case Op::actor:
      return or_gone(roles.actor);
    case Op::thing:
      return or_gone(roles.thing);
    case Op::other:
      return or_gone(roles.other);
    case Op::self:
      return or_gone(roles.self);
    case Op::each:
      return or_gone(roles.each);
    case Op::player:
      return state_.players;
    case Op::room:
      return roles.room ? *roles.room : rooms_of_actor(roles);
    case Op::room_of:
      return state_.rooms_of(entities(node.parts.front(), roles));
    case Op::holder_of:
      return state_.places(entities(node.parts.front(), roles));
    case Op::variable:
    case Op::field:
      return state_.entities_in(values(node, roles));
    default:
      return state_.only(kNone);
  }
}

EntitySet Analysis::rooms_of_actor(const Roles& roles) {
  const Index actor = roles.actor.sole();
  if (actor == kNone) return state_.rooms_of(roles.actor);
  const auto [known, is_new] = rooms_of_actors_.try_emplace(actor);
  return is_new ? known->second = state_.rooms_of(roles.actor) : known->second;
}

ValueSet Analysis::values(const Node& node, const Roles& roles) {
  ValueSet found;
  switch (node.op) {
    case Op::absent:
    case Op::literal:
      return {{node.value}};
    case Op::list:
    case Op::map:
      return {.anything = true};
    case Op::given_word:
      return roles.word && !roles.word->is_null() && roles.word->as_string() != kAnyOtherWay
                 ? ValueSet{{*roles.word}}
                 : ValueSet{.anything = true};
    case Op::score:
      return state_.score;
    case Op::count: {
      const auto kind = rules_.selections.find(&node.parts.front());
      if (kind == rules_.selections.end()) return count(node.parts.front(), roles);
      const auto [known, is_new] = counts_.try_emplace(kind->second);
      return is_new ? known->second = count(node.parts.front(), roles) : known->second;
    }
    case Op::variable:
      found = state_.variable(node.text());
      break;
    case Op::field:
      found = read_field(node, roles);
      break;
    default:
      return state_.as_values(entities(node, roles));
  }
  // A removal takes an entity out of every value.
  if (state_.may_remove_any()) {
    for (const Value& value : std::vector(found.some)) {
      if (state_.may_be_removed(state_.index_of(value.as_entity()))) found.add(Value());
      found.anything |= value.kind() >= Value::Kind::list;
    }
  }
  return found;
}

ValueSet Analysis::read_field(const Node& node, const Roles& roles) {
  ValueSet found;
  const bool is_path = !node.value.is_null();
  entities(node.parts.front(), roles).any([&](Index owner) {
    spend(1);
    const Entity entity = state_.entity(owner);
    if (!is_path || !state_.world.has(entity, node.trait))
      found.add(state_.field(owner, node.field));
    if (is_path && state_.world.has(entity, node.trait)) {
      found.add(at_path(*state_.world.peek(entity, node.field), node));
      if (state_.may_have(owner, node.trait, false)) found.add(Value());
    }
    const bool may_reset = state_.world.registry().info(node.field)->schema->reset_on_move;
    found.anything |=
        is_path && (state_.is_written(owner, node.field) || may_reset || state_.may_remove_any());
    return found.anything;
  });
  // Tags and timers are written by effects of their own.
  const TraitInfo& trait = *state_.world.registry().info(node.trait);
  found.anything |= node.field == intrinsic::tags || trait.pack == "clock";
  return found;
}

EntitySet Analysis::selected(const Node& selection, const Roles& roles, bool wanted) {
  const Node& in = selection.parts[0];
  const Node& directly_in = selection.parts[1];
  const Node& has = selection.parts[2];
  const Node& tagged = selection.parts[3];
  const EntitySet outer = entities(in, roles);
  const EntitySet holder = entities(directly_in, roles);
  spend(state_.count());
  return state_.living().where([&](Index each) {
    const auto decides = [&](const Node& part, const auto& may_come_out) {
      // One part that fails keeps it out; all must be able to hold for it to be in.
      return part && may_come_out() != wanted;
    };
    const bool is_decided =
        decides(has, [&] { return state_.may_have(each, has.trait, wanted); }) ||
        decides(tagged, [&] { return state_.may_be_tagged(each, tagged.text(), wanted); }) ||
        decides(directly_in,
                [&] { return may_lie(Op::directly_in, state_.only(each), holder, wanted); }) ||
        decides(in, [&] { return may_lie(Op::in, state_.only(each), outer, wanted); });
    return wanted ? !is_decided
                  : is_decided || state_.stands_for_many(each) || state_.may_be_removed(each);
  });
}

ValueSet Analysis::count(const Node& selection, const Roles& roles) {
  const EntitySet most = selected(selection, roles, true);
  const std::size_t fewest = state_.living().size() - selected(selection, roles, false).size();
  ValueSet counts{.higher = most.any([&](Index each) { return state_.stands_for_many(each); })};
  for (std::size_t number = fewest; number <= most.size(); ++number)
    counts.some.emplace_back(number);
  return counts;
}

bool Analysis::may_lie(Op relation, const EntitySet& things, const EntitySet& holders,
                       bool wanted) const {
  const Index holder = wanted ? kNone : state_.sole(holders);
  if (!wanted && holder == kNone) return true;
  const auto is_other = [&](Index place) { return place != holder; };
  const EntitySet places = state_.places(things);
  if (relation == Op::directly_in) return wanted ? places.meets(holders) : places.any(is_other);
  if (wanted) return places.meets(holders) || state_.around(things).meets(holders);
  return state_.outwards(things, is_other).has(kNone);
}

bool Analysis::may_relate(const Node& condition, const Roles& roles, bool wanted) {
  const EntitySet first = entities(condition.parts[0], roles);
  const EntitySet second = entities(condition.parts[1], roles);
  if (condition.op == Op::in || condition.op == Op::directly_in)
    return may_lie(condition.op, first, second, wanted);
  if (condition.op == Op::is)
    return wanted ? first.meets(second)
                  : state_.sole(first) == kNone || state_.sole(first) != state_.sole(second);
  if (!wanted) return true;
  if (condition.op != Op::with) {
    const Scope scope = scope_of(second);
    return (condition.op == Op::seen_by ? scope.seen : scope.reached).meets(first);
  }
  const auto may_float = [&](Index each) {
    return state_.may_have<Door>(each) || state_.may_have<Backdrop>(each);
  };
  EntitySet here = state_.rooms_of(first);
  EntitySet there = state_.rooms_of(second);
  here.add(first);
  there.add(second);
  return here.meets(there) || first.any(may_float) || second.any(may_float);
}

bool Analysis::may(const Node& condition, const Roles& roles, bool wanted) {
  spend(1);
  const std::vector<Node>& of = condition.parts;
  const auto any_of_them = [&](const auto& test) { return entities(of[0], roles).any(test); };
  switch (condition.op) {
    case Op::absent:
      return wanted;
    case Op::all:
    case Op::any: {
      const auto comes_out = [&](const Node& part) { return may(part, roles, wanted); };
      return (condition.op == Op::all) == wanted ? std::ranges::all_of(of, comes_out)
                                                 : std::ranges::any_of(of, comes_out);
    }
    case Op::negation:
      return may(of[0], roles, !wanted);
    case Op::nowhere:
      return state_.places(entities(of[0], roles)).any([&](Index place) {
        return (place == kNone) == (of[1].value.as_bool() == wanted);
      });
    case Op::worn:
      return any_of_them([&](Index each) {
        return may_be(each, state_.key_of(&Wearable::worn), of[1].value.as_bool() == wanted);
      });
    case Op::has:
      return any_of_them([&](Index each) { return state_.may_have(each, of[1].trait, wanted); });
    case Op::tagged:
      return any_of_them(
          [&](Index each) { return state_.may_be_tagged(each, of[1].text(), wanted); });
    case Op::verb:
    case Op::word:
      if (condition.op == Op::word && !roles.word) return true;
      return holds(condition,
                   {state_.world, {.verb = roles.verb, .word = roles.word.value_or(Value())}}) ==
             wanted;
    case Op::equals:
    case Op::above:
    case Op::below:
    case Op::at_least:
    case Op::at_most: {
      if (is_hopeful_) return true;
      const ValueSet second = values(of[1], roles);
      // A spawned entity differs from others that it stands for.
      const bool is_vague = !wanted && std::ranges::any_of(second.some, [&](const Value& value) {
        return value.as_entity() && state_.stands_for_many(state_.index_of(value.as_entity()));
      });
      return is_vague || may_compare(condition.op, values(of[0], roles), second, wanted);
    }
    case Op::chance:
      return wanted ? of[0].value.as_float() > 0 : of[0].value.as_float() < 100;
    case Op::ending:
      return !wanted || state_.endings.contains(of[0].text());
    case Op::lit:
    case Op::running:
      return true;
    default:
      return may_relate(condition, roles, wanted);
  }
}

}  // namespace diorama::outlook
