#include "command.hpp"
#include "diorama/grid.hpp"
#include "exec/sprites.hpp"
#include "fail.hpp"

namespace diorama::cli {
namespace {

Entity level_to_render(const WorldModel& world, std::string_view path) {
  if (const Entity players = grid::level_of(world, world.player())) return players;
  for (const Entity entity : must(world.entities())) {
    if (world.has<grid::Grid>(entity)) return entity;
  }
  fail(ErrorCode::not_found, "{} has no level: no entity has the trait grid", path);
}

void print_level(const WorldModel& world, Entity level) {
  print(must(grid::render_text(world, level)));
  const grid::Grid state = must(world.get<grid::Grid>(level));
  print(fmt::format("turn {}, score {}, {}\n", state.turn, state.score,
                    grid::to_string(grid::outcome(world, level))));
  if (!state.message.empty()) print(printable(state.message) + '\n');
}

void print_draw_list(const WorldModel& world, Entity level) {
  print_json(Value::map({{"width", world.peek(level, &grid::Grid::width)},
                         {"height", world.peek(level, &grid::Grid::height)},
                         {"sprites", exec::sprites_by(world, level, &WorldModel::name)}}));
}

}  // namespace

Run render_command(CLI::App& command) {
  struct Arguments {
    std::string path;
    Output output;
    std::string level;
    bool json = false;
  };
  auto given = std::make_shared<Arguments>();
  command.add_option("LEVEL", given->path, "A source or a save that holds a level")->required();
  given->output.declare(command, "Write SVG to this file, and print no text");
  command.add_option("--level", given->level, "Which level; the player's, or else the first");
  command.add_flag("--json", given->json, "Print the draw list as JSON, and no text");
  return [given] {
    const WorldModel world = must(open(given->path));
    const Entity level =
        given->level.empty() ? level_to_render(world, given->path) : must(world.find(given->level));
    if (!given->output.path().empty()) {
      given->output.write(must(grid::render_svg(world, level)), Output::Kind::derived, given->path);
    }
    if (given->json) {
      print_draw_list(world, level);
    } else if (given->output.path().empty()) {
      print_level(world, level);
    }
    return kAllWell;
  };
}

}  // namespace diorama::cli
