#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "diorama/explore.hpp"

// A walkthrough is a text of moves and expectations, one a line. See docs/walkthroughs.md.

namespace diorama {

/// Hears of the start of a story, as the move `start`, and then of each move that is tried.
using TurnListener = std::function<void(std::string_view move, const Turn& turn)>;

/// Plays a walkthrough, or the solution in an exploration's JSON, on a fork, and gives the number
/// of moves. A move that is refused, or an expectation that does not hold, is the error
/// `expectation`. Errors have the line, and call the text `name`.
[[nodiscard]] Result<std::size_t> replay(const WorldModel& world, std::string_view walkthrough,
                                         std::string_view name = "walkthrough",
                                         const Gameplay& gameplay = {},
                                         const TurnListener& listener = {});

/// The solution as a walkthrough, with the verdict and the dead ends in words as its comments.
[[nodiscard]] Result<std::string> write_walkthrough(const Exploration& exploration);

}  // namespace diorama
