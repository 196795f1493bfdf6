#pragma once

#include <string>
#include <string_view>

#include "diorama/explore.hpp"

// A move and its luck, as one line of a walkthrough.

namespace diorama::explorer {

/// A move that could be taken for anything else is in quotes.
[[nodiscard]] std::string line_of(const Move& move);
/// The reverse, without `words`. Throws if its quotes are wrong.
[[nodiscard]] Move move_in(std::string_view line);

/// A list of one form of each move.
[[nodiscard]] Value texts_of(const std::vector<Move>& moves, std::string Move::*form);
/// As in `3 moves`.
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// With a line break at its end only. A name may hold one, and what follows it is no move.
[[nodiscard]] std::string on_one_line(std::string text);

}  // namespace diorama::explorer
