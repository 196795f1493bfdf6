#include "diorama/store.hpp"

#include <algorithm>

#include "diorama/loader.hpp"
#include "fail.hpp"
#include "flush.hpp"
#include "formats/story_codec.hpp"
#include "io/files.hpp"
#include "io/platform.hpp"

namespace diorama {
namespace {

namespace fs = std::filesystem;
using storing::Database;
using storing::Rows;

// Absolute, so that SQLite takes no path for a URI or for `:memory:`, and past any link, so that
// every way to a file leads to one lock.
fs::path real_path(std::string_view path) {
  std::error_code problem;
  fs::path real = fs::absolute(io::native_path(path), problem);
  if (!problem) real = fs::weakly_canonical(real, problem);
  if (problem) io::fail_io("use the store", path, problem);
  return real;
}

// A reader and a flush keep each other out, each for a moment.
void wait_for_others(Database& database) { database.run("PRAGMA busy_timeout = 2000"); }

void require_settled(const WorldModel& world) {
  if (world.transaction_depth() == 0) return;
  fail(ErrorCode::busy, "cannot write to a store inside a transaction");
}

// Stories without a name are told apart by how they opened. A world that has been given a new title
// still has the handles that were flushed.
void require_same_story(const WorldModel& stored, const WorldModel& world, std::string_view name) {
  if (same_story(stored.story(), world.story()) || stored.count() == 0) return;
  const bool nameless = stored.story().identity().empty() && world.story().identity().empty();
  if (nameless &&
      must(Loader::stored_baseline(stored)).hash() == must(Loader::stored_baseline(world)).hash())
    return;
  const auto is_shared = [&](Entity entity) { return world.exists(entity); };
  if (std::ranges::any_of(must(stored.entities()), is_shared)) return;
  fail(ErrorCode::conflict,
       "the store {} holds {}, and this world is of {}: to replace it, delete the store and create "
       "it again",
       name, formats::story_called(stored.story()),
       nameless ? "another" : formats::story_called(world.story()));
}

Rows checked_rows(Database& database) {
  storing::require_store(database);
  return Rows(database);
}

WorldModel world_of(std::string_view save, std::string_view name, const OpenOptions& options) {
  Result<WorldModel> world = open_memory(save, options);
  if (world) return *std::move(world);
  fail(world.error().code(), "the store {}: {}", name, world.error().message());
}

// On an empty file beside the store, since SQLite has its own use for locks on the store itself.
std::unique_ptr<io::FileLock> lock_for_writing(fs::path store, std::string_view name) {
  std::error_code problem;
  auto lock = std::make_unique<io::FileLock>(store += "-lock", problem);
  if (problem == std::errc::device_or_resource_busy) {
    fail(ErrorCode::busy,
         "the store {} already has a writer, in this process or another: close that one first",
         name);
  }
  if (problem) io::fail_io("lock the store", name, problem);
  return lock;
}

}  // namespace

class Store::Writer {
 public:
  Writer(const fs::path& file, std::string_view name, Database::Missing missing)
      : database_(file, name, missing, Database::Use::writer) {
    wait_for_others(database_);
    // This is checked again under the lock. Here it avoids leaving a lock file beside some other
    // file.
    if (missing == Database::Missing::refuse || database_.number("PRAGMA page_count") != 0) {
      storing::require_store(database_);
    }
    lock_ = lock_for_writing(file, name);
    // FULL would let a power cut bring the journal back, and so undo an acknowledged flush.
    database_.run("PRAGMA synchronous = EXTRA");
    database_.run("PRAGMA fullfsync = ON");
  }

  WorldModel read(const OpenOptions& options) {
    std::optional<WorldModel> world;
    database_.transact("BEGIN", [&] {
      const Rows rows = checked_rows(database_);
      world = world_of(rows.as_save(options.limits.file_bytes), database_.name(), options);
      flushed_ = std::make_unique<storing::Flushed>(storing::as_read(rows, *world));
      checksum_ = rows.checksum();
    });
    follow(*world);
    return *std::move(world);
  }

  void follow(const WorldModel& world) {
    if (flushed_) require_same_story(flushed(), world, database_.name());
    followed_ = must(Loader::watch(world));
    snapshot_.reset();
    // A store that is created from a fork is a copy of that fork, and not of its original.
    if (auto origin = flushed_ ? must(Loader::watch_origin(world)) : nullptr) {
      snapshot_ = std::exchange(followed_, std::move(origin));
      snapshot_hash_ = world.hash();
    }
  }

  void flush_followed() {
    // A forked child that exits must leave the store to its parent.
    if (lock_->is_inherited()) return;
    const bool moved_on = snapshot_ && snapshot_->hash() != snapshot_hash_;
    flush_if_changed(moved_on ? *snapshot_ : *followed_);
  }

  /// A store that was only read stays as it is, even if its format is an older one.
  void flush_if_changed(const WorldModel& given) {
    const WorldModel world = must(Loader::committed(given));
    if (!storing::differs(flushed(), world) && (!attempted_ || attempted_ == checksum_)) return;
    require_same_story(flushed(), world, database_.name());
    flush(world);
  }

  void log(const Error& error) const {
    if (const LogCallback log = must(followed_->options()).log) log(error.message());
  }

  std::size_t flush(const WorldModel& world) {
    std::unique_ptr<storing::Flushed> next;
    std::size_t changed = 0;
    database_.transact("BEGIN IMMEDIATE", [&] {
      if (!flushed_) storing::make_store(database_);
      Rows rows(database_);
      next = std::make_unique<storing::Flushed>(storing::write_rows(rows, held_by(rows), world));
      changed = rows.changed();
      attempted_ = rows.checksum();
    });
    flushed_ = std::move(next);
    checksum_ = attempted_;
    ticks = 0;
    return changed;
  }

  [[nodiscard]] const WorldModel& flushed() const noexcept { return flushed_->world; }

  std::size_t ticks = 0;

 private:
  // Null if that is not known: a commit can reach the disk and still report an error.
  const storing::Flushed* held_by(const Rows& rows) {
    if (rows.checksum() == checksum_) return flushed_.get();
    if (!attempted_ || rows.checksum() != attempted_) {
      fail(ErrorCode::conflict,
           "another program has changed the store {}: open it again, or create a new one",
           database_.name());
    }
    flushed_->exact = false;
    checksum_ = attempted_;
    return nullptr;
  }

  /// Let go after the database is closed.
  std::unique_ptr<io::FileLock> lock_;
  Database database_;
  std::unique_ptr<storing::Flushed> flushed_;
  std::shared_ptr<const WorldModel> followed_;
  /// The fork that was given last. Closing flushes it in place of `followed_` if it has changed
  /// since.
  std::shared_ptr<const WorldModel> snapshot_;
  std::uint64_t snapshot_hash_ = 0;
  /// Of the rows as last read or committed, and as the last flush left them before its commit.
  std::optional<std::uint64_t> checksum_;
  std::optional<std::uint64_t> attempted_;
};

Store::Store(std::unique_ptr<Writer> writer) noexcept : writer_(std::move(writer)) {}
Store::Store(Store&& other) noexcept = default;

Store& Store::operator=(Store&& other) noexcept {
  Store old(std::move(other));
  std::swap(writer_, old.writer_);
  policy_ = old.policy_;
  return *this;
}

Store::~Store() {
  if (const Result<> closed = close(); !closed)
    (void)guarded([&] { writer_->log(closed.error()); });
}

Store::Writer& Store::writer() const {
  if (!writer_) fail(ErrorCode::bad_request, "this store has been closed");
  return *writer_;
}

Result<> Store::close() {
  return guarded([&] {
    if (writer_) writer_->flush_followed();
    discard();
  });
}

Result<> Store::close(const WorldModel& world) {
  return guarded([&] {
    if (writer_) writer_->flush_if_changed(world);
    discard();
  });
}

void Store::discard() noexcept { writer_.reset(); }

bool Store::available() noexcept { return Database::kAvailable; }

Result<Store> Store::create(std::string_view path, const WorldModel& world) {
  Result<Store> made = guarded([&] {
    require_settled(world);
    auto writer = std::make_unique<Writer>(real_path(path), path, Database::Missing::create);
    writer->follow(world);
    writer->flush(world);
    return Store(std::move(writer));
  });
  if (made || made.error().code() != ErrorCode::bad_save) return made;
  return guarded([&]() -> Store {
    fail(ErrorCode::conflict, "{} already holds something else: delete it first", path);
  });
}

Result<StoredWorld> Store::open(std::string_view path, const OpenOptions& options) {
  return guarded([&] {
    auto writer = std::make_unique<Writer>(real_path(path), path, Database::Missing::refuse);
    WorldModel world = writer->read(options);
    return StoredWorld{std::move(world), Store(std::move(writer))};
  });
}

Result<WorldModel> Store::read(std::string_view path, const OpenOptions& options) {
  return guarded([&] {
    Database database(real_path(path), path, Database::Missing::refuse, Database::Use::reader);
    wait_for_others(database);
    std::string save;
    database.transact("BEGIN",
                      [&] { save = checked_rows(database).as_save(options.limits.file_bytes); });
    return world_of(save, path, options);
  });
}

Result<std::size_t> Store::flush(const WorldModel& world) {
  return guarded([&] {
    require_settled(world);
    writer().follow(world);
    return writer_->flush(world);
  });
}

Result<bool> Store::tick(const WorldModel& world) {
  return guarded([&] {
    writer().follow(world);
    const FlushPolicy due = policy();
    const bool late = ++writer_->ticks >= due.ticks && due.ticks != 0;
    if (world.transaction_depth() != 0) return false;
    if (!late && (due.dirty == 0 || must(dirty(world)) < due.dirty)) return false;
    writer_->flush(world);
    return true;
  });
}

Result<std::size_t> Store::dirty(const WorldModel& world) const {
  return guarded([&] { return must(Loader::touched(writer().flushed(), world)).size(); });
}

FlushPolicy Store::policy() const noexcept { return policy_; }
void Store::set_policy(FlushPolicy policy) noexcept { policy_ = policy; }

}  // namespace diorama
