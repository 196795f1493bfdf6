#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "diorama/open.hpp"

namespace diorama {

/// The newest store format that this library reads, and the one that it writes.
inline constexpr int kStoreFormat = 1;

/// When `Store::tick` flushes. Zero turns a condition off.
struct FlushPolicy {
  /// Once this many entities are dirty.
  std::size_t dirty = 1000;
  /// Once this many ticks have passed since the last flush.
  std::size_t ticks = 100;
};

struct StoredWorld;

/// The one writer of an SQLite database that holds a world: all that a save would, kept up to date
/// by writing only what has changed.
///
/// It follows the world that it was last given, and closing it flushes that world, even one that
/// has been destroyed. One thread at a time may use it. To write on another thread than the game's,
/// hand it forks.
class Store {
 public:
  /// False if this build lacks SQLite. `create`, `open` and `read` are then `unsupported`.
  [[nodiscard]] static bool available() noexcept;

  /// A new store that holds `world`. It is `conflict` if the file has anything in it.
  [[nodiscard]] static Result<Store> create(std::string_view path, const WorldModel& world);
  /// The world as it was last flushed, and its store. It is `busy` while the file has another
  /// writer, in any process. `options.read_file` is not used.
  [[nodiscard]] static Result<StoredWorld> open(std::string_view path,
                                                const OpenOptions& options = {});
  /// The world alone, which can be had while the file has a writer.
  [[nodiscard]] static Result<WorldModel> read(std::string_view path,
                                               const OpenOptions& options = {});

  /// A store that was moved from can only be assigned to or destroyed.
  Store(Store&& other) noexcept;
  Store& operator=(Store&& other) noexcept;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  /// Closes it. A failure can only go to the world's log, so call `close` to be able to act on one.
  ~Store();

  /// Flushes all but what open transactions have changed, and lets the next writer in. After a
  /// failure the store is still open. A closed store's other calls are `bad_request`.
  [[nodiscard]] Result<> close();
  [[nodiscard]] Result<> close(const WorldModel& world);
  /// Closes it without flushing.
  void discard() noexcept;

  /// Makes the file hold `world`, in one transaction that is on the disk when this returns, and
  /// gives the number of rows that it wrote or deleted. After a failure the file is as it was, and
  /// what was dirty still is. It is `busy` inside a transaction of the world's.
  [[nodiscard]] Result<std::size_t> flush(const WorldModel& world);
  /// Counts a tick, and flushes if the policy says so and `world` is in no transaction. Gives
  /// whether it did. Its cost otherwise follows what is dirty, not the size of the world.
  [[nodiscard]] Result<bool> tick(const WorldModel& world);
  /// How many entities have been created, changed or removed since the last flush.
  [[nodiscard]] Result<std::size_t> dirty(const WorldModel& world) const;

  [[nodiscard]] FlushPolicy policy() const noexcept;
  void set_policy(FlushPolicy policy) noexcept;

 private:
  class Writer;
  explicit Store(std::unique_ptr<Writer> writer) noexcept;
  [[nodiscard]] Writer& writer() const;

  /// Null once it is closed.
  std::unique_ptr<Writer> writer_;
  FlushPolicy policy_;
};

struct StoredWorld {
  WorldModel world;
  Store store;
};

}  // namespace diorama
