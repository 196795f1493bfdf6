#pragma once

#include <string_view>

#include "game.hpp"

namespace diorama::explorer {

/// Tests what follows `expect` in a walkthrough. `last` is the latest turn. Throws `expectation` if
/// it does not hold.
void expect(const WorldModel& world, const Game& game, const Turn& last, std::string_view claim);

/// Takes it and the spaces after it off the front of `text`, if it is there.
bool take_prefix(std::string_view& text, std::string_view prefix);

}  // namespace diorama::explorer
