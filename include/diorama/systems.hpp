#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/world.hpp"

// Ticks, systems and timers. The tick count, the timers and which systems are off are state: they
// are saved, hashed, undone and forked. Systems (`SystemDef`) and handlers are code, and are not.

namespace diorama {

/// The story variable that holds the tick count, once there has been a tick.
inline constexpr std::string_view kTicksVariable = "clock:ticks";

/// A system or a timer that failed, and whose changes were taken back.
struct TickFailure {
  std::string name;
  /// The entity that it was running for, or none.
  Entity entity;
  Error error;
};

struct TickReport {
  /// In the order in which they happened. Each also goes to the world's log.
  std::vector<TickFailure> failures{};
};

/// Adds one to the tick count, fires the timers that are due, and runs the systems that are on.
///
/// Each timer and each system has a transaction of its own: if one fails, the rest still run. A
/// system meets, in creation order, the entities that matched when it began and still do. The call
/// itself fails, changing nothing, if memory runs out, and with `busy` inside a tick.
[[nodiscard]] Result<TickReport> tick(WorldModel& world);
/// Its failures, as a list of maps of `name`, `entity`, `status` and `message`. Throws
/// `std::bad_alloc` if memory runs out.
[[nodiscard]] Value to_value(const TickReport& report);
/// How many ticks there have been, counting the one in progress.
[[nodiscard]] std::int64_t ticks(const WorldModel& world) noexcept;

/// In the order in which they run. Good until the world's definitions change.
[[nodiscard]] Result<std::vector<const SystemDef*>> systems(const WorldModel& world);
/// Fails with `not_found` if no pack has such a system.
[[nodiscard]] Result<> enable_system(WorldModel& world, std::string_view name, bool enabled);
[[nodiscard]] bool is_system_enabled(const WorldModel& world, std::string_view name) noexcept;

struct Timer {
  /// Unique among its owner's timers.
  std::string name{};
  /// Ticks until it next fires: 1 is the next tick. In `set_timer`, 0 means the same as `every`.
  std::int64_t after = 0;
  /// Ticks between later firings, or 0 to fire once.
  std::int64_t every = 0;
  /// Empty means the handler with the timer's own name.
  std::string handler{};
  /// Given to the handler. It may hold entities.
  Value data{};

  friend bool operator==(const Timer&, const Timer&) = default;
};

/// Starts a timer on `owner`, or on the world if that is none, in place of any of the same name.
/// Timers that are due together fire the world's first, then in their owners' creation order, then
/// by name. An entity's go when it is removed, and travel with it to another zone.
/// Fails with `not_found` if there is no such handler.
[[nodiscard]] Result<> set_timer(WorldModel& world, Entity owner, const Timer& timer);
/// Gives whether there was such a timer.
[[nodiscard]] Result<bool> cancel_timer(WorldModel& world, Entity owner, std::string_view name);
/// Sorted by name.
[[nodiscard]] Result<std::vector<Timer>> timers(const WorldModel& world, Entity owner = {});

/// Registers a handler of the host's, which wins over a pack's of that name. An empty function
/// removes it. Forks inherit it and loading keeps it. A timer whose handler is missing waits.
[[nodiscard]] Result<> set_timer_handler(WorldModel& world, std::string_view name,
                                         TimerFunction run);

/// The pack `clock`, whose trait `timers` holds an entity's. `set_timer` installs it if need be.
[[nodiscard]] Pack clock_pack();

}  // namespace diorama
