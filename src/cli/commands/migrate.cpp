#include "command.hpp"
#include "fail.hpp"

namespace diorama::cli {
namespace {

void print_migration(const WorldModel& world, const OpenReport& report, std::string_view path) {
  for (const auto& [old_id, new_id] : report.new_ids) {
    print(fmt::format("{} -> {}\n", printable(old_id), new_id));
  }
  for (const std::string& repair : report.repairs) print("repaired: " + printable(repair) + '\n');
  print(fmt::format("wrote {}: {} entities, {} new IDs, {} repairs\n", printable(path),
                    world.count(), report.new_ids.size(), report.repairs.size()));
}

void print_migration_json(const WorldModel& world, const OpenReport& report) {
  JsonWriter out(JsonWriter::Style::spaced);
  out.begin_object();
  out.line(1).key("format").string(to_string(report.format));
  out.line(1).key("entities").value(world.count());
  out.line(1).key("new_ids").begin_object();
  for (const auto& [old_id, new_id] : report.new_ids) out.line(2).key(old_id).string(new_id);
  out.end_object();
  out.line(1).key("repairs").begin_array();
  for (const std::string& repair : report.repairs) out.line(2).string(repair);
  out.end_array();
  out.line(0).end_object();
  print_json(out);
}

}  // namespace

Run migrate_command(CLI::App& command) {
  struct Arguments {
    std::string old_path;
    Output output;
    bool source = false;
    bool json = false;
  };
  auto given = std::make_shared<Arguments>();
  command.add_option("OLD", given->old_path, "A legacy save, a save or a source")->required();
  given->output.declare(command, "The file to write")->required();
  command.add_flag("--source", given->source, "Write a world source, and not a save");
  command.add_flag("--json", given->json, "Report as JSON");
  return [given] {
    OpenReport report;
    const WorldModel world = must(open(given->old_path, {.report = &report}));
    given->output.write(must(given->source ? write_source(world) : write_save(world)),
                        Output::Kind::story, given->old_path);
    if (given->json) {
      print_migration_json(world, report);
    } else {
      print_migration(world, report, given->output.path());
    }
    return kAllWell;
  };
}

}  // namespace diorama::cli
