#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/fiction/rules.hpp"
#include "diorama/systems.hpp"

// Playing a story turn by turn, from its start to an ending. See docs/turns.md.

namespace diorama {

/// The story variables that say that play has begun, and how it has ended.
inline constexpr std::string_view kBegunVariable = "fiction:begun";
inline constexpr std::string_view kEndingVariable = "fiction:ending";

struct Ending {
  bool won = false;
  /// Empty if it has none, as when the `goal` is met.
  std::string name{};

  friend bool operator==(const Ending&, const Ending&) = default;
};

struct TurnEvent {
  enum class Kind : std::uint8_t {
    rule,    ///< a rule fired, or refused the action
    say,     ///< it said `text`, about `entities`
    chance,  ///< a chance came up; `text` is its name
  };

  Kind kind = Kind::rule;
  /// The part of the turn. A verb's own effects count as `instead`.
  Stage stage = Stage::before;
  /// These two are strings. `rule` names the rule or the verb that was running.
  Value rule{};
  Value text{};
  std::vector<Entity> entities{};

  friend bool operator==(const TurnEvent&, const TurnEvent&) = default;
};

struct Turn {
  Verdict verdict{};
  /// The code that a rule gave with `fail`: the action was allowed, but did not succeed.
  std::string failed{};
  bool took_time = false;
  /// In the order in which they happened.
  std::vector<TurnEvent> events{};
  std::optional<Ending> ending{};
  /// The timers and systems that failed, and whose changes were taken back.
  std::vector<TickFailure> failures{};
};

/// Says whether a chance comes up, in place of the world's generator. A chance has the name of its
/// rule; the second that one rule takes in a turn is `name*2`, and so on.
using Luck = std::function<bool(std::string_view chance)>;
/// The chances that are named, one a line, come up, and no others. Throws `std::bad_alloc` if
/// memory runs out.
[[nodiscard]] Luck luck_from(std::string_view lines);

/// Runs the rules for the start of play, unless that has been done.
[[nodiscard]] Result<Turn> begin_story(WorldModel& world, const Luck& luck = {});
/// Begins the story if need be, performs the action, and then lets time pass: the rules for each
/// turn run, and then `tick`. An action without a verb only waits. A refused one takes no time,
/// unless its verb says so. If the `goal` is met, the story ends, won. It sets no checkpoint, and
/// is `busy` inside another turn.
[[nodiscard]] Result<Turn> play_turn(WorldModel& world, const Action& action,
                                     const Luck& luck = {});

/// For a host's rule, timer or system: adds to the events of the turn in progress, if there is one.
/// A rollback takes it back.
[[nodiscard]] Result<> say(const WorldModel& world, std::string_view text,
                           std::span<const Entity> entities = {});

/// After this every action is refused as `ended`, until it is undone. The first ending stands.
[[nodiscard]] Result<> end_story(WorldModel& world, const Ending& ending);
[[nodiscard]] bool has_ended(const WorldModel& world) noexcept;
[[nodiscard]] Result<std::optional<Ending>> ending(const WorldModel& world);
/// Whether the story has ended in a win; or, if it has not ended, whether it has a `goal` whose
/// conditions all hold. A goal that is malformed or names nothing is an error.
[[nodiscard]] Result<bool> goal_met(const WorldModel& world);

/// The turn as maps and lists; docs/turns.md has the members. Throws `std::bad_alloc` if memory
/// runs out.
[[nodiscard]] Value to_value(const Turn& turn);

}  // namespace diorama
