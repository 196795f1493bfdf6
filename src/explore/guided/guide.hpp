#pragma once

#include <optional>
#include <vector>

#include "archive.hpp"
#include "walkthrough_player.hpp"

namespace diorama::explorer {

/// A walkthrough, perhaps of another edition, that the guided search follows as far as it can.
class Guide {
 public:
  /// Throws if the text is no walkthrough.
  Guide(Tracker& tracker, std::string_view walkthrough);

  [[nodiscard]] std::size_t size() const noexcept { return moves_.size(); }

  /// The steps that do what one of its moves does where the tracker is: one, or none for a move
  /// that means nothing or changes nothing. Empty if it is refused. Throws if the last means
  /// nothing, and no other has meant anything.
  [[nodiscard]] std::optional<Route> steps_for(std::size_t position);

 private:
  Tracker& tracker_;
  std::vector<Move> moves_;
  bool is_understood_ = false;
};

}  // namespace diorama::explorer
