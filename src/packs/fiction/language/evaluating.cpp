#include "fiction/language/evaluating.hpp"

#include <algorithm>
#include <charconv>

#include "core/look_up.hpp"
#include "core/variable_hint.hpp"
#include "diorama/fiction/perception.hpp"
#include "diorama/fiction/progress.hpp"
#include "diorama/fiction/turns.hpp"
#include "diorama/loader.hpp"
#include "diorama/text.hpp"
#include "exits.hpp"
#include "fail.hpp"
#include "fiction/language/grammar.hpp"
#include "steps.hpp"
#include "transcript.hpp"

namespace diorama::language {
namespace {

Entity look_up_pinned(const WorldModel& world, std::string_view reference) {
  const Value* id = pinned_references(world).find(reference);
  return id != nullptr ? world.by_id(id->as_string()) : look_up(world, reference);
}

// What an action has just removed is still its noun, so that its after rules apply.
bool are_one(const Node& first, const Node& second, const Context& context) {
  const Entity entity = entity_of(first, context);
  return entity && entity == entity_of(second, context) &&
         (first.op != Op::reference || second.op != Op::reference || context.world.exists(entity));
}

bool is_numeric(const Value& value) noexcept {
  return value.kind() == Value::Kind::integer || value.kind() == Value::Kind::real;
}

Value read_field(const Node& node, const Context& context) {
  const Entity entity = entity_of(node.parts.front(), context);
  const Value* value = context.world.peek(entity, node.field);
  return value != nullptr ? at_path(*value, node) : Value();
}

Value build(const Node& node, const Context& context) {
  std::vector<Value> items;
  std::vector<Member> members;
  for (const Node& part : node.parts) {
    Value value = value_of(part, context);
    if (node.op == Op::list) {
      items.push_back(std::move(value));
    } else {
      members.push_back({node.value.items()[members.size()], std::move(value)});
    }
  }
  return node.op == Op::list ? Value::list(std::move(items)) : Value::map(std::move(members));
}

template <class Visit>
void for_each_selected(const Node& selection, const Context& context, const Visit& visit) {
  const Node& in = selection.parts[0];
  const Node& directly_in = selection.parts[1];
  const Node& has = selection.parts[2];
  const Node& tagged = selection.parts[3];
  const WorldModel& world = context.world;
  const Entity outer = in ? entity_of(in, context) : Entity{};
  const auto consider = [&](Entity entity) {
    spend(1);
    if ((!has || world.has(entity, has.trait)) &&
        (!tagged || world.has_tag(entity, tagged.text())) &&
        (!in || !directly_in || world.encloses(outer, entity))) {
      visit(entity);
    }
  };
  if (directly_in) {
    for (const Entity thing : world.contents(entity_of(directly_in, context))) consider(thing);
  } else if (in) {
    for (Entity thing = world.first_content(outer); thing;
         thing = fiction::next_inside(world, outer, thing)) {
      consider(thing);
    }
  } else {
    Query query;
    if (has) query.with.emplace_back(has.trait);
    if (tagged) query.tags.push_back(tagged.text());
    for (const Entity entity : must(world.query(query))) consider(entity);
  }
}

bool has_word(const Node& words, const Action& action) {
  spend(words.parts.size());
  const bool travels = action.verb.as_string() == verbs::go;
  return std::ranges::any_of(words.parts, [&](const Node& word) {
    const auto& [direction, topic] = parts<2>(word);
    return travels ? action.word == direction.value
                   : action.word == topic.value || action.word == word.value;
  });
}

bool is_equal(const Node& node, const Context& context) {
  const auto& [subject, wanted] = parts<2>(node);
  if (subject.op == Op::variable && wanted.op == Op::literal &&
      wanted.value.kind() < Value::Kind::string)
    return compares(Op::equals, variable_of(subject, context.world), wanted.value);
  Value value = value_of(wanted, context);
  spend_on(value);
  // As it would be stored: a record with all its fields, a direction in its one spelling.
  if (subject.op == Op::field && subject.value.is_null() &&
      (wanted.op == Op::list || wanted.op == Op::map)) {
    value = context.world.validate(subject.field, value).value_or(value);
  }
  return compares(Op::equals, value_of(subject, context), value);
}

// A door or a backdrop is in each of the rooms that have it.
bool is_present(const WorldModel& world, Entity thing, Entity room) {
  if (!room) return false;
  if (thing == room || room_of(world, thing) == room) return true;
  if (!fiction::floats(world, thing)) return false;
  bool is_door = false;
  fiction::for_each_passage(world, room, [&](const auto& way) { is_door |= way.door == thing; });
  return is_door ||
         std::ranges::count(world.peek(thing, &Backdrop::rooms).items(), Value(room)) > 0;
}

// Light may come from anything in the room. Counting those would slow an ordinary turn.
void spend_on_senses(const WorldModel& world, Entity entity) {
  constexpr std::size_t kOrdinarySteps = 10'000;
  spend(kStepsOfAChange);
  if (ticking::StepBudget::spent() <= kOrdinarySteps) return;
  Entity place = entity;
  for (; !world.has<Room>(place) && world.location(place); place = world.location(place)) spend(1);
  for (Entity thing = world.first_content(place); thing;
       thing = fiction::next_inside(world, place, thing)) {
    spend(1);
  }
}

bool are_related(Op relation, const WorldModel& world, Entity a, Entity b) {
  if (!a || !b) return false;
  switch (relation) {
    case Op::in:
      return world.encloses(b, a);
    case Op::directly_in:
      return world.location(a) == b;
    case Op::with:
      return is_present(world, a, world.has<Room>(b) ? b : room_of(world, b)) ||
             is_present(world, b, world.has<Room>(a) ? a : room_of(world, a));
    default:
      spend_on_senses(world, b);
      return world.exists(a) && world.exists(b) &&
             must(relation == Op::seen_by ? check_sight(world, b, a) : check_reach(world, b, a))
                 .allowed();
  }
}

bool comes_up(double percent, const Context& context) {
  if (percent <= 0 || percent >= 100) return percent >= 100;
  constexpr std::int64_t kStepsInAPercent = 10'000;
  const auto draw = [&] {
    const std::int64_t drawn = must(context.writable->random(0, 100 * kStepsInAPercent - 1));
    return static_cast<double>(drawn) < percent * kStepsInAPercent;
  };
  fiction::Transcript* transcript = fiction::Transcript::of(context.world);
  return transcript != nullptr ? transcript->decide(context.rule->name, draw) : draw();
}

bool is_running(const Node& node, const Context& context) {
  const auto& [timer, owner] = parts<2>(node);
  const Entity whose = owner ? entity_of(owner, context) : Entity{};
  if (owner && !context.world.exists(whose)) return false;
  const std::vector<Timer> running = must(timers(context.world, whose));
  spend(running.size());
  return std::ranges::count(running, timer.text(), &Timer::name) > 0;
}

}  // namespace

const Value& variable_of(const Node& variable, const WorldModel& world) noexcept {
  return hinted_variable(world, variable.value, variable.meant.bits);
}

Value at_path(const Value& whole, const Node& field) {
  const Value* value = &whole;
  for (const Value& step : field.parts.back().value.items()) {
    const std::span<const Value> items = value->items();
    std::size_t position = items.size();
    const std::string_view key = step.as_string();
    const char* end = std::from_chars(key.data(), key.data() + key.size(), position).ptr;
    value = position < items.size() && end == key.data() + key.size() ? &items[position]
                                                                      : &(*value)[key];
  }
  return *value;
}

Entity entity_named(const WorldModel& world, const Node& reference) {
  // No handle is ever used twice, so a world that has this one had it when it was looked up.
  const Entity last{reference.meant.bits.load(std::memory_order_relaxed)};
  if (world.exists(last)) return last;
  if (Loader::is_opened(world)) {
    if (const Entity opened =
            look_up_pinned(must(Loader::stored_baseline(world)), reference.text())) {
      reference.meant.bits.store(opened.bits, std::memory_order_relaxed);
      return opened;
    }
  }
  return look_up_pinned(world, reference.text());
}

bool is_named(const WorldModel& world, const Node& reference) {
  return entity_named(world, reference) ||
         pinned_references(world).find(reference.text()) != nullptr;
}

void require_named(const WorldModel& world, std::string_view reference) {
  if (is_named(world, {Op::reference, reference})) return;
  if (!trim(reference).starts_with('$')) must(world.find(trim(reference)));
  Suggestions suggestions(trim(reference));
  for (const Pronoun& pronoun : pronouns()) suggestions.consider(pronoun.spelling);
  fail(ErrorCode::not_found, "there is no \"{}\"{}", reference, suggestions.hint());
}

Entity entity_of(const Node& node, const Context& context) {
  const WorldModel& world = context.world;
  switch (node.op) {
    case Op::reference:
      return entity_named(world, node);
    case Op::actor:
      return context.action.actor;
    case Op::thing:
      return context.action.thing;
    case Op::other:
      return context.action.other;
    case Op::player:
      return world.player();
    case Op::room:
      return room_of(world, context.action.actor);
    case Op::self:
      return context.self;
    case Op::each:
      return context.each;
    case Op::room_of:
      return room_of(world, entity_of(node.parts.front(), context));
    case Op::holder_of:
      return world.location(entity_of(node.parts.front(), context));
    case Op::variable:
    case Op::field:
      return value_of(node, context).as_entity();
    default:
      return {};
  }
}

Value value_of(const Node& node, const Context& context) {
  switch (node.op) {
    case Op::literal:
      return node.value;
    case Op::variable:
      return variable_of(node, context.world);
    case Op::field:
      return read_field(node, context);
    case Op::list:
    case Op::map:
      return build(node, context);
    case Op::given_word:
      return context.action.word;
    case Op::score:
      spend(context.world.variable(kLedgerVariable).items().size());
      return score(context.world);
    case Op::count: {
      std::int64_t count = 0;
      for_each_selected(node.parts.front(), context, [&](Entity) { ++count; });
      return count;
    }
    default: {
      const Entity entity = entity_of(node, context);
      return context.world.exists(entity) ? entity : Entity{};
    }
  }
}

std::vector<Entity> selected(const Node& selection, const Context& context) {
  std::vector<Entity> all;
  for_each_selected(selection, context, [&](Entity entity) { all.push_back(entity); });
  return all;
}

bool compares(Op comparison, const Value& a, const Value& b) noexcept {
  if (comparison == Op::equals) {
    if (a.kind() == b.kind()) return a == b;
    return is_numeric(a) && is_numeric(b) && a.as_float() == b.as_float();
  }
  if (!(is_numeric(a) || a.is_null()) || !(is_numeric(b) || b.is_null())) return false;
  const bool is_real = a.kind() == Value::Kind::real || b.kind() == Value::Kind::real;
  const std::partial_ordering order =
      is_real ? a.as_float() <=> b.as_float() : std::partial_ordering(a.as_int() <=> b.as_int());
  return comparison == Op::above      ? std::is_gt(order)
         : comparison == Op::below    ? std::is_lt(order)
         : comparison == Op::at_least ? std::is_gteq(order)
                                      : std::is_lteq(order);
}

bool holds(const Node& condition, const Context& context) {
  const WorldModel& world = context.world;
  const std::vector<Node>& of = condition.parts;
  const auto entity = [&](std::size_t part) { return entity_of(of[part], context); };
  switch (condition.op) {
    case Op::all:
      if (of.size() > 1) spend(of.size());
      for (const Node& part : of) {
        if (!holds(part, context)) return false;
      }
      return true;
    case Op::any:
      spend(of.size());
      for (const Node& part : of) {
        if (holds(part, context)) return true;
      }
      return false;
    case Op::negation:
      return !holds(of[0], context);
    case Op::is:
      return are_one(of[0], of[1], context);
    case Op::in:
    case Op::directly_in:
    case Op::with:
    case Op::seen_by:
    case Op::reached_by:
      return are_related(condition.op, world, entity(0), entity(1));
    case Op::nowhere:
      return !world.location(entity(0)) == of[1].value.as_bool();
    case Op::worn:
      return fiction::is_worn(world, entity(0)) == of[1].value.as_bool();
    case Op::lit:
      spend_on_senses(world, entity(0));
      return is_lit(world, entity(0)) == of[1].value.as_bool();
    case Op::has:
      return world.has(entity(0), of[1].trait);
    case Op::tagged:
      return world.has_tag(entity(0), of[1].text());
    case Op::verb:
      spend(of[0].parts.size());
      return std::ranges::count(of[0].parts, context.action.verb, &Node::value) > 0;
    case Op::word:
      return has_word(of[0], context.action);
    case Op::equals:
      return is_equal(condition, context);
    case Op::above:
    case Op::below:
    case Op::at_least:
    case Op::at_most:
      return compares(condition.op, value_of(of[0], context), value_of(of[1], context));
    case Op::chance:
      return comes_up(of[0].value.as_float(), context);
    case Op::running:
      return is_running(condition, context);
    case Op::ending:
      return world.variable(kEndingVariable)["name"] == of[0].value;
    default:
      return true;
  }
}

bool is_instance(const WorldModel& world, Entity entity, const Rule& rule) {
  const Prototype* prototype = world.prototype(entity);
  if (prototype == nullptr) return false;
  constexpr std::size_t kFreeLinks = 8;
  std::size_t links = 0;
  for (std::string_view ref = prototype->ref; ref != rule.prototype;) {
    if (++links > kFreeLinks) spend(1);
    const auto extended = rule.lineage->find(ref);
    if (extended == rule.lineage->end()) return false;
    ref = extended->second;
  }
  return true;
}

}  // namespace diorama::language
