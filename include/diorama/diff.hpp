#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "diorama/change.hpp"
#include "diorama/world.hpp"

namespace diorama {

/// The changes that lead from `before` to `after`, in an order in which they could be made:
/// definitions, creations, traits and fields, moves, variables, removals. It compares values as
/// they read, not which are overrides, and leaves out ID counters and `story()`.
///
/// Forks of one world are compared by handle, at a cost that follows the change. Otherwise entities
/// of one type are matched by key, following `renamed`; else by a name that each world has once;
/// else by ID. An entity in a change is one of `after`, unless it is one that was removed.
[[nodiscard]] Result<std::vector<Change>> diff(const WorldModel& before, const WorldModel& after);

/// A list of maps, each with the members of a change that are not null, and `kind` as a word.
[[nodiscard]] Result<Value> changes_to_value(std::span<const Change> changes);
/// The same as JSON, with every entity as its ID, and so no `id`. `world` is the one that the
/// changes lead to. It is `not_found` if they name an entity that it lacks and they do not remove.
[[nodiscard]] Result<std::string> changes_to_json(const WorldModel& world,
                                                  std::span<const Change> changes);
/// What words call an entity of a world.
using EntityNaming = std::function<std::string(const WorldModel& world, Entity entity)>;
/// A line for each change, such as `lamp (i01) moved from Study (r01) to Hall (r02)`. For a feed's
/// changes, give its world twice. Without `naming`, entities are as `describe` has them.
[[nodiscard]] Result<std::string> changes_to_text(const WorldModel& before, const WorldModel& after,
                                                  std::span<const Change> changes,
                                                  const EntityNaming& naming = {});

}  // namespace diorama
