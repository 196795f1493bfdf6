#include "command.hpp"
#include "diorama/map_layout.hpp"

namespace diorama::cli {

Run map_command(CLI::App& command) {
  struct Arguments {
    std::string story;
    Output picture;
    bool json = false;
  };
  auto given = std::make_shared<Arguments>();
  command.add_option("FILE", given->story, "A source, a save or a legacy save")->required();
  given->picture.declare(command, "The SVG file to write; else it is printed");
  command.add_flag("--json", given->json, "Print the layout as JSON, and not the picture");
  return [given] {
    const WorldModel world = must(open(given->story));
    if (!given->json || !given->picture.path().empty()) {
      given->picture.write(must(map_to_svg(world)), Output::Kind::derived, given->story);
    }
    if (given->json) print(must(map_to_json(world)) + '\n');
    return kAllWell;
  };
}

}  // namespace diorama::cli
