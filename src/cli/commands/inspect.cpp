#include "command.hpp"
#include "diorama/json.hpp"
#include "fail.hpp"
#include "formats/story_codec.hpp"
#include "hex.hpp"

namespace diorama::cli {
namespace {

std::string tree_line(const WorldModel& world, Entity entity, std::size_t depth) {
  // Past this depth a number says more than spaces would.
  constexpr std::size_t kDeepest = 32;
  std::string line(2 * std::min(depth, kDeepest), ' ');
  if (depth > kDeepest) line += fmt::format("[{}] ", depth);
  line += world.describe(entity);
  if (!world.key(entity).empty()) line += fmt::format(" key \"{}\"", world.key(entity));
  if (entity == world.player()) line += " (the player)";
  const char* separator = ": ";
  for (const Trait trait : must(world.traits(entity))) {
    line += std::exchange(separator, ", ") + world.registry().info(trait)->name;
  }
  return printable(line) + '\n';
}

void print_tree(const WorldModel& world, Format format) {
  const Story& story = world.story();
  const std::string& title = story.title.empty() ? story.id : story.title;
  print(fmt::format("{}{}: a {} file with {} entities\n",
                    printable(title.empty() ? "Untitled" : title),
                    story.edition.empty() ? "" : ", edition " + printable(story.edition),
                    to_string(format), world.count()));
  for (const Entity root : must(world.entities())) {
    if (world.location(root)) continue;
    print(tree_line(world, root, 0));
    std::vector<Entity> ancestors{root};
    for (const Entity entity : must(world.descendants(root))) {
      while (ancestors.back() != world.location(entity)) ancestors.pop_back();
      print(tree_line(world, entity, ancestors.size()));
      ancestors.push_back(entity);
    }
  }
}

void print_listing(const WorldModel& world, Format format) {
  JsonWriter out(JsonWriter::Style::spaced);
  out.begin_object();
  out.line(1).key("format").string(to_string(format));
  formats::write_story(out, world.story());
  out.line(1).key("hash").string(hex(world.hash()));
  formats::write_variables(out, world, {formats::ids_of(world)});
  out.line(1).key("entities").begin_array();
  for (const Entity entity : must(world.entities())) {
    out.line(2).literal(must(entity_to_json(world, entity)));
  }
  out.line(1).end_array();
  out.line(0).end_object();
  print_json(out);
}

}  // namespace

Run inspect_command(CLI::App& command) {
  auto path = std::make_shared<std::string>();
  command.add_option("FILE", *path, "A source, a save or a legacy save")->required();
  const CLI::Option* json =
      command.add_flag("--json")->description("Every entity and field, as JSON");
  return [path, json] {
    OpenReport report;
    const WorldModel world = must(open(*path, {.report = &report}));
    (json->count() != 0 ? print_listing : print_tree)(world, report.format);
    return kAllWell;
  };
}

}  // namespace diorama::cli
