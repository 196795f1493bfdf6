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

}  // namespace diorama::explorer
