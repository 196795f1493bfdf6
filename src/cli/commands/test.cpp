#include <algorithm>

#include "command.hpp"
#include "diorama/patch.hpp"
#include "diorama/walkthrough.hpp"
#include "fail.hpp"

namespace diorama::cli {
namespace {

struct Trial {
  std::string file;
  bool passed = false;
  std::string message{};
  std::vector<std::string> notes{};
};

struct TrialOptions {
  ExploreOptions search{};
  bool strict = false;
  std::optional<WorldModel> old_edition{};
};

// A damaged progress save must be refused as one, and not as a bad walkthrough.
bool is_progress_save(std::string_view bytes) {
  const Result<FileInfo> info = read_info(bytes);
  if (info) return info->format == Format::progress;
  return bytes.find("\"diorama_progress\"") != std::string_view::npos;
}

bool was_lost_already(std::string_view save, const TrialOptions& options) {
  if (!options.old_edition) return false;
  WorldModel world = must(options.old_edition->fork());
  if (!restore_memory(world, save)) return false;
  const Result<Exploration> found = explore(world, options.search);
  return found && found->winnable == false;
}

std::string try_save(const WorldModel& story, std::string_view save, const TrialOptions& options,
                     Trial& trial) {
  WorldModel world = must(story.fork());
  const RestoreReport report =
      must(restore_memory(world, save, {.strict = options.strict, .name = trial.file}));
  for (const RestoreNote& note : report.notes) trial.notes.push_back(note.message);
  const Result<Exploration> searched = explore(world, options.search);
  const bool is_aimless = !searched && world.story().declarations["goal"].is_null();
  if (is_aimless || has_ended(world)) return "restored";
  const Exploration found = must(searched);
  if (!found.winnable) return "restored; it is not known whether it can be won";
  if (*found.winnable) return "restored, and can be won";
  if (was_lost_already(save, options)) return "restored; it was lost in the old edition too";
  fail(ErrorCode::expectation, "{}: restored, but cannot be won: {}", trial.file,
       found.dead_ends.front().reason);
}

// With an old edition, a walkthrough may be of either.
std::string try_walkthrough(const WorldModel& story, std::string_view text,
                            const TrialOptions& options, const Trial& trial) {
  Result<std::size_t> moves = replay(story, text, trial.file, options.search.gameplay);
  const bool is_of_the_old = !moves && options.old_edition;
  if (is_of_the_old) moves = replay(*options.old_edition, text, trial.file);
  const std::size_t count = must(moves);
  return fmt::format("played {} move{}{}", count, count == 1 ? "" : "s",
                     is_of_the_old ? ", on the old edition only" : "");
}

// Appends to `walkthroughs` if the file is one that passes.
Trial try_file(const WorldModel& story, const std::string& file, const TrialOptions& options,
               std::vector<std::string>& walkthroughs) {
  Trial trial{file};
  const Result<std::string> outcome = guarded([&] {
    std::string bytes = must(read_file(file));
    if (is_progress_save(bytes)) return try_save(story, bytes, options, trial);
    std::string played = try_walkthrough(story, bytes, options, trial);
    walkthroughs.push_back(std::move(bytes));
    return played;
  });
  trial.passed = outcome.has_value();
  trial.message = outcome ? file + ": " + *outcome : outcome.error().message();
  return trial;
}

void print_patch(const PatchReport& report, const std::string& file, bool passed) {
  const std::string text = fmt::format("{}: {}", file, must(write_report(report)));
  std::string_view margin = passed ? "ok" : "FAIL";
  for (std::string_view rest = text; !rest.empty(); margin = "") {
    const std::size_t end = rest.find('\n');
    print(fmt::format("{:4} {}\n", margin, printable(rest.substr(0, end))));
    rest.remove_prefix(end + 1);
  }
}

void print_trials(const std::vector<Trial>& trials) {
  for (const Trial& trial : trials) {
    print(fmt::format("{:4} {}\n", trial.passed ? "ok" : "FAIL", printable_lines(trial.message)));
    for (const std::string& note : trial.notes) print("     " + printable(note) + '\n');
  }
}

// Handles mean nothing outside the process.
Value plain(PatchReport report) {
  for (EntityMatch& match : report.unsure) match.after = {};
  return to_value(report);
}

void print_trials_json(const std::vector<Trial>& trials, const std::optional<PatchReport>& patch,
                       bool passed) {
  JsonWriter out(JsonWriter::Style::spaced);
  out.begin_object();
  out.line(1).key("passed").boolean(passed);
  out.line(1).key("files").begin_array();
  for (const Trial& trial : trials) {
    out.line(2).value(
        Value::map({{"file", trial.file},
                    {"passed", trial.passed},
                    {"message", trial.message},
                    {"notes", Value::list({trial.notes.begin(), trial.notes.end()})}}));
  }
  out.end_array();
  if (patch) out.line(1).key("patch").value(plain(*patch));
  out.line(0).end_object();
  print_json(out);
}

}  // namespace

Run test_command(CLI::App& command) {
  struct Arguments {
    std::string story;
    std::vector<std::string> files;
    std::string actor;
    std::string from;
    PatchOptions patch;
    bool strict = false;
    bool json = false;
  };
  auto given = std::make_shared<Arguments>();
  command.add_option("STORY", given->story, "A source or a save")->required();
  command.add_option("FILE", given->files, "Walkthroughs, explorations and progress saves");
  command.add_option("--from", given->from, "An old edition, whose players must not be stranded");
  command.add_option("--actor", given->actor, "Which agent of a level moves");
  add_amount(command, "--max-seconds", given->patch.search.max_seconds,
             "For each save, and for --from; 0 for no limit");
  add_amount(command, "--max-states", given->patch.search.max_states,
             "The same, in states searched");
  add_amount(command, "--max-plays", given->patch.max_plays,
             "How many states of the old edition to try");
  command.add_flag("--strict", given->strict, "Fail a save that restores with notes");
  command.add_flag("--json", given->json, "Report as JSON");
  return [given] {
    if (given->files.empty() && given->from.empty())
      fail(ErrorCode::bad_request, "give a FILE to test, or an old edition with --from");
    const WorldModel story = must(open(given->story));
    ExploreOptions& search = given->patch.search;
    search.first_win = true;
    if (!given->actor.empty()) search.gameplay.actor = must(story.find(given->actor));
    TrialOptions options{search, given->strict};
    if (!given->from.empty()) options.old_edition = must(open(given->from));
    std::vector<Trial> trials;
    for (const std::string& file : given->files)
      trials.push_back(try_file(story, file, options, given->patch.walkthroughs));
    std::optional<PatchReport> patch;
    if (options.old_edition) patch = must(try_patch(*options.old_edition, story, given->patch));
    const bool is_safe = !patch || (patch->stranded == 0 && (!given->strict || patch->noted == 0));
    const bool passed = is_safe && std::ranges::all_of(trials, &Trial::passed);
    if (given->json) {
      print_trials_json(trials, patch, passed);
    } else {
      print_trials(trials);
      if (patch) print_patch(*patch, given->from, is_safe);
    }
    return passed ? kAllWell : kFindings;
  };
}

}  // namespace diorama::cli
