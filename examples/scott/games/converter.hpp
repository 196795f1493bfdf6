#pragma once

#include <set>
#include <string>
#include <string_view>

#include "game_file.hpp"

namespace scott {

/// The game as a Diorama source. `wins` are the numbers of the lines whose op 63 is a victory; with
/// none, storing all the treasures is. Throws a `diorama::Error` if one is no such line.
[[nodiscard]] std::string convert(const GameFile& game, std::string_view title,
                                  const std::set<int>& wins);

}  // namespace scott
