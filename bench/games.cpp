// Published games in Scott Adams's format, converted by examples/scott.

#include <fmt/format.h>

#include <filesystem>

#include "comparison.hpp"
#include "converter.hpp"
#include "diorama/explore.hpp"
#include "diorama/fiction.hpp"
#include "diorama/json.hpp"
#include "diorama/open.hpp"
#include "scripts.hpp"

namespace diorama::bench {
namespace {

namespace fs = std::filesystem;

scott::GameFile game_in(const fs::path& file) {
  return scott::read_game(must(read_file(file.string())), file.string());
}

WorldModel story_of(const fs::path& file) {
  const Value all = must(parse_json(must(read_file((file.parent_path() / "wins.json").string()))));
  std::set<int> wins;
  for (const Value& line : all[file.stem().string()].items())
    wins.insert(static_cast<int>(line.as_int()));
  return must(open_memory(scott::convert(game_in(file), file.stem().string(), wins)));
}

// Each turn of a winning script, with a checkpoint before it as a host would set.
void play_script(benchmark::State& state, const fs::path& file) {
  const WorldModel story = story_of(file);
  const fs::path script = file.parent_path() / "scripts" / (file.stem().string() + ".solver.txt");
  const auto lines = scott::read_script(game_in(file), story, must(read_file(script.string())));
  for ([[maybe_unused]] auto iteration : state) {
    WorldModel world = must(story.fork());
    for (const scott::ScriptLine& line : lines) {
      must(world.checkpoint());
      must(line.action ? play_turn(world, *line.action, line.luck) : begin_story(world, line.luck));
    }
    if (!must(goal_met(world))) throw Error(ErrorCode::expectation, "the script should win");
  }
  count_items(state, lines.size());
}

// The explorer is told only what a host's callbacks would tell it.
Gameplay hidden_rules() {
  return {
      .won = [](const WorldModel& world) { return goal_met(world); },
      .moves =
          [](const WorldModel& world) {
            return guarded([&] {
              std::vector<std::string> moves{"wait"};
              for (const Action& action : must(possible_actions(world, world.player())))
                moves.push_back(must(format_action(world, action)));
              return moves;
            });
          },
      .play =
          [](WorldModel& world, std::string_view move) {
            return guarded([&] {
              must(play_turn(world, move == "wait" ? Action() : must(parse_action(world, move))));
            });
          }};
}

std::string first_win(const WorldModel& story, const Gameplay& gameplay) {
  const Exploration found = must(explore(story, {.gameplay = gameplay, .first_win = true}));
  const char* verdict = found.winnable ? "unwinnable" : "unknown";
  return fmt::format(
      "{:>12}{:>9.1f}",
      found.winnable.value_or(false) ? std::to_string(found.solution.size()) : verdict,
      found.effort.seconds);
}

void print_wins(const fs::path& folder) {
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".dat") files.insert(entry.path());
  }
  fmt::print("{:<22}{:>6}{:>7}{:>21}{:>21}\n", "", "", "", "rules read", "rules hidden");
  fmt::print("{:<22}{:>6}{:>7}{:>12}{:>9}{:>12}{:>9}\n", "game", "rooms", "rules", "moves",
             "seconds", "moves", "seconds");
  for (const fs::path& file : files) {
    const WorldModel story = story_of(file);
    fmt::print("{:<22}{:>6}{:>7}{}{}\n", file.stem().string(),
               must(story.query({.with = {Room::trait}})).size(),
               must(describe_rules(story))["rules"].items().size(), first_win(story, {}),
               first_win(story, hidden_rules()));
    std::fflush(stdout);
  }
}

const Suite kGames([] {
  const fs::path folder = shared_world("scott");
  if (folder.empty()) return;
  const Timed turn = [=](benchmark::State& state) { play_script(state, folder / "5_pulsar7.dat"); };
  compare({"rules: a turn of the largest converted game", turn, 10'000.0});
  tabulate("games: the explorer's first win", [=] { print_wins(folder); });
});

}  // namespace
}  // namespace diorama::bench
