// The target for verbs and rules that are data.

#include <algorithm>

#include "digest.hpp"
#include "diorama/check.hpp"
#include "diorama/fiction.hpp"
#include "diorama/progress.hpp"
#include "inputs.hpp"
#include "promises.hpp"

namespace diorama::fuzz {
namespace {

// It picks by position, so one `choice` is the same move in a world with other handles.
void play_a_turn(WorldModel& world, std::uint64_t choice) {
  const auto listed = possible_actions(world, world.player());
  const std::size_t count = accepted(listed) ? listed->size() : 0;
  const std::size_t chosen = choice % (count + 1);
  const Action action = chosen < count ? (*listed)[chosen] : Action();
  if (chosen < count) {
    const Result<Verdict> asked = check_action(world, action);
    promise(asked ? asked->allowed() : asked.error().code() == ErrorCode::limit,
            "what is listed is allowed");
  }
  const std::uint64_t before = world.hash();
  const Result<Turn> turn = play_turn(world, action);
  if (!accepted(turn)) return promise(world.hash() == before, "a turn that fails leaves no trace");
  for (const TickFailure& failure : turn->failures) expect_fair(failure.error);
}

void expect_same_next_turn(const WorldModel& game, const std::string& file, std::string_view what) {
  WorldModel original = must(game.fork());
  WorldModel copy = expect_success(open_memory(file, {.limits = kTightLimits}), what);
  for (WorldModel* world : {&original, &copy}) play_a_turn(*world, game.hash());
  promise(copy.hash() == original.hash(), what, file);
}

}  // namespace

bool run_rules(std::string_view input) {
  const auto opened = open_memory(input, {.limits = kTightLimits});
  const auto findings =
      expect_success(check_memory(input, {.limits = kTightLimits}), "any text can be checked");
  promise(
      accepted(opened) == (std::ranges::count(findings, Severity::error, &Finding::severity) == 0),
      "a source opens unless the check finds an error");
  if (!opened) return false;
  expect_success(describe_rules(*opened), "rules can be described");

  WorldModel game = must(opened->fork());
  must(game.checkpoint());
  if (!accepted(begin_story(game))) return true;
  constexpr std::uint64_t kTurns = 8;
  for (std::uint64_t turn = 0; turn < kTurns && !has_ended(game); ++turn)
    play_a_turn(game, mix(input.size() + turn));
  expect_sound(game);
  expect_restorable(game, expect_success(write_progress(game), "progress can be saved"));
  expect_same_next_turn(game, must(write_save(game)), "a saved game goes on the same");
  expect_same_next_turn(game, must(write_source(game)), "an exported game goes on the same");
  if (!game.lasting_variables().empty()) return true;
  expect_success(game.undo(), "turns can be undone");
  promise(game.hash() == opened->hash(), "undo gives back the world");
  return true;
}

}  // namespace diorama::fuzz
