#include <algorithm>
#include <thread>

#include "diorama/loader.hpp"
#include "random_play.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

// Plays, and keeps a full picture of each state that history should be able to reach.
class HistoryPlay {
 public:
  explicit HistoryPlay(std::uint64_t seed) : play_(seed) {}

  void step() {
    const std::size_t choice = play_.below(20);
    if (choice < 2) {
      undoable_.push_back(full_picture(world_));
      redoable_.clear();
      must(world_.checkpoint());
    } else if (choice < 5) {
      travel(choice < 4 ? &WorldModel::undo : &WorldModel::redo, choice < 4 ? undoable_ : redoable_,
             choice < 4 ? redoable_ : undoable_);
    } else if (choice == 5) {
      roll_back();
    } else if (choice == 6) {
      forks_.emplace_back(must(world_.fork()), full_picture(world_));
    } else {
      change();
    }
  }

  void check_forks() const {
    for (const auto& [fork, picture] : forks_) {
      REQUIRE(full_picture(fork) == picture);
      must(fork.verify());
    }
  }

 private:
  void change() {
    const std::string before = full_picture(world_);
    if (!play_.next(world_)(world_)) {
      REQUIRE(full_picture(world_) == before);
      REQUIRE(world_.redo_depth() == redoable_.size());
    } else if (full_picture(world_) != before || world_.redo_depth() == 0) {
      redoable_.clear();
    }
    must(world_.verify());
  }

  void travel(Result<> (WorldModel::*go)(), std::vector<std::string>& from,
              std::vector<std::string>& to) {
    const std::string before = full_picture(world_);
    REQUIRE(code_of((world_.*go)()) == (from.empty() ? "no_history" : "ok"));
    if (from.empty()) return;
    REQUIRE(full_picture(world_) == from.back());
    must(world_.verify());
    from.pop_back();
    to.push_back(before);
  }

  void roll_back() {
    const std::string before = full_picture(world_);
    must(world_.begin());
    for (int i = 0; i < 3; ++i) {
      (void)play_.next(world_)(world_);
      must(world_.begin());
      (void)play_.next(world_)(world_);
      must(i == 1 ? world_.rollback() : world_.commit());
    }
    must(world_.rollback());
    REQUIRE(full_picture(world_) == before);
    REQUIRE(world_.redo_depth() == redoable_.size());
    must(world_.verify());
  }

  RandomPlay play_;
  WorldModel world_ = sample_story();
  std::vector<std::string> undoable_;
  std::vector<std::string> redoable_;
  std::vector<std::pair<WorldModel, std::string>> forks_;
};

TEST_CASE("undo, redo, rollback and forks agree with full copies, for every kind of change") {
  const auto seed = GENERATE(1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U);
  CAPTURE(seed);
  HistoryPlay play(seed);
  for (int step = 0; step < 300; ++step) play.step();
  play.check_forks();
}

TEST_CASE("undo gives an ID out again, but never a handle") {
  WorldModel world = must(new_world());
  must(world.checkpoint("make"));
  const Entity first = must(world.create("lamp"));
  must(world.undo());
  CHECK(code_of(world.move(first, {})) == "not_found");
  CHECK(world.redo_label() == "make");
  const Entity second = must(world.create("rope"));
  CHECK(world.id(second) == "o01");
  CHECK_FALSE(world.exists(first));
  CHECK(code_of(world.redo()) == "no_history");
}

TEST_CASE("history has labels and depths, and keeps within its caps") {
  WorldModel world = must(new_world());
  const auto play_turns = [&] {
    for (int turn = 0; turn < 50; ++turn) {
      must(world.checkpoint(std::to_string(turn)));
      must(world.set_variable("page", std::string(1000, 'x') + std::to_string(turn)));
    }
  };
  SECTION("of turns") {
    must(world.limit_history({.turns = 3}));
    play_turns();
    CHECK(world.undo_depth() == 3);
    CHECK(world.undo_label(2) == "47");
    while (world.undo()) continue;
    CHECK(world.variable("page").as_string().ends_with("x46"));
    CHECK(world.redo_depth() == 3);
  }
  SECTION("of bytes") {
    play_turns();
    must(world.limit_history({.bytes = 5000}));
    CHECK(world.undo_depth() == 5);
    play_turns();
    CHECK(world.undo_depth() == 5);
  }
}

TEST_CASE("a transaction is all or nothing, and shuts out what would outlast it") {
  WorldModel world = sample_story();
  const std::uint64_t before = world.hash();
  const Result<> outcome = world.transact([&] {
    must(world.create("lamp"));
    CHECK(code_of(world.fork()) == "busy");
    CHECK(code_of(world.checkpoint()) == "busy");
    CHECK(code_of(world.undo()) == "busy");
    return world.move(world.player(), world.player());
  });
  CHECK(code_of(outcome) == "cycle");
  CHECK(world.hash() == before);
  CHECK(code_of(world.commit()) == "bad_request");
  CHECK_THROWS_AS(world.transact([&] {
    must(world.create("lamp"));
    throw std::logic_error("the host's own");
  }),
                  std::logic_error);
  CHECK(world.hash() == before);
  CHECK(world.transaction_depth() == 0);
}

TEST_CASE("a turn that never ends is dropped once it passes the default cap") {
  WorldModel world = must(WorldModel::make());
  const bool capped = GENERATE(true, false);
  if (!capped) must(world.limit_history({}));
  must(world.checkpoint());
  for (int i = 0; i < 5000; ++i) {
    must(world.set_variable("page", std::string(10'000, 'x') + std::to_string(i)));
  }
  CHECK(world.undo_depth() == (capped ? 0 : 1));
}

TEST_CASE("history is not charged in full for what the world holds too") {
  WorldModel world = must(WorldModel::make());
  const Value board = Value::list(std::vector<Value>(100'000, 1));
  for (int turn = 0; turn < 100; ++turn) {
    must(world.checkpoint());
    must(world.set_variable("game", Value::map({{"board", board}, {"turn", turn}})));
  }
  CHECK(world.undo_depth() == 100);
}

TEST_CASE("a lasting variable outlives undo and saves, but not a rollback") {
  WorldModel world = sample_story();
  must(world.checkpoint());
  must(world.set_lasting("volume", true));
  must(world.set_variable("volume", 7));
  must(world.set_variable("turns", 1));
  must(world.undo());
  CHECK(world.variable("volume") == 7);
  CHECK(world.variable("turns") == 0);
  must(world.begin());
  must(world.set_variable("volume", 9));
  must(world.rollback());
  CHECK(world.variable("volume") == 7);
  CHECK(code_of(world.set_variable("volume", world.player())) == "invalid_value");
  CHECK(must(open_memory(must(write_save(world)))).lasting_variables().size() == 1);
}

TEST_CASE("equal states hash alike, however they were reached") {
  WorldModel world = sample_story();
  const std::uint64_t start = world.hash();
  const Entity chest = must(world.find("chest"));
  must(world.set(chest, "charm", "power", 5));
  CHECK(world.hash() != start);
  must(world.set(chest, "charm", "power", 1));
  must(world.move_before(chest, world.player()));
  must(world.remove(must(world.create("passing fancy"))));
  must(world.tag(chest, "old"));
  must(world.untag(chest, "old"));
  CHECK(world.hash() == start);
}

TEST_CASE("the hash is right however seldom it is asked for") {
  WorldModel world = sample_story();
  RandomPlay play(GENERATE(1U, 2U, 3U));
  // Up to more writes than it is kept for, so that it is dropped at many points in the play.
  for (int writes = 3'000; writes < 7'000; writes += 100) {
    for (int i = 0; i < writes; ++i) must(world.set_variable("spin", i));
    for (int step = 0; step < 40; ++step) (void)play.next(world)(world);
    REQUIRE(message_of(world.verify()) == "ok");
  }
}

TEST_CASE("several threads may be the first to ask for the hash", "[threads]") {
  WorldModel world = sample_story();
  const std::uint64_t expected = world.hash();
  for (int i = 0; i < 20'000; ++i) must(world.set_variable("spin", i));
  must(world.set_variable("spin", {}));
  std::array<std::uint64_t, 4> hashes{};
  std::vector<std::thread> threads;
  threads.reserve(hashes.size());
  for (std::uint64_t& hash : hashes) {
    threads.emplace_back(
        [&] { hash = &hash == hashes.data() ? must(world.fork()).hash() : world.hash(); });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(std::ranges::count(hashes, expected) == 4);
}

TEST_CASE("the hash of a known world is the same on every platform and in every release") {
  const WorldModel world = must(open_memory(R"({"diorama": 1, "packs": [], "player": "you",
      "seed": 7, "state": {"turns": 3, "log": [1.5, null, {"$entity": "you"}]},
      "traits": {"cursed": {"fields": {"power": "int", "caster": "entity"}}},
      "prototypes": {"z:obj:torch": {"name": "torch", "traits": {"cursed": {"power": 2}}}},
      "entities": [{"name": "Study in the north tower", "type": "room", "contents": [
        {"key": "you", "tags": ["hero"]},
        {"proto": "z:obj:torch", "traits": {"cursed": {"caster": "you"}}}]}]})"));
  CHECK(world.hash() == 0x85c0cfd99ba19fd7U);
}

TEST_CASE("forks of one world are played on several threads at once", "[threads]") {
  const WorldModel world = sample_story();
  const std::string before = full_picture(world);
  std::array<std::string, 4> outcomes;
  std::vector<std::thread> threads;
  threads.reserve(outcomes.size());
  for (std::string& outcome : outcomes) {
    threads.emplace_back([&] {
      RandomPlay play(static_cast<std::uint64_t>(&outcome - outcomes.data()));
      WorldModel fork = must(world.fork());
      for (int step = 0; step < 300; ++step) {
        (void)play.next(fork)(fork);
        if (step % 50 == 0) fork = must((step % 100 == 0 ? world : fork).fork());
      }
      outcome = message_of(fork.verify());
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::string& outcome : outcomes) CHECK(outcome == "ok");
  CHECK(full_picture(world) == before);
}

TEST_CASE("a turn that the host did not begin lapses, so that no history piles up") {
  WorldModel world = must(new_world());
  const bool host_has_turns = GENERATE(false, true);
  if (host_has_turns) must(world.checkpoint());
  const std::size_t before = world.undo_depth();
  must(Loader(world).as_turn("restore", [&] { must(world.set_variable("n", -1)); }));
  for (int i = 0; i < 5000; ++i) {
    must(world.set_variable("n", i));
    if (i == 100) CHECK(world.undo_depth() == before + 1);
  }
  CHECK(world.undo_depth() == (host_has_turns ? 2U : 0U));
  CHECK(world.variable("n") == 4999);
}

}  // namespace
}  // namespace diorama::test
