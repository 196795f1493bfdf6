#include "feed.hpp"

#include <bit>

#include "fail.hpp"

namespace diorama::core {
namespace {

Change about_slot(const State& state, Change::Kind kind, Slot slot) {
  return {.kind = kind, .entity = state.handle(slot), .id = state.nodes[slot].id.text()};
}

Change existence_change(const State& state, const Primitive& primitive) {
  const Entity entity = primitive.value.as_entity();
  const bool making = state.find(entity) == nullptr;
  Change change{.kind = making ? Change::Kind::created : Change::Kind::removed,
                .entity = entity,
                .id = std::bit_cast<Id>(primitive.word).text()};
  (making ? change.to : change.from) = state.columns->type_names.name(primitive.subject);
  return change;
}

Change place_change(const State& state, const Primitive& primitive) {
  Change change = about_slot(state, Change::Kind::moved, primitive.subject);
  change.from = state.handle(state.nodes[primitive.subject].parent);
  change.to = state.handle(static_cast<Slot>(primitive.word));
  change.sibling = state.handle(static_cast<Slot>(primitive.word >> kSiblingShift));
  return change;
}

Change trait_change(const State& state, const Primitive& primitive) {
  const TraitInfo& trait = state.registry->traits()[static_cast<std::size_t>(primitive.word)];
  const bool had = state.has(state.nodes[primitive.subject], trait.key.index);
  Change change =
      about_slot(state, had ? Change::Kind::detached : Change::Kind::attached, primitive.subject);
  change.trait = trait.name;
  return change;
}

Change field_change(const State& state, const Primitive& primitive) {
  const FieldInfo& field = state.registry->fields()[static_cast<std::size_t>(primitive.word)];
  Change change = about_slot(state, Change::Kind::set, primitive.subject);
  change.trait = state.registry->traits()[field.trait.index].name;
  if (!field.schema->name.empty()) change.path = path_step(field.schema->name);
  change.from = state.value(primitive.subject, field.key.index);
  change.to = primitive.owned ? primitive.value : state.inherited(primitive.subject, field);
  return change;
}

Change prototype_change(const State& state, const Primitive& primitive) {
  Change change = about_slot(state, Change::Kind::prototype, primitive.subject);
  if (const Prototype* from = state.prototype(primitive.subject)) change.from = from->ref;
  if (const auto* to = ValueAccess::pinned<Prototype>(primitive.value)) change.to = to->ref;
  return change;
}

Change variable_change(const State& state, const Primitive& primitive) {
  constexpr std::array kOwnKinds{Change::Kind::player, Change::Kind::random, Change::Kind::lasting};
  static_assert(kOwnKinds.size() == kOwnVariables.size());
  const std::uint32_t symbol = primitive.subject;
  Change change{
      .kind = Change::Kind::variable, .from = state.variable(symbol), .to = primitive.value};
  if (symbol <= kOwnKinds.size()) {
    change.kind = kOwnKinds.at(symbol - 1);
  } else {
    change.path = path_step(state.variables->names.name(symbol));
  }
  return change;
}

// What `primitive` is about to do.
Change foreseen(const State& state, const Primitive& primitive) {
  switch (primitive.kind) {
    case Primitive::Kind::existence:
      return existence_change(state, primitive);
    case Primitive::Kind::place:
      return place_change(state, primitive);
    case Primitive::Kind::trait:
      return trait_change(state, primitive);
    case Primitive::Kind::field:
      return field_change(state, primitive);
    case Primitive::Kind::prototype:
      return prototype_change(state, primitive);
    case Primitive::Kind::variable:
      return variable_change(state, primitive);
    case Primitive::Kind::registry:
      return {.kind = Change::Kind::definitions};
    default:
      // ID counters are not reported. A `set` that changes nothing is dropped on reading.
      return {};
  }
}

std::uint64_t new_feed_serial() noexcept {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

}  // namespace

Feed::Feed(std::size_t capacity) : capacity_(capacity), serial_(new_feed_serial()) {}

[[gnu::noinline]] void Feed::apply(State& state, Primitive& primitive, IndexKeys& scratch) {
  changes_.push_back(foreseen(state, primitive));
  try {
    core::apply(state, primitive, scratch);
  } catch (...) {
    retract();
    throw;
  }
}

[[gnu::noinline]] void Feed::publish() noexcept {
  for (; changes_.size() > capacity_; ++dropped_) changes_.pop_front();
  published_ = changes_.size();
}

std::vector<Change> Feed::since(FeedCursor cursor) const {
  if (cursor.feed != serial_ || cursor.position > end().position) {
    fail(ErrorCode::feed_lost, "that cursor is of another world, or of a feed that has ended");
  }
  if (cursor.position < dropped_) {
    fail(ErrorCode::feed_lost,
         "this reader has missed {} changes: read the world afresh, and take a new cursor",
         dropped_ - cursor.position);
  }
  std::vector<Change> changes;
  for (auto i = static_cast<std::size_t>(cursor.position - dropped_); i < published_; ++i) {
    const Change& change = changes_[i];
    if (change.kind == Change::Kind::set || change.kind == Change::Kind::variable) {
      append_narrowed(change, changes);
    } else {
      changes.push_back(change);
    }
  }
  return changes;
}

}  // namespace diorama::core
