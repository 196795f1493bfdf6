#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fiction/language/tree.hpp"

// The ways between rooms that rules may bring about, as far as their text tells.

namespace diorama::fiction {

struct RuleWay {
  enum class Kind : std::uint8_t {
    exit,     ///< an exit is made; one that leads back is a way of its own
    unblock,  ///< `to` and `door` are those of the exit that is there now, if one is
    move,     ///< the player is moved, or an actor who may be the player, or a thing to ride in
  };

  Kind kind = Kind::exit;
  /// It lives as long as the world's registry.
  const language::Rule* rule = nullptr;
  /// Rooms. Each is none if only play can tell, or if it may be any of more than 64.
  Entity from{};
  Entity to{};
  /// As exits store it. A move has one only in a rule that takes the place of going that way.
  std::string direction{};
  Entity door{};
  /// It comes of a write to a room's `exits` or `blocked`.
  bool is_written = false;
};

/// In the order of `stated_rules`, with one for each room and direction that an effect may have. It
/// does not ask whether a rule can ever fire. Throws an `Error`, as it does past a million ways.
[[nodiscard]] std::vector<RuleWay> rule_ways(const WorldModel& world);

}  // namespace diorama::fiction
