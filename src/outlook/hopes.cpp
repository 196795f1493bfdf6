#include "outlook/hopes.hpp"

#include "analysis.hpp"
#include "diorama/fiction/traits.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/predicates.hpp"
#include "fiction/rule_ways.hpp"

namespace diorama {
namespace outlook {

class HopeFinder {
 public:
  explicit HopeFinder(Analysis& analysis)
      : analysis_(analysis),
        state_(analysis.state_),
        world_(state_.world),
        rooms_(all_with<Room>()),
        locks_(all_with<Lockable>()),
        faulty_(state_.empty()) {
    analysis_.is_hopeful_ = true;
    analysis_.unlit_ = rooms_;
  }

  Hopes find(std::span<const Entity> granted) && {
    for (const Entity each : granted) grant(state_.index_of(each));
    add_written_ways();
    settle();
    for (const Rule* rule : fiction::stated_rules(world_.registry())) {
      if (!rule->is_verb && !analysis_.found_.may_fire.contains(rule)) forced_.push_back(rule);
    }
    for (settle(); get_past_faults();) settle();
    Hopes hopes;
    visited().for_each([&](Index room) { hopes.rooms.insert(state_.entity(room)); });
    locks_.for_each([&](Index lock) {
      if (!faulty_.has(lock) && may_open(lock)) hopes.opened.insert(state_.entity(lock));
    });
    rooms_.for_each([&](Index room) {
      if (!faulty_.has(room) && !analysis_.unlit_.has(room)) hopes.lit.insert(state_.entity(room));
    });
    return hopes;
  }

 private:
  template <class View>
  [[nodiscard]] EntitySet all_with() const {
    return state_.living().where([&](Index each) { return state_.may_have<View>(each); });
  }

  [[nodiscard]] EntitySet visited() const { return state_.rooms_of(state_.players); }

  template <class View>
  [[nodiscard]] bool may_be(Index index, bool View::*flag, bool wanted) const {
    return analysis_.may_be(index, state_.key_of(flag), wanted);
  }

  void grant(Index each) {
    if (rooms_.has(each)) return state_.add_places(state_.players, state_.only(each));
    state_.add_field(each, state_.key_of(&Lockable::locked), {{false}});
  }

  // The analysis follows `connect` and `unblock`, but not writes to a room's fields.
  void add_written_ways() {
    const auto one_or_all = [&](Entity room) {
      return room ? state_.only(state_.index_of(room)) : rooms_;
    };
    for (const fiction::RuleWay& way : fiction::rule_ways(world_)) {
      if (!way.is_written) continue;
      one_or_all(way.from).for_each([&](Index from) {
        if (way.kind == fiction::RuleWay::Kind::unblock)
          return state_.add_clearing(from, way.direction);
        one_or_all(way.to).for_each([&](Index to) {
          analysis_.spend(1);
          state_.add_exit(from, {way.direction, to, state_.index_of(way.door)});
        });
      });
    }
  }

  void settle() {
    for (bool grew = true; grew;) {
      grew = analysis_.advance();
      for (const Rule* rule : forced_) force(*rule);
      grew |= spread_light() || state_.grew;
    }
  }

  // A pronoun stands for what the rule's filter names.
  void force(const Rule& rule) {
    Roles roles = analysis_.roles_of(state_.players);
    if (!rule.prototype.empty()) {
      roles.self = state_.living().where(
          [&](Index each) { return is_instance(world_, state_.entity(each), rule); });
    }
    for_each_node(rule.filter, [&](const Node& test) {
      if (test.op != Op::is) return;
      const EntitySet named = analysis_.entities(test.parts[1], roles);
      if (test.parts[0].op == Op::thing) roles.thing.add(named);
      if (test.parts[0].op == Op::other) roles.other.add(named);
    });
    analysis_.run(rule.then, roles);
    analysis_.run(rule.otherwise, roles);
  }

  // Says whether it has reached another room.
  bool spread_light() {
    EntitySet lit = rooms_.where([&](Index room) { return may_be(room, &Room::dark, false); });
    const auto floats = [&](Index each) { return fiction::floats(world_, state_.entity(each)); };
    all_with<Light>().for_each([&](Index light) {
      if (!analysis_.seen_.has(light) && !may_be(light, &Light::lit, true) &&
          !may_be(light, &Switchable::on, true))
        return;
      EntitySet holders = state_.around(state_.only(light));
      holders.add(light);
      lit.add(holders.meets(state_.players) || holders.any(floats) ? rooms_ : holders);
    });
    return light_up(lit);
  }

  bool light_up(const EntitySet& rooms) {
    EntitySet& unlit = analysis_.unlit_;
    if (!unlit.meets(rooms)) return false;
    unlit = unlit.where([&](Index room) { return !rooms.has(room); });
    return true;
  }

  // One that is not locked needs no key if rules work it.
  [[nodiscard]] bool may_open(Index lock) const {
    const Entity entity = state_.entity(lock);
    if (!fiction::is_locked(world_, entity))
      return state_.is_written(lock, state_.key_of(&Lockable::locked));
    return may_be(lock, &Lockable::locked, false) || state_.may_have<Openable>(lock, false) ||
           (fiction::is_closed(world_, entity) && may_be(lock, &Openable::open, true));
  }

  // Notes where the player is stuck and goes on, so that one fault does not make many.
  bool get_past_faults() {
    const EntitySet dark = visited().where([&](Index room) { return analysis_.unlit_.has(room); });
    faulty_.add(dark);
    if (light_up(dark)) return true;
    const EntitySet stuck = locks_.where([&](Index lock) {
      return analysis_.seen_.has(lock) && fiction::is_locked(world_, state_.entity(lock)) &&
             !may_open(lock);
    });
    stuck.for_each([&](Index lock) { grant(lock); });
    return faulty_.add(stuck);
  }

  Analysis& analysis_;
  Possibilities& state_;
  const WorldModel& world_;
  EntitySet rooms_;
  EntitySet locks_;
  /// The dark rooms and the locks at which the player has been stuck.
  EntitySet faulty_;
  /// The rules that would not fire by themselves.
  std::vector<const Rule*> forced_;
};

}  // namespace outlook

std::optional<Hopes> hopes_of(WorldModel& world, std::span<const Entity> granted) {
  std::optional<Hopes> found;
  const outlook::SortedRules rules(world);
  outlook::Analysis::with(world, rules, {}, [&](outlook::Analysis& analysis) {
    found = outlook::HopeFinder(analysis).find(granted);
  });
  return found;
}

}  // namespace diorama
