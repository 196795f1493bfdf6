#include <algorithm>

#include "command.hpp"
#include "diorama/progress.hpp"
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
  Gameplay gameplay{};
  bool strict = false;
};

// A damaged progress save must be refused as one, and not as a bad walkthrough.
bool is_progress_save(std::string_view bytes) {
  const Result<FileInfo> info = read_info(bytes);
  if (info) return info->format == Format::progress;
  return bytes.find("\"diorama_progress\"") != std::string_view::npos;
}

Trial try_file(const WorldModel& story, const std::string& file, const TrialOptions& options) {
  Trial trial{file};
  const Result<std::string> outcome = guarded([&] {
    const std::string bytes = must(read_file(file));
    if (!is_progress_save(bytes)) {
      const std::size_t moves = must(replay(story, bytes, file, options.gameplay));
      return fmt::format("{}: played {} move{}", file, moves, moves == 1 ? "" : "s");
    }
    WorldModel world = must(story.fork());
    const RestoreReport report =
        must(restore_memory(world, bytes, {.strict = options.strict, .name = file}));
    for (const RestoreNote& note : report.notes) trial.notes.push_back(note.message);
    return file + ": restored";
  });
  trial.passed = outcome.has_value();
  trial.message = outcome ? *outcome : outcome.error().message();
  return trial;
}

void print_trials(const std::vector<Trial>& trials) {
  for (const Trial& trial : trials) {
    print(fmt::format("{:4} {}\n", trial.passed ? "ok" : "FAIL", printable_lines(trial.message)));
    for (const std::string& note : trial.notes) print("     " + printable(note) + '\n');
  }
}

void print_trials_json(const std::vector<Trial>& trials, bool passed) {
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
  out.line(0).end_object();
  print_json(out);
}

}  // namespace

Run test_command(CLI::App& command) {
  struct Arguments {
    std::string story;
    std::vector<std::string> files;
    std::string actor;
    bool strict = false;
    bool json = false;
  };
  auto given = std::make_shared<Arguments>();
  command.add_option("STORY", given->story, "A source or a save")->required();
  command.add_option("FILE", given->files, "Walkthroughs, explorations and progress saves")
      ->required();
  command.add_option("--actor", given->actor, "Which agent of a level moves");
  command.add_flag("--strict", given->strict, "Fail a progress save that restores with notes");
  command.add_flag("--json", given->json, "Report as JSON");
  return [given] {
    const WorldModel story = must(open(given->story));
    TrialOptions options{.strict = given->strict};
    if (!given->actor.empty()) options.gameplay.actor = must(story.find(given->actor));
    std::vector<Trial> trials;
    for (const std::string& file : given->files) trials.push_back(try_file(story, file, options));
    const bool passed = std::ranges::all_of(trials, &Trial::passed);
    if (given->json) {
      print_trials_json(trials, passed);
    } else {
      print_trials(trials);
    }
    return passed ? kAllWell : kFindings;
  };
}

}  // namespace diorama::cli
