#include "journal.hpp"

#include <algorithm>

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

Journal::Turn Journal::next_turn(std::string_view label) const {
  require_no_transaction("set a checkpoint");
  return {done_.size(), label, limit_.bytes != 0 ? bytes_so_far() : 0};
}

void Journal::checkpoint(std::string_view label) {
  turns_.push_back(next_turn(label));
  drop_history_past_ = SIZE_MAX;
  forget_undone();
  trim();
}

void Journal::as_turn(std::string_view label, const std::function<void()>& body) {
  constexpr std::size_t kUndoableWrites = 4096;
  Turn turn = next_turn(label);
  const bool is_open_ended = turns_.empty() || drop_history_past_ != SIZE_MAX;
  atomically([&] {
    try {
      body();
      if (!transactions_.empty()) fail(ErrorCode::busy, "a transaction was left open");
    } catch (...) {
      while (!transactions_.empty()) rollback();
      throw;
    }
    turns_.push_back(std::move(turn));
    drop_history_past_ = SIZE_MAX;
  });
  forget_undone();
  trim();
  if (is_open_ended) drop_history_past_ = done_.size() + kUndoableWrites;
}

// Applies the primitives of `from`, last first, and moves them to `to`. Unlike a rollback this may
// allocate, since a fork may have been made; the steps done are then taken back.
void Journal::replay(std::vector<Primitive>& from, std::size_t start, std::vector<Primitive>& to) {
  reserve_more(to, from.size() - start);
  std::size_t next = from.size();
  try {
    for (; next > start; --next) {
      Primitive& primitive = from[next - 1];
      if (!outlives_undo(primitive)) perform(primitive.kind, primitive);
    }
  } catch (...) {
    for (; next < from.size(); ++next) {
      if (!outlives_undo(from[next])) take_back(from[next]);
    }
    throw;
  }
  for (; from.size() > start; from.pop_back()) to.push_back(std::move(from.back()));
  if (feed_) feed_->publish();
}

void Journal::undo() {
  require_no_transaction("undo");
  if (undo_depth() == 0) fail(ErrorCode::no_history, "there is nothing to undo");
  reserve_more(undone_turns_, 1);
  const std::size_t start = undone_.size();
  replay(done_, turns_.back().start, undone_);
  undone_turns_.emplace_back(std::move(turns_.back())).start = start;
  turns_.pop_back();
  if (undo_depth() == 0) {
    turns_.clear();
    done_.clear();
    first_turn_ = 0;
  }
}

void Journal::redo() {
  require_no_transaction("redo");
  if (undone_turns_.empty()) fail(ErrorCode::no_history, "there is nothing to redo");
  reserve_more(turns_, 1);
  const std::size_t start = done_.size();
  replay(undone_, undone_turns_.back().start, done_);
  turns_.emplace_back(std::move(undone_turns_.back())).start = start;
  undone_turns_.pop_back();
}

[[gnu::noinline]] void Journal::forget_undone() noexcept {
  undone_.clear();
  undone_turns_.clear();
}

void Journal::limit(HistoryLimit limit) {
  require_no_transaction("limit the history");
  limit_ = limit;
  // Turns are weighed only while there is a cap on bytes, so weigh those that are here.
  std::size_t bytes = 0;
  std::size_t next = 0;
  for (Turn& turn : turns_) {
    for (; next < turn.start; ++next) bytes += weight_of(done_[next]);
    turn.bytes_before = bytes;
    bytes += sizeof(Turn) + weight(turn.label);
  }
  for (Turn& turn : undone_turns_) turn.bytes_before = bytes;
  trim();
}

std::size_t Journal::weight_of(const Primitive& primitive) const noexcept {
  if (primitive.kind == Primitive::Kind::registry) {
    return weight(*ValueAccess::pinned<RegistryChange>(primitive.value)->before);
  }
  const bool keeps_name = primitive.kind == Primitive::Kind::variable;
  return sizeof primitive + (is_scalar(primitive.value) ? 0 : weight(primitive.value)) +
         (keeps_name ? state_.variables->names.name(primitive.subject).size() : 0);
}

std::size_t Journal::bytes_so_far() const noexcept {
  if (turns_.empty()) return 0;
  const Turn& turn = turns_.back();
  std::size_t bytes = turn.bytes_before + sizeof(Turn) + weight(turn.label) + turn.bytes;
  for (std::size_t i = turn.start + turn.weighed; i < done_.size(); ++i)
    bytes += weight_of(done_[i]);
  return bytes;
}

// Drops all history once the open turn alone passes both the cap and the default cap, since a host
// may set one checkpoint and never another. It goes by the previous weighing, so one large change
// can still be undone.
[[gnu::noinline]] void Journal::weigh_open_turn() noexcept {
  Turn& turn = turns_.back();
  if (limit_.bytes != 0 && turn.bytes > std::max(limit_.bytes, kDefaultHistoryLimit.bytes)) {
    return forget_done();
  }
  for (; turn.start + turn.weighed < done_.size(); ++turn.weighed) {
    turn.bytes += weight_of(done_[turn.start + turn.weighed]);
  }
}

[[gnu::flatten]] void Journal::trim() noexcept {
  const auto too_much = [&] {
    const std::size_t bytes = turns_.back().bytes_before - turns_[first_turn_].bytes_before;
    return (limit_.turns != 0 && undo_depth() > limit_.turns) ||
           (limit_.bytes != 0 && bytes > limit_.bytes);
  };
  while (undo_depth() > 1 && too_much()) ++first_turn_;
  // Dropping moves all that stays, so it waits until a good share goes.
  if (first_turn_ == 0) return;
  const std::size_t dropped = turns_[first_turn_].start;
  constexpr std::size_t kShare = 4;
  if ((dropped + first_turn_) * kShare < done_.size() - dropped + undo_depth()) return;
  done_.erase(done_.begin(), done_.begin() + static_cast<std::ptrdiff_t>(dropped));
  turns_.erase(turns_.begin(), turns_.begin() + static_cast<std::ptrdiff_t>(first_turn_));
  first_turn_ = 0;
  for (Turn& turn : turns_) turn.start -= dropped;
}

void Journal::clear_history() {
  require_no_transaction("clear the history");
  done_ = std::vector<Primitive>();
  undone_ = std::vector<Primitive>();
  turns_.clear();
  undone_turns_.clear();
  first_turn_ = 0;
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
  for (const std::vector<Primitive>* primitives : {&done_, &undone_}) {
    for (const Primitive& primitive : *primitives) {
      if (primitive.kind == Primitive::Kind::variable) recorded[primitive.subject] = true;
    }
  }
  for (auto symbol = variables.names.last(); symbol > kOwnVariables.size(); --symbol) {
    const Variables::Row& row = variables.rows[symbol];
    if (row.value.is_null() && row.revision == 0 && !recorded[symbol] &&
        variables.names.in_use(symbol)) {
      variables.names.remove(symbol);
    }
  }
  // In step with what a sweep costs, so that each new name pays a constant share.
  constexpr std::size_t kStepsPerName = 16;
  sweep_at_ = variables.names.size() + kSlack +
              (recorded.size() + done_.size() + undone_.size()) / kStepsPerName;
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
