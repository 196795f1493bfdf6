#pragma once

#include <set>
#include <string>
#include <vector>

#include "budget.hpp"
#include "outlook/outlook.hpp"
#include "playground.hpp"

namespace diorama::explorer {

/// Gathers dead ends, one for each cause.
class DeadEnds {
 public:
  /// Without a forecaster it gives no reasons, and proves nothing itself.
  DeadEnds(Playground& playground, Budget& budget, const Forecaster* forecaster) noexcept
      : playground_(playground), budget_(budget), forecaster_(forecaster) {}

  /// For a route whose last step is known to lose the game.
  void add(const Route& route);
  /// Tries every move from every state of a winning route, and gives those that are proven to lose.
  [[nodiscard]] std::vector<Route> losses_beside(const Route& solution);

  /// The silent ones first, and otherwise the shortest.
  [[nodiscard]] std::vector<DeadEnd> take() &&;

 private:
  [[nodiscard]] bool is_lost();
  /// Empty if no one change is to blame.
  [[nodiscard]] std::string reason_for(const Route& route);
  [[nodiscard]] std::string what_is_left_behind(const Outlook& before);
  template <class Change>
  [[nodiscard]] std::optional<bool> has_hope_after(const Change& change);

  Playground& playground_;
  Budget& budget_;
  const Forecaster* forecaster_;
  std::set<std::string> causes_;
  std::vector<DeadEnd> found_;
};

}  // namespace diorama::explorer
