#pragma once

#include <unordered_set>
#include <vector>

#include "archive.hpp"
#include "budget.hpp"
#include "fiction/language/tree.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::explorer {

/// Finds what could happen next, if only the mover had brought the right things to the right room.
/// It puts them there by force, sees whether any move then does something new, and takes all that
/// back.
class ErrandFinder {
 public:
  /// With `reads_rules`, the rules say what to try. Without, it tries all that can be carried in
  /// each room, and then takes things away.
  ErrandFinder(Tracker& tracker, Budget& budget, Random& random, bool reads_rules);

  /// How hard to look.
  enum class Look : std::uint8_t {
    known,       ///< at what rules and earlier trials suggest
    prepared,    ///< at what those need something else to be done again for
    everything,  ///< at every move, with all that can be carried, in each room
  };

  [[nodiscard]] std::vector<Errand> errands_from(const Milestone& milestone, const Archive& archive,
                                                 Look look);
  /// Tells it of a way into a room. If that has been shut since, it looks for what opens it again.
  void add_way(Code from, Step step, FactId arrival);
  /// For the milestone of the last errands: it can be carried, and is held or in a room that was
  /// entered.
  [[nodiscard]] bool is_at_hand(PartId thing);
  /// How much it seems to be needed: `kStillToDo` or more if it has a use that is not yet made.
  static constexpr std::size_t kStillToDo = 8;
  [[nodiscard]] std::size_t need_for(PartId thing, const Marks& marks) const;

 private:
  static constexpr std::size_t kMostOccasions = 4096;

  /// The conditions under which a rule does something, or the story is won; or else an errand that
  /// a trial has found.
  struct Occasion {
    std::vector<const language::Node*> conditions{};
    bool wins = false;
    Value rule{};
    /// The conditions under which before rules refuse its verb.
    std::vector<const language::Node*> obstacles{};
    /// It is for any noun that fits, and so may happen anywhere.
    bool is_general = false;
    bool is_an_action = false;
    bool is_a_take = false;
    /// For a prototype's rule.
    Entity self{};
    std::optional<Errand> found{};
    /// A step that has made it happen.
    std::optional<Step> step{};
    /// What it has brought about, and how often in a row that was nothing.
    std::vector<FactId> gains{};
    std::size_t failures = 0;
  };
  /// A new fact that a step would bring about, or else a win.
  struct Gain {
    Step step{};
    FactId fact = 0;
    bool wins = false;
  };

  // occasions.cpp
  void read_rules();
  void add_occasions(Occasion occasion, const language::Node& effects);
  void note_verbs(const language::Rule& rule, std::span<const language::Rule* const> guards,
                  Occasion& occasion) const;
  void add_light(Errand& errand);
  void empty_hands(Errand& errand);
  void describe_things();
  void want_places(const Occasion& occasion);
  [[nodiscard]] std::optional<Errand> errand_for(const Occasion& occasion);
  [[nodiscard]] bool require(const language::Node& condition, bool wanted, Errand& errand);
  [[nodiscard]] bool require_place(const language::Node& condition, bool wanted, Errand& errand);

  // errand_finder.cpp
  [[nodiscard]] bool has_been_to(Code room);
  [[nodiscard]] std::vector<Code> rooms_entered() const;
  template <class Visit>
  void with_arranged(const Errand& errand, const Visit& visit);
  [[nodiscard]] bool is_eventful(const Effect& effect) const;
  void try_step(Step step, bool is_listed, std::vector<Gain>& gains, Occasion* occasion);
  [[nodiscard]] std::vector<Gain> gains_of(const Errand& errand, Occasion* occasion = nullptr);
  [[nodiscard]] bool brings_about(Errand errand, const Gain& gain);
  [[nodiscard]] bool is_spent(const Occasion& occasion) const;
  void try_occasion(Occasion& occasion, std::vector<Errand>& errands);
  void try_preparations(std::size_t depth, std::vector<Errand>& errands);
  [[nodiscard]] Errand least_of(Errand errand, const Gain& gain);
  void try_all_things(Code room, std::vector<Errand>& errands, std::vector<FactId>& explained);
  void try_all_rooms(std::vector<Errand>& errands);
  void add_deliveries(std::vector<Errand>& errands);
  void remember(const Errand& errand, const Gain& gain);

  Tracker& tracker_;
  Budget& budget_;
  Random& random_;
  bool reads_rules_;
  std::shared_ptr<const fiction::Goal> goal_;
  std::vector<fiction::UsableVerb> verbs_;
  std::vector<Occasion> occasions_;
  /// For each thing, the facts that it has been found to help with.
  std::vector<std::vector<FactId>> uses_;
  std::vector<Choice> choices_;
  /// While preparations are tried: those made, what they have changed, and the occasions that need
  /// one.
  std::vector<Errand> preparations_;
  std::unordered_set<FactId> prepared_facts_;
  std::vector<std::size_t> waiting_;
  /// The occasion that is being read.
  const Occasion* occasion_ = nullptr;
  bool limits_hands_ = false;
  /// The errand whose gains are being found.
  const Errand* arranged_ = nullptr;
  const Milestone* from_ = nullptr;
  const Archive* archive_ = nullptr;
};

}  // namespace diorama::explorer
