#pragma once

#include <optional>
#include <vector>

#include "dive.hpp"
#include "errand_finder.hpp"
#include "guide.hpp"
#include "outlook/outlook.hpp"
#include "runner.hpp"

namespace diorama::explorer {

/// Looks for any win in a story that is too large to search whole. It proves nothing.
///
/// It goes from milestone to milestone by errands and short dives, keeps many lines of play in an
/// archive, and starts afresh with other weights when none gains. docs/architecture.md has more.
class GuidedSearch {
 public:
  /// The playground must be at its start. The forecaster may be null.
  GuidedSearch(Playground& playground, Budget& budget, const ExploreOptions& options,
               const Forecaster* forecaster);

  /// Goes on for about that many steps. Others may use the playground between calls.
  [[nodiscard]] std::optional<Route> seek_win(std::size_t steps);

  [[nodiscard]] const Route& furthest() const noexcept { return furthest_; }
  /// The playground must be at its start.
  [[nodiscard]] std::vector<Entity> rooms_never_entered();

 private:
  /// In moves tried.
  static constexpr std::size_t kCostOfAnOutlook = 200;

  /// Where the walkthrough was refused.
  struct Break {
    std::size_t position = 0;
    MilestonePtr milestone{};
    Code room = 0;
    std::size_t tries = 0;
  };

  /// What the outlook has said after a fact became true.
  struct Risk {
    std::size_t survivals = 0;
    std::size_t losses = 0;
  };

  // Those that give a milestone give null if they find none.
  void restart();
  void climb(MilestonePtr from);
  [[nodiscard]] MilestonePtr advance(Milestone& from);
  [[nodiscard]] MilestonePtr advance_afresh(Milestone& from);
  [[nodiscard]] MilestonePtr dive(Milestone& from, const DivePlan& plan);
  /// Puts it in the archive, unless the outlook shows it to be lost.
  bool welcome(const MilestonePtr& milestone, Milestone& before);
  [[nodiscard]] bool is_lost_by(FactId fact, Milestone& milestone, Milestone& before);
  [[nodiscard]] bool is_hopeless(Milestone& milestone);

  // running_errands.cpp
  [[nodiscard]] std::vector<Errand> errands_from(const Milestone& from, ErrandFinder::Look look);
  [[nodiscard]] MilestonePtr run_errands(Milestone& from, ErrandFinder::Look look,
                                         std::size_t dives);
  [[nodiscard]] MilestonePtr run(Milestone& from, const Errand& errand, bool may_repack = true);
  [[nodiscard]] MilestonePtr dive_for(Milestone& from, Errand errand);

  // luggage.cpp
  void add_luggage(Errand& errand, const Milestone& from);
  [[nodiscard]] MilestonePtr repack(Milestone& from, Errand errand,
                                    std::span<const PartId> luggage);
  [[nodiscard]] std::vector<PartId> left_behind(const Milestone& after, const Milestone& before);
  [[nodiscard]] bool would_suffice(std::span<const PartId> things, std::size_t count);
  [[nodiscard]] std::vector<PartId> luggage_for(const Milestone& lost, const Milestone& before);

  // mending.cpp
  void follow_guide(const Milestone& from, std::size_t position);
  void try_to_mend();

  Budget& budget_;
  const Forecaster* forecaster_;
  Random random_;
  Tracker tracker_;
  Atlas atlas_;
  Runner runner_;
  Diver diver_;
  ErrandFinder finder_;
  bool reads_rules_;
  Guide guide_;
  std::optional<Archive> archive_;
  std::optional<Break> break_;

  /// By fact.
  std::vector<Risk> risks_;
  std::size_t starts_ = 0;
  /// In steps tried.
  std::size_t last_restart_ = 0;
  std::size_t last_gain_ = 0;
  std::size_t patience_;
  std::int64_t best_score_ = 0;
  Marks ever_;
  Route furthest_;
  std::size_t most_marks_ = 0;
};

}  // namespace diorama::explorer
