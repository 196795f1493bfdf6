#ifdef DIORAMA_WITH_SQLITE

#include <sqlite3.h>

#include <atomic>
#include <thread>

#include "stored.hpp"

namespace diorama::test {

TEST_CASE_METHOD(Stored, "closing a store keeps what was played, however it is closed") {
  must(world.remove(the("bench")));
  must(world.set_variable("turns", 4));
  const std::string played = must(write_save(world));
  SECTION("by a call") { must(store->close()); }
  SECTION("by its destructor") { store.reset(); }
  SECTION("by assignment") { *store = must(Store::create(folder.file("other.db"), world)); }
  SECTION("after its world has moved") {
    const WorldModel moved = std::move(world);
    store.reset();
  }
  SECTION("after its world has gone") {
    world = must(new_world());
    store.reset();
  }
  SECTION("after its world has gone back to a fork") {
    WorldModel snapshot = must(world.fork());
    must(world.set_variable("turns", 5));
    world = std::move(snapshot);
    store.reset();
  }
  SECTION("after a fork was flushed, and play went on") {
    must(world.set_variable("turns", 3));
    must(store->flush(must(world.fork())));
    must(world.set_variable("turns", 4));
    store.reset();
  }
  SECTION("after a fork was flushed, and play went on in that") {
    must(world.set_variable("turns", 3));
    WorldModel fork = must(world.fork());
    must(store->flush(fork));
    must(fork.set_variable("turns", 4));
    store.reset();
  }
  SECTION("after a fork of a fork was flushed, and play went on") {
    WorldModel fork = must(world.fork());
    must(store->flush(fork));
    must(fork.set_variable("turns", 3));
    must(store->flush(must(fork.fork())));
    must(fork.set_variable("turns", 4));
    must(world.set_variable("turns", 5));
    store.reset();
  }
  SECTION("after its world has gone back to a fork that was flushed") {
    WorldModel snapshot = must(world.fork());
    must(store->flush(snapshot));
    must(world.set_variable("turns", 5));
    world = std::move(snapshot);
    store.reset();
  }
  SECTION("after a load") {
    must(world.set_variable("turns", 5));
    must(load_memory(world, played));
    store.reset();
  }
  SECTION("but for an open transaction") {
    must(world.begin());
    must(world.set_variable("turns", 5));
    must(world.create("ghost"));
    store.reset();
  }
  CHECK(must(write_save(must(Store::open(path)).world)) == played);
}

TEST_CASE_METHOD(Stored, "discarding a store lets the next writer in, and keeps nothing new") {
  const std::uint64_t flushed = world.hash();
  must(world.remove(the("bench")));
  store->discard();
  CHECK(code_of(store->flush(world)) == "bad_request");
  CHECK(code_of(store->close()) == "ok");
  CHECK(must(Store::open(path)).world.hash() == flushed);
}

TEST_CASE_METHOD(Stored, "a close that fails says so") {
  std::string logged;
  must(world.set_log([&](std::string_view message) { logged = message; }));
  must(world.remove(the("bench")));
  std::filesystem::rename(path, folder.file("away.db"));
  CHECK(code_of(store->close()) == "io");
  SECTION("and can be tried again") {
    std::filesystem::rename(folder.file("away.db"), path);
    must(store->close());
    require_in_step();
  }
  SECTION("in the log, from a destructor") {
    store.reset();
    CHECK_THAT(logged, Contains("moved, replaced or deleted"));
  }
}

TEST_CASE("a store that is opened and closed is not written") {
  const ScratchFolder folder;
  const std::string old = must(read_file(project_file("fixtures/store-1.db")));
  must(write_file(folder.file("old.db"), old));
  must(must(Store::open(folder.file("old.db"))).store.close());
  CHECK(must(read_file(folder.file("old.db"))) == old);
}

TEST_CASE_METHOD(Stored, "the manual's backup of a busy store is always whole") {
  std::atomic<bool> done = false;
  std::thread writer([&] {
    for (int turn = 0; !done; ++turn) {
      (void)world.set_variable("turns", turn);
      (void)store->flush(world);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  });
  for (int i = 0; i < 20; ++i) {
    const std::string copy = folder.file(std::to_string(i));
    sqlite3* handle = nullptr;
    sqlite3_open(path.c_str(), &handle);
    sqlite3_busy_timeout(handle, 60'000);
    const std::string sql = "VACUUM INTO '" + copy + "'";
    CHECK(sqlite3_exec(handle, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(handle);
    CHECK(code_of(Store::open(copy)) == "ok");
  }
  done = true;
  writer.join();
}

}  // namespace diorama::test

#endif
