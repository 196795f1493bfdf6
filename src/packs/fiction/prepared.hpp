#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "fiction/goal.hpp"
#include "rule_set.hpp"

namespace diorama::fiction {

inline constexpr std::string_view kPackName = "fiction";

/// What the pack works out from a registry.
struct Prepared {
  /// The story's and the packs'; null if there are none.
  RulesPtr rules;
  /// Those of them that are for each timer.
  std::map<std::string_view, std::vector<const BoundRule*>> by_timer;

  /// The goal that was last asked for, so that a turn need not read it again.
  mutable std::mutex mutex;
  mutable std::shared_ptr<const Goal> goal;
};

/// Null without the pack.
[[nodiscard]] inline const Prepared* prepared_for(const Registry& registry) noexcept {
  return static_cast<const Prepared*>(registry.prepared(kPackName).get());
}

// The pack's hooks.
[[nodiscard]] Result<std::shared_ptr<const void>> prepare(const Registry& registry);
[[nodiscard]] TimerFunction find_timer_rules(const WorldModel& world, std::string_view timer);
[[nodiscard]] std::vector<Error> audit_rules(const WorldModel& world,
                                             std::span<const std::string_view> variables);

}  // namespace diorama::fiction
