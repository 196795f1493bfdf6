#include <array>
#include <cstdio>

#include "command.hpp"
#include "fail.hpp"
#include "io/platform.hpp"

namespace diorama::cli {
namespace {

struct Command {
  const char* name;
  const char* help;
  Run (*declare)(CLI::App& command);
};

constexpr std::array kCommands{
    Command{"check", "Report all that is wrong with a story", check_command},
    Command{"diff", "Say in words how two stories differ", diff_command},
    Command{"exec", "Serve JSON requests from standard input, one a line", exec_command},
    Command{"explore", "Find the shortest way to win a story, and its dead ends", explore_command},
    Command{"import", "Turn a Trizbort map into a world source", import_command},
    Command{"inspect", "Show what a source or a save holds", inspect_command},
    Command{"keys", "Give a key to each entity of a source that has none", keys_command},
    Command{"map", "Draw a map of the rooms", map_command},
    Command{"migrate", "Turn a legacy save, or any world, into a save or a source",
            migrate_command},
    Command{"new", "Write a small story to start from", new_command},
    Command{"render", "Draw a level of the grid pack, as text or as SVG", render_command},
    Command{"schema", "Print a JSON Schema of world sources, for a text editor", schema_command},
    Command{"test", "Replay walkthroughs, and restore progress saves, on a story", test_command},
};

Exit run_program(int argc, char** argv) {
  CLI::App app("Diorama, a world model for interactive fiction.", "diorama");
  app.set_version_flag("--version", "diorama " DIORAMA_VERSION);
  app.require_subcommand(1);
  // On Windows, /stories/a.json would be taken for an option.
  app.allow_windows_style_options(false);
  std::vector<std::pair<const CLI::App*, Run>> runs;
  for (const Command& command : kCommands) {
    CLI::App* declared = app.add_subcommand(command.name, command.help);
    runs.emplace_back(declared, command.declare(*declared));
  }
  const std::vector<std::string> arguments = io::utf8_arguments(argc, argv);
  try {
    // CLI11 takes them from the back.
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kAllWell : kUsage;
  }
  const Exit status =
      std::ranges::find_if(runs, [](const auto& run) { return run.first->parsed(); })->second();
  if (std::fflush(stdout) != 0) fail(ErrorCode::io, "cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace diorama::cli

int main(int argc, char** argv) {
  diorama::io::use_utf8_streams();
  const auto status = diorama::guarded([&] { return diorama::cli::run_program(argc, argv); });
  if (status) return *status;
  std::fprintf(stderr, "diorama: %s\n", diorama::cli::printable(status.error().message()).c_str());
  return diorama::cli::kFindings;
}
