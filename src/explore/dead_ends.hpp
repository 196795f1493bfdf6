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
  DeadEnds(Playground& playground, const Forecaster* forecaster) noexcept
      : playground_(playground), forecaster_(forecaster) {}

  /// For a route whose last step is known to lose the game.
  void add(const Route& route);
  /// Tries every move from every state of a winning route.
  void add_those_beside(const Route& solution, Budget& budget);

  /// The silent ones first, and otherwise the shortest.
  [[nodiscard]] std::vector<DeadEnd> take() &&;

 private:
  [[nodiscard]] std::string reason_for(const Route& route);
  [[nodiscard]] std::string what_is_left_behind(const Outlook& before);
  template <class Change>
  [[nodiscard]] bool would_mend(const Change& change);

  Playground& playground_;
  const Forecaster* forecaster_;
  std::set<std::string> causes_;
  std::vector<DeadEnd> found_;
};

}  // namespace diorama::explorer
