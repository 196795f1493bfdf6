#include "effects.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

#include "core/variable_hint.hpp"
#include "diorama/fiction/progress.hpp"
#include "diorama/fiction/turns.hpp"
#include "exits.hpp"
#include "fail.hpp"
#include "steps.hpp"
#include "transcript.hpp"

namespace diorama::language {
namespace {

std::string spoken(const WorldModel& world, const Value& value) {
  switch (value.kind()) {
    case Value::Kind::entity:
      return std::string(world.name(value.as_entity()));
    case Value::Kind::integer:
      return fmt::to_string(value.as_int());
    case Value::Kind::real:
      return fmt::to_string(value.as_float());
    case Value::Kind::boolean:
      return fmt::to_string(value.as_bool());
    default:
      return std::string(value.as_string());
  }
}

// `{1}` is the first of `values`. What they hold is not searched for more.
std::string filled_in(const WorldModel& world, std::string_view text,
                      std::span<const Value> values) {
  std::string filled;
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    filled += text.substr(0, open);
    text.remove_prefix(open + 1);
    std::size_t number = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    const auto digits = static_cast<std::size_t>(end - text.data());
    const bool is_slot = number >= 1 && number <= values.size() && text.substr(digits, 1) == "}";
    filled += is_slot ? spoken(world, values[number - 1]) : "{";
    if (is_slot) text.remove_prefix(digits + 1);
    if (filled.size() > world.limits().text_bytes)
      fail(ErrorCode::limit, "what it says passes the limit text_bytes");
  }
  return filled += text;
}

Value sum_of(const Value& a, const Value& b, bool subtracts) {
  for (const Value* term : {&a, &b}) {
    if (!compares(Op::at_least, *term, *term))
      fail(ErrorCode::invalid_value, "only a number can be added or subtracted");
  }
  if (a.kind() == Value::Kind::real || b.kind() == Value::Kind::real)
    return subtracts ? a.as_float() - b.as_float() : a.as_float() + b.as_float();
  // It stops at the ends of the range.
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
  const std::int64_t first = std::max(a.as_int(), -kMost);
  const std::int64_t second = std::max(b.as_int(), -kMost) * (subtracts ? -1 : 1);
  return second > 0 ? std::min(first, kMost - second) + second
                    : std::max(first, -kMost - second) + second;
}

Value within(const Value& value, const Value& min, const Value& max) {
  if (!min.is_null() && compares(Op::below, value, min)) return min;
  return !max.is_null() && compares(Op::above, value, max) ? max : value;
}

std::size_t steps_of(Op effect) noexcept {
  const bool is_slight = effect == Op::set || effect == Op::add || effect == Op::subtract ||
                         effect == Op::branch || effect == Op::for_each;
  return is_slight ? 1 : effect == Op::spawn ? kStepsOfASpawn : kStepsOfAChange;
}

// An effect on no entity, or on one that has been removed, does nothing.
class Effects {
 public:
  explicit Effects(const Context& context) : context_(context), world_(*context.writable) {}

  Value run_all(const Node& effects) && {
    run(effects);
    return std::move(failure_);
  }

 private:
  [[nodiscard]] Value value(const Node& node) const { return value_of(node, context_); }
  [[nodiscard]] Entity entity(const Node& node) const {
    const Entity meant = entity_of(node, context_);
    return world_.exists(meant) ? meant : Entity{};
  }

  // None is nowhere. Empty for a place that has been removed.
  [[nodiscard]] std::optional<Entity> destination(const Node& node) const {
    const Entity meant = entity_of(node, context_);
    const bool is_gone = (meant || node.op == Op::reference) && !world_.exists(meant);
    return is_gone ? std::nullopt : std::optional(meant);
  }

  void run(const Node& effects) {
    for (const Node& effect : effects.parts) {
      if (ended_) return;
      spend(steps_of(effect.op));
      apply(effect);
    }
  }

  void apply(const Node& effect) {
    const std::vector<Node>& of = effect.parts;
    switch (effect.op) {
      case Op::set:
        return write(of[0], value(of[1]));
      case Op::add:
      case Op::subtract:
        return add(effect);
      case Op::swap:
        return swap(of[0]);
      case Op::move:
        if (const auto dest = destination(of[1])) move(entity(of[0]), *dest);
        return;
      case Op::spawn:
        if (const auto dest = destination(of[1])) move(must(world_.spawn(of[0].text())), *dest);
        return;
      case Op::connect:
      case Op::disconnect:
      case Op::block:
      case Op::unblock:
        return change_way(effect);
      case Op::award:
        return give_award(effect);
      case Op::start_timer:
      case Op::cancel_timer:
        return change_timer(effect);
      case Op::perform:
        return try_action(effect);
      case Op::say:
        return speak(effect, context_);
      case Op::end:
        ended_ = true;
        return must(end_story(world_, {of[0].value.as_int() == 1, std::string(of[1].text())}));
      case Op::fail:
        failure_ = of[0].value;
        return;
      case Op::branch:
        return run(holds(of[0], context_) ? of[1] : of[2]);
      case Op::for_each:
        return repeat(effect);
      default:
        if (const Entity subject = entity(of[0])) change_entity(subject, effect);
    }
  }

  void change_entity(Entity subject, const Node& effect) {
    const std::vector<Node>& of = effect.parts;
    switch (effect.op) {
      case Op::attach: {
        // Without fields, it keeps the values that it has.
        if (!of[2] && world_.has(subject, of[1].trait)) return;
        const Value fields = value(of[2]);
        spend_on(fields);
        return must(world_.attach(subject, of[1].trait, fields));
      }
      case Op::detach:
        return must(world_.detach(subject, of[1].trait));
      case Op::tag:
      case Op::untag:
        spend_on_field(subject, intrinsic::tags);
        spend_on(of[1].value);
        return must(effect.op == Op::tag ? world_.tag(subject, of[1].text())
                                         : world_.untag(subject, of[1].text()));
      case Op::remove:
        return must(world_.remove(subject));
      case Op::become:
        must(world_.set_player(subject));
        return fiction::mark_visited(world_, room_of(world_, subject));
      case Op::begin_scene:
        return (void)must(begin_scene(world_, subject));
      default:
        return (void)must(end_scene(world_, subject));
    }
  }

  // A write to part of a field copies the rest, and undo keeps the copy.
  void spend_on_field(Entity owner, Field field) const {
    if (const Value* whole = world_.peek(owner, field)) spend_on(*whole);
  }

  // The entity whose field or place a target is. It is found before anything is written.
  [[nodiscard]] Entity owner_of(const Node& target) const {
    return target.op == Op::variable ? Entity{} : entity(target.parts.front());
  }

  void write(const Node& target, Value given) { write(target, owner_of(target), std::move(given)); }

  void write(const Node& target, Entity owner, Value given) {
    spend_on(given);
    if (target.op == Op::variable) {
      if (variable_of(target, world_) != given)
        set_hinted_variable(world_, target.value, target.meant.bits, std::move(given));
      return;
    }
    if (!owner) return;
    if (target.op == Op::holder_of) return move(owner, given.as_entity());
    if (!target.value.is_null()) spend_on_field(owner, target.field);
    must(target.value.is_null() ? world_.set(owner, target.field, std::move(given))
                                : world_.set(owner, target.trait, target.text(), std::move(given)));
  }

  void add(const Node& effect) {
    const auto& [target, amount, min, max] = parts<4>(effect);
    Value sum = sum_of(value(target), value(amount), effect.op == Op::subtract);
    sum = within(sum, value(min), value(max));
    if (target.op == Op::field) {
      const FieldSchema* schema = target.value.is_null()
                                      ? world_.registry().info(target.field)->schema
                                      : must(world_.schema_at(target.trait, target.text()));
      sum = within(sum, schema->min, schema->max);
    }
    write(target, std::move(sum));
  }

  void swap(const Node& pair) {
    const auto& [first, second] = parts<2>(pair);
    const Entity second_owner = owner_of(second);
    const bool has_both = (first.op == Op::variable || owner_of(first)) &&
                          (second.op == Op::variable || second_owner);
    if (!has_both) return;
    Value was_first = value(first);
    write(first, value(second));
    write(second, second_owner, std::move(was_first));
  }

  void move(Entity thing, Entity dest) {
    if (!thing || world_.location(thing) == dest) return;
    const Entity from = room_of(world_, world_.player());
    must(world_.move(thing, dest));
    const Entity to = room_of(world_, world_.player());
    if (from == to) return;
    fiction::mark_visited(world_, from);
    fiction::mark_visited(world_, to);
  }

  void change_way(const Node& effect) {
    const std::string_view way = effect.parts[0].text();
    const Entity room = entity(effect.parts[1]);
    if (!room) return;
    spend(world_.peek(room, &Room::exits).members().size() +
          world_.peek(room, &Room::blocked).members().size());
    for (const Node& part : effect.parts) spend_on(part.value);
    if (effect.op == Op::disconnect) return must(disconnect(world_, room, way));
    if (effect.op == Op::unblock) return must(unblock_exit(world_, room, way));
    if (effect.op == Op::block) return must(block_exit(world_, room, way, effect.parts[2].text()));
    const auto& [direction, from, to, door, one_way, back] = parts<6>(effect);
    if (!entity(to)) return;
    must(connect(world_, room, way, entity(to),
                 {entity(door), one_way.value.as_bool(), back.text()}));
  }

  void give_award(const Node& effect) {
    const auto& [id, points, description, per] = parts<4>(effect);
    Award entry{std::string(id.text()), whole(points), std::string(description.text())};
    if (per) {
      const Entity subject = entity(per);
      if (!subject) return;
      entry.id += fmt::format(
          ":{}", world_.key(subject).empty() ? world_.id(subject) : world_.key(subject));
      const Value named = subject;
      entry.description = filled_in(world_, description ? description.text() : "{1}", {&named, 1});
    }
    spend(world_.variable(kLedgerVariable).items().size());
    spend_on(entry.description);
    must(award(world_, entry));
  }

  [[nodiscard]] std::int64_t whole(const Node& number) const {
    const Value given = value(number);
    if (given.is_null() || given.kind() == Value::Kind::integer) return given.as_int();
    constexpr double kExactlyHeld = 9e15;
    const double real = given.as_float();
    if (given.kind() != Value::Kind::real || real != std::trunc(real) ||
        std::abs(real) > kExactlyHeld)
      fail(ErrorCode::invalid_value, "points and turns are whole numbers");
    return static_cast<std::int64_t>(real);
  }

  void change_timer(const Node& effect) {
    const auto& [timer, owner] = parts<2>(effect);
    if (owner && !entity(owner)) return;
    spend(must(timers(world_, entity(owner))).size() * kStepsOfAChange);
    if (effect.op == Op::cancel_timer)
      return (void)must(cancel_timer(world_, entity(owner), timer.text()));
    must(set_timer(world_, entity(owner),
                   {std::string(timer.text()), whole(effect.parts[2]), whole(effect.parts[3])}));
  }

  void try_action(const Node& effect) {
    const auto& [verb, actor, thing, other, word, otherwise] = parts<6>(effect);
    const Action action{verb.value, actor ? entity(actor) : entity({Op::actor}), entity(thing),
                        entity(other), value(word)};
    const bool is_whole = action.actor && (!thing || action.thing) && (!other || action.other);
    const bool is_done = is_whole && must(perform(world_, action)).allowed();
    ended_ = has_ended(world_);
    if (!is_done) run(otherwise);
  }

  void repeat(const Node& effect) {
    const Entity outer = context_.each;
    for (const Entity each : selected(effect.parts[0], context_)) {
      context_.each = each;
      if (world_.exists(each)) run(effect.parts[1]);
    }
    context_.each = outer;
  }

  Context context_;
  WorldModel& world_;
  Value failure_;
  bool ended_ = false;
};

}  // namespace

Value run_effects(const Node& effects, const Context& context) {
  return Effects(context).run_all(effects);
}

void speak(const Node& effect, const Context& context) {
  fiction::Transcript* transcript = fiction::Transcript::of(context.world);
  if (transcript == nullptr || transcript->is_muted()) return;
  const auto& [text, with] = parts<2>(effect);
  spend_on(text.value);
  if (!with) return transcript->say(text.value, {});
  const Value values = value_of(with, context);
  spend_on(values);
  std::vector<Entity> entities;
  for_each_entity(values, [&](Entity entity) { entities.push_back(entity); });
  const Value filled = filled_in(context.world, text.text(), values.items());
  spend_on(filled);
  transcript->say(filled, std::move(entities));
}

}  // namespace diorama::language
