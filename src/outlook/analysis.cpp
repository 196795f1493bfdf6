#include "analysis.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/fiction/turns.hpp"
#include "fiction/goal.hpp"
#include "fiction/language/evaluating.hpp"

namespace diorama::outlook {

bool Analysis::with(WorldModel& world, const SortedRules& rules, Entity mover,
                    const std::function<void(Analysis&)>& body) {
  constexpr std::size_t kMostEntities = 8192;
  if (world.count() > kMostEntities) return false;
  const detail::RollbackGuard guard(world);
  must(world.begin());
  std::vector<Entity> unborn;
  for (const std::string_view prototype : rules.spawned) {
    const Result<Entity> made = world.spawn(prototype);
    if (!accepted(made) || world.has<Room>(*made)) return false;
    unborn.push_back(*made);
  }
  try {
    Analysis analysis(world, rules, mover, unborn);
    body(analysis);
    return true;
  } catch (const GivingUp&) {
    return false;
  }
}

Analysis::Analysis(const WorldModel& world, const SortedRules& rules, Entity mover,
                   const std::vector<Entity>& unborn)
    : state_(world, unborn),
      rules_(rules),
      mover_(state_.index_of(mover)),
      named_rooms_(state_.empty()),
      others_(state_.empty()),
      unlit_(state_.empty()) {
  for (const Node* room : rules.named_rooms)
    named_rooms_.add(state_.index_of(entity_named(world, *room)));
  for (const Entity each : unborn)
    unborn_.emplace(world.prototype(each)->ref, state_.index_of(each));
}

void Analysis::spend(std::size_t steps) {
  constexpr std::size_t kMostSteps = 20'000'000;
  steps_ += steps;
  if (steps_ > kMostSteps) throw GivingUp();
}

Roles Analysis::roles_of(const EntitySet& actor) const {
  const EntitySet none = state_.only(kNone);
  return {actor, none, none, none, none};
}

Analysis::Applies Analysis::applies(const Rule& rule, Roles& roles, bool with_condition) {
  bool is_sure = true;
  if (!rule.prototype.empty()) {
    const EntitySet candidates = rule.stages.front() == Stage::timer ? roles.self
                                 : rule.stages.front() > Stage::after
                                     ? state_.living()
                                     : entities({rule.self_role == Role::thing   ? Op::thing
                                                 : rule.self_role == Role::other ? Op::other
                                                 : rule.self_role == Role::actor ? Op::actor
                                                                                 : Op::room},
                                                roles);
    roles.self = candidates.where(
        [&](Index each) { return is_instance(state_.world, state_.entity(each), rule); });
    if (roles.self.is_empty()) return Applies::never;
    is_sure = roles.self.size() == candidates.size();
  }
  if (!may(rule.filter, roles, true) || (with_condition && !may(rule.condition, roles, true)))
    return Applies::never;
  is_sure = is_sure && with_condition && !may(rule.filter, roles, false) &&
            !may(rule.condition, roles, false);
  return is_sure ? Applies::always : Applies::perhaps;
}

void Analysis::fire(const Rule& rule, Roles& roles) {
  found_.may_fire.insert(&rule);
  std::optional<EntitySet> room = std::exchange(roles.room, std::nullopt);
  run(rule.then, roles);
  roles.room = std::move(room);
}

// For the stages at which every rule that applies runs.
void Analysis::try_rule(const Rule& rule, Roles& roles) {
  if (applies(rule, roles, false) == Applies::never) return;
  if (may(rule.condition, roles, true)) fire(rule, roles);
  if (!rule.otherwise || !may(rule.condition, roles, false)) return;
  found_.may_fire.insert(&rule);
  run(rule.otherwise, roles);
}

// A rule that is sure to apply keeps all that come after it from being tried.
void Analysis::try_action(const Verb& verb, Roles& roles, bool only_at_sight) {
  spend(1);
  if (on_action_) on_action_(verb, roles, only_at_sight);
  for (const Rule* rule : verb.before) {
    const Applies how = applies(*rule, roles, true);
    if (how != Applies::never) found_.may_fire.insert(rule);
    if (how == Applies::always) return;
  }
  bool is_done = false;
  bool is_replaced = only_at_sight;
  const auto narrowed = verb.instead_by_word.find(roles.word->as_string());
  for (const Rule* rule :
       narrowed != verb.instead_by_word.end() ? narrowed->second : verb.instead) {
    if (only_at_sight && !rule->at_sight) continue;
    // For these nouns, a rule that ignores the word need only be worked out for one.
    const auto known =
        std::ranges::find(whatever_the_word_, rule, &std::pair<const Rule*, Applies>::first);
    const bool is_known = known != whatever_the_word_.end();
    const Applies how = is_known ? known->second : applies(*rule, roles, true);
    if (!is_known && !rule->uses_word) whatever_the_word_.emplace_back(rule, how);
    if (how == Applies::never) continue;
    if (!is_known) fire(*rule, roles);
    is_done |= rule->refusal.is_null();
    is_replaced |= how == Applies::always;
    if (how == Applies::always) break;
  }
  if (!is_replaced && verb.own != nullptr) fire(*verb.own, roles);
  if (!is_replaced) {
    is_done |= verb.is_built_in ? try_built_in(verb.name, roles)
                                : verb.own == nullptr || verb.own->refusal.is_null();
  }
  if (!is_done || verb.after.empty()) return;
  Roles later = roles;
  later.room.reset();
  for (const Rule* rule : verb.after) try_rule(*rule, later);
}

void Analysis::try_words(const Verb& verb, Roles& roles, bool only_at_sight) {
  whatever_the_word_.clear();
  if (roles.word) return try_action(verb, roles, only_at_sight);
  const auto try_word = [&](const Value& word) {
    roles.word = word;
    try_action(verb, roles, only_at_sight);
    roles.word.reset();
  };
  if (verb.name != verbs::go) {
    for (const Value& word : verb.words) try_word(word);
    if (verb.has_topic || verb.words.empty()) try_word({});
    return;
  }
  const auto try_rooms = [&](const EntitySet& rooms) {
    if (rooms.is_empty()) return;
    roles.room = rooms;
    whatever_the_word_.clear();
    std::set<std::string_view> ways;
    rooms.for_each([&](Index room) {
      for (const Possibilities::Exit& exit : state_.exits(room)) ways.insert(exit.direction);
    });
    if (!verb.before.empty() || !verb.instead.empty()) {
      for (const Value& word : verb.words) ways.insert(word.as_string());
      ways.insert(kAnyOtherWay);
    }
    for (const std::string_view way : ways) try_word(way);
  };
  // Each room that is found is tried in this same round; by itself only if a rule is for it.
  EntitySet tried = state_.empty();
  for (bool is_growing = true; is_growing;) {
    EntitySet others = state_.empty();
    is_growing = false;
    // Working out where the actor may be reads a set for each place that it may be in.
    spend(tried.size() * (1 + state_.count() / 128));
    state_.rooms_of(roles.actor).any([&](Index room) {
      if (!tried.add(room)) return false;
      is_growing = true;
      named_rooms_.has(room) ? try_rooms(state_.only(room)) : (void)others.add(room);
      return false;
    });
    try_rooms(others);
  }
  roles.room.reset();
  rooms_of_actors_.clear();
}

// Unless `roles` gives them, its nouns are all that may be at hand.
void Analysis::try_verb(const Verb& verb, Roles roles) {
  roles.verb = verb.name;
  const bool is_free = roles.thing.is_empty();
  if (verb.thing == Need::none) {
    roles.thing = state_.only(kNone);
    return try_words(verb, roles, false);
  }
  const Roles given = roles;
  for (const bool only_at_sight : {false, true}) {
    if (only_at_sight && !verb.at_sight) return;
    const auto at_hand = [&](Need need, const EntitySet& among) {
      const EntitySet& all = need == Need::anywhere                ? state_.living()
                             : need == Need::seen || only_at_sight ? scope_->seen
                             : need == Need::reached               ? scope_->reached
                                                                   : scope_->held;
      return all.where([&](Index each) { return is_free || among.has(each); });
    };
    if (verb.other != Need::none) roles.other = at_hand(verb.other, given.other);
    if (roles.other.is_empty()) continue;
    EntitySet things = at_hand(verb.thing, given.thing);
    if (verb.name == verbs::go) {
      roles.thing =
          things.where([&](Index each) { return state_.may_have<Rollable>(each, false); });
      if (verb.tells_things_apart && !verb.instead.empty() && !roles.thing.is_empty())
        try_words(verb, roles, only_at_sight);
      things = things.where([&](Index each) { return state_.may_have<Rollable>(each); });
      things.add(kNone);
    }
    if (!verb.tells_things_apart) {
      roles.thing = std::move(things);
      if (!roles.thing.is_empty()) try_words(verb, roles, only_at_sight);
      continue;
    }
    things.any([&](Index thing) {
      roles.thing = state_.empty();
      roles.thing.add(thing);
      try_words(verb, roles, only_at_sight);
      return false;
    });
  }
}

void Analysis::try_verbs(const EntitySet& actors) {
  Roles roles = roles_of(actors);
  roles.thing = state_.empty();
  scope_ = scope_of(actors);
  for (const Verb& verb : rules_.verbs) try_verb(verb, roles);
}

void Analysis::pass_time() {
  const bool has_begun = !state_.world.variable(kBegunVariable).is_null();
  Roles roles = roles_of(state_.players);
  for (const Rule* rule : rules_.timed) {
    if (rule->stages.front() == Stage::timer) {
      const auto owners = state_.timers.find(rule->timer.as_string());
      if (owners == state_.timers.end()) continue;
      roles.self = owners->second;
    }
    if (rule->stages.front() != Stage::at_start || !has_begun) try_rule(*rule, roles);
  }
}

bool Analysis::advance() {
  state_.grew = false;
  rooms_of_actors_.clear();
  counts_.clear();
  spend(state_.count());
  pass_time();
  try_verbs(mover_ != kNone ? state_.only(mover_) : state_.players);
  seen_ = scope_->seen;
  if (!others_.is_empty()) try_verbs(others_);
  for (auto& [effect, performer] : performed_) {
    const auto verb = std::ranges::find(rules_.verbs, effect->parts[0].text(), &Verb::name);
    if (verb == rules_.verbs.end()) continue;
    Roles given = performer;
    const Node& word = effect->parts[4];
    if (verb->name == verbs::go && word.op == Op::literal)
      given.word = must(direction_word(word.text()));
    scope_ = scope_of(given.actor);
    try_verb(*verb, std::move(given));
  }
  return state_.grew;
}

bool Analysis::may_win() {
  const std::shared_ptr<const fiction::Goal> goal = fiction::goal_of(state_.world);
  const Roles roles = roles_of(state_.players);
  found_.may_win |= !goal->conditions.empty() &&
                    std::ranges::all_of(goal->conditions, [&](const fiction::Condition& each) {
                      return may(each.node, roles, true);
                    });
  return found_.may_win;
}

Outlook Analysis::outlook() && {
  (void)may_win();
  seen_.for_each([&](Index each) { found_.may_meet.insert(state_.entity(each)); });
  return std::move(found_);
}

}  // namespace diorama::outlook
