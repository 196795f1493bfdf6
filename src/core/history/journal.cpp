#include "journal.hpp"

#include <algorithm>
#include <iterator>

#include "fail.hpp"

namespace diorama::core {
namespace {

template <class T>
void reserve_more(std::vector<T>& items, std::size_t more) {
  if (items.capacity() - items.size() >= more) return;
  items.reserve(std::max({items.size() + more, items.capacity() * 2, std::size_t{16}}));
}

// Its share of the storage: what the world or other turns hold too is divided among them.
std::size_t weight(const Value& value) noexcept {
  const std::size_t owners = ValueAccess::owners(value);
  if (owners == 0) return 0;
  std::size_t bytes = value.as_string().size();
  for (const Value& item : value.items()) bytes += sizeof item + weight(item);
  for (const Member& member : value.members()) {
    bytes += sizeof member + weight(member.key) + weight(member.value);
  }
  return bytes / owners;
}

// Roughly what one registry does not share with the next.
std::size_t weight(const Registry& registry) noexcept {
  return sizeof registry + registry.traits().size_bytes() + registry.fields().size_bytes() +
         registry.prototypes().size() * sizeof(PrototypeDef);
}

}  // namespace

[[gnu::noinline]] void Journal::forget_done() noexcept {
  done_.clear();
  turns_.clear();
  first_turn_ = 0;
  closed_bytes_ = 0;
}

[[gnu::noinline]] void Journal::take_back_to(std::size_t mark) noexcept {
  for (; done_.size() > mark; done_.pop_back()) take_back(done_.back());
}

void Journal::take_back(Primitive& primitive) noexcept {
  apply(state_, primitive, scratch_);
  if (feed_) feed_->retract();
}

bool Journal::outlives_undo(const Primitive& primitive) const noexcept {
  return primitive.kind == Primitive::Kind::variable &&
         (primitive.subject == kLastingVariable ||
          state_.is_lasting(state_.variables->names.name(primitive.subject)));
}

FeedCursor Journal::open_feed(std::size_t capacity) {
  if (!feed_) {
    require_no_transaction("start a change feed");
    feed_ = std::make_unique<Feed>(capacity);
  }
  feed_->keep_at_least(capacity);
  return feed_->end();
}

void Journal::require_no_transaction(std::string_view deed) const {
  if (depth_ != 0) fail(ErrorCode::busy, "cannot {} inside a transaction", deed);
}

void Journal::begin() {
  transactions_.push_back({done_.size(), tally});
  ++depth_;
}

void Journal::commit() {
  if (transactions_.empty()) fail(ErrorCode::bad_request, "there is no transaction to commit");
  const std::size_t mark = transactions_.back().start;
  transactions_.pop_back();
  if (--depth_ == 0 && done_.size() != mark) finish_change();
}

void Journal::rollback() {
  if (transactions_.empty()) fail(ErrorCode::bad_request, "there is no transaction to roll back");
  take_back_to(transactions_.back().start);
  tally = transactions_.back().tally;
  transactions_.pop_back();
  --depth_;
}

// `turns_` has room for it.
void Journal::push_turn(Turn turn) noexcept {
  if (!turns_.empty()) {
    weigh_open_turn();
    closed_bytes_ += turns_.back().bytes;
    turns_.back().primitives = std::move(done_);
  }
  done_ = std::move(turn.primitives);
  turns_.push_back(std::move(turn));
}

// The one before it is then the open turn again.
Journal::Turn Journal::take_open_turn() noexcept {
  Turn turn = std::move(turns_.back());
  turn.primitives = std::move(done_);
  turns_.pop_back();
  if (undo_depth() == 0) {
    forget_done();
  } else {
    closed_bytes_ -= turns_.back().bytes;
    done_ = std::move(turns_.back().primitives);
  }
  return turn;
}

void Journal::open_turn(std::string_view label) {
  constexpr std::size_t kLeastRoom = 4;
  constexpr std::size_t kMostRoom = 1024;
  require_no_transaction("set a checkpoint");
  Turn turn{label};
  turn.bytes = sizeof turn + weight(turn.label);
  // It is likely to be as long as the last.
  turn.primitives.reserve(std::clamp(done_.size(), kLeastRoom, kMostRoom));
  reserve_more(turns_, 1);
  if (done_.capacity() > std::max(2 * done_.size(), kLeastRoom)) {
    done_ = std::vector(std::move_iterator(done_.begin()), std::move_iterator(done_.end()));
  }
  push_turn(std::move(turn));
}

void Journal::checkpoint(std::string_view label) {
  open_turn(label);
  drop_history_past_ = SIZE_MAX;
  forget_undone();
  trim();
}

void Journal::as_turn(std::string_view label, const std::function<void()>& body) {
  const bool is_open_ended = turns_.empty() || drop_history_past_ != SIZE_MAX;
  open_turn(label);
  try {
    atomically([&] {
      try {
        body();
        if (!transactions_.empty()) fail(ErrorCode::busy, "a transaction was left open");
      } catch (...) {
        while (!transactions_.empty()) rollback();
        throw;
      }
      drop_history_past_ = SIZE_MAX;
    });
  } catch (...) {
    take_open_turn();
    throw;
  }
  forget_undone();
  trim();
  if (is_open_ended) keep_for_a_while();
}

void Journal::keep_for_a_while() noexcept {
  constexpr std::size_t kUndoableWrites = 4096;
  drop_history_past_ = done_.size() + kUndoableWrites;
}

// Unlike a rollback this may allocate, since a fork may have been made; the steps done are then
// taken back.
template <class Iterator>
void Journal::replay(Iterator first, Iterator last) {
  Iterator next = first;
  try {
    for (; next != last; ++next) {
      if (!outlives_undo(*next)) perform(next->kind, *next);
    }
  } catch (...) {
    while (next != first) {
      if (!outlives_undo(*--next)) take_back(*next);
    }
    throw;
  }
  if (feed_) feed_->publish();
}

void Journal::undo() {
  require_no_transaction("undo");
  if (undo_depth() == 0) fail(ErrorCode::no_history, "there is nothing to undo");
  reserve_more(undone_turns_, 1);
  replay(done_.rbegin(), done_.rend());
  undone_turns_.push_back(take_open_turn());
  if (drop_history_past_ != SIZE_MAX) keep_for_a_while();
}

void Journal::redo() {
  require_no_transaction("redo");
  if (undone_turns_.empty()) fail(ErrorCode::no_history, "there is nothing to redo");
  reserve_more(turns_, 1);
  std::vector<Primitive>& primitives = undone_turns_.back().primitives;
  replay(primitives.begin(), primitives.end());
  push_turn(std::move(undone_turns_.back()));
  undone_turns_.pop_back();
  if (drop_history_past_ != SIZE_MAX) keep_for_a_while();
}

[[gnu::noinline]] void Journal::forget_undone() noexcept { undone_turns_.clear(); }

void Journal::limit(HistoryLimit limit) {
  require_no_transaction("limit the history");
  limit_ = limit;
  trim();
}

// Beyond its own size.
[[gnu::noinline]] std::size_t Journal::weight_of(const Primitive& primitive) const noexcept {
  if (primitive.kind == Primitive::Kind::registry) {
    return weight(*ValueAccess::pinned<RegistryChange>(primitive.value)->before);
  }
  const bool keeps_name = primitive.kind == Primitive::Kind::variable;
  return weight(primitive.value) +
         (keeps_name ? state_.variables->names.name(primitive.subject).size() : 0);
}

void Journal::weigh_open_turn() noexcept {
  Turn& turn = turns_.back();
  const auto unweighed = std::span(done_).subspan(std::exchange(turn.weighed, done_.size()));
  turn.bytes += unweighed.size_bytes();
  for (const Primitive& primitive : unweighed) {
    if (primitive.kind == Primitive::Kind::variable || !is_scalar(primitive.value)) {
      turn.bytes += weight_of(primitive);
    }
  }
}

// Drops all history once the open turn alone passes both the cap and the default cap, since a host
// may set one checkpoint and never another. It goes by the previous weighing, so one large change
// can still be undone.
[[gnu::noinline]] void Journal::watch_open_turn() noexcept {
  const std::size_t cap = std::max(limit_.bytes, kDefaultHistoryLimit.bytes);
  if (limit_.bytes != 0 && turns_.back().bytes > cap) return forget_done();
  weigh_open_turn();
}

void Journal::trim() noexcept {
  const auto too_much = [&] {
    return (limit_.turns != 0 && undo_depth() > limit_.turns) ||
           (limit_.bytes != 0 && closed_bytes_ > limit_.bytes);
  };
  while (undo_depth() > 1 && too_much()) {
    closed_bytes_ -= std::exchange(turns_[first_turn_++], {}).bytes;
  }
  // Erasing moves all that stay, so it waits until as many go.
  if (first_turn_ < undo_depth()) return;
  turns_.erase(turns_.begin(), turns_.begin() + static_cast<std::ptrdiff_t>(first_turn_));
  first_turn_ = 0;
}

void Journal::clear_history() {
  require_no_transaction("clear the history");
  forget_done();
  forget_undone();
  done_ = std::vector<Primitive>();
}

std::string_view Journal::undo_label(std::size_t steps) const noexcept {
  return steps < undo_depth() ? turns_[turns_.size() - 1 - steps].label.as_string() : "";
}

std::string_view Journal::redo_label(std::size_t steps) const noexcept {
  return steps < redo_depth() ? undone_turns_[redo_depth() - 1 - steps].label.as_string() : "";
}

std::uint32_t Journal::type_symbol(std::string_view name) {
  if (const std::uint32_t known = state_.columns->type_names.find(name)) return known;
  if (state_.columns->type_names.last() == kLastType) {
    fail(ErrorCode::limit, "a world cannot know more than {} types", kLastType);
  }
  return state_.columns.own().type_names.add(name);
}

std::uint32_t Journal::variable_symbol(std::string_view name) {
  if (const std::uint32_t known = state_.variables->names.find(name)) return known;
  if (state_.variables->names.size() >= sweep_at_) forget_unused_variables();
  Variables& variables = state_.variables.own();
  variables.rows.own(variables.names.last() + 1);
  return variables.names.add(name);
}

// A name is in use while its variable is set or changed, or undo or redo would write it.
void Journal::forget_unused_variables() {
  constexpr std::size_t kSlack = 1024;
  if (state_.variables->names.size() < kSlack) return;
  Variables& variables = state_.variables.own();
  std::vector<bool> recorded(variables.names.last() + 1);
  std::size_t steps = recorded.size();
  const auto note = [&](std::span<const Primitive> primitives) {
    steps += 1 + primitives.size();
    for (const Primitive& primitive : primitives) {
      if (primitive.kind == Primitive::Kind::variable) recorded[primitive.subject] = true;
    }
  };
  note(done_);
  for (const Turn& turn : turns_) note(turn.primitives);
  for (const Turn& turn : undone_turns_) note(turn.primitives);
  for (auto symbol = variables.names.last(); symbol > kOwnVariables.size(); --symbol) {
    const Variables::Row& row = variables.rows[symbol];
    if (row.value.is_null() && row.revision == 0 && !recorded[symbol] &&
        variables.names.in_use(symbol)) {
      variables.names.remove(symbol);
    }
  }
  // In step with what a sweep costs, so that each new name pays a constant share.
  constexpr std::size_t kStepsPerName = 16;
  sweep_at_ = variables.names.size() + kSlack + steps / kStepsPerName;
}

Slot Journal::free_slot() {
  // Slots are reused only once most are free: until then queries need not sort, and from then on
  // the search is short.
  constexpr std::uint32_t kSlack = 4096;
  const std::uint32_t free = state_.top - state_.floor - state_.count_above_floor;
  if (state_.top < kSlotCount && free <= state_.count_above_floor + kSlack) return state_.top;
  if (free == 0) fail(ErrorCode::limit, "a world cannot hold {} entities", kSlotCount);
  Slot& cursor = state_.reuse_cursor;
  do {
    cursor = cursor < state_.floor || cursor + 1 >= state_.top ? state_.floor : cursor + 1;
  } while (state_.handle(cursor));
  return cursor;
}

void Journal::seal_slots() noexcept {
  state_.floor = state_.top;
  state_.count_above_floor = 0;
}

void Journal::forget_changes() {
  for (std::uint32_t symbol = 1; symbol <= state_.variables->names.last(); ++symbol) {
    if (state_.variables->rows[symbol].revision == 0) continue;
    Variables::Row& row = state_.variables.own().rows.own(symbol);
    row.changed = false;
    row.revision = 0;
  }
}

// The set keeps its pages, which a rollback may need.
void Journal::mark_reviewed() {
  std::vector<Slot> slots;
  state_.unreviewed.for_each_slot([&](Slot slot) { slots.push_back(slot); });
  for (const Slot slot : slots) state_.unreviewed.toggle(slot);
  state_.all_unreviewed = false;
}

State Journal::committed() const {
  // Worked out here, once, so that each copy need not.
  state_hash(state_);
  State state = state_;
  IndexKeys scratch;
  for (std::size_t next = done_.size();
       !transactions_.empty() && next > transactions_.front().start;) {
    Primitive inverse = done_[--next];
    apply(state, inverse, scratch);
  }
  return state;
}

}  // namespace diorama::core
