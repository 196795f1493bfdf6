#include <cstdlib>
#include <new>

#include "diorama/fiction.hpp"
#include "diorama/json.hpp"
#include "random_play.hpp"
#include "random_story.hpp"
#include "support.hpp"

// This program replaces the allocator, so that it can count allocations and make them fail.

namespace {

/// How many more allocations succeed; all do while it is negative.
long allowance = -1;
long attempts = 0;
long outstanding = 0;

void* counted_allocation(std::size_t size) noexcept {
  ++attempts;
  if (allowance == 0) return nullptr;
  if (allowance > 0) --allowance;
  ++outstanding;
  return std::malloc(size + 1);
}

}  // namespace

void* operator new(std::size_t size) {
  void* block = counted_allocation(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return counted_allocation(size);
}
void operator delete(void* block) noexcept {
  outstanding -= block != nullptr ? 1 : 0;
  std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

namespace diorama::test {
namespace {

// Lets each allocation of the call fail in turn, with all after it, until the call gets through.
// Each try is on a new fork, so that it has every page to copy.
void starve(WorldModel& world, const RandomPlay::Call& call) {
  const std::string before = full_picture(world);
  for (long allowed = 0;; ++allowed) {
    const WorldModel sharer = must(world.fork());
    allowance = allowed;
    const Result<> outcome = call(world);
    allowance = -1;
    if (code_of(outcome) != "out_of_memory") return;
    REQUIRE(world.hash() == sharer.hash());
    if (allowed % 8 != 0) continue;
    REQUIRE(full_picture(world) == before);
    must(world.verify());
  }
}

TEST_CASE("a call that runs out of memory says so and changes nothing") {
  const auto seed = GENERATE(1U, 2U);
  WorldModel world = sample_story();
  if (seed == 2) must(world.open_feed());
  RandomPlay play(seed);
  for (int step = 0; step < 120; ++step) {
    CAPTURE(seed, step);
    if (step % 6 == 0) starve(world, [](WorldModel& w) { return w.checkpoint(); });
    starve(world, play.next(world));
    if (step % 17 == 16) starve(world, &WorldModel::undo);
    if (step % 34 == 16) starve(world, &WorldModel::redo);
  }
  must(world.verify());
}

TEST_CASE("saving and loading survive running out of memory, and leak nothing") {
  WorldModel world = sample_story();
  must(world.create("made in play"));
  const std::string saved = must(write_save(world));
  const std::string source = must(write_source(world));
  const std::vector<RandomPlay::Call> calls{
      [](WorldModel& w) { return write_save(w).map([](auto&&) {}); },
      [](WorldModel& w) { return write_source(w).map([](auto&&) {}); },
      [&](WorldModel&) { return open_memory(saved).map([](auto&&) {}); },
      [&](WorldModel&) { return open_memory(source).map([](auto&&) {}); }};
  for (const RandomPlay::Call& call : calls) {
    must(call(world));
    bool failed = true;
    for (long allowed = 0; failed; allowed += 3) {
      const long before = outstanding;
      allowance = allowed;
      const ErrorCode code =
          call(world)
              .map([] { return ErrorCode{}; })
              .or_else([](const Error& error) { return Result<ErrorCode>(error.code()); })
              .value();
      allowance = -1;
      const long leaked = outstanding - before;
      failed = code != ErrorCode{};
      REQUIRE((!failed || code == ErrorCode::out_of_memory));
      REQUIRE(leaked == 0);
    }
  }
}

TEST_CASE("a rollback never allocates, even just after a fork") {
  WorldModel world = sample_story();
  RandomPlay play(5);
  // Enough namesakes for the indexes to span many pages.
  for (int i = 0; i < 400; ++i)
    must(world.create({.proto = "hall:obj:torch", .parent = world.player()}));
  for (int round = 0; round < 150; ++round) {
    const WorldModel sharer = must(world.fork());
    must(world.begin());
    for (std::size_t i = play.below(30); i > 0; --i) (void)play.next(world)(world);
    const long before = attempts;
    const bool rolled_back = world.rollback().has_value();
    const long made = attempts - before;
    REQUIRE(rolled_back);
    REQUIRE(made == 0);
    REQUIRE(world.hash() == sharer.hash());
    (void)play.next(world)(world);
  }
  must(world.verify());
}

TEST_CASE("a trait past the first 64 is as safe to attach, and as free to take back") {
  WorldModel world = sample_story();
  for (int i = 0; i < 140; ++i) must(world.define(TraitSchema{.name = 't' + std::to_string(i)}));
  starve(world, [](WorldModel& w) { return w.attach(w.player(), "t70"); });
  const WorldModel sharer = must(world.fork());
  must(world.begin());
  must(world.attach(world.player(), "t139"));
  must(world.detach(world.player(), "t70"));
  const long before = attempts;
  const bool rolled_back = world.rollback().has_value();
  const long made = attempts - before;
  CHECK((rolled_back && made == 0));
  CHECK(must(world.traits(world.player())) == must(sharer.traits(world.player())));
}

TEST_CASE("a turn that runs out of memory changes nothing, and is not taken for a refusal") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    WorldModel world = must(open_memory(random_story(seed)));
    WorldModel well_fed = must(world.fork());
    RandomPlay play(seed);
    for (int turn = 0; turn < 10 && !has_ended(world); ++turn) {
      const std::vector<Action> actions = must(possible_actions(world, world.player()));
      const std::size_t choice = play.below(actions.size());
      starve(world,
             [&](WorldModel& w) { return play_turn(w, actions[choice]).map([](auto&&) {}); });
      must(play_turn(well_fed, must(possible_actions(well_fed, well_fed.player()))[choice]));
      REQUIRE(world.hash() == well_fed.hash());
    }
  }
}

TEST_CASE("without checkpoints, no history piles up") {
  WorldModel world = sample_story();
  const auto play = [&] {
    for (int i = 0; i < 500; ++i) must(world.set_variable("page", std::string(100, 'x')));
    return outstanding;
  };
  const long first = play();
  const long second = play();
  CHECK(second == first);
}

}  // namespace
}  // namespace diorama::test
