#include "fiction/rule_ways.hpp"

#include <algorithm>
#include <optional>

#include "diorama/fiction/actions.hpp"
#include "exits.hpp"
#include "fail.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/predicates.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::fiction {
namespace {

/// The rooms or the directions that something may be. With none, it may be any.
using Candidates = std::vector<Value>;

Candidates unless_too_many(Candidates all) {
  constexpr std::size_t kMostCandidates = 64;
  return all.size() > kMostCandidates ? Candidates() : std::move(all);
}

Candidates in_either(Candidates a, const Candidates& b) {
  if (a.empty() || b.empty()) return {};
  for (const Value& one : b) {
    if (std::ranges::count(a, one) == 0) a.push_back(one);
  }
  return unless_too_many(std::move(a));
}

// Where they disagree, they were about two actors, and the later is nearer to the effect.
Candidates in_both(Candidates earlier, const Candidates& later) {
  if (later.empty()) return earlier;
  std::erase_if(earlier, [&](const Value& one) { return std::ranges::count(later, one) == 0; });
  return earlier.empty() ? later : earlier;
}

// What is left if a condition has this outcome. `leaf` says what a simple one leaves if it holds.
template <class Leaf>
Candidates left_by(const language::Node& condition, bool outcome, const Leaf& leaf) {
  using language::Op;
  if (condition.op == Op::negation) return left_by(condition.parts.front(), !outcome, leaf);
  if (condition.op != Op::all && condition.op != Op::any)
    return outcome ? leaf(condition) : Candidates();
  const auto combine = (condition.op == Op::all) == outcome ? in_both : in_either;
  std::optional<Candidates> left;
  for (const language::Node& part : condition.parts) {
    const Candidates more = left_by(part, outcome, leaf);
    left = left ? combine(*left, more) : more;
  }
  return left.value_or(Candidates());
}

class RuleWayFinder {
  using Node = language::Node;
  using Op = language::Op;

 public:
  RuleWayFinder(const WorldModel& world, const language::Rule& rule, std::vector<RuleWay>& found)
      : world_(world), rule_(rule), found_(found) {
    const Candidates actors = left_by(rule.filter, true, [&](const Node& condition) {
      if (condition.op != Op::is || condition.parts[0].op != Op::actor) return Candidates();
      const Entity actor = named(condition.parts[1]);
      return actor ? Candidates{actor} : Candidates();
    });
    player_may_act_ = actors.empty() || std::ranges::count(actors, Value(world.player())) > 0;
  }

  void find() {
    const Situation start = given({}, rule_.filter, true);
    follow(rule_.then, given(start, rule_.condition, true));
    follow(rule_.otherwise, given(start, rule_.condition, false));
  }

 private:
  /// Where the player is, and which way they are trying to go.
  struct Situation {
    Candidates rooms{};
    Candidates directions{};
  };

  [[nodiscard]] Entity named(const Node& node) const {
    return node.op == Op::reference ? entity_named(world_, node) : Entity{};
  }

  [[nodiscard]] bool is_player(const Node& node) const {
    return node.op == Op::player || (node.op == Op::actor && player_may_act_) ||
           (world_.player() && named(node) == world_.player());
  }

  [[nodiscard]] bool is_players_room(const Node& node) const {
    return (node.op == Op::room && player_may_act_) ||
           (node.op == Op::room_of && is_player(node.parts.front()));
  }

  [[nodiscard]] bool is_players_holder(const Node& node) const {
    return node.op == Op::holder_of && is_player(node.parts.front());
  }

  [[nodiscard]] bool may_carry_player(Entity thing) const {
    return is_boardable(world_, thing) || (thing && world_.encloses(thing, world_.player()));
  }

  [[nodiscard]] Candidates rooms_meant(const Node& node, const Situation& now) const {
    if (is_players_room(node)) return now.rooms;
    if (world_.has<Room>(named(node))) return {named(node)};
    if (node.op != Op::self || rule_.prototype.empty()) return {};
    Candidates instances;
    for (const Entity entity : must(world_.entities())) {
      if (world_.has<Room>(entity) && is_instance(world_, entity, rule_))
        instances.emplace_back(entity);
    }
    return unless_too_many(std::move(instances));
  }

  [[nodiscard]] Candidates rooms_where(const Node& condition) const {
    const Op op = condition.op;
    if (op != Op::in && op != Op::directly_in && op != Op::with && op != Op::is) return {};
    const auto& [subject, place] = language::parts<2>(condition);
    if (op == Op::is && is_players_room(place)) return rooms_meant(subject, {});
    const bool is_about_player = op == Op::is ? is_players_room(subject) : is_player(subject);
    return is_about_player ? rooms_meant(place, {}) : Candidates();
  }

  [[nodiscard]] Candidates directions_where(const Node& condition) const {
    const bool replaces_going = rule_.stages.front() == Stage::instead &&
                                std::ranges::count(rule_.verbs, Value(verbs::go)) > 0;
    if (condition.op != Op::word || !replaces_going) return {};
    Candidates directions;
    for (const Node& word : condition.parts.front().parts)
      directions.push_back(word.parts.front().value);
    return unless_too_many(std::move(directions));
  }

  [[nodiscard]] Situation given(const Situation& now, const Node& condition, bool outcome) const {
    const auto rooms = [&](const Node& leaf) { return rooms_where(leaf); };
    const auto directions = [&](const Node& leaf) { return directions_where(leaf); };
    return {in_both(now.rooms, left_by(condition, outcome, rooms)),
            in_both(now.directions, left_by(condition, outcome, directions))};
  }

  // Gives the situation that the effects leave.
  Situation follow(const Node& effects, Situation now) {
    for (const Node& effect : effects.parts) now = after(effect, std::move(now));
    return now;
  }

  Situation after(const Node& effect, Situation now) {
    const std::vector<Node>& of = effect.parts;
    switch (effect.op) {
      case Op::connect:
        add_exits(effect, now);
        return now;
      case Op::set:
        add_written(of[0], of[1], now);
        return now;
      case Op::unblock:
        add_unblocked(of[0].text(), rooms_meant(of[1], now));
        return now;
      case Op::move:
        if (is_player(of[0]) || is_players_holder(of[0])) return moved_to(of[1], now);
        return may_carry_player(named(of[0])) ? carried(named(of[0]), of[1], now) : now;
      case Op::swap: {
        const bool moves = std::ranges::any_of(
            of[0].parts, [&](const Node& side) { return is_players_holder(side); });
        return moves ? moved_to({}, now) : now;
      }
      case Op::branch:
        return either(follow(of[1], given(now, of[0], true)), of[2], given(now, of[0], false));
      case Op::for_each:
        return either(now, of[1], now);
      case Op::perform:
        return either(of[0].text() == verbs::go ? Situation() : now, of[5], now);
      case Op::become:
        return {};
      default:
        return now;
    }
  }

  // `one` comes about, or else what `effects` make of `start`.
  Situation either(const Situation& one, const Node& effects, const Situation& start) {
    const Situation other = follow(effects, start);
    return {in_either(one.rooms, other.rooms), in_either(one.directions, other.directions)};
  }

  Situation moved_to(const Node& dest, const Situation& now) {
    if (is_players_room(dest)) return now;
    if (dest.op == Op::literal) return {};
    Candidates rooms = rooms_meant(dest, now);
    // A bed or a cage counts as the room that it stands in.
    if (const Entity around = room_of(world_, named(dest)); around && rooms.empty())
      rooms.emplace_back(around);
    for (const Value& direction : or_unknown(now.directions))
      add(RuleWay::Kind::move, now.rooms, direction.as_string(), rooms);
    return {.rooms = std::move(rooms)};
  }

  // Unless the rule says where the player is, a boat sets out from where it lies now.
  Situation carried(Entity boat, const Node& dest, const Situation& now) {
    Situation aboard = now;
    if (const Entity berth = room_of(world_, boat); berth && now.rooms.empty())
      aboard.rooms = {berth};
    if (aboard.rooms.empty() || !world_.has<Room>(named(dest))) return now;
    return {in_either(now.rooms, moved_to(dest, aboard).rooms), now.directions};
  }

  void add_exits(const Node& effect, const Situation& now) {
    const auto& [direction, room, to, door, one_way, back] = language::parts<6>(effect);
    if (room.op == Op::literal || to.op == Op::literal) return;
    const Candidates here = rooms_meant(room, now);
    const Candidates there = rooms_meant(to, now);
    add(RuleWay::Kind::exit, here, direction.text(), there, named(door));
    if (one_way.value.as_bool()) return;
    add(RuleWay::Kind::exit, there, back ? back.text() : must(opposite_direction(direction.text())),
        here, named(door));
  }

  void add_written(const Node& target, const Node& value, const Situation& now) {
    if (target.op != Op::field) return;
    const std::size_t first = found_.size();
    const std::span<const Value> steps =
        target.value.is_null() ? std::span<const Value>() : target.parts[1].value.items();
    if (target.field == world_.registry().resolve(field_of(&Room::exits)))
      add_written_exits(rooms_meant(target.parts.front(), now), steps, value, now);
    if (target.field == world_.registry().resolve(field_of(&Room::blocked)))
      add_written_clearings(rooms_meant(target.parts.front(), now), steps, value);
    for (RuleWay& way : std::span(found_).subspan(first)) way.is_written = true;
  }

  // Null unless `map` is written out, and has that key.
  static const Node* member_of(const Node& map, std::string_view key) {
    for (std::size_t i = 0; map.op == Op::map && i < map.parts.size(); ++i) {
      if (map.value.items()[i].as_string() == key) return &map.parts[i];
    }
    return nullptr;
  }

  // `steps` lead from `exits` to all of it, to one exit, or to a field of one.
  void add_written_exits(const Candidates& rooms, std::span<const Value> steps, const Node& value,
                         const Situation& now) {
    if (value.op == Op::literal || (steps.size() > 1 && steps[1] != Value("to"))) return;
    if (steps.empty() && value.op == Op::map) {
      for (std::size_t i = 0; i < value.parts.size(); ++i)
        add_written_exits(rooms, value.value.items().subspan(i, 1), value.parts[i], now);
      return;
    }
    const Node* to = value.op == Op::map ? member_of(value, "to") : &value;
    const Node* door = member_of(value, "door");
    if (to == nullptr || to->op == Op::literal) return;
    add(RuleWay::Kind::exit, rooms, steps.empty() ? "" : stored_direction(steps[0]).as_string(),
        rooms_meant(*to, now), door != nullptr ? named(*door) : Entity{});
  }

  // `steps` lead from `blocked` to all of it, or to one direction.
  void add_written_clearings(Candidates rooms, std::span<const Value> steps, const Node& value) {
    if (!steps.empty()) {
      if (value.value.kind() != Value::Kind::string) add_unblocked(steps[0].as_string(), rooms);
      return;
    }
    if (rooms.empty()) std::ranges::copy(must(world_.entities()), std::back_inserter(rooms));
    for (const Value& room : rooms) {
      for (const Member& block : world_.peek(room.as_entity(), &Room::blocked).members()) {
        if (member_of(value, block.name()) == nullptr) add_unblocked(block.name(), {room});
      }
    }
  }

  void add_unblocked(std::string_view direction, const Candidates& rooms) {
    for (const Value& room : or_unknown(rooms)) {
      const Way way = room.is_null() ? Way() : stored_way(world_, room.as_entity(), direction);
      add(RuleWay::Kind::unblock, {room}, direction, {way.to}, way.door);
    }
  }

  void add(RuleWay::Kind kind, const Candidates& origins, std::string_view direction,
           const Candidates& ends, Entity door = {}) {
    constexpr std::size_t kMostWays = 1'000'000;
    if (found_.size() > kMostWays)
      fail(ErrorCode::limit, "the rules make more than {} ways between rooms", kMostWays);
    for (const Value& from : or_unknown(origins)) {
      for (const Value& to : or_unknown(ends)) {
        found_.push_back(
            {kind, &rule_, from.as_entity(), to.as_entity(), std::string(direction), door});
      }
    }
  }

  static Candidates or_unknown(const Candidates& known) {
    return known.empty() ? Candidates(1) : known;
  }

  const WorldModel& world_;
  const language::Rule& rule_;
  std::vector<RuleWay>& found_;
  bool player_may_act_ = true;
};

}  // namespace

std::vector<RuleWay> rule_ways(const WorldModel& world) {
  std::vector<RuleWay> found;
  for (const language::Rule* rule : stated_rules(world.registry()))
    RuleWayFinder(world, *rule, found).find();
  return found;
}

}  // namespace diorama::fiction
