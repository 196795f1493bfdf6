#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "errand.hpp"
#include "random.hpp"

namespace diorama::explorer {

/// The facts that have been true at some time on a route.
class Marks {
 public:
  [[nodiscard]] bool has(FactId fact) const noexcept { return fact < bits_.size() && bits_[fact]; }
  void add(FactId fact) {
    if (fact >= bits_.size()) bits_.resize(fact + 1);
    bits_[fact] = true;
  }
  [[nodiscard]] FactId end() const noexcept { return static_cast<FactId>(bits_.size()); }

 private:
  std::vector<bool> bits_;
};

/// A state in which something has just happened for the first time on its route.
struct Milestone {
  Route route{};
  Marks marks{};
  /// The sum of what its marks are worth, less a little for each step.
  std::int64_t score = 0;
  std::int64_t tries = 0;
  /// It is worked out when it is first needed.
  std::optional<bool> is_hopeless{};
  /// Its route has been searched for loops.
  bool is_tight = false;
};
using MilestonePtr = std::shared_ptr<Milestone>;

/// Keeps the best milestone for each pair of a room and a fact, so that a careful line of play, in
/// which the mirror is still whole, lives on beside greedier ones.
class Archive {
 public:
  /// It draws what each kind of mark is worth. In haste, steps cost more and fewer marks count,
  /// which suits a story with a time limit.
  Archive(Tracker& tracker, Random& random, bool is_in_haste);

  /// Zero if it is no progress to make it true.
  [[nodiscard]] std::int64_t worth(FactId id) const noexcept;
  /// Scores a milestone that the tracker is at, and says whether it is the best for some pair.
  bool offer(const MilestonePtr& milestone);
  /// The best for a random fact, less something for each time that it has been tried.
  [[nodiscard]] MilestonePtr pick();
  [[nodiscard]] const MilestonePtr& best() const noexcept { return best_; }
  [[nodiscard]] std::size_t bytes() const noexcept;

 private:
  using Rooms = std::vector<std::pair<Code, MilestonePtr>>;

  void score(Milestone& milestone) const;
  void catch_up();
  [[nodiscard]] Code coarse(const StatePart& part, const Marks& marks);
  bool offer(Rooms& rooms, Code room, const MilestonePtr& milestone);
  Rooms& rooms_of(FactId fact);

  Tracker& tracker_;
  Random& random_;
  std::int64_t room_worth_;
  std::int64_t held_worth_;
  std::int64_t thing_worth_;
  std::int64_t value_worth_;
  std::int64_t spending_worth_;
  std::int64_t step_cost_;
  /// Which parts are worth nothing, and how many in a hundred.
  std::uint64_t salt_;
  std::uint64_t passed_over_;

  Rooms overall_;
  std::vector<Rooms> by_fact_;
  std::vector<FactId> facts_;
  MilestonePtr best_;
  std::size_t known_parts_ = 1;
  std::size_t revision_;
  std::size_t cells_ = 0;
};

}  // namespace diorama::explorer
