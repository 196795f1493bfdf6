#include <cstdio>

#include "command.hpp"
#include "diorama/walkthrough.hpp"
#include "fail.hpp"

namespace diorama::cli {
namespace {

constexpr unsigned kMegabyteShift = 20;

void print_exploration(const Exploration& found) {
  const std::string text = must(write_walkthrough(found));
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t end = rest.find('\n');
    print(printable(rest.substr(0, end)) + '\n');
    rest.remove_prefix(end + 1);
  }
}

void print_exploration_json(const Exploration& found) {
  const Value report = to_value(found);
  JsonWriter out(JsonWriter::Style::spaced);
  out.begin_object();
  for (const Member& member : report.members()) out.line(1).key(member.name()).value(member.value);
  out.line(0).end_object();
  print_json(out);
}

/// Says how far the search has come, every few seconds.
std::function<bool(const SearchEffort&)> progress_on_stderr() {
  constexpr double kInterval = 5;
  return [due = kInterval](const SearchEffort& so_far) mutable {
    if (so_far.seconds >= due) {
      std::fprintf(stderr, "%zu states after %.0f s\n", so_far.states, so_far.seconds);
      due = so_far.seconds + kInterval;
    }
    return true;
  };
}

}  // namespace

Run explore_command(CLI::App& command) {
  struct Arguments {
    std::string path;
    std::string actor;
    std::string from;
    ExploreOptions options;
    std::uint32_t megabytes = static_cast<std::uint32_t>(options.max_bytes >> kMegabyteShift);
    bool no_prune = false;
    bool quiet = false;
    bool json = false;
  };
  auto given = std::make_shared<Arguments>();
  command.add_option("FILE", given->path, "A source or a save")->required();
  command.add_option("--actor", given->actor, "Who moves, if not the player");
  add_amount(command, "--max-states", given->options.max_states,
             "Stop after so many states; 0 for no limit");
  add_amount(command, "--max-seconds", given->options.max_seconds,
             "Stop after so long; 0 for no limit");
  add_amount(command, "--max-megabytes", given->megabytes,
             "Stop at so much memory; 0 for no limit");
  add_amount(command, "--max-dead-ends", given->options.max_dead_ends,
             "List so many; 0 for all that are found");
  add_amount(command, "--extra-states", given->options.extra_states,
             "States to spend on further dead ends");
  add_amount(command, "--seed", given->options.seed, "Varies the guided search");
  command.add_option("--from", given->from, "A walkthrough to start from, or to mend");
  command.add_flag("--first-win", given->options.first_win, "Stop at a win, and exit with 0");
  command.add_flag("--no-prune", given->no_prune, "Try every move in every state");
  command.add_flag("--quiet", given->quiet, "Show no progress");
  command.add_flag("--json", given->json, "Report as JSON");
  return [given] {
    const WorldModel world = must(open(given->path));
    ExploreOptions& options = given->options;
    options.max_bytes = std::size_t{given->megabytes} << kMegabyteShift;
    options.prune = !given->no_prune;
    if (!given->actor.empty()) options.gameplay.actor = must(world.find(given->actor));
    if (!given->from.empty()) options.guide = must(read_file(given->from));
    if (!given->quiet) options.progress = progress_on_stderr();
    const Result<Exploration> found = explore(world, options);
    if (!found) fail(found.error().code(), "{}: {}", given->path, found.error().message());
    (given->json ? print_exploration_json : print_exploration)(*found);
    if (options.first_win) return found->winnable.value_or(false) ? kAllWell : kFindings;
    return found->complete() && found->dead_ends.empty() ? kAllWell : kFindings;
  };
}

}  // namespace diorama::cli
