#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string_view>

#include "diorama/open.hpp"
#include "json/writer.hpp"

namespace diorama::cli {

enum Exit : int {
  kAllWell = 0,
  kFindings = 1,  ///< or a file that could not be read or written
  kUsage = 2,
};

/// Runs a command whose arguments have been parsed. It throws an `Error` for a bad file.
using Run = std::function<Exit()>;

// Each command declares its arguments on `command`; main.cpp lists them.
Run check_command(CLI::App& command);
Run diff_command(CLI::App& command);
Run exec_command(CLI::App& command);
Run explore_command(CLI::App& command);
Run import_command(CLI::App& command);
Run inspect_command(CLI::App& command);
Run keys_command(CLI::App& command);
Run map_command(CLI::App& command);
Run migrate_command(CLI::App& command);
Run new_command(CLI::App& command);
Run render_command(CLI::App& command);
Run schema_command(CLI::App& command);
Run test_command(CLI::App& command);

/// Declares an option that is a number from 0 up.
template <class Number>
void add_amount(CLI::App& command, const std::string& name, Number& amount,
                const std::string& help) {
  const auto problem_with = [](const std::string& text) -> std::string {
    return !text.empty() && text.front() >= '0' && text.front() <= '9'
               ? ""
               : "it must be a number from 0 up";
  };
  command.add_option(name, amount, help)->check(problem_with)->capture_default_str();
}

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);
void print_json(const JsonWriter& json);
void print_json(const Value& value);

/// Where a command's product goes: the options `-o` and `--force`.
class Output {
 public:
  enum class Kind : std::uint8_t {
    story,    ///< a source or a save, which may be anybody's only copy
    derived,  ///< a picture or a schema, which is made again whenever the story changes
  };

  /// Gives the option `-o`.
  CLI::Option* declare(CLI::App& command, const std::string& help);
  /// Empty if none was given.
  [[nodiscard]] const std::string& path() const noexcept { return path_; }
  /// Prints it if there is no path. It never writes over the `input` from which it was made, nor
  /// without `--force` over anything else that would be lost.
  void write(std::string_view text, Kind kind, const std::string& input) const;

 private:
  std::string path_;
  bool force_ = false;
};

/// `text` with its control characters made visible, so that a story cannot drive the terminal.
[[nodiscard]] std::string printable(std::string_view text);
/// The same for a message of several lines, whose indented lines keep their breaks.
[[nodiscard]] std::string printable_lines(std::string_view text);

}  // namespace diorama::cli
