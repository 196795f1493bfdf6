#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/fiction/turns.hpp"
#include "game_file.hpp"

// A script is `(start)` and then a command a line. ` !N` after one says that line N came up by
// chance in that turn. All here throws a `diorama::Error`.

namespace scott {

struct ScriptLine {
  /// Empty for `(start)`, and for an unknown verb, which takes no turn.
  std::optional<diorama::Action> action{};
  diorama::Luck luck{};
};

/// For `story`, which is `game` converted.
[[nodiscard]] std::vector<ScriptLine> read_script(const GameFile& game,
                                                  const diorama::WorldModel& story,
                                                  std::string_view script);
/// Plays a script in the converted game, and gives the game's state after each line.
[[nodiscard]] std::string trace(const GameFile& game, std::string_view script);
/// A walkthrough of a converted story, as a script.
[[nodiscard]] std::string script_of(const diorama::WorldModel& story, std::string_view walkthrough,
                                    std::string_view name);

}  // namespace scott
