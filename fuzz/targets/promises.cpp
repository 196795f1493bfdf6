#include "promises.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "diorama/check.hpp"
#include "diorama/diff.hpp"
#include "diorama/explore.hpp"
#include "diorama/fiction.hpp"
#include "diorama/grid.hpp"
#include "diorama/map_layout.hpp"
#include "diorama/progress.hpp"
#include "diorama/systems.hpp"
#include "diorama/text.hpp"

namespace diorama::fuzz {
namespace {

void expect_equal(const WorldModel& world, const WorldModel& copy, std::string_view what,
                  std::string_view file) {
  if (world.hash() == copy.hash()) return;
  const auto words = diff(world, copy).and_then([&](const auto& changes) {
    return changes_to_text(world, copy, changes);
  });
  promise(false, what, words.value_or("").append(file));
}

// A JSON pack with a built-in pack's name gives way to that one when its save is loaded.
bool gained_code(const WorldModel& world, const WorldModel& loaded) {
  return std::ranges::any_of(world.registry().packs(), [&](const auto& pack) {
    const Pack* now = loaded.registry().find_pack(pack->name);
    return (pack->from_json || pack->stand_in) && now != nullptr && !now->stand_in;
  });
}

void play_fiction(WorldModel& world, Entity actor) {
  accepted(survey(world, actor));
  const auto actions = possible_actions(world, actor);
  if (!accepted(actions) || actions->empty()) return;
  accepted(perform(world, (*actions)[world.hash() % actions->size()]));
}

void play_grid(WorldModel& world, Entity agent) {
  accepted(grid::render_svg(world, grid::level_of(world, agent)));
  for (const grid::Action action : grid::kActions) accepted(grid::step(world, agent, action));
}

}  // namespace

void promise(bool holds, std::string_view what, std::string_view detail) {
  if (holds) return;
  fmt::print(stderr, "broken promise: {}\n{}\n", what, detail);
  std::abort();
}

void expect_fair(const Error& error) {
  const std::string_view message = error.message();
  promise(error.code() != ErrorCode::corrupt && error.code() != ErrorCode::out_of_memory,
          "a refusal blames the input", message);
  promise(!message.empty() && find_invalid_utf8(message) == std::string_view::npos,
          "a message is UTF-8", message);
}

void expect_sound(const WorldModel& world) {
  expect_success(world.verify(), "a world passes verify");

  const std::string saved = expect_success(write_save(world), "a world can be saved");
  const WorldModel loaded = expect_success(open_memory(saved), "a save loads");
  expect_equal(world, loaded, "a save loads as the same world", saved);
  promise(write_save(loaded) == saved || gained_code(world, loaded),
          "a loaded world gives the same save", saved);

  const std::string source = expect_success(write_source(world), "a world can be exported");
  const WorldModel exported = expect_success(open_memory(source), "an export opens");
  expect_equal(world, exported, "an export opens as the same world", source);
}

void expect_restorable(const WorldModel& game, std::string_view progress) {
  WorldModel restored = must(game.baseline());
  expect_success(restore_memory(restored, progress), "a progress save restores");
  // Lasting variables outlive a restore, as they do an undo.
  if (!restored.lasting_variables().empty()) return;
  expect_equal(game, restored, "a progress save restores the same game", progress);
}

void expect_playable(const WorldModel& world) {
  accepted(check_world(world));
  accepted(goal_met(world));
  accepted(map_to_svg(world));

  WorldModel game = must(world.fork());
  must(game.checkpoint());
  if (game.player()) play_fiction(game, game.player());
  const auto agents = game.query({.with = {"grid:agent"}});
  if (agents && !agents->empty()) play_grid(game, agents->front());
  accepted(tick(game));
  expect_success(game.verify(), "a played world passes verify");
  const auto changes = expect_success(diff(world, game), "worlds can be compared");
  expect_success(changes_to_text(world, game, changes), "changes can be told");

  expect_restorable(game, expect_success(write_progress(game), "progress can be saved"));
  if (!game.lasting_variables().empty()) return;
  expect_success(game.undo(), "a turn can be undone");
  promise(game.hash() == world.hash(), "undo gives back the world");
}

}  // namespace diorama::fuzz
