#pragma once

#include <cstdint>
#include <string>

#include "diorama/explore.hpp"

// All here throws an `Error`.

namespace diorama::explorer {

/// How much of its report a search must fill in.
enum class Purpose : std::uint8_t {
  verdict,  ///< `winnable`
  win,      ///< and `solution`, however long
  report,
};

void check_budgets(const ExploreOptions& options);
[[nodiscard]] Exploration explore_for(Purpose purpose, const WorldModel& world,
                                      const ExploreOptions& options);
/// For a game that cannot be won: what play has done that is to blame, in the story's words.
[[nodiscard]] std::string why_lost(const WorldModel& world, const ExploreOptions& options);

}  // namespace diorama::explorer
