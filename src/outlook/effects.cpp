#include <algorithm>

#include "analysis.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/fiction/traits.hpp"

namespace diorama::outlook {

void Analysis::give_up() const {
  if (!is_hopeful_) throw GivingUp();
}

void Analysis::run(const Node& effects, const Roles& roles) {
  for (const Node& effect : effects.parts) apply(effect, roles);
}

void Analysis::apply(const Node& effect, const Roles& roles) {
  spend(1);
  const std::vector<Node>& of = effect.parts;
  const auto for_each_of = [&](const Node& node, const auto& visit) {
    entities(node, roles).for_each(visit);
  };
  switch (effect.op) {
    case Op::set:
      return write(of[0], values(of[1], roles), roles);
    case Op::add:
    case Op::subtract:
      return add_to(effect, roles);
    case Op::swap:
      if (of[0].parts[0].op == Op::holder_of && of[0].parts[1].op == Op::holder_of) {
        EntitySet both = entities(of[0].parts[0].parts.front(), roles);
        both.add(entities(of[0].parts[1].parts.front(), roles));
        return state_.add_places(both, state_.places(both));
      }
      write(of[0].parts[0], values(of[0].parts[1], roles), roles);
      return write(of[0].parts[1], values(of[0].parts[0], roles), roles);
    case Op::move:
      return state_.add_places(entities(of[0], roles), entities(of[1], roles));
    case Op::attach:
      return attach(effect, roles);
    case Op::detach:
      if (of[1].trait == state_.world.registry().resolve(trait_of<Room>)) give_up();
      return for_each_of(of[0], [&](Index each) { state_.add_trait(each, of[1].trait, false); });
    case Op::tag:
    case Op::untag:
      return for_each_of(
          of[0], [&](Index each) { state_.add_tag(each, of[1].text(), effect.op == Op::tag); });
    case Op::spawn:
      state_.add_birth(unborn_.at(of[0].text()));
      return state_.add_places(state_.only(unborn_.at(of[0].text())), entities(of[1], roles));
    case Op::remove:
      return for_each_of(of[0], [&](Index each) { state_.add_removal(each); });
    case Op::connect:
    case Op::disconnect:
    case Op::block:
    case Op::unblock:
      return change_way(effect, roles);
    case Op::become:
      return for_each_of(of[0], [&](Index each) { state_.grew |= state_.players.add(each); });
    case Op::award: {
      const ValueSet points = values(of[1], roles);
      state_.grew |=
          state_.score.add({.higher = true, .lower = may_compare(Op::below, points, {{0}}, true)});
      return;
    }
    case Op::begin_scene:
    case Op::end_scene:
      return for_each_of(of[0], [&](Index each) {
        state_.add_field(each, state_.key_of(&Scene::state),
                         {{effect.op == Op::begin_scene ? "active" : "ended"}});
      });
    case Op::start_timer:
      state_.grew |= state_.timers.try_emplace(std::string(of[0].text()), state_.empty())
                         .first->second.add(entities(of[1], roles));
      return;
    case Op::perform: {
      Roles& all = performed_.try_emplace(&effect, roles_of(state_.empty())).first->second;
      state_.grew |= all.actor.add(of[1] ? entities(of[1], roles) : roles.actor);
      state_.grew |= all.thing.add(entities(of[2], roles));
      state_.grew |= all.other.add(entities(of[3], roles));
      return run(of[5], roles);
    }
    case Op::end:
      state_.grew |= state_.endings.emplace(of[1].text()).second;
      found_.may_win |= of[0].value.as_int() == 1;
      return;
    case Op::branch:
      if (may(of[0], roles, true)) run(of[1], roles);
      if (of[2] && may(of[0], roles, false)) run(of[2], roles);
      return;
    case Op::for_each: {
      Roles inner = roles;
      inner.each = selected(of[0], roles, true);
      if (!inner.each.is_empty()) run(of[1], inner);
      return;
    }
    default:
      return;
  }
}

void Analysis::write(const Node& target, const ValueSet& given, const Roles& roles) {
  if (target.op == Op::variable) {
    // Writing one of the library's own, such as the ledger or the ending, may mean anything.
    if (state_.variable(target.text()).anything &&
        target.text().find(':') != std::string_view::npos && target.text() != "fiction:max_score") {
      give_up();
    }
    return state_.add_variable(target.text(), given);
  }
  const EntitySet owners = entities(target.parts.front(), roles);
  if (target.op == Op::holder_of) return state_.add_places(owners, state_.entities_in(given));
  const FieldInfo& field = *state_.world.registry().info(target.field);
  if (target.field == state_.key_of(&Room::exits) ||
      target.field == state_.key_of(&Room::blocked) || target.field == intrinsic::tags ||
      state_.world.registry().info(field.trait)->pack == "clock") {
    give_up();
  }
  // Null puts back the default, and a list or a map may be stored in another form.
  ValueSet stored = given;
  if (given.may_be(Value())) stored.add(field.schema->default_value);
  stored.anything |=
      !target.value.is_null() || std::ranges::any_of(given.some, [](const Value& value) {
        return value.kind() >= Value::Kind::list;
      });
  owners.for_each([&](Index owner) { state_.add_field(owner, target.field, stored); });
}

void Analysis::add_to(const Node& effect, const Roles& roles) {
  const auto& [target, amount, min, max] = language::parts<4>(effect);
  const ValueSet amounts = values(amount, roles);
  const bool may_rise = may_compare(Op::at_least, amounts, {{0}}, true);
  const bool may_fall = may_compare(Op::below, amounts, {{0}}, true);
  const bool subtracts = effect.op == Op::subtract;
  ValueSet sums{.higher = subtracts ? may_fall : may_rise,
                .lower = subtracts ? may_rise : may_fall};
  if (min) sums.add(values(min, roles));
  if (max) sums.add(values(max, roles));
  write(target, sums, roles);
}

void Analysis::attach(const Node& effect, const Roles& roles) {
  const Trait trait = effect.parts[1].trait;
  const Node& given = effect.parts[2];
  const TraitInfo& info = *state_.world.registry().info(trait);
  if (trait == state_.world.registry().resolve(trait_of<Room>) || info.pack == "clock") give_up();
  entities(effect.parts[0], roles).for_each([&](Index owner) {
    state_.add_trait(owner, trait, true);
    for (const Field field : info.fields) {
      const FieldSchema& schema = *state_.world.registry().info(field)->schema;
      const Prototype* prototype = state_.world.prototype(state_.entity(owner));
      const Value* inherited = prototype != nullptr ? prototype->find(field) : nullptr;
      ValueSet stored{{schema.default_value}};
      if (inherited != nullptr) stored.add(*inherited);
      for (std::size_t i = 0; i < given.parts.size(); ++i) {
        if (given.value.items()[i].as_string() == schema.name)
          stored.add(values(given.parts[i], roles));
      }
      state_.add_field(owner, field, stored);
    }
  });
}

void Analysis::change_way(const Node& effect, const Roles& roles) {
  const std::string way(effect.parts[0].text());
  const bool is_exit = effect.op == Op::connect || effect.op == Op::disconnect;
  const Field field = is_exit ? state_.key_of(&Room::exits) : state_.key_of(&Room::blocked);
  entities(effect.parts[1], roles).for_each([&](Index room) {
    state_.add_field(room, field, {.anything = true});
    if (effect.op == Op::unblock) state_.add_clearing(room, way);
    if (effect.op != Op::connect) return;
    const Node& back = effect.parts[5];
    const std::string way_back(back ? back.text() : must(opposite_direction(way)));
    entities(effect.parts[2], roles).for_each([&](Index to) {
      entities(effect.parts[3], roles).any([&](Index door) {
        spend(1);
        state_.add_exit(room, {way, to, door});
        if (effect.parts[4].value.as_bool()) return false;
        state_.add_exit(to, {way_back, room, door});
        state_.add_field(to, field, {.anything = true});
        return false;
      });
    });
  });
}

}  // namespace diorama::outlook
