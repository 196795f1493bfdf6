#include "tracker.hpp"

#include <algorithm>
#include <bit>

#include "core/variable_hint.hpp"
#include "digest.hpp"

namespace diorama::explorer {

/// The code of the number 0. Those of others are in their order.
constexpr Code kZero = Code{1} << 62U;
constexpr Code kFurthestNumber = Code{1} << 40U;
constexpr std::uint32_t kMostValues = 12;

std::size_t Tracker::PairHash::operator()(
    const std::pair<std::uint64_t, std::uint64_t>& pair) const noexcept {
  return static_cast<std::size_t>(mix(pair.first * kGoldenGamma + pair.second));
}

Tracker::Tracker(Playground& playground)
    : playground_(playground), start_(must(playground.world().fork())) {
  const Code here = code_of(world().location(actor()));
  parts_.push_back({.first = here, .now = here});
}

// Codes

Code Tracker::code_of(Entity entity) {
  auto& [recent, code] =
      recent_codes_[static_cast<std::size_t>(entity.bits % recent_codes_.size())];
  if (recent != entity) {
    code = look_up(entity);
    recent = entity;
  }
  return code;
}

Code Tracker::look_up(Entity entity) {
  if (!entity) return kNowhere;
  if (const auto known = codes_.find(entity); known != codes_.end()) return known->second;
  if (!world().exists(entity) && !start_.exists(entity)) return kNowhere;
  constexpr std::size_t kMostForgotten = 1U << 16U;
  if (codes_.size() > entities_.size() + kMostForgotten) codes_.clear();
  const std::string id((world().exists(entity) ? world() : start_).id(entity));
  const auto [known, is_new] = codes_by_id_.try_emplace(id, kFirstEntity + entities_.size());
  if (is_new) entities_.push_back(entity);
  return codes_[entity] = known->second;
}

Entity Tracker::holder_for(Code code) const noexcept {
  return code >= kFirstEntity ? entities_[static_cast<std::size_t>(code - kFirstEntity)] : Entity{};
}

Code Tracker::code_of(const Value& value) {
  Code code = static_cast<Code>(value.kind());
  switch (value.kind()) {
    case Value::Kind::entity:
      return chain(code, code_of(value.as_entity()));
    case Value::Kind::integer:
      return kZero + static_cast<Code>(value.as_int());
    case Value::Kind::string:
      return digest_text(value.as_string());
    case Value::Kind::real:
      return chain(code, std::bit_cast<Code>(value.as_float()));
    default:
      for (const Value& item : value.items()) code = chain(code, code_of(item));
      for (const Member& member : value.members())
        code = chain(chain(code, code_of(member.key)), code_of(member.value));
      return chain(code, value.as_bool() ? 1 : 0);
  }
}

Code Tracker::read(const WorldModel& in, const Loader::Written& part) {
  const Registry& registry = world().registry();
  switch (part.kind) {
    case Loader::Written::Kind::place: {
      const Entity holder = in.location(part.entity);
      return holder && holder == playground_.game().actor(in) ? kHeld : code_of(holder);
    }
    case Loader::Written::Kind::trait:
      return in.has(part.entity, registry.traits()[part.index].key) ? 1 : 0;
    case Loader::Written::Kind::variable: {
      VariableHint hint = part.index;
      return code_of(hinted_variable(in, variables_[part.index].first, hint));
    }
    default:
      const Value* value = in.peek(part.entity, registry.fields()[part.index].key);
      return code_of(value != nullptr ? *value : Value());
  }
}

// Parts and facts

PartId Tracker::part_for(const Loader::Written& part) {
  if (part.kind != Loader::Written::Kind::variable) return add_part(part);
  if (part.index >= variables_.size()) variables_.resize(part.index + 1);
  auto& [name, id] = variables_[part.index];
  if (id == 0 || name.as_string() != part.variable) {
    name = part.variable;
    id = add_part(part);
  }
  return id;
}

PartId Tracker::add_part(const Loader::Written& part) {
  const bool is_variable = part.kind == Loader::Written::Kind::variable;
  const std::uint64_t owner = is_variable ? digest_text(part.variable) : code_of(part.entity);
  const std::uint64_t which =
      std::uint64_t{is_variable ? 0 : part.index} << 2U | static_cast<std::uint8_t>(part.kind);
  const auto [known, is_new] =
      part_ids_.try_emplace({owner, which}, static_cast<PartId>(parts_.size()));
  if (!is_new) return known->second;
  const Code first = read(start_, part);
  const Registry& registry = world().registry();
  const bool is_of_field = part.kind == Loader::Written::Kind::field;
  const bool is_clock =
      part.variable.starts_with("clock:") ||
      (is_of_field && (registry.fields()[part.index].schema->unhashed ||
                       registry.info(registry.fields()[part.index].trait)->pack == "clock"));
  parts_.push_back({.thing = part.kind == Loader::Written::Kind::place ? part.entity : Entity{},
                    .first = first,
                    .now = first,
                    .is_portable = part.kind == Loader::Written::Kind::place && first == kHeld,
                    .is_restless = is_clock});
  return known->second;
}

PartId Tracker::place_of(Entity thing) { return part_for({Loader::Written::Kind::place, thing}); }

std::size_t Tracker::arrival() const noexcept {
  const auto last =
      std::ranges::find(changes_.rbegin(), changes_.rend(), kWhereabouts, &Change::part);
  const auto end = static_cast<std::size_t>(changes_.rend() - last);
  return static_cast<std::size_t>(std::ranges::lower_bound(frames_, end) - frames_.begin());
}

std::size_t Tracker::held_count() const noexcept {
  std::size_t count = 0;
  for ([[maybe_unused]] const Entity thing : world().contents(actor())) ++count;
  return count;
}

FactId Tracker::fact(PartId part, Code code) {
  const auto [known, is_new] =
      fact_ids_.try_emplace({part, code}, static_cast<FactId>(facts_.size()));
  if (is_new) facts_.push_back({part, code});
  return known->second;
}

FactId Tracker::want(Entity thing, Entity holder, Wish wish) {
  const FactId wanted = fact(place_of(thing), holder == actor() ? kHeld : code_of(holder));
  if (facts_[wanted].wish < wish) ++revision_;
  facts_[wanted].wish = std::max(facts_[wanted].wish, wish);
  return wanted;
}

void Tracker::describe_thing(Entity thing, bool is_portable, bool is_useless) {
  const PartId part = place_of(thing);
  parts_[part].is_portable |= is_portable;
  parts_[part].is_useless = is_useless;
}

// A number that any move brings about is one that time changes.
void Tracker::count_value(FactId id) {
  constexpr std::uint32_t kMostPlaces = 8;
  constexpr std::uint32_t kMostCauses = 6;
  Fact& fact = facts_[id];
  StatePart& part = parts_[fact.part];
  const MoveId move = playground_.route().back().move;
  part.is_number |= fact.code - kZero + kFurthestNumber < 2 * kFurthestNumber;
  if (fact.causes == 0) ++part.values;
  if (fact.causes == 0 || fact.cause != move) ++fact.causes;
  fact.cause = move;
  const auto movers = std::span(part.movers).first(part.mover_count);
  if (first_edit_ == SIZE_MAX && movers.size() < part.movers.size() &&
      std::ranges::count(movers, move) == 0)
    part.movers.at(part.mover_count++) = move;
  const bool is_timed = part.is_number && part.values > 2 && fact.causes > kMostCauses &&
                        part.drift * part.drift > 16;
  const bool has_many = part.values > (part.thing ? kMostPlaces : kMostValues);
  // What only a few moves change is a dial, even if it has no end.
  const bool is_dial = !part.thing && part.mover_count < part.movers.size();
  if (part.is_portable || is_dial || (!is_timed && !has_many)) return;
  part.is_restless = true;
  ++revision_;
}

// It has gone against its usual way, as fuel does when a lamp is filled.
bool Tracker::is_rewound(const Change& change) {
  StatePart& part = parts_[change.part];
  if (!part.is_number) return false;
  const bool rises = part.now > change.before;
  part.drift += rises ? 1 : -1;
  return part.is_restless && rises != (part.drift > 0);
}

// Steps

void Tracker::set(PartId part, Code code) {
  if (parts_[part].now != code) changes_.push_back({part, std::exchange(parts_[part].now, code)});
}

void Tracker::note_writes(bool is_a_move) {
  const Entity mover = actor();
  const Code was_at = whereabouts();
  must(Loader::written(world(), written_));
  for (const Loader::Written& each : written_) {
    if (each.variable == kTicksVariable ||
        (each.kind == Loader::Written::Kind::place && each.entity == mover))
      continue;
    if (each.kind != Loader::Written::Kind::variable && code_of(each.entity) == kNowhere) continue;
    const PartId part = part_for(each);
    if (!parts_[part].is_restless || parts_[part].thing || parts_[part].is_number)
      set(part, read(world(), each));
  }
  set(kWhereabouts, code_of(world().location(mover)));
  if (!is_a_move) return;
  describe_step(was_at);
  for (const FactId fact : effect_.facts) made_.emplace_back(length() - 1, fact);
}

// Where a thing is put down is no news, unless the goal wants it there.
FactId Tracker::fact_of_place(const Change& change, Code was_at, bool is_carrying) {
  const PartId part = change.part;
  const Code now = parts_[part].now;
  if (const auto exact = fact_ids_.find({part, now});
      exact != fact_ids_.end() && facts_[exact->second].wish != Wish::none)
    return exact->second;
  if (now == kHeld) return fact(part, kHeld);
  if (is_carrying && now == whereabouts()) return fact(part, kDropped);
  if (is_carrying) {
    const FactId stowed = fact(part, chain(kDropped, now));
    facts_[stowed].is_passing = true;
    return stowed;
  }
  const FactId moved = fact(part, now == whereabouts() ? kAppeared : now);
  if (facts_[moved].causes == 0 && now != whereabouts())
    facts_[moved].is_spending =
        parts_[part].is_portable && (change.before == kHeld || change.before == was_at);
  count_value(moved);
  return moved;
}

// Past the first few, all of a part's values are one fact.
FactId Tracker::fact_of_value(PartId part, Code was_at) {
  const Code now = parts_[part].now;
  const bool is_bookmark =
      now == code_of(Value(holder_for(was_at))) || now == code_of(Value(holder_for(whereabouts())));
  const bool is_plain =
      !is_bookmark && (parts_[part].values <= kMostValues || fact_ids_.contains({part, now}));
  const FactId id = fact(part, is_plain ? now : kGone);
  facts_[id].is_passing |= !is_plain;
  if (!is_bookmark) count_value(id);
  return id;
}

void Tracker::describe_step(Code was_at) {
  using Kind = Effect::Kind;
  const std::span<const Change> changes = std::span(changes_).subspan(frames_.back());
  const auto is_news = [&](const Change& change) {
    return !parts_[change.part].is_restless || parts_[change.part].now == kHeld;
  };
  const auto news = std::ranges::count_if(changes, is_news);
  effect_.facts.clear();
  effect_.puts_down = false;
  effect_.kind = news == 0                              ? Kind::idle
                 : news == 1 && was_at != whereabouts() ? Kind::walk
                                                        : Kind::other;
  for (const Change& change : changes) {
    if (is_rewound(change)) {
      effect_.kind = Kind::other;
      effect_.facts.push_back(fact(change.part, chain(kZero, whereabouts())));
      facts_[effect_.facts.back()].is_passing = true;
    }
    if (!is_news(change)) continue;
    StatePart& part = parts_[change.part];
    if (!part.thing) {
      effect_.facts.push_back(change.part == kWhereabouts ? fact(kWhereabouts, part.now)
                                                          : fact_of_value(change.part, was_at));
      continue;
    }
    const bool is_taken = part.now == kHeld;
    const Entity holder = holder_for(part.now);
    const bool is_put_down = change.before == kHeld && holder &&
                             (part.now == was_at || world().location(holder) == holder_for(was_at));
    effect_.puts_down |= is_put_down;
    part.is_portable |= is_taken;
    part.is_restless &= !is_taken;
    if (news == 1 && effect_.facts.empty() && (is_taken || is_put_down)) {
      effect_.kind = is_taken ? Kind::take : Kind::drop;
      effect_.thing = change.part;
    }
    effect_.facts.push_back(fact_of_place(change, was_at, is_put_down));
  }
}

const Effect& Tracker::play(Step step) {
  frames_.push_back(changes_.size());
  playground_.play(step);
  note_writes(true);
  return effect_;
}

const Effect* Tracker::try_to_play(Step step) {
  if (!playground_.try_to_play(step)) return nullptr;
  frames_.push_back(changes_.size());
  note_writes(true);
  return &effect_;
}

void Tracker::go_back_to(std::size_t length) {
  playground_.go_back_to(length);
  if (frames_.size() <= length) return;
  for (; changes_.size() > frames_[length]; changes_.pop_back())
    parts_[changes_.back().part].now = changes_.back().before;
  frames_.resize(length);
  if (first_edit_ >= length) first_edit_ = SIZE_MAX;
  while (!made_.empty() && made_.back().first >= length) made_.pop_back();
}

void Tracker::go_to(std::span<const Step> route) {
  const Route& present = playground_.route();
  go_back_to(static_cast<std::size_t>(std::ranges::mismatch(route, present).in1 - route.begin()));
  for (const Step step : route.subspan(length())) {
    frames_.push_back(changes_.size());
    playground_.play(step);
    note_writes(false);
  }
}

}  // namespace diorama::explorer
