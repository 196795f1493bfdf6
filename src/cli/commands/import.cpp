#include "command.hpp"
#include "diorama/trizbort.hpp"
#include "fail.hpp"

namespace diorama::cli {

Run import_command(CLI::App& command) {
  struct Arguments {
    std::string map;
    Output output;
    bool strict = false;
    bool json = false;
  };
  auto given = std::make_shared<Arguments>();
  command.add_option("MAP", given->map, "A .trizbort file, or a .json one from trizbort.io")
      ->required();
  given->output.declare(command, "The world source to write")->required();
  command.add_flag("--strict", given->strict, "Exit with 1 if anything could not be used");
  command.add_flag("--json", given->json, "Report as JSON");
  return [given] {
    const ImportedStory story = must(import_trizbort(must(read_file(given->map)), {given->map}));
    given->output.write(story.source, Output::Kind::story, given->map);
    if (given->json) {
      print_json(must(import_report(story)));
    } else {
      for (const auto& [kind, at, message] : story.notes) {
        print(printable(fmt::format("{}:{}:{}: {}", given->map, at.line, at.column, message)) +
              '\n');
      }
      print(fmt::format("wrote {}: {} rooms, {} exits, {} objects, {} notes\n",
                        printable(given->output.path()), story.rooms, story.exits, story.objects,
                        story.notes.size()));
    }
    return given->strict && !story.notes.empty() ? kFindings : kAllWell;
  };
}

}  // namespace diorama::cli
