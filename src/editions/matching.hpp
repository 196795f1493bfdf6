#pragma once

#include <string>
#include <vector>

#include "record.hpp"

namespace diorama::editions {

/// What one saved entity is in the new edition.
struct Match {
  /// None if it is not found.
  Entity entity{};
  /// Why it is a guess. Empty if it is certain.
  std::string doubt{};
  /// It has a key to go by, or is the player.
  bool identified = false;
  /// It has another name, and its holder's fingerprint shows that this is the only change there.
  bool only_change = false;
  /// Play removed it and it is not found, but some entity may be it.
  bool may_remain = false;
};

/// By position in `saved.entities`, whose labels must be positions too.
[[nodiscard]] std::vector<Match> match_entities(const WorldModel& edition,
                                                const ProgressSave& saved, const Renames& renames);

}  // namespace diorama::editions
