#pragma once

#include <cstdint>
#include <string>

namespace diorama::test {

struct StoryShape {
  int rooms = 4;
  /// Things that can be carried.
  int toys = 5;
  int rules = 24;
  bool chance = true;
  bool timers = true;
  /// A second actor, a box, a lamp, a hat and a dark room.
  bool furnished = true;
  /// Nothing is spawned, no counter grows for ever and no rule reads the clock, so the states are
  /// finite in number if the tick count is set aside.
  bool finite = false;
  /// Some effects cannot be done, and some rules set each other off without end. Without this, no
  /// turn is an error and no timer fails.
  bool faulty = false;
};

/// Few enough states for a plain search to visit them all.
inline constexpr StoryShape kSmallFiniteStory{
    .rooms = 3, .toys = 2, .rules = 6, .furnished = false, .finite = true};

/// A source with a goal, and with verbs and rules of every kind. A seed gives the same text on
/// every platform. Seeds differ in their verbs, rules and goal, but not in their entities, so each
/// is an edition of the others of its shape.
std::string random_story(std::uint64_t seed, const StoryShape& shape = {});

}  // namespace diorama::test
