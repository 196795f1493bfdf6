#pragma once

#include <vector>

#include "archive.hpp"
#include "budget.hpp"
#include "fiction/language/tree.hpp"

namespace diorama::explorer {

/// Finds what could happen next, if only the mover had brought the right things to the right room.
/// It puts them there by force, sees whether any move then does something new, and takes all that
/// back.
class ErrandFinder {
 public:
  /// With `reads_rules`, the rules say what to try. Without, it tries all that can be carried in
  /// each room, and then takes things away.
  ErrandFinder(Tracker& tracker, Budget& budget, Random& random, bool reads_rules);

  [[nodiscard]] std::vector<Errand> errands_from(const Milestone& milestone,
                                                 const Archive& archive);
  /// In how many errands that are still to be done it has a part.
  [[nodiscard]] std::size_t need_for(PartId thing, const Marks& marks) const;

 private:
  /// The conditions under which a rule does something, or the story is won.
  struct Occasion {
    std::vector<const language::Node*> conditions{};
    bool wins = false;
    /// For a prototype's rule.
    Entity self{};
    /// What it brought about when it was last tried, and how often in a row that was nothing.
    std::vector<FactId> gains{};
    std::size_t failures = 0;
  };
  /// A new fact that a move would bring about, or else a win.
  struct Gain {
    MoveId move = 0;
    FactId fact = 0;
    bool wins = false;
  };

  // occasions.cpp
  void read_rules();
  void add_occasions(Occasion occasion, const language::Node& effects);
  void describe_things();
  void want_places(const Occasion& occasion);
  [[nodiscard]] std::optional<Errand> errand_for(const Occasion& occasion);
  [[nodiscard]] bool require(const language::Node& condition, bool wanted, Errand& errand);
  [[nodiscard]] bool require_place(const language::Node& condition, bool wanted, Errand& errand);

  // errand_finder.cpp
  [[nodiscard]] bool is_at_hand(PartId thing);
  [[nodiscard]] bool has_been_to(Code room);
  [[nodiscard]] std::vector<Gain> gains_of(const Errand& errand, const Gain* only = nullptr);
  void arrange(const Errand& errand);
  void try_occasion(Occasion& occasion, std::vector<Errand>& errands);
  void try_all_things(Code room, std::vector<Errand>& errands, std::vector<FactId>& explained);
  void add_deliveries(std::vector<Errand>& errands);
  void remember(const Errand& errand, const Gain& gain);

  Tracker& tracker_;
  Budget& budget_;
  Random& random_;
  bool reads_rules_;
  std::shared_ptr<const fiction::Goal> goal_;
  std::vector<Occasion> occasions_;
  /// For each thing, the facts that it has been found to help with.
  std::vector<std::vector<FactId>> uses_;
  std::vector<Choice> choices_;
  /// That of the occasion that is being read.
  Entity self_;
  const Milestone* from_ = nullptr;
  const Archive* archive_ = nullptr;
};

}  // namespace diorama::explorer
