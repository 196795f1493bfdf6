#include "senses.hpp"

#include <algorithm>
#include <unordered_set>

#include "fiction/covers.hpp"
#include "light.hpp"
#include "scratch.hpp"

namespace diorama {
namespace fiction {
namespace {

thread_local bool in_scope_rule = false;

void run_scope_rules(const WorldModel& world, const RuleSet& rules, Entity actor,
                     ScopeChanges& changes) {
  struct Running {
    Running() noexcept { in_scope_rule = true; }
    ~Running() { in_scope_rule = false; }
  } const running;
  for (const auto& rule : rules.scope) call_host(*rule, world, actor, changes);
  std::ranges::sort(changes.hidden);
  for (std::vector<Entity>* added : {&changes.seen, &changes.reached}) {
    for (const Entity thing : *added) require_entity(world, thing);
    std::erase_if(*added,
                  [&](Entity thing) { return std::ranges::binary_search(changes.hidden, thing); });
  }
}

Ceiling seen_from_outside(const WorldModel& world, Entity root) noexcept {
  return {root, world.has<Room>(root) ? Ceiling::Kind::room : Ceiling::Kind::top};
}

}  // namespace

/// Lists what one sense finds.
class Senses::Collector {
 public:
  Collector(const Senses& senses, Sense sense, Entity left_out, std::vector<Entity>& things)
      : senses_(senses),
        world_(senses.world_),
        sense_(sense),
        left_out_(left_out),
        things_(things) {
    things.clear();
  }

  void add_nearby() {
    if (senses_.lit_) {
      add_under(sense_ == Sense::sight ? senses_.ceiling_ : senses_.touch_ceiling_);
      return;
    }
    const Entity around = world_.location(senses_.actor_);
    if (around && senses_.is_felt_in_dark(around)) {
      add(around);
      add_bare_parts(around);
    }
    add_view(senses_.actor_);
  }

  void add_by_rule(const std::vector<Entity>& roots) {
    for (const Entity root : roots) add_under(seen_from_outside(world_, root));
    may_repeat_ |= !roots.empty();
  }

  void finish() {
    if (!may_repeat_) return;
    std::unordered_set<Entity> met;
    std::erase_if(things_, [&](Entity thing) { return !met.insert(thing).second; });
  }

 private:
  void add(Entity thing) {
    if (thing != left_out_ && thing != senses_.room_) things_.push_back(thing);
  }

  bool is_found_in_tree(Entity thing) {
    if (senses_.is_hidden(thing)) return false;
    if (!floats(world_, thing)) return true;
    const bool around = senses_.is_around_actor(thing);
    may_repeat_ |= around;
    return around;
  }

  void add_view(Entity root) {
    add(root);
    walk_view(world_, root, sense_, [&](Entity thing) {
      if (!is_found_in_tree(thing)) return Then::pass_by;
      add(thing);
      return Then::enter;
    });
  }

  // From inside a box, or in the dark, its handle can be felt, but not what hangs from that.
  void add_bare_parts(Entity whole) {
    for (const Entity thing : world_.contents(whole)) {
      if (world_.has<Part>(thing) && thing != senses_.actor_ && is_found_in_tree(thing)) add(thing);
    }
  }

  void add_under(Ceiling ceiling) {
    if (ceiling.kind == Ceiling::Kind::top) return add_view(ceiling.entity);
    const bool blind =
        ceiling.kind == Ceiling::Kind::inside && stops(world_, ceiling.entity, Sense::sight);
    add(ceiling.entity);
    for (const Entity thing : world_.contents(ceiling.entity)) {
      if (!(blind && world_.has<Part>(thing)) && is_found_in_tree(thing)) add_view(thing);
    }
    if (blind) add_bare_parts(ceiling.entity);
    if (ceiling.kind == Ceiling::Kind::room) add_floating(ceiling.entity);
  }

  void add_floating(Entity room) {
    constexpr std::size_t kUsual = 16;
    Scratch<2 * kUsual * sizeof(Entity)> scratch;
    std::pmr::vector<Entity> floating(scratch.resource());
    const auto note = [&](Entity thing) {
      if (floating.empty()) floating.reserve(kUsual);
      floating.push_back(thing);
      return false;
    };
    for (const Member& exit : world_.peek(room, &Room::exits).members()) {
      if (const Entity door = StoredExit(exit.value).door()) note(door);
    }
    world_.any_referrer(room, backdrop_rooms(world_), note);
    std::ranges::sort(floating);
    floating.erase(std::unique(floating.begin(), floating.end()), floating.end());
    for (const Entity thing : floating) {
      // An exit may name plain scenery as its door, which the tree can have given already.
      may_repeat_ |= !floats(world_, thing);
      if (!senses_.is_hidden(thing)) add_view(thing);
    }
  }

  const Senses& senses_;
  const WorldModel& world_;
  Sense sense_;
  Entity left_out_;
  std::vector<Entity>& things_;
  bool may_repeat_ = false;
};

Senses::Senses(const WorldModel& world, const RuleSet* rules, Entity actor)
    : world_(world),
      actor_(actor),
      touch_ceiling_(ceiling_of(world, actor, Sense::touch)),
      ceiling_(touch_ceiling_.kind == Ceiling::Kind::inside ? ceiling_of(world, actor, Sense::sight)
                                                            : touch_ceiling_),
      room_(ceiling_.kind == Ceiling::Kind::room ? ceiling_.entity : room_of(world, actor)),
      lit_(is_lit_under(world, ceiling_, actor)) {
  require_entity(world, actor);
  if (rules != nullptr && !in_scope_rule) run_scope_rules(world, *rules, actor, changes_);
}

void Senses::list(Sense sense, std::vector<Entity>& things) const {
  Collector collector(*this, sense, actor_, things);
  collector.add_nearby();
  if (sense == Sense::sight) collector.add_by_rule(changes_.seen);
  collector.add_by_rule(changes_.reached);
  collector.finish();
}

void Senses::list_nearby(std::vector<Entity>& things) const {
  Collector collector(*this, Sense::sight, {}, things);
  collector.add_nearby();
  collector.finish();
}

bool Senses::is_around_actor(Entity thing) const noexcept {
  return is_or_encloses(world_, thing, actor_);
}

bool Senses::is_hidden(Entity thing) const noexcept {
  const bool hidden = (is_unnoticed(world_, thing, room_) && !is_held(world_, actor_, thing)) ||
                      std::ranges::binary_search(changes_.hidden, thing);
  return hidden && !is_around_actor(thing);
}

// Of what would be seen in light: what the actor has, and the thing that it is in or on.
bool Senses::is_felt_in_dark(Entity thing) const {
  if (world_.encloses(actor_, thing)) return obstacle(thing, own_view(), Sense::sight).allowed();
  const Entity around = world_.location(actor_);
  if (!around || world_.has<Room>(around) || world_.has<Actor>(around)) return false;
  return thing == around ||
         (world_.location(thing) == around && world_.has<Part>(thing) && !floats(world_, thing));
}

// Climbs from `thing` to the ceiling. The outermost obstacle is the one that the actor meets.
Verdict Senses::obstacle(Entity thing, Ceiling ceiling, Sense sense) const {
  Verdict found;
  for (Entity inner = thing; inner != ceiling.entity;) {
    if (is_hidden(inner)) found = Verdict(reasons::concealed, inner);
    const Entity outer = world_.location(inner);
    const bool floating = floats(world_, inner) && !is_around_actor(inner);
    if (ceiling.kind == Ceiling::Kind::room &&
        ((outer == ceiling.entity && !floating) || is_door_of(world_, ceiling.entity, inner) ||
         is_backdrop_of(world_, ceiling.entity, inner))) {
      break;
    }
    if (floating || !outer || world_.has<Room>(outer)) return Verdict(reasons::not_here, thing);
    const bool from_within = outer == ceiling.entity && ceiling.kind == Ceiling::Kind::inside;
    const bool across = from_within
                            ? sense == Sense::sight && inner != thing && world_.has<Part>(inner)
                            : stops(world_, outer, sense) && !world_.has<Part>(inner);
    if (across) found = Verdict(reasons::shut, outer, thing);
    inner = outer;
  }
  return found;
}

Verdict Senses::unaided_sight(Entity thing) const {
  Verdict verdict = obstacle(thing, ceiling_, Sense::sight);
  if (verdict.allowed()) {
    return lit_ || is_felt_in_dark(thing) ? verdict : Verdict(reasons::dark, thing);
  }
  const bool shut_out = ceiling_.kind == Ceiling::Kind::inside && room_ &&
                        verdict.reason() == reasons::not_here && room_of(world_, thing) == room_;
  return shut_out ? Verdict(reasons::shut, ceiling_.entity, thing) : verdict;
}

bool Senses::is_added(Entity thing, const std::vector<Entity>& roots, Sense sense) const {
  return std::ranges::any_of(roots, [&](Entity root) {
    return obstacle(thing, seen_from_outside(world_, root), sense).allowed();
  });
}

Verdict Senses::sight(Entity thing) const {
  if (thing == actor_) return {};
  if (thing == room_) return Verdict(reasons::not_here, thing);
  if (is_added(thing, changes_.seen, Sense::sight) ||
      is_added(thing, changes_.reached, Sense::sight)) {
    return {};
  }
  return unaided_sight(thing);
}

Verdict Senses::reach(Entity thing) const {
  if (thing == actor_) return {};
  if (Verdict seen = sight(thing); seen.refused()) return seen;
  if (is_added(thing, changes_.reached, Sense::touch)) return {};
  const bool rules_add = !changes_.seen.empty() || !changes_.reached.empty();
  if (rules_add && unaided_sight(thing).refused()) return Verdict(reasons::distant, thing);
  const bool groping = !lit_ && world_.encloses(actor_, thing);
  Verdict verdict = obstacle(thing, groping ? own_view() : touch_ceiling_, Sense::touch);
  if (verdict.allowed() || verdict.reason() == reasons::shut) return verdict;
  return Verdict(reasons::shut, touch_ceiling_.entity, thing);
}

}  // namespace fiction

namespace {

Result<> list_by(fiction::Sense sense, const WorldModel& world, Entity actor,
                 std::vector<Entity>& things) {
  return guarded(
      [&] { fiction::Senses(world, fiction::rules_of(world).get(), actor).list(sense, things); });
}

Result<Verdict> check_by(fiction::Sense sense, const WorldModel& world, Entity actor,
                         Entity thing) {
  return guarded([&] {
    fiction::require_entity(world, thing);
    const fiction::Senses senses(world, fiction::rules_of(world).get(), actor);
    return sense == fiction::Sense::sight ? senses.sight(thing) : senses.reach(thing);
  });
}

}  // namespace

Result<> scope(const WorldModel& world, Entity actor, std::vector<Entity>& things) {
  return list_by(fiction::Sense::sight, world, actor, things);
}

Result<> reachable(const WorldModel& world, Entity actor, std::vector<Entity>& things) {
  return list_by(fiction::Sense::touch, world, actor, things);
}

Result<std::vector<Entity>> scope(const WorldModel& world, Entity actor) {
  std::vector<Entity> things;
  return scope(world, actor, things).map([&] { return std::move(things); });
}

Result<std::vector<Entity>> reachable(const WorldModel& world, Entity actor) {
  std::vector<Entity> things;
  return reachable(world, actor, things).map([&] { return std::move(things); });
}

Result<Verdict> check_sight(const WorldModel& world, Entity actor, Entity thing) {
  return check_by(fiction::Sense::sight, world, actor, thing);
}

Result<Verdict> check_reach(const WorldModel& world, Entity actor, Entity thing) {
  return check_by(fiction::Sense::touch, world, actor, thing);
}

}  // namespace diorama
