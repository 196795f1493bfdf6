#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "diorama/options.hpp"
#include "feed.hpp"
#include "primitives.hpp"

namespace diorama::core {

/// Owns a state and is the only way to change it. It keeps the primitives that would take back
/// the open transactions and the turns since each checkpoint, and none if there are neither.
class Journal {
 public:
  explicit Journal(State state) noexcept : state_(std::move(state)) {}

  [[nodiscard]] const State& state() const noexcept { return state_; }

  /// Applies one primitive, or throws and changes nothing.
  void write(Primitive&& primitive) {
    const Primitive::Kind kind = primitive.kind;
    Primitive& recorded = done_.emplace_back(std::move(primitive));
    try {
      perform(kind, recorded);
    } catch (...) {
      done_.pop_back();
      throw;
    }
    if (depth_ == 0) finish_change();
  }

  /// A shortcut to `write` for replacing one number or flag by another. It does nothing and gives
  /// false if the write is of any other kind, would allocate, or has a feed to tell.
  bool write_if_plain(Entity entity, const FieldInfo& field, Value& value) noexcept {
    Cell* cell = state_.owned_cell(slot_of(entity), field.key.index);
    if (cell == nullptr || cell->owner != entity || !is_plain_exchange(field, *cell, value) ||
        done_.size() == done_.capacity() || feed_) {
      return false;
    }
    done_.push_back(
        {Primitive::Kind::field, true, slot_of(entity), field.key.index, std::move(value)});
    exchange_scalars(state_, field, *cell, done_.back());
    if (depth_ == 0) finish_change();
    return true;
  }

  /// Runs `body`, and takes back all that it wrote if it throws.
  template <class Body>
  void atomically(Body&& body) {
    const std::size_t mark = done_.size();
    ++depth_;
    try {
      body();
    } catch (...) {
      --depth_;
      take_back_to(mark);
      throw;
    }
    if (--depth_ == 0 && done_.size() != mark) finish_change();
  }

  /// These throw an `Error` when they are out of turn.
  void begin();
  void commit();
  void rollback();
  void checkpoint(std::string_view label);
  /// `checkpoint` and `body`, all or nothing.
  void as_turn(std::string_view label, const std::function<void()>& body);
  void undo();
  void redo();
  void limit(HistoryLimit limit);
  void clear_history();
  void require_no_transaction(std::string_view deed) const;

  [[nodiscard]] std::size_t transaction_depth() const noexcept { return transactions_.size(); }
  [[nodiscard]] std::size_t undo_depth() const noexcept { return turns_.size() - first_turn_; }
  [[nodiscard]] std::size_t redo_depth() const noexcept { return undone_turns_.size(); }
  [[nodiscard]] std::string_view undo_label(std::size_t steps) const noexcept;
  [[nodiscard]] std::string_view redo_label(std::size_t steps) const noexcept;
  [[nodiscard]] HistoryLimit history_limit() const noexcept { return limit_; }

  FeedCursor open_feed(std::size_t capacity);
  void close_feed() noexcept { feed_.reset(); }
  /// Null until one is opened.
  [[nodiscard]] const Feed* feed() const noexcept { return feed_.get(); }

  /// These three prepare a write, and change nothing that can be observed.
  std::uint32_t type_symbol(std::string_view name);
  std::uint32_t variable_symbol(std::string_view name);
  Slot free_slot();
  /// Keeps the slots now in use for the entities that have them.
  void seal_slots() noexcept;
  /// Counts no variable as changed.
  void forget_changes();
  void mark_reviewed();
  /// The state as it would be if the host's transactions were rolled back.
  [[nodiscard]] State committed() const;

  /// Those of the innermost transaction, as they now hold what they replaced.
  [[nodiscard]] std::span<const Primitive> uncommitted() const noexcept {
    return std::span(done_).subspan(transactions_.empty() ? done_.size()
                                                          : transactions_.back().start);
  }

  /// See `Loader::tally`.
  mutable std::size_t tally = 0;

 private:
  static constexpr std::size_t kUnweighed = 32;

  /// One of the host's.
  struct Transaction {
    /// Where it starts in `done_`.
    std::size_t start = 0;
    std::size_t tally = 0;
  };

  struct Turn {
    Value label{};
    /// Those of the open turn are in `done_`.
    std::vector<Primitive> primitives{};
    /// What it weighs with its first `weighed` primitives.
    std::size_t bytes = 0;
    std::size_t weighed = 0;
  };

  /// After a change has become final.
  void finish_change() noexcept {
    if (!undone_turns_.empty()) [[unlikely]] {
      forget_undone();
    }
    if (turns_.empty() || done_.size() > drop_history_past_) {
      forget_done();
    } else if (done_.size() - turns_.back().weighed > kUnweighed) [[unlikely]] {
      watch_open_turn();
    }
    if (feed_) [[unlikely]] {
      feed_->publish();
    }
  }
  void perform(Primitive::Kind kind, Primitive& primitive) {
    if (feed_) [[unlikely]] {
      feed_->apply(state_, primitive, scratch_);
    } else {
      apply(kind, state_, primitive, scratch_);
    }
  }
  void take_back(Primitive& primitive) noexcept;
  [[nodiscard]] bool outlives_undo(const Primitive& primitive) const noexcept;
  void open_turn(std::string_view label);
  Turn take_open_turn() noexcept;
  void push_turn(Turn turn) noexcept;
  void take_back_to(std::size_t mark) noexcept;
  template <class Iterator>
  void replay(Iterator first, Iterator last);
  void forget_done() noexcept;
  void forget_undone() noexcept;
  void forget_unused_variables();
  [[nodiscard]] std::size_t weight_of(const Primitive& primitive) const noexcept;
  void weigh_open_turn() noexcept;
  void watch_open_turn() noexcept;
  void keep_for_a_while() noexcept;
  void trim() noexcept;

  State state_;
  IndexKeys scratch_;
  /// The primitives of the open turn, and then of the open transactions.
  std::vector<Primitive> done_;
  /// The last is the open one. Those before `first_turn_` are empty, and wait to go together.
  std::vector<Turn> turns_;
  std::size_t first_turn_ = 0;
  /// What the turns before the open one weigh.
  std::size_t closed_bytes_ = 0;
  /// A restore is a turn, but a host that sets no checkpoints would never end it. So once `done_`
  /// is longer than this, the history is dropped.
  std::size_t drop_history_past_ = SIZE_MAX;
  std::vector<Turn> undone_turns_;
  std::vector<Transaction> transactions_;
  /// The host's transactions and the core's own.
  std::size_t depth_ = 0;
  HistoryLimit limit_ = kDefaultHistoryLimit;
  /// Unused names of variables are looked for once there are this many names.
  std::size_t sweep_at_ = 0;
  std::unique_ptr<Feed> feed_;
};

}  // namespace diorama::core
