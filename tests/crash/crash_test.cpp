#include <fcntl.h>
#include <sys/resource.h>

#include <chrono>
#include <future>
#include <random>
#include <thread>

#include "child.hpp"
#include "diorama/store.hpp"
#include "support.hpp"
#include "workshop.hpp"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// A world, and the save or the store that it is kept in.
struct Kept {
  std::string path;
  WorldModel world;
  std::optional<Store> store;

  static Kept open(const std::string& path) {
    if (!path.ends_with(".db")) return {path, must(diorama::open(path)), std::nullopt};
    StoredWorld opened = must(Store::open(path));
    return {path, std::move(opened.world), std::move(opened.store)};
  }
  Result<> write() {
    return store ? store->flush(world).map([](std::size_t /*rows*/) {}) : save(world, path);
  }
};

struct Crashing {
  ScratchFolder folder;
  WorldModel world = open_workshop();

  std::string first_file(std::string_view name) const {
    std::string path = folder.file(name);
    if (name.ends_with(".db")) {
      must(Store::create(path, world));
    } else {
      must(save(world, path));
    }
    return path;
  }

  // Drafts of saves and a store's journal exist only in the middle of a write.
  bool clear_traces_of_a_write() const {
    bool found = false;
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(folder.path()), {})) {
      if (file.extension() == ".tmp") fs::remove(file);
      found = found || file.extension() == ".tmp" || file.extension() == ".db-journal";
    }
    return found;
  }
};

auto each_kind_of_file() {
  std::vector<std::string> names{"world.json"};
  if (Store::available()) names.emplace_back("world.db");
  return Catch::Generators::from_range(names);
}

std::int64_t turn_of(const WorldModel& world) { return world.variable("turns").as_int(); }

// Each turn rewrites texts that span several pages of a database, so a torn write would show.
void play_turn(WorldModel& world) {
  const std::int64_t turn = turn_of(world) + 1;
  tinker(world, static_cast<std::uint64_t>(turn));
  const std::string text(6000, static_cast<char>('a' + turn % 26));
  must(world.set_attribute(must(world.entities()).front(), "diary", text));
  must(world.set_variable("diary", text));
  must(world.set_variable("turns", turn));
}

void limit_file_size(rlim_t bytes) {
  rlimit limit{};
  ::getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  (void)std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &limit);
}

}  // namespace

TEST_CASE_METHOD(Crashing, "a writer killed at any moment leaves a state that it really reached") {
  const std::string path = first_file(GENERATE(each_kind_of_file()));
  std::mt19937 chance(1);
  int caught_writing = 0;
  for (int kills = 0; kills < 200; ++kills) {
    INFO(path << ", kill " << kills);
    // It acknowledges each turn with the time that it took, so the kill can be aimed at any disk.
    Child writer([&](const Child::Send& send) {
      for (Kept kept = Kept::open(path);;) {
        const Clock::time_point start = Clock::now();
        play_turn(kept.world);
        must(kept.write());
        send((Clock::now() - start).count());
      }
    });
    const std::int64_t period = writer.receive().value_or(0);
    std::this_thread::sleep_for(
        Clock::duration(std::uniform_int_distribution<std::int64_t>(0, period)(chance)));
    REQUIRE(writer.kill());
    std::int64_t acknowledged = turn_of(world) + 1;
    while (writer.receive()) ++acknowledged;
    caught_writing += clear_traces_of_a_write() ? 1 : 0;

    const WorldModel found = Kept::open(path).world;
    REQUIRE(turn_of(found) >= acknowledged);
    REQUIRE(turn_of(found) <= acknowledged + 1);
    while (turn_of(world) < turn_of(found)) play_turn(world);
    REQUIRE(found.hash() == world.hash());
    REQUIRE(must(write_save(found)) == must(write_save(world)));
  }
  CHECK(caught_writing > 0);
}

TEST_CASE_METHOD(Crashing, "a full disk is an error, and both the old data and the new survive") {
  const std::string path = first_file(GENERATE(each_kind_of_file()));
  // No room at all, room for part of a journal, and room for all of one but not for the new pages.
  const rlim_t room = GENERATE(as<rlim_t>(), 0, 5000, 50000);
  const bool retries = GENERATE(false, true);
  INFO(path << " with room for " << room);
  const auto play = [](WorldModel& played) {
    must(played.set_attribute(played.player(), "memoirs", std::string(100000, 'x')));
    must(played.remove(must(played.find("bench"))));
  };
  Child writer([&](const Child::Send& send) {
    Kept kept = Kept::open(path);
    play(kept.world);
    limit_file_size(room);
    const Result<> outcome = kept.write();
    limit_file_size(RLIM_INFINITY);
    if (retries) must(kept.write());
    if (kept.store) kept.store->discard();
    send(outcome ? 0 : static_cast<std::int64_t>(outcome.error().code()));
  });
  CHECK(writer.receive() == static_cast<std::int64_t>(ErrorCode::io));
  writer.kill();
  if (retries) play(world);
  CHECK(must(write_save(Kept::open(path).world)) == must(write_save(world)));
  CHECK_FALSE(clear_traces_of_a_write());
}

TEST_CASE_METHOD(Crashing, "a writer in another process keeps the store until it dies") {
  if (!Store::available()) return;
  const std::string path = first_file("world.db");
  fs::create_symlink(path, folder.file("link.db"));
  Child writer([&](const Child::Send& send) {
    const Kept kept = Kept::open(path);
    // Closing a file drops a process's POSIX locks on it, so copying the store must not.
    must(read_file(path));
    must(read_file(path + "-lock"));
    send(1);
    ::pause();
  });
  REQUIRE(writer.receive() == 1);
  CHECK(code_of(Store::open(path)) == "busy");
  CHECK(code_of(Store::open(folder.file("link.db"))) == "busy");
  CHECK(code_of(Store::read(path)) == "ok");
  REQUIRE(writer.kill());
  CHECK(code_of(Store::open(path)) == "ok");
}

TEST_CASE_METHOD(Crashing, "a forked child that closes a store leaves it to the parent") {
  if (!Store::available()) return;
  const std::string path = first_file("world.db");
  StoredWorld opened = must(Store::open(path));
  must(opened.world.set_variable("turns", 1));
  Child child([&](const Child::Send& send) {
    send(opened.store.close() ? 1 : 2);
    ::pause();
  });
  REQUIRE(child.receive() == 1);
  REQUIRE(child.kill());
  must(opened.world.set_variable("turns", 2));
  must(opened.store.close());
  CHECK(must(Store::read(path)).variable("turns") == 2);
}

#ifdef __linux__
TEST_CASE_METHOD(Crashing, "copying a store during a flush does not end the flush's lock") {
  if (!Store::available()) return;
  const std::string path = first_file("world.db");
  StoredWorld opened = must(Store::open(path));
  must(opened.world.set_variable("turns", 1));
  const int reader = ::open(path.c_str(), O_RDONLY);
  const auto lock = [&](int command, short type, off_t byte) {
    struct flock bytes {};
    bytes.l_type = type;
    bytes.l_start = byte;
    bytes.l_len = 1;
    return ::fcntl(reader, command, &bytes) == 0 && bytes.l_type != F_UNLCK;
  };
  constexpr off_t kReserved = 0x40000001;
  // A reader holds the flush up just before its commit.
  REQUIRE(lock(F_OFD_SETLK, F_RDLCK, kReserved + 1));
  auto flushed = std::async(std::launch::async, [&] { return opened.store.flush(opened.world); });
  while (!lock(F_OFD_GETLK, F_WRLCK, kReserved) &&
         flushed.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
  }
  must(read_file(path));
  CHECK(lock(F_OFD_GETLK, F_WRLCK, kReserved));
  ::close(reader);
  CHECK(code_of(flushed.get()) == "ok");
}
#endif

TEST_CASE_METHOD(Crashing, "a store whose file has been replaced says so") {
  if (!Store::available()) return;
  Kept kept = Kept::open(first_file("world.db"));
  must(write_file(kept.path, "something else"));
  play_turn(kept.world);
  CHECK_THAT(message_of(kept.write()), Contains("moved, replaced or deleted"));
}

}  // namespace diorama::test
