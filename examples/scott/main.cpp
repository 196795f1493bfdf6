// Turns a Scott Adams game into a Diorama story, and checks the one against the other.

#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <filesystem>
#include <span>

#include "converter.hpp"
#include "diorama/open.hpp"
#include "scripts.hpp"

namespace {

using diorama::must;
using Arguments = std::span<const std::string>;

constexpr std::string_view kUsage =
    "usage: scott convert GAME.dat -o STORY [--wins LINE]...\n"
    "       scott trace GAME.dat SCRIPT\n"
    "       scott script STORY WALKTHROUGH\n";

scott::GameFile open_game(const std::string& path) {
  return scott::read_game(must(diorama::read_file(path)), path);
}

// These give false if the arguments are wrong.

bool convert(Arguments arguments) {
  std::string game;
  std::string story;
  std::set<int> wins;
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    const bool has_value = next + 1 != arguments.end();
    if (*next == "-o" && has_value) {
      story = *++next;
    } else if (*next == "--wins" && has_value) {
      ++next;
      int line = 0;
      const auto [end, problem] = std::from_chars(next->data(), next->data() + next->size(), line);
      if (problem != std::errc() || *end != '\0') return false;
      wins.insert(line);
    } else if (game.empty() && !next->starts_with('-')) {
      game = *next;
    } else {
      return false;
    }
  }
  if (game.empty() || story.empty()) return false;
  if (std::error_code unused; std::filesystem::equivalent(game, story, unused))
    throw diorama::Error(diorama::ErrorCode::conflict,
                         "the story would take the place of the game");
  const std::string source =
      scott::convert(open_game(game), std::filesystem::path(game).stem().string(), wins);
  must(diorama::open_memory(source));
  must(diorama::write_file(story, source));
  return true;
}

bool run(std::string_view command, Arguments arguments) {
  if (command == "convert") return convert(arguments);
  if (arguments.size() != 2 || (command != "trace" && command != "script")) return false;
  const std::string moves = must(diorama::read_file(arguments[1]));
  fmt::print("{}", command == "trace"
                       ? scott::trace(open_game(arguments[0]), moves)
                       : scott::script_of(must(diorama::open(arguments[0])), moves, arguments[1]));
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (!arguments.empty() && run(arguments.front(), std::span(arguments).subspan(1))) return 0;
    fmt::print(stderr, "{}", kUsage);
  } catch (const std::exception& error) {
    fmt::print(stderr, "scott: {}\n", error.what());
  }
  return 2;
}
