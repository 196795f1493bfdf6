#pragma once

#include <cstdint>
#include <string_view>

#include "diorama/world.hpp"

// Affects: those that were applied, which `Affected` lists, and those that equipped gear gives.

namespace diorama::mud {

/// The tags that the pack itself heeds in `prevents`, beside the name of any verb.
namespace prevention {
inline constexpr std::string_view move = "move";    ///< refuses `go`, `enter` and `exit`
inline constexpr std::string_view death = "death";  ///< a vital resource at 0 does not kill
}  // namespace prevention

struct Application {
  Entity source{};
  double magnitude = 1;
  /// In ticks. 0 means the affect's own, and `kIndefinite` for ever.
  std::int64_t duration = 0;
};

/// Applies it by its stacking rule. Gives false, changing nothing, if `target` is immune or the
/// rule is `ignore` and it is there. Fails with `not_found` if no content defines it.
[[nodiscard]] Result<bool> apply_affect(WorldModel& world, Entity target, std::string_view affect,
                                        const Application& how = {});
/// Takes away that source's instance, or with none every source's, and gives how many went.
[[nodiscard]] Result<std::size_t> remove_affect(WorldModel& world, Entity target,
                                                std::string_view affect, Entity source = {});
[[nodiscard]] Result<bool> has_affect(const WorldModel& world, Entity target,
                                      std::string_view affect);
/// Whether an instance that counts lists `tag` in its `prevents`.
[[nodiscard]] Result<bool> is_prevented(const WorldModel& world, Entity target,
                                        std::string_view tag);

}  // namespace diorama::mud
