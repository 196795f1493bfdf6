// What the fiction pack's own verbs may do. Each errs on the side of allowing it.

#include <algorithm>

#include "analysis.hpp"
#include "diorama/fiction/traits.hpp"

namespace diorama::outlook {

bool Analysis::may_be(Index index, Field flag, bool wanted) const {
  const ValueSet values = state_.field(index, flag);
  return values.may_be(wanted) || (!wanted && values.may_be(Value()));
}

Analysis::Scope Analysis::scope_of(const EntitySet& actors) const {
  EntitySet around = state_.around(actors);
  around.add(actors);
  EntitySet present = around;
  around.for_each([&](Index room) {
    for (const Possibilities::Exit& exit : state_.exits(room)) present.add(exit.door);
  });
  present.add(state_.living().where([&](Index each) {
    if (!state_.may_have<Backdrop>(each)) return false;
    const Field rooms = state_.key_of(&Backdrop::rooms);
    return state_.is_written(each, rooms) ||
           std::ranges::any_of(
               state_.world.peek(state_.entity(each), &Backdrop::rooms).items(),
               [&](const Value& room) { return around.has(state_.index_of(room.as_entity())); });
  }));
  const auto spread = [&](bool by_sight) {
    const auto lets_in = [&](Index holder) {
      if (unlit_.has(holder)) return false;
      return around.has(holder) || state_.may_have<Container>(holder, false) ||
             state_.may_have<Openable>(holder, false) ||
             may_be(holder, state_.key_of(&Openable::open), true) ||
             (by_sight && may_be(holder, state_.key_of(&Container::transparent), true));
    };
    EntitySet met = present;
    for (bool grew = true; grew;) {
      const EntitySet open = met.where(lets_in);
      grew = met.add(state_.living().where([&](Index thing) {
        return state_.places(thing).meets(open) ||
               (state_.places(thing).meets(met) && state_.may_have<Part>(thing));
      }));
    }
    return met.without_none();
  };
  return {spread(true), spread(false),
          state_.living().where([&](Index thing) { return state_.places(thing).meets(actors); })};
}

// What it covered needs no note: a field that a move resets may always have its default.
void Analysis::handle(const EntitySet& things, const EntitySet& dests) {
  if (dests.is_empty()) return;
  state_.add_places(things, dests);
  const Trait concealed = state_.world.registry().resolve(trait_of<Concealed>);
  things.for_each([&](Index thing) { state_.add_trait(thing, concealed, false); });
}

bool Analysis::try_to_look(Field side, const Roles& roles) {
  const EntitySet shown = state_.living().where([&](Index each) {
    return state_.may_have<Tucked>(each) &&
           state_.entities_in(state_.field(each, side)).without_none().meets(roles.thing);
  });
  shown.for_each(
      [&](Index each) { state_.add_field(each, state_.key_of(&Tucked::found), {{true}}); });
  return !shown.is_empty();
}

bool Analysis::try_built_in(std::string_view verb, const Roles& roles) {
  if (verb == verbs::go) return try_to_go(roles);
  if (verb == verbs::look_under) return try_to_look(state_.key_of(&Tucked::under), roles);
  if (verb == verbs::look_behind) return try_to_look(state_.key_of(&Tucked::behind), roles);
  if (verb == verbs::exit) {
    const EntitySet holders = state_.places(roles.actor).where([&](Index each) {
      return state_.may_have<Room>(each, false);
    });
    state_.add_places(roles.actor, state_.around(holders).without_none());
    return !holders.is_empty();
  }
  const auto hand_over = [&]<class View>(View /*kind*/) {
    const EntitySet dests =
        roles.other.where([&](Index each) { return state_.may_have<View>(each); });
    handle(roles.thing, dests);
    return !dests.is_empty();
  };
  if (verb == verbs::put_in) return hand_over(Container());
  if (verb == verbs::put_on) return hand_over(Supporter());
  if (verb == verbs::give) return hand_over(Actor());
  if (verb == verbs::drop) {
    handle(roles.thing, state_.places(roles.actor));
    return true;
  }
  bool succeeds = false;
  roles.thing.for_each([&](Index thing) { succeeds |= try_mechanism(verb, thing, roles); });
  return succeeds;
}

bool Analysis::try_mechanism(std::string_view verb, Index thing, const Roles& roles) {
  const auto set_if = [&](bool is_allowed, Field flag, bool to) {
    const FieldInfo* info = state_.world.registry().info(flag);
    if (!is_allowed || info == nullptr || !state_.may_have(thing, info->trait)) return false;
    state_.add_field(thing, flag, {{to}});
    return true;
  };
  const auto may_lack = [&]<class... Views>(Views... /*kinds*/) {
    return (state_.may_have<Views>(thing, false) && ...);
  };
  const Field open = state_.key_of(&Openable::open);
  const Field locked = state_.key_of(&Lockable::locked);
  const Field on = state_.key_of(&Switchable::on);
  const Field worn = state_.key_of(&Wearable::worn);
  if (verb == verbs::take) {
    const bool is_loose = may_lack(Part(), Actor(), Scenery(), Fixed(), Door(), Backdrop(), Room());
    if (is_loose) handle(state_.only(thing), roles.actor);
    return is_loose;
  }
  if (verb == verbs::enter) {
    const bool is_boardable = state_.may_have<Enterable>(thing) || state_.may_have<Vehicle>(thing);
    if (is_boardable) state_.add_places(roles.actor, state_.only(thing));
    return is_boardable;
  }
  if (verb == verbs::eat) {
    if (!state_.may_have<Edible>(thing)) return false;
    state_.add_field(thing, state_.key_of(&Edible::servings), {.lower = true});
    handle(state_.only(thing), state_.only(kNone));
    return true;
  }
  if (verb == verbs::lock || verb == verbs::unlock) {
    const bool fits =
        state_.is_written(thing, state_.key_of(&Lockable::keys)) || roles.other.any([&](Index key) {
          return key != kNone &&
                 must(key_fits(state_.world, state_.entity(key), state_.entity(thing)));
        });
    return set_if(fits, locked, verb == verbs::lock);
  }
  if (verb == verbs::open) return set_if(may_be(thing, locked, false), open, true);
  if (verb == verbs::close) return set_if(may_be(thing, open, true), open, false);
  if (verb == verbs::switch_on) return set_if(true, on, true);
  if (verb == verbs::switch_off) {
    set_if(state_.may_have<Switchable>(thing), state_.key_of(&Light::lit), false);
    return set_if(true, on, false);
  }
  return set_if(verb == verbs::wear || may_be(thing, worn, true), worn, verb == verbs::wear);
}

bool Analysis::try_to_go(const Roles& roles) {
  EntitySet dests = state_.empty();
  (roles.room ? *roles.room : state_.rooms_of(roles.actor)).for_each([&](Index room) {
    for (const Possibilities::Exit& exit : state_.exits(room)) {
      if (roles.word && roles.word->as_string() != exit.direction) continue;
      const bool may_pass = state_.may_have<Openable>(exit.door, false) ||
                            may_be(exit.door, state_.key_of(&Openable::open), true);
      if (may_pass && exit.to != kNone && state_.may_be_clear(room, exit.direction))
        dests.add(exit.to);
    }
  });
  const EntitySet rolled =
      roles.thing.where([&](Index each) { return state_.may_have<Rollable>(each); });
  if (dests.is_empty() || (rolled.is_empty() && !roles.thing.has(kNone))) return false;
  handle(rolled, dests);
  state_.add_places(roles.actor, dests);
  state_.add_places(
      state_.around(roles.actor).where([&](Index each) { return state_.may_have<Vehicle>(each); }),
      dests);
  return true;
}

}  // namespace diorama::outlook
