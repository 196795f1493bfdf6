#pragma once

#include <cstdint>
#include <vector>

#include "fiction/language/tree.hpp"

namespace diorama {

/// A rule that is proven never to fire, and why.
struct IdleRule {
  enum class Cause : std::uint8_t {
    unknown,
    no_occasion,  ///< its action is never tried, or its timer never started
    refused,      ///< it is an after rule, and its action is never done
    condition,    ///< the one at `condition` in its "if" never holds
    shadowed,     ///< `shadow` always comes first
  };

  const language::Rule* rule = nullptr;
  Cause cause = Cause::unknown;
  std::size_t condition = 0;
  const language::Rule* shadow = nullptr;
};

/// In the order of `stated_rules`; none if there is no outlook. Besides the player, any actor whom
/// a rule expects to act may do so. It writes and rolls back, and throws an `Error`.
[[nodiscard]] std::vector<IdleRule> idle_rules(WorldModel& world);

}  // namespace diorama
